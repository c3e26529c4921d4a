"""What sets a character's body apart: a floor holds it straight up, and it follows a floor that drops away."""

from ..geometry.rounded import NEVER
from .body import DYNAMIC, Body, can_meet, is_solid
from .contact import Contact
from .measure import meeting_along
from .space import Space
from .tolerances import FLOOR_COSINE, STEP_DOWN


def is_footing(contact: Contact) -> bool:
    """Whether a walker is on a floor that it cannot push, and does not rebound from."""
    return contact.normal_y < -FLOOR_COSINE and contact.b.kind != DYNAMIC and not contact.bounces(contact.approach())


def lift(contact: Contact, allowed: float) -> None:
    """Slow the approach to `allowed` by vertical speed alone, so that a slope neither slows a walker nor slides it."""
    excess = contact.approach() - allowed
    if excess > 0.0:
        contact.a.velocity_y += excess / contact.normal_y


def step_down(space: Space, body: Body) -> Contact | None:
    """Lower the end of a walker's path on to a floor that is no farther below than a slope could have taken it."""
    x, y = body.x_at(1.0), body.y_at(1.0)
    lifted = max(body.position.y - y, 0.0)  # the Position is still where movement left it
    reach = abs(body.velocity_x) * body.pace + lifted + STEP_DOWN
    reach_x, reach_y = body.half_width + body.radius, body.half_height + body.radius
    found: list[Body] = []
    space.search(x - reach_x, y, x + reach_x, y + reach_y + reach, found)
    space.terrain.search(x - reach_x, y, x + reach_x, y + reach_y + reach, found)
    first: Contact | None = None
    for other in found:
        if other is body or not (other.alive and can_meet(body, other) and is_solid(body, other)):
            continue
        time, normal_x, normal_y, rank = meeting_along(
            body, other, x - other.x_at(1.0), y - other.y_at(1.0), 0.0, reach
        )
        if time == NEVER:
            continue
        contact = Contact(body, other, time, 0.0, normal_x, normal_y)
        contact.rank = rank
        if first is None or rank < first.rank or (rank == first.rank and contact.key < first.key):
            first = contact
    if first is None or first.normal_y >= -FLOOR_COSINE or first.b.kind == DYNAMIC:
        return None
    body.x, body.y, body.time = x, y + reach * first.time, 1.0
    first.time = 1.0
    return first
