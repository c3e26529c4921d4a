"""Collisions as users see them."""

from typing import Any, Final, Self, final

from mypy_extensions import i64, mypyc_attr

from ..geometry.rounded import side_of, surface_coordinate
from ..geometry.shapes import Side, Vector
from .body import Body
from .contact import Contact
from .measure import meeting_point
from .slopes import point_on_ramp

UNSET: Final = object()  # for a normal and a point that are about to be filled in, and so need not be read


@mypyc_attr(acyclic=True)
class Collision:
    """Entity `a` meets entity `b`.

    `normal` points from b to a. `point` and `side` are on b. `depth` is the overlap, 0 if they met cleanly.
    `time` is the fraction of the tick at which they met. `side` follows from the normal if it is not given.
    If one of the two is a tile layer, `cell` is the `(column, row)` that was met; otherwise it is None.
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
    ) -> None:
        self.a = a
        self.b = b
        self._normal_x = self._normal_y = self._point_x = self._point_y = 0.0
        self.depth = depth
        self.time = time
        self.cell: tuple[int, int] | None = cell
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
        return isinstance(other, Collision) and type(other) is type(self) and self._values() == other._values()

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}(a={self.a}, b={self.b}, normal=({self.normal.x:g}, {self.normal.y:g}), "
            f"point=({self._point_x:g}, {self._point_y:g}), depth={self.depth:g}, side={self.side.value!r}"
            f"{cell_text(self.cell)})"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._values(), (self._a_is_box, self._b_is_box)

    def __setstate__(self, boxes: tuple[bool, bool]) -> None:
        self._a_is_box, self._b_is_box = boxes

    def _values(self) -> tuple[Any, ...]:
        values: Any = (self.a, self.b, self.normal, self.point, self.depth, self.side, self.time)
        return tuple(values) if self.cell is None else (*values, self.cell)

    def _turned(self) -> Self:
        """The same collision, seen from b."""
        normal = (-self._normal_x, -self._normal_y)
        point = (self._point_x + normal[0] * self.depth, self._point_y + normal[1] * self.depth)
        turned = type(self)(self.b, self.a, normal, point, self.depth, None, self.time, self.cell)
        turned._a_is_box, turned._b_is_box = self._b_is_box, self._a_is_box
        return turned

    def _describe(self, contact: Contact) -> None:
        self._normal_x = contact.normal_x
        self._normal_y = contact.normal_y
        self._point_x, self._point_y = meeting_point(
            contact.a, contact.b, contact.time, contact.normal_x, contact.normal_y
        )
        self.depth = max(0.0, -contact.gap)
        self.time = contact.time
        self._a_is_box = contact.a.radius == 0.0
        self._b_is_box = contact.b.radius == 0.0 and not contact.b.is_ramp
        if contact.b.part != 0:
            self.cell = contact.b.cell()


@final
@mypyc_attr(acyclic=True)
class CollisionStarted(Collision):
    """The event for two colliders that have met. It has the fields of `Collision`."""


@final
@mypyc_attr(acyclic=True)
class CollisionEnded:
    """The event for entities `a` and `b` that have parted, or of which one is gone.

    One follows each `CollisionStarted`. `cell` is as in `Collision`.
    """

    def __init__(self, a: int, b: int, cell: Any = None) -> None:
        self.a = a
        self.b = b
        self.cell: tuple[int, int] | None = cell

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CollisionEnded) and self.a == other.a and self.b == other.b and self.cell == other.cell

    def __repr__(self) -> str:
        return f"CollisionEnded(a={self.a}, b={self.b}{cell_text(self.cell)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return CollisionEnded, (self.a, self.b) if self.cell is None else (self.a, self.b, self.cell)

    def _turned(self) -> "CollisionEnded":
        return CollisionEnded(self.b, self.a, self.cell)


def cell_text(cell: tuple[int, int] | None) -> str:
    return "" if cell is None else f", cell={cell}"


def collision_of(contact: Contact) -> Collision:
    collision = Collision(contact.a.entity, contact.b.entity)
    collision._describe(contact)
    return collision


def touch_of(contact: Contact, a: Body, b: Body) -> Collision:
    """A lasting contact, with its point taken from the Positions: paths are no part of a snapshot."""
    normal_x, normal_y = contact.normal_x, contact.normal_y
    point = (
        surface_coordinate(a.position.x, a.half_width, b.position.x, b.half_width, b.radius, normal_x),
        surface_coordinate(a.position.y, a.half_height, b.position.y, b.half_height, b.radius, normal_y),
    )
    if b.is_ramp:
        point = point_on_ramp(b, a.position.x, a.position.y, a.size(), normal_x, normal_y)
    touch = Collision(a.entity, b.entity, (normal_x, normal_y), point, max(0.0, -contact.gap), None, 1.0, b.cell())
    touch._a_is_box = a.radius == 0.0
    touch._b_is_box = b.radius == 0.0 and not b.is_ramp
    return touch


def start_of(contact: Contact) -> CollisionStarted:
    event = CollisionStarted(contact.a.entity, contact.b.entity, UNSET, UNSET)
    event._describe(contact)
    return event


def end_of(contact: Contact) -> CollisionEnded:
    second: i64 = contact.b.entity if contact.first == contact.a.entity else contact.a.entity
    return CollisionEnded(contact.first, second)
