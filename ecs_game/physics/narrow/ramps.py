"""A shape or a cast against a tile's ramp, by way of their Minkowski sum."""

from ...geometry.ramps import Ramp, ramp_separation, ramp_sweep
from ...geometry.rounded import NEVER
from ..body import Shape
from ..shapes.outlines import Size
from ..tolerances import SKIN


def minkowski_sum(b: Shape, size: Size) -> Ramp:
    """The places at which the centre of a shape of this size overlaps ramp b."""
    slope = b.slope
    assert slope is not None
    distance = slope.distance + abs(slope.normal_x) * size[0] + abs(slope.normal_y) * size[1]
    return b.half_width + size[0], b.half_height + size[1], size[2], slope.normal_x, slope.normal_y, distance


def gap_to_ramp(b: Shape, x: float, y: float, size: Size, one_way: bool) -> tuple[float, float, float]:
    """The gap and the normal for a shape at (x, y) from b's centre. One-way, the gap is NEVER except on top."""
    gap, normal_x, normal_y = ramp_separation(x, y, minkowski_sum(b, size), SKIN)
    if one_way and (gap < -2.0 * SKIN or normal_y >= 0.0):
        return NEVER, 0.0, 0.0
    return gap, normal_x, normal_y


def meet_ramp(
    b: Shape, x: float, y: float, size: Size, move_x: float, move_y: float, skin: float, one_way: bool
) -> tuple[float, float, float, float]:
    ramp = minkowski_sum(b, size)
    time, normal_x, normal_y, rank = ramp_sweep(x, y, move_x, move_y, ramp, skin)
    if one_way and (normal_y >= 0.0 or ramp_separation(x, y, ramp, 0.0)[0] < -2.0 * SKIN):
        return NEVER, 0.0, 0.0, NEVER
    return time, normal_x, normal_y, rank
