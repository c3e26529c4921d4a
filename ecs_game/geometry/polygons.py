"""The shapes that need not be upright: polygons, capsules and chains."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from .convex import Corner, area_and_centroid, convex_parts
from .shapes import Point, Vector, coordinates_of

Piece: TypeAlias = tuple[tuple[Corner, ...], float]  # the corners of a convex polygon or a segment, and a radius


@dataclass(frozen=True, slots=True, init=False)
class Polygon:
    """The area within 3 to 1,000 `points`, in either order. It may be concave, but must not cross or touch itself."""

    points: tuple[tuple[float, float], ...]

    def __init__(self, points: Iterable[Point]) -> None:
        object.__setattr__(self, "points", _corners("Polygon", points))
        convex_parts(self.points)

    @property
    def center(self) -> Vector:
        """The centre of its area."""
        return Vector(*area_and_centroid(self.points)[1:])


@dataclass(frozen=True, slots=True, init=False)
class Capsule:
    """The area within `radius` of the line from `start` to `end`."""

    start: tuple[float, float]
    end: tuple[float, float]
    radius: float

    def __init__(self, start: Point, end: Point, radius: float) -> None:
        if not 0 < radius < math.inf:
            raise ValueError(f"Capsule radius is {radius}. Give a finite number above 0, or use a Chain for a line.")
        for name, value in zip(("start", "end", "radius"), (*_corners("Capsule", (start, end)), radius), strict=True):
            object.__setattr__(self, name, value)

    @property
    def center(self) -> Vector:
        """The point halfway between `start` and `end`."""
        return Vector((self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2)


@dataclass(frozen=True, slots=True, init=False)
class Chain:
    """Straight lines through two or more `points`, with no width and no inside. Repeat the first point to close it."""

    points: tuple[tuple[float, float], ...]

    def __init__(self, points: Iterable[Point]) -> None:
        object.__setattr__(self, "points", _corners("Chain", points))
        pieces_of(self)

    @property
    def center(self) -> Vector:
        """The centre of its bounding box."""
        across, down = zip(*self.points, strict=True)
        return Vector((min(across) + max(across)) / 2, (min(down) + max(down)) / 2)


def pieces_of(shape: Polygon | Capsule | Chain) -> tuple[Piece, ...]:
    """Convex pieces that make up a shape. The corners of each run clockwise on the screen."""
    if isinstance(shape, Polygon):
        return tuple((corners, 0.0) for corners in convex_parts(shape.points))
    if isinstance(shape, Capsule):
        return (((shape.start,) if shape.start == shape.end else (shape.start, shape.end), shape.radius + 0.0),)
    segments = tuple((ends, 0.0) for ends in pairwise(shape.points) if (Vector(*ends[0]) - ends[1]).length > 1e-9)
    if not segments:
        raise ValueError(f"Chain points are {list(shape.points)}. Give at least two different points.")
    return segments


def _corners(kind: str, points: Iterable[Point]) -> tuple[Corner, ...]:
    if not isinstance(points, Iterable):
        raise TypeError(f"{kind} points is {points!r}. Give a list of points: [(0, 0), (20, 0), (0, 20)].")
    corners = tuple((float(x), float(y)) for x, y in map(coordinates_of, points))
    for x, y in corners:
        if not math.isfinite(x + y):
            raise ValueError(f"{kind} has the point ({x:g}, {y:g}). Give finite numbers.")
    return corners
