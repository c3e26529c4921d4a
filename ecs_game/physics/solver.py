"""Impulses, and the bodies that rest or press on each other at the start of a tick.

Resting contacts are solved together by sequential impulses, starting from those of the tick before. Overlap is
then taken out of the paths, not the velocities, so that it adds no energy.
"""

from mypy_extensions import i64

from .body import DYNAMIC
from .contact import Contact
from .tolerances import POSITION_ROUNDS, RESTING_DEPTH, SETTLED_SPEED, VELOCITY_ROUNDS


def apply_impulse(contact: Contact, push: float, grip: float) -> None:
    """Give a and b equal and opposite impulses: `push` along the normal and `grip` across it."""
    a, b = contact.a, contact.b
    impulse_x = push * contact.normal_x - grip * contact.normal_y
    impulse_y = push * contact.normal_y + grip * contact.normal_x
    a.velocity_x += impulse_x * a.inverse_mass
    a.velocity_y += impulse_y * a.inverse_mass
    b.velocity_x -= impulse_x * b.inverse_mass
    b.velocity_y -= impulse_y * b.inverse_mass


def slip_of(contact: Contact) -> float:
    """The speed at which the two slide past each other."""
    a, b = contact.a, contact.b
    return (b.velocity_y - a.velocity_y) * contact.normal_x - (b.velocity_x - a.velocity_x) * contact.normal_y


def strike(contact: Contact) -> None:
    """One exact two-body collision. Taking them one at a time is what conserves an elastic gas's energy."""
    approach = contact.approach()
    if approach <= 0.0:
        return
    a, b = contact.a, contact.b
    mass = 1.0 / (a.inverse_mass + b.inverse_mass)
    bounce = max(a.bounce, b.bounce) if contact.bounces(approach) else 0.0
    push = (1.0 + bounce) * approach * mass
    most_grip = contact.friction * push
    apply_impulse(contact, push, min(max(slip_of(contact) * mass, -most_grip), most_grip))


def solve_velocities(contacts: list[Contact], dt: float) -> None:
    """Find the impulses that stop every contact from closing by more than its gap."""
    for contact in contacts:
        contact.mass = 1.0 / (contact.a.inverse_mass + contact.b.inverse_mass)
        apply_impulse(contact, contact.push, contact.grip)
    per_second = 1.0 / dt
    for _ in range(VELOCITY_ROUNDS):
        unsettled = False
        for contact in contacts:
            excess = contact.approach() - max(contact.gap, 0.0) * per_second
            push = max(contact.push + excess * contact.mass, 0.0)
            most_grip = contact.friction * push
            grip = min(max(contact.grip + slip_of(contact) * contact.mass, -most_grip), most_grip)
            more_push, more_grip = push - contact.push, grip - contact.grip
            contact.push, contact.grip = push, grip
            apply_impulse(contact, more_push, more_grip)
            if abs(more_push) + abs(more_grip) > SETTLED_SPEED * contact.mass:
                unsettled = True
        if not unsettled:
            return


def solve_overlaps(contacts: list[Contact]) -> None:
    """Bend the paths so that they end clear of each other. What cannot be pushed has the last word."""
    rounds: i64 = 0
    bent = True
    while bent and rounds < POSITION_ROUNDS:
        rounds += 1
        bent = False
        for contact in contacts:
            if clear_overlap(contact):
                bent = True
    if bent:
        for contact in contacts:
            if contact.b.kind != DYNAMIC:
                clear_overlap(contact)


def clear_overlap(contact: Contact) -> bool:
    a, b = contact.a, contact.b
    depth = contact.closing() - contact.gap - (RESTING_DEPTH if b.kind == DYNAMIC else 0.0)
    if depth <= 1e-12:
        return False
    part_paths(contact, depth, a.inverse_mass / (a.inverse_mass + b.inverse_mass))
    return True


def part_paths(contact: Contact, distance: float, share_of_a: float) -> None:
    a, b = contact.a, contact.b
    a.move_x += contact.normal_x * distance * share_of_a
    a.move_y += contact.normal_y * distance * share_of_a
    b.move_x -= contact.normal_x * distance * (1.0 - share_of_a)
    b.move_y -= contact.normal_y * distance * (1.0 - share_of_a)
