"""A pair of shapes that touch, or will within the tick."""

from typing import Final, final

from mypy_extensions import i32, i64, mypyc_attr, u8

from ...geometry.rounded import NEVER
from ...geometry.trig import RADIANS
from ..body import DYNAMIC, Shape
from ..rules import key_of, leads
from ..tolerances import CONTACT_MARGIN, SLOW_SHARE
from .manifold import Manifold
from .time_of_impact import time_of_impact


@final
class Visit:
    """A body's stay on one surface of tiles: the cell at which it began, the normal there, and its contacts now."""

    def __init__(self, column: i64, row: i64, normal_x: float, normal_y: float) -> None:
        self.column = column
        self.row = row
        self.normal_x = normal_x
        self.normal_y = normal_y
        self.contacts: i64 = 0


@final
@mypyc_attr(acyclic=True)
class ContactPair:
    """`a` leads, and the normal points from b to a. `time` is a fraction of the tick.

    While neither body can turn, both points of a manifold act alike, so one normal and one gap stand for them.
    Otherwise it has a `manifold`.
    """

    def __init__(self, a: Shape, b: Shape, time: float, gap: float, normal_x: float, normal_y: float) -> None:
        self.a = a
        self.b = b
        self.impulse = 0.0  # all that has passed along the normal in this tick
        self.is_shared = False  # with the other contacts of its two parts, in one start and one end
        self.is_measured = False  # the solver knows that it holds at the end of this tick
        self.versions: u8 = a.body.version + b.body.version
        self.normal_x = normal_x
        self.normal_y = normal_y
        self.gap = gap
        self.normal_impulse = 0.0  # for a whole tick at the solver's latest load, from which it warm starts
        self.tangent_impulse = 0.0
        self.speed = 0.0  # at which the two were closing
        self.revision: i64 = -1  # while `Space.revision` equals it, `a` and `b` are known to be right
        self.manifold: Manifold | None = None  # it counts for one tick
        self.share = 0.0  # of the normal impulse, at the first of its two points
        self.clearance = NEVER  # on a one-way platform: from centre to centre along the normal, as a tick ended
        self.time = time
        self.rank = time
        self.key: i64 = pair_key(a, b)
        self.first: i64 = a.body.entity  # the `a` of its events, even if the roles swap while it lasts
        self.entity_sum: Final[i64] = a.body.entity + b.body.entity
        self.serial: i64 = 0  # rises with each contact that starts
        self.visit: Visit | None = None
        self.first_part: i32 = a.part  # of `first`, and of the other
        self.second_part: i32 = b.part

    def has_its_shapes(self) -> bool:
        """Whether `a` and `b` still stand for the two colliders, and in the right order."""
        is_there = self.a.body.alive and self.b.body.alive and self.a.mask != 0 and self.b.mask != 0
        return is_there and self.b.cell is None and leads(self.a, self.b)

    def second(self) -> i64:
        return self.entity_sum - self.first

    def is_void(self) -> bool:
        """Whether a path has changed since it was foreseen."""
        return self.versions != self.a.body.version + self.b.body.version

    def friction(self) -> float:
        return max(self.a.friction, self.b.friction)

    def approach(self) -> float:
        """The speed at which the two close along the normal."""
        if self.manifold is not None:
            return self.manifold.approach(self.a.body, self.b.body)
        return approach_of(self.a, self.b, self.normal_x, self.normal_y)

    def closing(self) -> float:
        """How far their paths close along the normal over a whole tick."""
        closing = closing_of(self.a, self.b, self.normal_x, self.normal_y)
        if self.manifold is None:
            return closing
        lever_a, lever_b = self.manifold.levers(CONTACT_MARGIN)
        return closing + (self.b.body.turn() * lever_b - self.a.body.turn() * lever_a) * RADIANS

    def bounces(self) -> bool:
        return rebounds(self.a, self.b, self.approach())

    def has_weight(self) -> bool:
        return self.a.body.rest_speed + self.b.body.rest_speed > 0.0

    def drop_impulses(self) -> None:
        self.normal_impulse = 0.0
        self.tangent_impulse = 0.0


def approach_of(a: Shape, b: Shape, normal_x: float, normal_y: float) -> float:
    return (b.body.velocity_x - a.body.velocity_x) * normal_x + (b.body.velocity_y - a.body.velocity_y) * normal_y


def closing_of(a: Shape, b: Shape, normal_x: float, normal_y: float) -> float:
    return (b.body.move_x - a.body.move_x) * normal_x + (b.body.move_y - a.body.move_y) * normal_y


def rebounds(a: Shape, b: Shape, approach: float) -> bool:
    """Whether two shapes that close at this speed bounce, rather than come to rest."""
    if max(a.bounce, b.bounce) == 0.0:
        return False
    rest_speed = max(a.body.rest_speed, b.body.rest_speed)
    return rest_speed == 0.0 or approach > rest_speed


def is_slow(a: Shape, b: Shape) -> bool:
    """Whether both are dynamic, and neither can get past the other's middle in a tick."""
    if a.body.kind != DYNAMIC or b.body.kind != DYNAMIC or a.sensor or b.sensor:
        return False
    speed_x, speed_y = a.body.velocity_x - b.body.velocity_x, a.body.velocity_y - b.body.velocity_y
    pace, most = max(a.body.pace, b.body.pace), SLOW_SHARE * min(a.thickness(), b.thickness())
    most -= (a.body.rim_speed() + b.body.rim_speed()) * pace
    return (speed_x * speed_x + speed_y * speed_y) * pace * pace <= most * abs(most)


def is_for_solver(a: Shape, b: Shape, normal_x: float, normal_y: float) -> bool:
    """Whether a meeting is slow and inelastic, and so no impact."""
    return is_slow(a, b) and not rebounds(a, b, approach_of(a, b, normal_x, normal_y))


def pair_key(a: Shape, b: Shape) -> i64:
    return key_of(a.body, b.body) + a.tag + b.tag


def facing_of(contact: ContactPair) -> float:
    """Orders the walls that a body meets at one moment, floors first, whichever of them was made first."""
    return 0.0 if contact.b.body.kind == DYNAMIC else contact.normal_y + contact.normal_x / 4.0


def foresee(a: Shape, b: Shape) -> ContactPair | None:
    """The contact at which the rest of two paths meet. `a` leads."""
    time, normal_x, normal_y, rank = time_of_impact(a, b)
    if time == NEVER:
        return None
    contact = ContactPair(a, b, time, 0.0, normal_x, normal_y)
    contact.rank = rank
    return contact
