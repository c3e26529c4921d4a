"""The gap between two shapes at one moment, and the normal: from their Minkowski sum, less the seams of a surface.

In each function `a` leads, as `body.leads` has it, and normals point from b to a.
"""

from math import floor, sqrt
from typing import Final

from mypy_extensions import i64

from ...geometry.rounded import NEVER, separation, sign_of
from ..body import Shape
from ..broad.phase import BroadPhase
from ..rules import is_mutual, is_solid
from ..tolerances import CONTACT_MARGIN, SKIN
from .general import touch_between
from .ramps import gap_to_ramp
from .seams import is_covered, is_shielded
from .time_of_impact import is_over, skin_of

# The gap, which is negative for an overlap and NEVER where the two cannot rest on each other, and the normal.
Gap = tuple[float, float, float]

TURN_STEP: Final = 0.7548776662466927  # steps that fill a square evenly: the R2 sequence
AREA_STEP: Final = 0.5698402909980532
NUDGE: Final = 1e-9  # pixels


def gap_between(broad: BroadPhase, a: Shape, b: Shape, time: float) -> Gap:
    if a.is_general or b.is_general:
        gap, normal_x, normal_y, _points = touch_between(broad, a, b, time, CONTACT_MARGIN)
        return gap, normal_x, normal_y
    x, y = a.x_at(time) - b.x_at(time), a.y_at(time) - b.y_at(time)
    if is_mutual(a, b) and is_solid(a, b):
        return gap_between_movable(a, b, x, y)
    if b.slope is not None:
        return gap_over_ramp(broad, a, b, time, x, y)
    return gap_to_surface(broad, a, b, time, x, y)


def gap_between_movable(a: Shape, b: Shape, x: float, y: float) -> Gap:
    """Nothing hides one loose body from another."""
    if abs(x) + abs(y) == 0.0:
        (a_x, a_y), (b_x, b_y) = nudge_of(a.body.entity), nudge_of(b.body.entity)
        x, y = a_x - b_x, a_y - b_y
    half_width, half_height, radius = a.half_width + b.half_width, a.half_height + b.half_height, a.radius + b.radius
    gap, normal_x, normal_y = separation(x, y, half_width, half_height, radius)
    if radius == 0.0 and (half_width - abs(x) if normal_x == 0.0 else half_height - abs(y)) <= skin_of(a, b):
        return NEVER, 0.0, 0.0
    return gap, normal_x, normal_y


def nudge_of(entity: i64) -> tuple[float, float]:
    """A tiny offset that tells bodies on one spot apart. Those of many fill a disc, so they spread every way."""
    turn, area = float(entity - 2) * TURN_STEP, float(entity - 1) * AREA_STEP
    quarters = 4.0 * (turn - float(floor(turn)))  # a walk round a diamond, which needs no sine
    x, y = 1.0 - abs((quarters + 3.0 if quarters < 1.0 else quarters - 1.0) - 2.0), abs(quarters - 2.0) - 1.0
    scale = NUDGE * sqrt((area - float(floor(area))) / (x * x + y * y))
    return x * scale, y * scale


def gap_to_surface(broad: BroadPhase, a: Shape, b: Shape, time: float, x: float, y: float) -> Gap:
    half_width, half_height, radius = a.half_width + b.half_width, a.half_height + b.half_height, a.radius + b.radius
    if b.one_way and is_solid(a, b):
        gap = -y - half_height - radius
        rests = gap >= -2.0 * SKIN and is_over(a.radius > 0.0, x, half_width)
        return gap if rests and not is_shielded(broad, a, b, time, gap, (0.0, -1.0)) else NEVER, 0.0, -1.0
    gap, normal_x, normal_y = separation(x, y, half_width, half_height, radius)
    if gap > CONTACT_MARGIN or not is_solid(a, b):
        return gap, normal_x, normal_y
    if radius == 0.0 and (half_width - abs(x) if normal_x == 0.0 else half_height - abs(y)) <= SKIN:
        return NEVER, 0.0, 0.0
    if is_shielded(broad, a, b, time, gap, (normal_x, normal_y)):
        return NEVER, 0.0, 0.0
    if b.radius > 0.0 or (gap >= -SKIN and (normal_x == 0.0 or normal_y == 0.0)):
        return gap, normal_x, normal_y

    # A corner, or a real overlap. Where boxes abut, the face between them is no surface: use the open one.
    sign_x, sign_y = sign_of(x), 1.0 if y > 0.0 else -1.0
    x_covered = normal_x != 0.0 and is_covered(broad, a, b, time, sign_x, 0.0)
    y_covered = normal_y != 0.0 and is_covered(broad, a, b, time, 0.0, sign_y)
    if x_covered and y_covered:
        return NEVER, 0.0, 0.0
    if x_covered and not is_covered(broad, a, b, time, 0.0, sign_y):
        return abs(y) - half_height - radius, 0.0, sign_y
    if y_covered and not is_covered(broad, a, b, time, sign_x, 0.0):
        return abs(x) - half_width - radius, sign_x, 0.0
    return gap, normal_x, normal_y


def gap_over_ramp(broad: BroadPhase, a: Shape, b: Shape, time: float, x: float, y: float) -> Gap:
    gap, normal_x, normal_y = gap_to_ramp(b, x, y, a.size(), b.one_way and is_solid(a, b))
    slope = b.slope
    if gap > CONTACT_MARGIN or slope is None or not is_solid(a, b):
        return gap, normal_x, normal_y
    if is_shielded(broad, a, b, time, gap, (normal_x, normal_y)):
        return NEVER, 0.0, 0.0
    if normal_x * normal_y != 0.0:
        return gap, normal_x, normal_y
    reach = abs(slope.normal_x) * a.half_width + abs(slope.normal_y) * a.half_height + a.radius
    above = x * slope.normal_x + y * slope.normal_y - slope.distance - reach
    shared = a.half_width + b.half_width - abs(x) if normal_x == 0.0 else a.half_height + b.half_height - abs(y)
    if a.radius == 0.0 and min(shared, -above) <= SKIN:  # it is past the end of this face
        return NEVER, 0.0, 0.0
    if gap < -SKIN and is_covered(broad, a, b, time, normal_x, normal_y):
        return above, slope.normal_x, slope.normal_y
    return gap, normal_x, normal_y


def gap_from_above(a: Shape, b: Shape) -> Gap:
    """The gap to the top of one-way shape b at the start of the tick, however deep a reaches into it."""
    x, y = a.x_at(0.0) - b.x_at(0.0), a.y_at(0.0) - b.y_at(0.0)
    if not is_over(a.radius > 0.0, x, a.half_width + b.half_width):
        return NEVER, 0.0, 0.0
    gap, slope = -y - a.half_height - b.half_height - a.radius, b.slope
    if slope is not None:
        reach = abs(slope.normal_x) * a.half_width + abs(slope.normal_y) * a.half_height + a.radius
        above = x * slope.normal_x + y * slope.normal_y - slope.distance - reach
        if above >= gap:
            return above, slope.normal_x, slope.normal_y
    return gap, 0.0, -1.0
