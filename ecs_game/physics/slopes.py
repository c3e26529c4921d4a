"""A body or a cast against a tile's ramp. Sizes are half width, half height and radius."""

from ..geometry.ramps import Ramp, ramp_separation, ramp_sweep
from ..geometry.rounded import NEVER, sign_of, surface_coordinate
from .body import Body
from .tolerances import SKIN

Size = tuple[float, float, float]


def grown(b: Body, size: Size) -> Ramp:
    """The places at which the centre of a shape of this size overlaps ramp b."""
    piece = b.piece
    assert piece is not None
    offset = piece.offset + abs(piece.slope_x) * size[0] + abs(piece.slope_y) * size[1]
    return b.half_width + size[0], b.half_height + size[1], size[2], piece.slope_x, piece.slope_y, offset


def gap_to_ramp(b: Body, x: float, y: float, size: Size, one_way: bool) -> tuple[float, float, float]:
    """The gap and the normal for a shape at (x, y) from b's centre. One-way, the gap is NEVER except on top."""
    gap, normal_x, normal_y = ramp_separation(x, y, grown(b, size), SKIN)
    if one_way and (gap < -2.0 * SKIN or normal_y >= 0.0):
        return NEVER, 0.0, 0.0
    return gap, normal_x, normal_y


def meet_ramp(
    b: Body, x: float, y: float, size: Size, move_x: float, move_y: float, skin: float, one_way: bool
) -> tuple[float, float, float, float]:
    ramp = grown(b, size)
    time, normal_x, normal_y, rank = ramp_sweep(x, y, move_x, move_y, ramp, skin)
    if one_way and (normal_y >= 0.0 or ramp_separation(x, y, ramp, 0.0)[0] < -2.0 * SKIN):
        return NEVER, 0.0, 0.0, NEVER
    return time, normal_x, normal_y, rank


def point_on_ramp(b: Body, x: float, y: float, size: Size, normal_x: float, normal_y: float) -> tuple[float, float]:
    """The point of ramp b that a shape centred on (x, y) meets."""
    ramp = grown(b, (0.0, 0.0, 0.0))
    if normal_x == 0.0 and normal_y * ramp[4] > 0.0:  # the peak
        return b.x - sign_of(ramp[3]) * b.half_width, b.y + normal_y * b.half_height
    if normal_x == 0.0:
        return surface_coordinate(x, size[0], b.x, b.half_width, 0.0, 0.0), b.y + normal_y * b.half_height
    if normal_y == 0.0:
        edge = normal_x * b.half_width
        base, surface = b.y - sign_of(ramp[4]) * b.half_height, b.y + (ramp[5] - ramp[3] * edge) / ramp[4]
        return b.x + edge, surface_coordinate(y, size[1], (base + surface) / 2.0, abs(base - surface) / 2.0, 0.0, 0.0)
    x -= sign_of(normal_x) * size[0] + normal_x * size[2]
    y -= sign_of(normal_y) * size[1] + normal_y * size[2]
    gap, out_x, out_y = ramp_separation(x - b.x, y - b.y, ramp, 0.0)
    return x - out_x * gap, y - out_y * gap
