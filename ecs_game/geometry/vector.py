"""The vector. Its results come from arithmetic and `sqrt` alone, so they are the same on every platform."""

from collections.abc import Iterator
from math import sqrt
from numbers import Real
from typing import Any, NamedTuple, Protocol

from .trig import angle_of, cos_sin

_new = tuple.__new__  # twice as quick as calling the class


class Point(Protocol):
    """The type of an argument that is a place: `(x, y)`, a `Vector`, a `Position`, or any other two numbers."""

    def __iter__(self) -> Iterator[float]: ...


class Vector(NamedTuple):
    """A point or a direction, `x` and `y`. It cannot change, and it unpacks and compares as a tuple.

    `+` and `-` take another pair, and `*` and `/` a number. Angles are degrees, clockwise from the right.
    """

    x: float
    y: float

    @classmethod
    def from_angle(cls, degrees: float, length: float = 1.0) -> "Vector":
        """The vector that points at an angle: 0 is right, and 90 is down."""
        cosine, sine = cos_sin(degrees)
        return _new(Vector, (cosine * length, sine * length))

    @property
    def length(self) -> float:
        """How long it is. The distance between two points is `(a - b).length`."""
        x, y = self
        return sqrt(x * x + y * y)

    @property
    def angle(self) -> float:
        """Its direction, in degrees above -180 and up to 180. For (0, 0) it is 0."""
        return angle_of(*self)

    def normalized(self) -> "Vector":
        """The same direction, with a length of 1. (0, 0) stays as it is."""
        x, y = self
        length = sqrt(x * x + y * y)
        return _new(Vector, (x / length, y / length) if length else (0.0, 0.0))

    def dot(self, other: Point) -> float:
        """The dot product."""
        x, y = coordinates_of(other)
        return self.x * x + self.y * y

    def rotated(self, degrees: float) -> "Vector":
        """This vector, turned clockwise. Quarter turns are exact."""
        (x, y), (cosine, sine) = self, cos_sin(degrees)
        return _new(Vector, (x * cosine - y * sine, x * sine + y * cosine))

    # Another library's vector or array is left to answer for itself. A tuple that is no pair of numbers is joined on.

    def __add__(self, other: Point) -> "Vector":  # type: ignore[override]
        if not isinstance(other, (tuple, list)):
            return NotImplemented
        try:
            x, y = other
            return _new(Vector, (self.x + x, self.y + y))
        except (TypeError, ValueError):
            return tuple.__add__(self, other)  # type: ignore[operator, return-value]

    def __radd__(self, other: tuple[float, float]) -> "Vector":
        return self + other if isinstance(other, tuple) and _is_pair(other) else NotImplemented

    def __sub__(self, other: Point) -> "Vector":
        if not isinstance(other, (tuple, list)):
            return NotImplemented
        x, y = coordinates_of(other)
        return _new(Vector, (self.x - x, self.y - y))

    def __rsub__(self, other: Point) -> "Vector":
        x, y = coordinates_of(other)
        return _new(Vector, (x - self.x, y - self.y))

    def __mul__(self, factor: float) -> "Vector":  # type: ignore[override]
        if isinstance(factor, (float, int, Real)):
            return _new(Vector, (self.x * factor, self.y * factor))
        if isinstance(factor, (tuple, list)):
            raise TypeError(f"A vector is multiplied by a number, not by {factor!r}. For the dot product use a.dot(b).")
        return NotImplemented

    def __rmul__(self, factor: float) -> "Vector":  # type: ignore[override]
        return self.__mul__(factor)

    def __truediv__(self, divisor: float) -> "Vector":
        if isinstance(divisor, (float, int, Real)):
            return _new(Vector, (self.x / divisor, self.y / divisor))
        return NotImplemented

    def __neg__(self) -> "Vector":
        return _new(Vector, (-self.x, -self.y))


def coordinates_of(point: Point) -> tuple[float, float]:
    try:
        x, y = point
        return x + 0.0, y + 0.0
    except (TypeError, ValueError):
        hint = " If it is an entity, give world.get(entity, Position)." if isinstance(point, int) else ""
        raise TypeError(f"{point!r} is not a point. Give (x, y), a Vector or a Position.{hint}") from None


def _is_pair(items: tuple[Any, ...]) -> bool:
    return len(items) == 2 and isinstance(items[0], (float, int, Real)) and isinstance(items[1], (float, int, Real))
