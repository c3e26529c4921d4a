"""The arithmetic of the components that are vectors. It adds no field to the compiled base."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

from ..geometry.shapes import Point, Vector, coordinates_of
from .fields import MutableVector, assign

_new = tuple.__new__

if TYPE_CHECKING:
    computed = property
else:

    class computed:
        """A property that gives way to a field of its name, which a game's subclass may have."""

        def __init__(self, getter: Callable[[Any], float]) -> None:
            self.getter = getter

        def __get__(self, instance: object, owner: type | None = None) -> float:
            if instance is None:  # or a dataclass would take this for its field's default
                raise AttributeError(self.getter.__name__)
            return self.getter(instance)


class VectorComponent(MutableVector):
    """Works as a `Vector` does, and gives one as its result. `+=`, `-=`, `*=`, `/=` and `set` change it in place."""

    __slots__ = ()

    def set(self, point: Point) -> None:
        """Change `x` and `y` at once."""
        assign(self, *coordinates_of(point))

    @computed
    def length(self) -> float:
        """As `Vector.length`."""
        return _value(self).length

    @computed
    def angle(self) -> float:
        """As `Vector.angle`."""
        return _value(self).angle

    def normalized(self) -> Vector:
        """As `Vector.normalized`. The component does not change."""
        return _value(self).normalized()

    def dot(self, other: Point) -> float:
        """As `Vector.dot`."""
        return _value(self).dot(other)

    def rotated(self, degrees: float) -> Vector:
        """As `Vector.rotated`. The component does not change."""
        return _value(self).rotated(degrees)

    # pygame and NumPy take any sequence of two numbers for a point.

    def __len__(self) -> int:
        return 2

    def __getitem__(self, index: int) -> float:
        return (self.x, self.y)[index]

    def __add__(self, other: Point) -> Vector:
        x, y = coordinates_of(other)
        return _new(Vector, (self.x + x, self.y + y))

    def __radd__(self, other: Point) -> Vector:
        return self + other

    def __sub__(self, other: Point) -> Vector:
        x, y = coordinates_of(other)
        return _new(Vector, (self.x - x, self.y - y))

    def __rsub__(self, other: Point) -> Vector:
        x, y = coordinates_of(other)
        return _new(Vector, (x - self.x, y - self.y))

    def __mul__(self, factor: float) -> Vector:
        if type(factor) is float:
            return _new(Vector, (self.x * factor, self.y * factor))
        return _value(self) * (_value(factor) if isinstance(factor, MutableVector) else factor)

    def __rmul__(self, factor: float) -> Vector:
        return self * factor

    def __truediv__(self, divisor: float) -> Vector:
        return _value(self) / divisor

    def __neg__(self) -> Vector:
        return _new(Vector, (-self.x, -self.y))

    def __iadd__(self, other: Point) -> Self:
        x, y = coordinates_of(other)
        assign(self, self.x + x, self.y + y)
        return self

    def __isub__(self, other: Point) -> Self:
        x, y = coordinates_of(other)
        assign(self, self.x - x, self.y - y)
        return self

    def __imul__(self, factor: float) -> Self:
        assign(self, *coordinates_of(self * factor))
        return self

    def __itruediv__(self, divisor: float) -> Self:
        assign(self, *coordinates_of(self / divisor))
        return self


def _value(vector: MutableVector) -> Vector:
    return _new(Vector, (vector.x, vector.y))
