"""Impulses, and the bodies that rest or press on each other at the start of a tick.

Resting contacts are solved together by sequential impulses, starting from those of the tick before. Overlap is
then taken out of the paths, not the velocities, so that it adds no energy.

Impulses pass slowly from a heavy body through a light one. So a light body that is backed by something immovable
is braced: for what the rounds have left undone, it counts as immovable too.
"""

from mypy_extensions import i64

from .body import DYNAMIC, Body
from .contact import Contact
from .rounds import Rounds
from .tolerances import BRACING_ROUNDS, JOLT_SPEED, POSITION_ROUNDS, RESTING_DEPTH, WEDGE_EASING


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


def solve_velocities(contacts: list[Contact], awake: list[Body], dt: float) -> None:
    """Find the impulses that stop every contact from closing by more than its gap."""
    if not contacts:
        return
    per_second = 1.0 / dt
    rounds = Rounds(contacts, awake, per_second)
    jolted = rounds.run()
    if rounds.lopsided:  # among even masses, these two keep a deep pile of circles from settling
        brace(contacts, per_second)
        if jolted:
            forget_blows(contacts)


def forget_blows(contacts: list[Contact]) -> None:
    """Keep of each impulse only what a growing weight explains. A blow, repeated next tick, would be a bounce."""
    for contact in contacts:
        most = 2.0 * contact.borne + (contact.a.rest_speed + contact.b.rest_speed + JOLT_SPEED) * contact.mass
        if contact.push > most:
            contact.grip *= most / contact.push
            contact.push = most


def brace(contacts: list[Contact], per_second: float) -> None:
    """Stop whatever still presses into an immovable or braced body, which braces it in turn."""
    for _ in range(BRACING_ROUNDS):
        for contact in contacts:
            share = braced_share(contact, 0.5)
            if share == 0.5:
                continue
            excess = contact.approach() - max(contact.gap, 0.0) * per_second
            if excess <= 0.0 and contact.push == 0.0:
                continue
            if share == 1.0:
                hold(contact.a, contact.normal_x, contact.normal_y, excess)
            else:
                hold(contact.b, -contact.normal_x, -contact.normal_y, excess)


def braced_share(contact: Contact, otherwise: float) -> float:
    """How much of the giving way falls to a, if just one of the two is braced against the other."""
    a_is_braced = contact.a.is_braced(-contact.normal_x, -contact.normal_y)
    if a_is_braced == contact.b.is_braced(contact.normal_x, contact.normal_y):
        return otherwise
    return 0.0 if a_is_braced else 1.0


def hold(body: Body, normal_x: float, normal_y: float, excess: float) -> None:
    # It is only ever slowed, so bracing cannot add energy.
    slowing = max(min(excess, -(body.velocity_x * normal_x + body.velocity_y * normal_y)), 0.0)
    body.velocity_x += normal_x * slowing
    body.velocity_y += normal_y * slowing
    lacking = max(1.0 - (body.brace_x * normal_x + body.brace_y * normal_y), 0.0)
    body.brace_x += normal_x * lacking
    body.brace_y += normal_y * lacking


def solve_overlaps(contacts: list[Contact]) -> None:
    """Bend the paths so that they end clear of each other. What cannot be pushed has the last word."""
    firm: list[Contact] = []
    for contact in contacts:
        if is_wedged(contact):
            clear_overlap(contact, WEDGE_EASING)
        else:
            firm.append(contact)
    rounds: i64 = 0
    bent = True
    while bent and rounds < POSITION_ROUNDS:
        rounds += 1
        bent = False
        for contact in firm:
            if clear_overlap(contact, 1.0):
                bent = True
    if bent:
        for contact in firm:
            if contact.b.kind != DYNAMIC:
                clear_overlap(contact, 1.0)


def is_wedged(contact: Contact) -> bool:
    """Whether weight presses two dynamic bodies together on a slant, where parting them shoves others aside."""
    return contact.b.kind == DYNAMIC and contact.a.rest_speed > 0.0 and contact.normal_x * contact.normal_y != 0.0


def clear_overlap(contact: Contact, portion: float) -> bool:
    a, b = contact.a, contact.b
    depth = contact.closing() - contact.gap - (RESTING_DEPTH if b.kind == DYNAMIC else 0.0)
    if depth <= 1e-12:
        return False
    part_paths(contact, depth * portion, braced_share(contact, a.inverse_mass / (a.inverse_mass + b.inverse_mass)))
    return True


def part_paths(contact: Contact, distance: float, share_of_a: float) -> None:
    a, b = contact.a, contact.b
    a.move_x += contact.normal_x * distance * share_of_a
    a.move_y += contact.normal_y * distance * share_of_a
    b.move_x -= contact.normal_x * distance * (1.0 - share_of_a)
    b.move_y -= contact.normal_y * distance * (1.0 - share_of_a)
