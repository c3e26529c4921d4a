"""What sets a character's body apart in the response. The solver sees only the velocity that is left.

A floor holds it straight up, so a slope neither slows it nor slides it, and it follows a floor that drops away.
A steeper slope stops its run, and never turns that into height.
"""

from ...geometry.rounded import NEVER
from ..body import Body, Shape
from ..dynamics.step import Step
from ..narrow.contact import ContactPair, pair_key
from ..narrow.time_of_impact import impact_along
from ..rules import can_meet, is_mutual, is_solid
from ..tolerances import FLOOR_COSINE, SKIN, STEP_DOWN


def hold_up_characters(step: Step) -> None:
    """Fit each character's velocity to the floors and slopes that it starts the tick on."""
    if not step.characters:
        return
    supports = step.supports + [contact for contact in step.turning.walls if contact.a.body.walks]
    for contact in supports:
        if contact.a.body.walks and is_footing(contact):
            contact.drop_impulses()
            lift(contact, max(contact.gap, 0.0) / step.dt)
    for contact in supports:
        body = contact.a.body
        if body.walks and (brake(contact, max(contact.gap, 0.0) / step.dt) or (body.climbs and contact.normal_y > 0.0)):
            contact.drop_impulses()  # they stood against the floor's, which are gone
    for contact in step.bouncing:
        contact.a.body.clings = contact.a.body.clings and contact.normal_y >= 0.0


def meet_as_character(contact: ContactPair) -> bool:
    """Do the same at an impact. Returns whether that has dealt with it."""
    body = contact.a.body
    if is_footing(contact):
        lift(contact, 0.0)
        body.clings = True
        return True
    if contact.normal_y < 0.0 and contact.bounces():
        body.clings = False
    brake(contact, 0.0)
    return False


def is_footing(contact: ContactPair) -> bool:
    """Whether it is on a floor that it cannot push, and does not rebound from."""
    return contact.normal_y < -FLOOR_COSINE and not is_mutual(contact.a, contact.b) and not contact.bounces()


def lift(contact: ContactPair, allowed: float) -> None:
    """Slow the approach to `allowed` by vertical speed alone."""
    body, excess = contact.a.body, contact.approach() - allowed
    if excess > 0.0:
        body.velocity_y += excess / contact.normal_y
        body.pull_x, body.pull_y = 0.0, 0.0
        body.climbs = contact.normal_x * (body.velocity_x - contact.b.body.velocity_x) < 0.0
        contact.impulse += excess / body.inverse_mass


def brake(contact: ContactPair, allowed: float) -> bool:
    """Slow a run into a steep slope or an overhang. Returns whether there was one to slow.

    Deflected instead, the run would come back as height from the slope, or as more speed from the floor.
    """
    body, normal_x, normal_y = contact.a.body, contact.normal_x, contact.normal_y
    is_slanted_wall = -FLOOR_COSINE <= normal_y < 0.0 or (normal_y > 0.0 and body.clings)
    if not is_slanted_wall or normal_x == 0.0 or is_mutual(contact.a, contact.b) or contact.bounces():
        return False
    climb = body.velocity_y if body.climbs else 0.0
    own, excess = -(body.velocity_x * normal_x + climb * normal_y), contact.approach() - allowed
    if own <= 0.0 or excess * body.pace <= SKIN:
        return False
    share = min(excess / own, 1.0)
    body.velocity_x -= body.velocity_x * share
    body.velocity_y -= climb * share
    contact.impulse += own * share / body.inverse_mass
    return True


def set_down_characters(step: Step) -> None:
    """Keep each character that has been on a floor on it, over crests and down hills."""
    for body in step.characters:
        if body.clings:
            step.take_up(body)
            step_down(step, body)


def step_down(step: Step, body: Body) -> None:
    """Lower the end of the path on to a floor that is no farther below than a slope could have taken it."""
    lifted = max(body.placement()[1] - body.y_at(1.0), 0.0)  # the Position is still where movement left it
    reach = abs(body.velocity_x) * body.pace + lifted + STEP_DOWN
    first: tuple[Shape, Shape] | None = None
    time, normal_x, normal_y, rank = NEVER, 0.0, 0.0, NEVER
    shape = body.shape
    while shape is not None:
        x, y, found = shape.x_at(1.0), shape.y_at(1.0), list[Shape]()
        box = shape.box_at(x, y, 0.0)
        below = (box[0], y, box[2], box[3] + reach)
        step.broad.search(below, shape.layer, shape.mask, found)
        step.space.terrain.search(below, found)
        for other in found:
            if not (other.body.alive and can_meet(shape, other) and is_solid(shape, other)) or step.space.are_joined(
                shape, other
            ):
                continue
            hit = impact_along(shape, other, 1.0, x - other.x_at(1.0), y - other.y_at(1.0), 0.0, reach)
            is_tie = first is not None and hit[3] == rank and pair_key(shape, other) < pair_key(first[0], first[1])
            if hit[3] < rank or is_tie:
                first = shape, other
                time, normal_x, normal_y, rank = hit
        shape = shape.next
    if first is not None and normal_y < -FLOOR_COSINE and first[1].body.kind < body.kind:
        body.start_path(1.0)
        body.y += reach * time
        step.begin(ContactPair(first[0], first[1], 1.0, 0.0, normal_x, normal_y))
