"""Turns what is drawn in Tiled into boxes, circles and ramps, where it can. `outlines.py` takes the rest.

Released replays hold every digit of these shapes, so neither their kinds nor this arithmetic may change.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise

from ...geometry.rounding import rounded_cos_sin, rounded_length
from ...geometry.shapes import Box
from ..tile import TileShape
from .objects import Pair, TiledObject

Transform = Callable[[Pair], Pair]

SLACK = 0.5  # pixels. An edge that is this close to level or upright is made exactly so.
MOST_CORNERS = 256  # of a polygon that is cut into strips, which takes time that grows with the square


class UnfitShapeError(Exception):
    """A shape cannot be made of the kinds that were asked for. The message describes the shape."""


def turned(point: Pair, degrees: float) -> Pair:
    """Clockwise about the origin. Quarter turns are exact."""
    cosine, sine = rounded_cos_sin(degrees)
    return point[0] * cosine - point[1] * sine, point[0] * sine + point[1] * cosine


def corners(width: float, height: float) -> list[Pair]:
    return [(0, 0), (width, 0), (width, height), (0, height)]


def box_round(points: Iterable[Pair]) -> Box:
    across, down = zip(*points, strict=True)
    left, top = min(across), min(down)
    return Box(left, top, max(across) - left, max(down) - top)


def from_corner(shape: TileShape, left: float, top: float) -> TileShape:
    """The same shape, measured from another place."""
    points = tuple((x - left, y - top) for x, y in shape.points)
    return replace(shape, left=shape.left - left, top=shape.top - top, points=points)


def ellipse_bounds(frame: list[Pair]) -> Box:
    """The bounds of the ellipse inside a parallelogram."""
    (x, y), (right_x, right_y), _, (down_x, down_y) = frame
    width, height = rounded_length(right_x - x, down_x - x), rounded_length(right_y - y, down_y - y)
    return Box((right_x + down_x - width) / 2, (right_y + down_y - height) / 2, width, height)


def shapes_of(drawn: TiledObject, place: Transform, one_way: bool = False) -> list[TileShape]:
    """`place` takes a point of the object, measured from its own x and y, to where it ends up."""
    frame = [place(corner) for corner in corners(drawn.width, drawn.height)]
    match drawn.shape:
        case "rectangle":
            return columns_of(frame, one_way)
        case "polygon":
            return columns_of([place(point) for point in drawn.points], one_way)
        case "ellipse":
            return [_circle(frame)]
        case "capsule":
            return _capsule(frame)
    raise UnfitShapeError(f"a {drawn.shape}")


def columns_of(outline: list[Pair], one_way: bool = False) -> list[TileShape]:
    """Cut a polygon at each corner into upright strips, and those into boxes and ramps."""
    if len(outline) > MOST_CORNERS:
        raise UnfitShapeError(f"a polygon of more than {MOST_CORNERS} corners")
    across, down = _snapped(x for x, _ in outline), _snapped(y for _, y in outline)
    points = [(across[x], down[y]) for x, y in outline]
    edges = [sorted(edge) for edge in pairwise(points + points[:1])]
    found: list[TileShape] = []
    for left, right in pairwise(sorted(set(across.values()))):
        crossing = [edge for edge in edges if edge[0][0] <= left and right <= edge[1][0]]
        levels = sorted(((_height(edge, left), _height(edge, right)) for edge in crossing), key=sum)
        for upper, lower in zip(levels[::2], levels[1::2], strict=True):
            found += _strip(left, right - left, upper, lower, one_way)
    if not found:
        raise UnfitShapeError("a shape that has no area")
    return found


def _strip(left: float, width: float, upper: Pair, lower: Pair, one_way: bool) -> list[TileShape]:
    """A level line cuts a strip into a floor and a ceiling. `upper` and `lower` are its edges' y at both ends."""
    if max(upper) > min(lower):
        raise UnfitShapeError("a thin shape whose top and underside slant the same way")
    if one_way and upper[0] == upper[1]:  # only its top blocks
        lower = (max(lower), max(lower))
    level = lower[0] if lower[0] == lower[1] else max(upper)
    parts = []
    if (height := level - min(upper)) > 0:
        slope = ((level - upper[0]) / height, (level - upper[1]) / height)
        parts.append(TileShape("box" if upper[0] == upper[1] else "ramp", left, min(upper), width, height, slope=slope))
    if (depth := max(lower) - level) > 0 and not one_way:
        slope = ((lower[0] - level) / depth, (lower[1] - level) / depth)
        parts.append(TileShape("ramp", left, level, width, depth, slope=slope, ceiling=True))
    return parts


def _height(edge: list[Pair], x: float) -> float:
    (start_x, start_y), (end_x, end_y) = edge
    return end_y if x == end_x else start_y + (end_y - start_y) * (x - start_x) / (end_x - start_x)


def _snapped(values: Iterable[float]) -> dict[float, float]:
    """Maps each group of close values to one of them: the one that is nearest to a whole pixel."""
    groups: list[list[float]] = []
    for value in sorted(set(values)):
        if not groups or value - groups[-1][0] >= SLACK:
            groups.append([])
        groups[-1].append(value)
    chosen = [min(group, key=lambda value: abs(value - round(value))) for group in groups]
    return {value: float(one) for group, one in zip(groups, chosen, strict=True) for value in group}


def _distance(a: Pair, b: Pair) -> float:
    return rounded_length(a[0] - b[0], a[1] - b[1])


def _circle(frame: list[Pair]) -> TileShape:
    width, height = _distance(frame[0], frame[1]), _distance(frame[0], frame[3])
    if abs(width - height) > 2 * SLACK or abs(_distance(frame[0], frame[2]) - _distance(frame[1], frame[3])) > SLACK:
        raise UnfitShapeError("an ellipse that is not a circle")
    if not width or not height:
        raise UnfitShapeError("a shape that has no area")
    (x, y), diameter = box_round(frame).center, (width + height) / 2
    return TileShape("circle", x - diameter / 2, y - diameter / 2, diameter, diameter)


def _capsule(frame: list[Pair]) -> list[TileShape]:
    whole, *others = columns_of(frame)
    if others or whole.kind != "box":
        raise UnfitShapeError("a capsule that slants")
    left, top, diameter = whole.left, whole.top, min(whole.width, whole.height)
    across, down = whole.width - diameter, whole.height - diameter
    ends = [TileShape("circle", left + x, top + y, diameter, diameter) for x, y in ((0, 0), (across, down))]
    if across:
        return [*ends, TileShape("box", left + diameter / 2, top, across, diameter)]
    return [*ends, TileShape("box", left, top + diameter / 2, diameter, down)] if down else ends[:1]
