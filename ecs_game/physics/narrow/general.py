"""The contact of two shapes of which one is no upright box, circle or ramp, less the seams of a surface.

Shapes that abut are one surface: the segments of a chain, the pieces of a polygon, tiles, boxes. A face that a
neighbour covers is no part of it. Nor is a corner that a neighbour sticks out beyond. A contact on either would trip
a body that slides past, so the next best face stands in for it, if there is one.

In each function `a` leads, as `rules.leads` has it, and normals point from b to a.
"""

from typing import Final

from mypy_extensions import i64

from ...geometry.hulls import (
    CORNER,
    CORNERS,
    FACE_OF_A,
    FACE_OF_B,
    Points,
    Separation,
    along_face,
    beyond_face,
    facing,
    gap_to_point,
    lowest,
    middle_point,
    points_of,
    separation_of,
)
from ...geometry.rounded import NEVER
from ..body import STATIC, Shape
from ..broad.phase import BroadPhase
from ..rules import can_meet, either_turns, is_mutual, is_solid
from ..tolerances import CONTACT_MARGIN, RESTING_DEPTH, SKIN, TURNING_DEPTH, TURNING_SKIN
from .seams import PROBE, is_same
from .time_of_impact import is_landing

Touch = tuple[float, float, float, Points]  # the gap or NEVER, the normal, and the points if it is within the margin

STEP: Final = 1.0  # pixels; a face may stand in for one that is no surface if it is at most this much deeper


def touch_between(
    broad: BroadPhase, a: Shape, b: Shape, time: float, margin: float, is_foreseen: bool = False
) -> Touch:
    """Beyond the margin, the true gap may be wider."""
    of_a, of_b = a.hull_at(time), b.hull_at(time)
    found = separation_of(of_a, of_b, margin, RESTING_DEPTH / 2.0 if either_turns(a, b) else SKIN)
    if found[0] > margin or not is_solid(a, b):
        return found[0], found[1], found[2], no_points()
    if b.one_way and not is_landing(a, b, found[0], found[2]):
        return NEVER, 0.0, 0.0, no_points()
    points, has_seams = (
        points_of(of_a, of_b, found),
        not (b.one_way or (is_mutual(a, b) and a.is_alone() and b.is_alone())),
    )
    if points[2] == NEVER or is_grazing(a, b, found, points):
        return next_best(broad, a, b, time, found[0]) if has_seams else (NEVER, 0.0, 0.0, no_points())
    if has_seams and is_hidden(broad, a, b, time, found, points, is_foreseen):
        return next_best(broad, a, b, time, found[0])
    return min(points[2], points[5]), found[1], found[2], points


def no_points() -> Points:
    return 0.0, 0.0, NEVER, 0.0, 0.0, NEVER


def is_grazing(a: Shape, b: Shape, found: Separation, points: Points) -> bool:
    """Whether two sharp corners only face each other, so that neither can rest on the other."""
    if length_of(points) > TURNING_SKIN or a.outline().radius + b.outline().radius > 0.0:
        return False
    if found[3] == CORNERS:
        return True
    other, sign = (a.outline(), 1.0) if found[3] == FACE_OF_B else (b.outline(), -1.0)
    face = facing(other.points, found[1] * sign, found[2] * sign)
    skin = min(TURNING_SKIN if either_turns(a, b) else SKIN, other.thickness / 2.0)
    return (
        abs(other.points[face + 2] * found[1] + other.points[face + 3] * found[2]) > 0.9 and length_of(points) <= skin
    )


def length_of(points: Points) -> float:
    return abs(points[3] - points[0]) + abs(points[4] - points[1])


def is_hidden(
    broad: BroadPhase, a: Shape, b: Shape, time: float, found: Separation, points: Points, is_doubtful: bool
) -> bool:
    """Whether the face or corner of either one is no part of its surface."""
    gap, normal_x, normal_y, kind, of_a, of_b = found
    is_doubtful = is_doubtful or gap > CONTACT_MARGIN  # nothing rests on it yet, so nothing is lost by leaving it out
    may_be_covered = is_doubtful or gap < -TURNING_DEPTH or length_of(points) < STEP
    x, y = middle_point(points, CONTACT_MARGIN if is_doubtful else NEVER)
    deep_x, deep_y = middle_point(points, -1.0)
    if not (is_mutual(a, b) and b.is_alone()):
        if kind != FACE_OF_B and is_buried(broad, b, a, time, deep_x, deep_y, normal_x, normal_y):
            return True
        if kind == FACE_OF_B and may_be_covered and is_face_covered(broad, b, a, time, of_b, x, y):
            return True
    if a.is_alone():
        return False
    if kind == FACE_OF_A:
        return may_be_covered and is_face_covered(broad, a, b, time, of_a, x, y)
    gap = min(points[2], points[5])
    return is_buried(broad, a, b, time, deep_x + normal_x * gap, deep_y + normal_y * gap, -normal_x, -normal_y)


def is_face_covered(broad: BroadPhase, shape: Shape, met: Shape, time: float, face: i64, x: float, y: float) -> bool:
    """Whether a neighbour lies against a face, beside a point. The hull has been put at this time."""
    hull = shape.outline()
    points, end = hull.points, hull.after(face)
    normal_x, normal_y, start_x, start_y = (
        points[face + 2],
        points[face + 3],
        hull.x + points[face],
        hull.y + points[face + 1],
    )
    length = (points[end + 1] - points[face + 1]) * normal_x - (points[end] - points[face]) * normal_y
    along = min(max((y - start_y) * normal_x - (x - start_x) * normal_y, 4.0 * PROBE), length - 4.0 * PROBE)
    out = hull.radius + PROBE
    x, y = start_x - normal_y * along + normal_x * out, start_y + normal_x * along + normal_y * out
    return any(gap_to_point(each.hull_at(time), x, y) < 0.0 for each in neighbours(broad, shape, met, x, y))


def is_buried(
    broad: BroadPhase, shape: Shape, met: Shape, time: float, x: float, y: float, normal_x: float, normal_y: float
) -> bool:
    """Whether a point of a shape is on a covered face, or at a corner beyond which a neighbour sticks out."""
    hull, is_at_corner = shape.outline(), False
    for at in range(0, len(hull.points), CORNER):
        from_x, from_y = x - hull.x - hull.points[at], y - hull.y - hull.points[at + 1]
        is_at_corner = (
            is_at_corner or abs(from_x - normal_x * hull.radius) + abs(from_y - normal_y * hull.radius) < PROBE
        )
    if not is_at_corner:
        return is_face_covered(broad, shape, met, time, facing(hull.points, -normal_x, -normal_y), x, y)
    for each in neighbours(broad, shape, met, x, y):
        other = each.hull_at(time)
        farthest = (other.x - x) * normal_x + (other.y - y) * normal_y - lowest(other.points, -normal_x, -normal_y)
        if farthest + other.radius > PROBE and gap_to_point(other, x, y) <= PROBE:
            return True
    return False


def neighbours(broad: BroadPhase, shape: Shape, met: Shape, x: float, y: float) -> list[Shape]:
    """The other shapes near a point that block what a shape has met, and move as it does."""
    found, body = list[Shape](), shape.body
    if body.kind >= met.body.kind:
        found = body.shapes()
    else:
        broad.search_obstacles((x, y, x, y), met, found)
        broad.space.terrain.search((x, y, x, y), found)
    return [
        other
        for other in found
        if (other.body is body or other.body.kind == STATIC or moves_alike(shape, other))
        and not (other.sensor or other.one_way or is_same(other, shape))
        and other.body.alive
        and can_meet(met, other)
    ]


def moves_alike(a: Shape, b: Shape) -> bool:
    is_steady = a.body.kind == b.body.kind and not either_turns(a, b)
    return is_steady and a.body.move_x == b.body.move_x and a.body.move_y == b.body.move_y


def next_best(broad: BroadPhase, a: Shape, b: Shape, time: float, gap: float) -> Touch:
    of_a, of_b, least = a.hull_at(time), b.hull_at(time), min(3.0 * gap, gap) - STEP
    best: Touch = (NEVER, 0.0, 0.0, no_points())
    for kind, owner, other in ((FACE_OF_B, of_b, of_a), (FACE_OF_A, of_a, of_b)):
        for face in range(0, i64(0) if owner.is_point() else len(owner.points), CORNER):
            found = along_face(of_a, of_b, kind, face, beyond_face(owner, face, other))
            if found[0] > least:
                points = points_of(of_a, of_b, found)
                if points[2] != NEVER and not (
                    is_grazing(a, b, found, points) or is_hidden(broad, a, b, time, found, points, True)
                ):
                    best, least = (min(points[2], points[5]), found[1], found[2], points), found[0] + SKIN
    return best
