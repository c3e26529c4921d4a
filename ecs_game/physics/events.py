"""Collisions as users see them."""

from typing import Any, Final, Self, final

from mypy_extensions import mypyc_attr

from ..geometry.rounded import side_of
from ..geometry.shapes import Side, Vector
from .body import Shape
from .narrow.contact import ContactPair
from .narrow.points import Stretch, middle_of, placed_stretch, stretch_at

UNSET: Final = object()  # for a normal and a point that are about to be filled in, and so need not be read


@mypyc_attr(acyclic=True)
class Collision:
    """Entity `a` meets entity `b`.

    `normal` points from b to a. `point` and `side` are on b. `depth` is the overlap, or 0 if they only touch.
    `time` is the fraction of the tick at which they met. `side` follows from the normal if it is not given.
    If one of the two is a tile layer, `cell` is the `(column, row)` that was met; otherwise it is None.
    `speed` is how fast they were closing along the normal, and `impulse` is the momentum that passed along it in
    the tick. `==` ignores those two. `part_a` and `part_b` say which parts of compound colliders met, by index.
    """

    def __init__(
        self,
        a: int,
        b: int,
        normal: Any = (0.0, -1.0),
        point: Any = (0.0, 0.0),
        depth: float = 0.0,
        side: Side | None = None,
        time: float = 0.0,
        cell: Any = None,
        *,
        speed: float = 0.0,
        impulse: float = 0.0,
        part_a: int = 0,
        part_b: int = 0,
    ) -> None:
        self.a = a
        self.b = b
        self._normal_x = self._normal_y = self._point_x = self._point_y = 0.0
        self.depth = depth
        self.time = time
        self.cell: tuple[int, int] | None = cell
        self.speed = speed
        self.impulse = impulse
        self.part_a = part_a
        self.part_b = part_b
        self._side = side
        self._a_is_box = True
        self._b_is_box = True
        if normal is not UNSET:
            self._normal_x, self._normal_y = normal[0], normal[1]
            self._point_x, self._point_y = point[0], point[1]

    @property
    def normal(self) -> Vector:
        return Vector(self._normal_x + 0.0, self._normal_y + 0.0)  # the sum drops the sign of -0.0

    @property
    def point(self) -> Vector:
        return Vector(self._point_x, self._point_y)

    @property
    def side(self) -> Side:
        return self._side or side_of(self._normal_x, self._normal_y, self._b_is_box)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Collision) and type(other) is type(self) and self._compared() == other._compared()

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}(a={self.a}, b={self.b}, normal=({self.normal.x:g}, {self.normal.y:g}), "
            f"point=({self._point_x:g}, {self._point_y:g}), depth={self.depth:g}, side={self.side.value!r}"
            f"{details_of(self.cell, self.part_a, self.part_b)})"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            type(self),
            self._values(),
            (self._a_is_box, self._b_is_box, self.speed, self.impulse, self.part_a, self.part_b),
        )

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._a_is_box, self._b_is_box = state[:2]
        self.speed, self.impulse = state[2:4] or (0.0, 0.0)
        self.part_a, self.part_b = state[4:] or (0, 0)

    def __checked__(self) -> tuple[Any, ...]:
        """What a replay's check sees of it. Replays store that, so it cannot gain a field."""
        return self._values(), (self._a_is_box, self._b_is_box)

    def _compared(self) -> tuple[Any, ...]:
        return self._values(), self.part_a, self.part_b

    def _values(self) -> tuple[Any, ...]:
        values: Any = (self.a, self.b, self.normal, self.point, self.depth, self.side, self.time)
        return tuple(values) if self.cell is None else (*values, self.cell)

    def _turned(self) -> Self:
        normal = (-self._normal_x, -self._normal_y)
        point = (self._point_x + normal[0] * self.depth, self._point_y + normal[1] * self.depth)
        turned = type(self)(self.b, self.a, normal, point, self.depth, None, self.time, self.cell)
        turned._a_is_box, turned._b_is_box = self._b_is_box, self._a_is_box
        turned.speed, turned.impulse, turned.part_a, turned.part_b = self.speed, self.impulse, self.part_b, self.part_a
        return turned

    def _describe(self, contact: ContactPair, a: Shape, b: Shape, points: Stretch) -> None:
        self._normal_x, self._normal_y = contact.normal_x, contact.normal_y
        self._point_x, self._point_y = middle_of(points)
        self.depth = max(0.0, -contact.gap)
        self.speed, self.impulse = contact.speed, contact.impulse
        self._a_is_box = a.radius == 0.0 and not a.is_general
        self._b_is_box = b.radius == 0.0 and b.slope is None and not b.is_general
        self.part_a, self.part_b = a.part, b.part
        if b.cell is not None:
            self.cell = b.cell.place()


@final
@mypyc_attr(acyclic=True)
class CollisionStarted(Collision):
    """The event for two colliders that have met. It has the fields of `Collision`."""


@final
@mypyc_attr(acyclic=True)
class CollisionEnded:
    """The event for entities `a` and `b` that no longer touch, or of which one is gone.

    One follows each `CollisionStarted`. `cell`, `part_a` and `part_b` are as in `Collision`.
    """

    def __init__(self, a: int, b: int, cell: Any = None, *, part_a: int = 0, part_b: int = 0) -> None:
        self.a = a
        self.b = b
        self.part_a = part_a
        self.part_b = part_b
        self.cell: tuple[int, int] | None = cell

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CollisionEnded) and self.__reduce__() == other.__reduce__()

    def __repr__(self) -> str:
        return f"CollisionEnded(a={self.a}, b={self.b}{details_of(self.cell, self.part_a, self.part_b)})"

    def __reduce__(self) -> tuple[Any, ...]:
        values: Any = (self.a, self.b) if self.cell is None else (self.a, self.b, self.cell)
        if self.part_a == 0 and self.part_b == 0:  # as replays store it
            return CollisionEnded, values
        return CollisionEnded, values, (self.part_a, self.part_b)

    def __setstate__(self, state: tuple[int, int]) -> None:
        self.part_a, self.part_b = state

    def _turned(self) -> "CollisionEnded":
        return CollisionEnded(self.b, self.a, self.cell, part_a=self.part_b, part_b=self.part_a)


def details_of(cell: tuple[int, int] | None, part_a: int, part_b: int) -> str:
    parts = f", part_a={part_a}, part_b={part_b}" if part_a or part_b else ""
    return parts if cell is None else f", cell={cell}{parts}"


def turned(event: CollisionStarted | CollisionEnded) -> CollisionStarted | CollisionEnded:
    """The same event, seen from b."""
    return event._turned()


def boxes_of(collision: Collision) -> list[bool]:
    """Whether a and b are upright boxes. `side` depends on it, so a save holds it."""
    return [collision._a_is_box, collision._b_is_box]


def set_boxes(collision: Collision, a_is_box: bool, b_is_box: bool) -> None:
    collision._a_is_box, collision._b_is_box = a_is_box, b_is_box


def collision_of(contact: ContactPair) -> Collision:
    """A contact that the narrow phase has found."""
    a, b = contact.a, contact.b
    collision = Collision(a.body.entity, b.body.entity, UNSET, UNSET, time=contact.time)
    collision._describe(contact, a, b, stretch_at(a, b, contact.time, (contact.normal_x, contact.normal_y)))
    collision.speed = max(contact.approach(), 0.0)
    return collision


def seen_from(entity: int, collision: Collision) -> Collision:
    return collision if collision.a == entity else collision._turned()


def touch_of(contact: ContactPair, a: Shape, b: Shape) -> Collision:
    """A lasting contact, with its point taken from the Positions: paths are no part of a snapshot."""
    normal = (contact.normal_x, contact.normal_y)
    touch = Collision(a.body.entity, b.body.entity, UNSET, UNSET, time=1.0)
    touch._describe(contact, a, b, placed_stretch(a, b, normal))
    return touch


def start_of(contact: ContactPair) -> CollisionStarted:
    a, b = contact.a, contact.b
    event = CollisionStarted(a.body.entity, b.body.entity, UNSET, UNSET, time=contact.time)
    event._describe(contact, a, b, stretch_at(a, b, contact.time, (contact.normal_x, contact.normal_y)))
    return event


def end_of(contact: ContactPair) -> CollisionEnded:
    return CollisionEnded(contact.first, contact.second(), part_a=contact.first_part, part_b=contact.second_part)


def place_like(event: CollisionStarted, reported: Collision) -> None:
    """Give an event the point that a game reported, in place of the one on the paths."""
    event._point_x, event._point_y = seen_from(event.a, reported).point
