"""Makes a polygon or a chain of a shape that is not a box, a circle or a ramp."""

import math
from collections.abc import Iterable
from typing import Literal

from ...geometry.convex import MOST_CORNERS, convex_parts
from ...geometry.trig import cos_sin
from ...geometry.vector import Vector
from ..tile import TileShape
from .objects import Pair, TiledObject
from .shapes import Transform, UnfitShapeError, box_round, corners

GRID = 2**16  # steps to a pixel. Points are rounded to it, so that tiles meet exactly and no platform's sine shows.
MOST_ARC_STEPS = 16  # in a quarter of an oval


class CrossedError(Exception):
    """The polygon crosses or touches itself, so it has no clear inside. `edges` can still collide."""

    def __init__(self, edges: TileShape) -> None:
        self.edges = edges


def outline_of(drawn: TiledObject, place: Transform) -> TileShape:
    """`place` takes a point of the object, measured from its own x and y, to where it ends up."""
    frame = [place(corner) for corner in corners(drawn.width, drawn.height)]
    width, height = ((Vector(*frame[corner]) - frame[0]).length for corner in (1, 3))
    match drawn.shape:
        case "polyline":
            return _chain(_on_grid(map(place, drawn.points)))
        case "polygon":
            return _polygon(map(place, drawn.points))
        case "ellipse" if width and height:
            return _polygon(_rounded(frame, 0.5, 0.5, max(width, height) / 2))
        case "capsule" if width and height:
            radius = min(width, height) / 2
            return _polygon(_rounded(frame, radius / width, radius / height, radius))
        case "rectangle" | "ellipse" | "capsule":
            return _polygon(frame)
    raise UnfitShapeError(f"a {drawn.shape}")


def _polygon(outline: Iterable[Pair]) -> TileShape:
    """A flat polygon becomes a line. One with too many corners to split becomes a chain of its edges."""
    points = _on_grid(outline)
    if len(points) > MOST_CORNERS:
        return _chain((*points, points[0]))
    if len(points) < 3 or _is_flat(points):
        return _chain(_on_grid([min(points), max(points)] if points else []))
    try:
        convex_parts(points)
    except ValueError:
        raise CrossedError(_chain((*points, points[0]))) from None
    return _shape("polygon", points)


def _chain(points: tuple[Pair, ...]) -> TileShape:
    if len(points) < 2:
        raise UnfitShapeError("a shape that has no size")
    return _shape("chain", points)


def _shape(kind: Literal["polygon", "chain"], points: tuple[Pair, ...]) -> TileShape:
    bounds = box_round(points)
    return TileShape(kind, bounds.left, bounds.top, bounds.width, bounds.height, points=points)


def _on_grid(points: Iterable[Pair]) -> tuple[Pair, ...]:
    """The points rounded to the grid, with none twice in a row."""
    snapped = [(round(x * GRID) / GRID, round(y * GRID) / GRID) for x, y in points]
    return tuple(point for at, point in enumerate(snapped) if not at or point != snapped[at - 1])


def _is_flat(points: tuple[Pair, ...]) -> bool:
    (x, y), (end_x, end_y) = min(points), max(points)
    slack = 2 / GRID * (abs(end_x - x) + abs(end_y - y))
    return all(abs((end_x - x) * (b - y) - (end_y - y) * (a - x)) <= slack for a, b in points)


def _rounded(frame: list[Pair], across: float, down: float, radius: float) -> list[Pair]:
    """A parallelogram whose corners are quarters of an oval, with radii that are these fractions of its sides."""
    (x, y), (right_x, right_y), _, (down_x, down_y) = frame
    # This stays within a quarter of a pixel of the curve, up to a radius of 200.
    steps = min(math.ceil(1.2 * math.sqrt(radius)) + 1, MOST_ARC_STEPS)
    points = []
    for quarter, (a, b) in enumerate([(1 - across, 1 - down), (across, 1 - down), (across, down), (1 - across, down)]):
        for step in range(steps + 1):
            cosine, sine = cos_sin(90 * (quarter + step / steps))
            u, v = a + across * cosine, b + down * sine
            points.append((x + (right_x - x) * u + (down_x - x) * v, y + (right_y - y) * u + (down_y - y) * v))
    return points
