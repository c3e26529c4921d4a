"""The edges of colliders and polygons, as points to draw. None of this is game state, so it may use `math.sin`."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from ...core.checks import is_number, require
from ...geometry.polygons import Capsule, Chain

Corner = tuple[float, float]

_ARC_STEP = 1.2  # radians, over the root of the radius: a chord then stays within a fifth of a pixel of its arc
_LEAST_ARC_STEP = math.tau / 1024
_LONGEST_MITRE = 3.0  # times the inset; the inner corner of a spike would otherwise shoot out at the far side


class Contour(NamedTuple):
    """All within `radius` of a polygon, which is convex if there is a radius. With `is_line` it is an open line."""

    corners: tuple[Corner, ...]
    radius: float = 0.0
    is_line: bool = False

    def moved(self, x: float, y: float, degrees: float = 0.0, scale: float = 1.0) -> "Contour":
        """Scaled and turned about the origin, which is then put at `x`, `y`."""
        cosine, sine = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
        corners = tuple((x + a * cosine - b * sine, y + a * sine + b * cosine) for a, b in self.corners)
        return Contour(corners, self.radius * scale, self.is_line)

    def stretched(self, across: float, down: float) -> "Contour":
        if across == down:
            return self.moved(0.0, 0.0, 0.0, across)
        most = max(across, down)
        corners = self.moved(0.0, 0.0, 0.0, most).edge()
        return Contour(tuple((x * across / most, y * down / most) for x, y in corners), 0.0, self.is_line)

    def edge(self, inset: float = 0.0) -> list[Corner]:
        """The points that lie `inset` inside its edge, or outside if that is negative."""
        if self.is_line:
            return list(self.corners)
        corners = self.corners if _twice_the_area(self.corners) >= 0 else self.corners[::-1]
        if self.radius > inset and (self.radius or len(corners) < 3):
            return list(_rounded(corners, self.radius - inset))
        return list(corners if len(corners) < 3 or inset == self.radius else _mitred(corners, inset - self.radius))

    def distance(self, x: float, y: float) -> float:
        """From a point, or 0 if that is inside."""
        sides = list(pairwise(self.corners if self.is_line else (*self.corners, self.corners[0])))
        crossed = sum((b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in sides)
        if crossed % 2 and not self.is_line:
            return 0.0
        return max(min(_distance(x, y, start, end) for start, end in sides) - self.radius, 0.0)

    def crosses_itself(self) -> bool:
        """As a bow tie or a pentagram does: its edge does not turn exactly once. It then has no inside to move into."""
        turning = sum(math.remainder(after - before, math.tau) for _, before, after in _bends(self.corners))
        return len(self.corners) > 3 and abs(round(turning / math.tau)) != 1

    def is_deeper_than(self, inset: float) -> bool:
        """Whether anything is left that far inside. An edge that is inset too far turns inside out, once or twice."""
        corners = self.edge()
        perimeter = sum(map(math.dist, corners, [*corners[1:], corners[0]]))
        return _twice_the_area(corners) > inset * perimeter and _twice_the_area(self.edge(inset)) > 1e-9


def box_contour(width: float, height: float, rounding: float = 0.0) -> Contour:
    radius = max(min(rounding, width / 2, height / 2), 0.0)
    x, y = width / 2 - radius, height / 2 - radius
    return Contour(tuple(dict.fromkeys([(-x, -y), (x, -y), (x, y), (-x, y)])), radius)


def contours_of(collider: Any, rounding: float = 0.0) -> Iterator[tuple[Contour, bool]]:
    """Each shape of a collider, relative to the position, and whether it is a sensor. `rounding` is for boxes."""
    shape = collider.shape
    if collider.parts:
        found = [each for part in collider.parts for each in contours_of(part, rounding)]
    elif shape is None and collider.radius:
        found = [(Contour(((0.0, 0.0),), collider.radius), False)]
    elif shape is None:
        found = [(box_contour(collider.width, collider.height, rounding), False)]
    elif isinstance(shape, Capsule):
        found = [(Contour(tuple(dict.fromkeys((shape.start, shape.end))), shape.radius), False)]
    elif isinstance(shape, Chain):
        found = [(Contour(shape.points, 0.0, True), False)]
    else:
        found = [(Contour(tuple(dict.fromkeys(shape.points))), False)]
    x, y = collider.offset
    for contour, sensor in found:
        yield contour.moved(x, y) if x or y else contour, sensor or bool(collider.sensor)


def contours_of_points(look: Any) -> tuple[Contour, ...]:
    """The polygon or line of a `Renderable` with `points`. With fewer than two different points there is none."""
    for other in "size", "radius":
        if getattr(look, other) is not None:
            raise ValueError(f"has both points and {other}. Give one shape, and use scale= to enlarge it.")
    require("outline", look.outline, is_number(look.outline, 0), "a width in pixels, 0 or more")
    across, down = -1.0 if look.flip_x else 1.0, -1.0 if look.flip_y else 1.0
    corners = [(x * across, y * down) for (x, y), _ in groupby(_checked_points(look.points))]
    if look.closed and len(corners) > 2 and corners[0] == corners[-1]:
        corners.pop()
    if len(corners) < 3 or not look.closed:
        return (Contour(tuple(corners), 0.0, True),) if len(corners) > 1 else ()
    if look.outline:  # a line along the edge: a rim inside it would break where the polygon is thin
        return (Contour((*corners, corners[0]), 0.0, True),)
    return (Contour(tuple(corners)),)


def _checked_points(points: Any) -> Iterator[Corner]:
    is_list = hasattr(points, "__len__") and not isinstance(points, str)  # an iterator could be read only once
    require("points", points, is_list, "a list of (x, y), such as [(0, -10), (8, 10), (-8, 10)]")
    for index, point in enumerate(points):
        try:
            x, y = point
            is_finite = math.isfinite(x) and math.isfinite(y)
        except (TypeError, ValueError):
            is_finite = False
        if not is_finite:
            require(f"points[{index}]", point, False, "two finite numbers: (x, y)")
        yield float(x), float(y)


def bounds_of(corners: Sequence[Corner], margin: float = 0.0) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    across, down = zip(*corners, strict=True)
    return min(across) - margin, min(down) - margin, max(across) + margin, max(down) + margin


def clipped(corners: list[Corner], left: float, top: float, right: float, bottom: float) -> list[Corner]:
    """The part of a polygon that is in a box, by Sutherland and Hodgman's method."""
    for axis, limit, way in (0, left, 1), (1, top, 1), (0, right, -1), (1, bottom, -1):
        kept: list[Corner] = []
        for start, end in pairwise([*corners[-1:], *corners]):
            before, after = (start[axis] - limit) * way, (end[axis] - limit) * way
            if (before < 0) != (after < 0):
                share = before / (before - after)
                kept.append((start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share))
            if after >= 0:
                kept.append(end)
        corners = kept
    return corners


def arc_steps(sweep: float, radius: float) -> int:
    """How many chords stand for an arc of so many radians."""
    return max(math.ceil(sweep / min(max(_ARC_STEP / math.sqrt(radius), _LEAST_ARC_STEP), math.pi / 3)), 1)


def _twice_the_area(corners: Sequence[Corner]) -> float:
    return sum(a * d - b * c for (a, b), (c, d) in pairwise([corners[-1], *corners]))


def _distance(x: float, y: float, start: Corner, end: Corner) -> float:
    across, down = end[0] - start[0], end[1] - start[1]
    share = ((x - start[0]) * across + (y - start[1]) * down) / (across * across + down * down or 1.0)
    share = min(max(share, 0.0), 1.0)
    return math.hypot(start[0] + across * share - x, start[1] + down * share - y)


def _bends(corners: Sequence[Corner]) -> Iterator[tuple[Corner, float, float]]:
    """Each corner of a clockwise polygon, with the angles of the outward normals before and after it."""
    normals = [math.atan2(a - c, d - b) for (a, b), (c, d) in pairwise([corners[-1], *corners, corners[0]])]
    return zip(corners, normals, normals[1:], strict=False)


def _rounded(corners: Sequence[Corner], radius: float) -> Iterator[Corner]:
    for (x, y), before, after in _bends(corners):
        sweep = (after - before) % math.tau if len(corners) > 1 else math.tau
        steps = arc_steps(sweep, radius)
        for step in range(steps + (len(corners) > 1)):
            angle = before + sweep * step / steps
            yield x + radius * math.cos(angle), y + radius * math.sin(angle)


def _mitred(corners: Sequence[Corner], inset: float) -> Iterator[Corner]:
    for (x, y), before, after in _bends(corners):
        half = math.remainder(after - before, math.tau) / 2
        length = inset / max(math.cos(half), 1 / _LONGEST_MITRE)
        yield x - length * math.cos(before + half), y - length * math.sin(before + half)
