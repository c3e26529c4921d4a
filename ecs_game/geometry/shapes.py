"""The value types of geometry."""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .vector import Point as Point
from .vector import Vector as Vector
from .vector import coordinates_of as coordinates_of


class Side(StrEnum):
    """The part of a shape that was hit. A circle has no corners, so it gives the side nearest to the normal."""

    LEFT = "left"
    """The face towards lower x."""
    RIGHT = "right"
    """The face towards higher x."""
    TOP = "top"
    """The face towards lower y, on which things stand."""
    BOTTOM = "bottom"
    """The face towards higher y."""
    CORNER = "corner"
    """A box's corner, hit at an angle."""


@dataclass(frozen=True, slots=True)
class Box:
    """An upright rectangle of `width` by `height`, with its corner at `left`, `top`."""

    left: float
    top: float
    width: float
    height: float

    def __post_init__(self) -> None:
        _check(self, ("left", "top"), ("width", "height"))

    @property
    def right(self) -> float:
        """`left + width`."""
        return self.left + self.width

    @property
    def bottom(self) -> float:
        """`top + height`."""
        return self.top + self.height

    @property
    def center(self) -> Vector:
        """The middle, which is where an entity's `Position` is."""
        return Vector(self.left + self.width / 2, self.top + self.height / 2)


@dataclass(frozen=True, slots=True)
class Circle:
    """A disc of a `radius`, with its centre at `x`, `y`."""

    x: float
    y: float
    radius: float

    def __post_init__(self) -> None:
        _check(self, ("x", "y"), ("radius",))

    @property
    def center(self) -> Vector:
        """`(x, y)`."""
        return Vector(self.x, self.y)


class Contact(NamedTuple):
    """How shape a overlaps shape b. Moving a by `depth` along `normal` separates them; `point` and `side` are on b."""

    normal: Vector
    depth: float
    point: Vector
    side: Side


def _check(shape: object, coordinates: tuple[str, ...], sizes: tuple[str, ...]) -> None:
    for name in coordinates + sizes:
        value = getattr(shape, name)
        if not math.isfinite(value):
            raise ValueError(f"{type(shape).__name__} {name} is {value}. Give a finite number.")
        if value < 0 and name in sizes:
            raise ValueError(f"{type(shape).__name__} {name} is {value}. A size cannot be negative.")
