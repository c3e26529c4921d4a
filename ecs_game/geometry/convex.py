"""Splits a polygon into convex parts: ear clipping makes triangles, which are then joined where they can be.

That is Hertel and Mehlhorn's method. It gives at most four times the fewest parts possible.
"""

from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

Corner: TypeAlias = tuple[float, float]
Corners: TypeAlias = tuple[Corner, ...]

MOST_CORNERS = 1000
FLAT = 1e-9  # the sine of a bend that counts as none


@lru_cache(maxsize=4096)  # games make the same rock or crate again and again
def convex_parts(points: Corners) -> tuple[Corners, ...]:
    """Each runs clockwise on the screen. Raises if the points are no polygon."""
    if len(points) > MOST_CORNERS:
        raise ValueError(f"The polygon has {len(points):,} points. Give at most {MOST_CORNERS:,}, or use a chain.")
    corners = _without_flat_corners(points)
    if len(corners) < 3:
        raise ValueError(f"The polygon {list(points)} has no area. Give three or more points that are not in a line.")
    _refuse_crossing(corners)
    if area_and_centroid(corners)[0] < 0:
        corners = corners[::-1]
    if all(_bend(corners[at - 2], corners[at - 1], corners[at]) > 0 for at in range(len(corners))):
        return (corners,)
    return tuple(_without_flat_corners(tuple(corners[at] for at in part)) for part in _joined(corners))


def area_and_centroid(corners: Corners) -> tuple[float, float, float]:
    """The area is negative if the corners run anticlockwise on the screen."""
    (x, y), twice, across, down = corners[0], 0.0, 0.0, 0.0
    for first, second in pairwise(corners[1:]):
        triangle = _cross((x, y), first, second)
        twice += triangle
        across += triangle * (first[0] + second[0] - 2 * x)
        down += triangle * (first[1] + second[1] - 2 * y)
    return twice / 2, x + across / (3 * twice), y + down / (3 * twice)


def _cross(a: Corner, b: Corner, c: Corner) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _bend(a: Corner, b: Corner, c: Corner) -> float:
    """Above 0 where a way through the three turns clockwise, and 0 where it is as good as straight."""
    cross = _cross(a, b, c)
    lengths = (abs(b[0] - a[0]) + abs(b[1] - a[1])) * (abs(c[0] - b[0]) + abs(c[1] - b[1]))
    return cross if abs(cross) > FLAT * lengths else 0.0


def _without_flat_corners(points: Corners) -> Corners:
    """Also without repeats, such as a last point that closes the polygon, and without spikes that have no width."""
    kept: list[Corner] = []
    for point in points:
        while len(kept) > 1 and _bend(kept[-2], kept[-1], point) == 0:
            kept.pop()
        if not kept or abs(point[0] - kept[-1][0]) + abs(point[1] - kept[-1][1]) > FLAT:
            kept.append(point)
    while len(kept) > 2:
        if (
            _bend(kept[-2], kept[-1], kept[0]) == 0
            or abs(kept[0][0] - kept[-1][0]) + abs(kept[0][1] - kept[-1][1]) <= FLAT
        ):
            kept.pop()
        elif _bend(kept[-1], kept[0], kept[1]) == 0:
            del kept[0]
        else:
            break
    return tuple(kept)


def _refuse_crossing(corners: Corners) -> None:
    """Sweep the edges from left to right, and test those that share some x and no corner."""
    count = len(corners)
    edges = sorted((min(corners[at - 1], corners[at]), max(corners[at - 1], corners[at]), at) for at in range(count))
    for place, (a, b, number) in enumerate(edges):
        for c, d, other in edges[place + 1 :]:
            if c > b:
                break
            if 1 < abs(number - other) < count - 1 and _straddle(a, b, c, d) and _straddle(c, d, a, b):
                first, second = (f"({p[0]:g}, {p[1]:g}) to ({q[0]:g}, {q[1]:g})" for p, q in ((a, b), (c, d)))
                raise ValueError(
                    f"The polygon crosses itself: the edge from {first} meets the one from {second}. "
                    "List the points in order along the outline, or make it of several polygons."
                )


def _straddle(a: Corner, b: Corner, c: Corner, d: Corner) -> bool:
    return _cross(a, b, c) * _cross(a, b, d) <= 0


def _triangles(corners: Corners) -> list[tuple[int, int, int]]:
    """Clip the ear with the shortest cut each time, which avoids slivers. The cut runs from the last to the first."""
    count = len(corners)
    before, after = [(at - 1) % count for at in range(count)], [(at + 1) % count for at in range(count)]
    dents = {at for at in range(count) if _bend(corners[before[at]], corners[at], corners[after[at]]) <= 0}

    def cut_at(at: int) -> float:
        a, b, c = corners[before[at]], corners[at], corners[after[at]]
        if _bend(a, b, c) <= 0:
            return float("inf")
        dents.discard(at)
        for dent in dents - {before[at], after[at]}:
            point = corners[dent]
            if _bend(c, a, point) >= 0 and _cross(a, b, point) >= 0 and _cross(b, c, point) >= 0:
                return float("inf")
        return (a[0] - c[0]) * (a[0] - c[0]) + (a[1] - c[1]) * (a[1] - c[1])

    cuts, triangles = {at: cut_at(at) for at in range(count)}, []
    while len(cuts) > 2:
        ear = min(cuts, key=cuts.__getitem__)
        first, last = before[ear], after[ear]
        triangles.append((first, ear, last))
        after[first], before[last] = last, first
        del cuts[ear]
        cuts[first], cuts[last] = cut_at(first), cut_at(last)
    return triangles


def _joined(corners: Corners) -> list[list[int]]:
    """Undo each cut, longest first, unless that would make a dent."""
    triangles = _triangles(corners)
    following: dict[tuple[int, int], int] = {}  # by an edge: the next corner of its part
    leading: dict[tuple[int, int], int] = {}  # and the corner before
    for a, b, c in triangles:
        following |= {(a, b): c, (b, c): a, (c, a): b}
        leading |= {(a, b): c, (b, c): a, (c, a): b}
    for a, _, b in reversed(triangles[:-1]):
        to_a, from_a, to_b, from_b = leading[a, b], following[b, a], leading[b, a], following[a, b]
        if (
            _bend(corners[to_a], corners[a], corners[from_a]) >= 0
            and _bend(corners[to_b], corners[b], corners[from_b]) >= 0
        ):
            following[to_a, a], leading[a, from_a], following[to_b, b], leading[b, from_b] = from_a, to_a, from_b, to_b
            del following[a, b], following[b, a]
    parts = []
    while following:
        edge, part = next(iter(following)), []
        while edge in following:
            part.append(edge[0])
            edge = edge[1], following.pop(edge)
        parts.append(part)
    return parts
