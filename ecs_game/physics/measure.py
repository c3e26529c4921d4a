"""Two bodies against each other: the gap between them now, and when their paths meet.

In each function `a` leads, as `body.leads` has it, and normals point from b to a.
"""

from typing import Final

from ..geometry.rounded import LEAST_APPROACH, NEVER, separation, sign_of, surface_coordinate, sweep
from .body import DYNAMIC, Body, can_meet, is_solid
from .paths import comes_within
from .slopes import gap_to_ramp, meet_ramp, point_on_ramp
from .space import Space
from .tolerances import CONTACT_MARGIN, CRATE_SKIN, SKIN

PROBE: Final = 2.0 * SKIN  # how far outside a face to look for a neighbour that covers it
ROUNDING: Final = 1e-7  # pixels; a smaller gap is none


def stay_apart(a: Body, b: Body) -> bool:
    """Whether two circles keep well clear along the rest of their paths: a quick way to dismiss most pairs."""
    if a.radius == 0.0 or b.radius == 0.0:
        return False
    start = max(a.time, b.time)
    x, y = a.x_at(start) - b.x_at(start), a.y_at(start) - b.y_at(start)
    return not comes_within(x, y, a.move_x - b.move_x, a.move_y - b.move_y, 1.0 - start, a.radius + b.radius)


def gap_between(space: Space, a: Body, b: Body, time: float) -> tuple[float, float, float]:
    """The gap and the normal at a moment. The gap is NEVER where the two cannot rest on each other."""
    since_a, since_b = time - a.time, time - b.time
    x = (a.x + a.move_x * since_a) - (b.x + b.move_x * since_b)
    y = (a.y + a.move_y * since_a) - (b.y + b.move_y * since_b)
    if b.kind == DYNAMIC and a.radius > 0.0 and b.radius > 0.0:  # nothing hides one loose circle from another
        return separation(x, y, 0.0, 0.0, a.radius + b.radius)
    return gap_to_surface(space, a, b, time, x, y)


def gap_to_surface(space: Space, a: Body, b: Body, time: float, x: float, y: float) -> tuple[float, float, float]:
    """The same for any shapes, with a at (x, y) from b."""
    half_width = a.half_width + b.half_width
    half_height = a.half_height + b.half_height
    radius = a.radius + b.radius
    if b.is_ramp:
        return gap_over_ramp(space, a, b, time)
    if b.one_way and is_solid(a, b):
        gap = -y - half_height - radius
        rests = gap >= -2.0 * SKIN and is_over(a.radius > 0.0, x, half_width)
        return gap if rests and not is_shielded(space, a, b, time, gap, 0.0, -1.0) else NEVER, 0.0, -1.0
    gap, normal_x, normal_y = separation(x, y, half_width, half_height, radius)
    if gap > CONTACT_MARGIN or not is_solid(a, b):
        return gap, normal_x, normal_y
    if radius == 0.0:
        shared = half_width - abs(x) if normal_x == 0.0 else half_height - abs(y)
        if shared <= skin_of(a, b):
            return NEVER, 0.0, 0.0
    if b.kind == DYNAMIC:
        return gap, normal_x, normal_y
    if is_shielded(space, a, b, time, gap, normal_x, normal_y):
        return NEVER, 0.0, 0.0
    if b.radius > 0.0 or (gap >= -SKIN and (normal_x == 0.0 or normal_y == 0.0)):
        return gap, normal_x, normal_y

    # A corner, or a real overlap. Where boxes abut, the face between them is no surface: use the open one.
    sign_x = -1.0 if x < 0.0 else 1.0
    sign_y = 1.0 if y > 0.0 else -1.0
    x_covered = normal_x != 0.0 and is_covered(space, a, b, time, sign_x, 0.0)
    y_covered = normal_y != 0.0 and is_covered(space, a, b, time, 0.0, sign_y)
    if x_covered and y_covered:
        return NEVER, 0.0, 0.0
    if x_covered and not is_covered(space, a, b, time, 0.0, sign_y):
        return abs(y) - half_height - radius, 0.0, sign_y
    if y_covered and not is_covered(space, a, b, time, sign_x, 0.0):
        return abs(x) - half_width - radius, sign_x, 0.0
    return gap, normal_x, normal_y


def gap_over_ramp(space: Space, a: Body, b: Body, time: float) -> tuple[float, float, float]:
    x, y = a.x_at(time) - b.x, a.y_at(time) - b.y
    gap, normal_x, normal_y = gap_to_ramp(b, x, y, a.size(), b.one_way and is_solid(a, b))
    piece = b.piece
    if gap > CONTACT_MARGIN or piece is None or not is_solid(a, b):
        return gap, normal_x, normal_y
    if is_shielded(space, a, b, time, gap, normal_x, normal_y):
        return NEVER, 0.0, 0.0
    if normal_x * normal_y != 0.0:
        return gap, normal_x, normal_y
    reach = abs(piece.slope_x) * a.half_width + abs(piece.slope_y) * a.half_height + a.radius
    above = x * piece.slope_x + y * piece.slope_y - piece.offset - reach
    shared = a.half_width + b.half_width - abs(x) if normal_x == 0.0 else a.half_height + b.half_height - abs(y)
    if a.radius == 0.0 and min(shared, -above) <= SKIN:  # it is past the end of this face
        return NEVER, 0.0, 0.0
    if gap < -SKIN and is_covered(space, a, b, time, normal_x, normal_y):
        return above, piece.slope_x, piece.slope_y
    return gap, normal_x, normal_y


def is_shielded(space: Space, a: Body, b: Body, time: float, gap: float, normal_x: float, normal_y: float) -> bool:
    """Whether a could close a small gap to b only by entering a tile, where a ramp joins its neighbours.

    Such a face or corner is buried in the surface, and as a contact it would trip a body that slides past.
    """
    if not (ROUNDING < gap <= CONTACT_MARGIN and space.terrain.layers):
        return False
    x, y = a.x_at(time), a.y_at(time)
    reach_x, reach_y = a.half_width + a.radius, a.half_height + a.radius
    found: list[Body] = []
    space.terrain.search(x - reach_x, y - reach_y, x + reach_x, y + reach_y, found)
    for tile in found:
        if (b.is_ramp or tile.is_ramp) and not tile.sensor and can_meet(a, tile):
            before = plain_gap(tile, x, y, a.size())
            after = plain_gap(tile, x - normal_x * gap, y - normal_y * gap, a.size())
            is_itself = tile.part == b.part and tile.entity == b.entity
            if before >= -2.0 * SKIN and after < min(before, 0.0) - gap / 100.0 and not is_itself:
                return True
    return False


def plain_gap(b: Body, x: float, y: float, size: tuple[float, float, float]) -> float:
    """The gap from b, where its Position is, to a shape centred on (x, y). It knows no seams and no one-way."""
    x, y = x - b.position.x, y - b.position.y
    if b.is_ramp:
        return gap_to_ramp(b, x, y, size, False)[0]
    return separation(x, y, size[0] + b.half_width, size[1] + b.half_height, size[2] + b.radius)[0]


def meeting(a: Body, b: Body) -> tuple[float, float, float, float]:
    """When in the tick the rest of two paths meet (or NEVER), the normal, and the rank that orders hits."""
    start = max(a.time, b.time)
    rest = 1.0 - start
    x = a.x_at(start) - b.x_at(start)
    y = a.y_at(start) - b.y_at(start)
    move_x = (a.move_x - b.move_x) * rest
    move_y = (a.move_y - b.move_y) * rest
    time, normal_x, normal_y, rank = meeting_along(a, b, x, y, move_x, move_y)
    if time == NEVER:
        return NEVER, 0.0, 0.0, NEVER
    return start + time * rest, normal_x, normal_y, start + rank * rest


def meeting_along(
    a: Body, b: Body, x: float, y: float, move_x: float, move_y: float
) -> tuple[float, float, float, float]:
    """The same for a that starts at (x, y) from b, as a fraction of this move."""
    if b.is_ramp:
        return meet_ramp(b, x, y, a.size(), move_x, move_y, SKIN, b.one_way and is_solid(a, b))
    half_width = a.half_width + b.half_width
    half_height = a.half_height + b.half_height
    radius = a.radius + b.radius
    if b.one_way and is_solid(a, b):
        return landing(a.radius > 0.0, x, -y - half_height - radius, move_x, move_y, half_width)
    return sweep(x, y, move_x, move_y, half_width, half_height, radius, skin_of(a, b))


def landing(
    is_round: bool, x: float, gap: float, move_x: float, move_y: float, half_width: float
) -> tuple[float, float, float, float]:
    """A one-way platform is only its top face, and only for a body that is above it."""
    if gap >= -2.0 * SKIN and move_y > max(gap + SKIN, LEAST_APPROACH):
        time = max(gap, 0.0) / move_y
        if is_over(is_round, x + move_x * time, half_width):
            return time, 0.0, -1.0, time
    return NEVER, 0.0, 0.0, NEVER


def is_over(is_round: bool, x: float, half_width: float) -> bool:
    return abs(x) <= half_width + (SKIN if is_round else -SKIN)


def skin_of(a: Body, b: Body) -> float:
    return CRATE_SKIN if b.kind == DYNAMIC and a.radius + b.radius == 0.0 else SKIN


def meeting_point(a: Body, b: Body, time: float, normal_x: float, normal_y: float) -> tuple[float, float]:
    """The point on b's surface that a meets."""
    if b.is_ramp:
        return point_on_ramp(b, a.x_at(time), a.y_at(time), a.size(), normal_x, normal_y)
    return (
        surface_coordinate(a.x_at(time), a.half_width, b.x_at(time), b.half_width, b.radius, normal_x),
        surface_coordinate(a.y_at(time), a.half_height, b.y_at(time), b.half_height, b.radius, normal_y),
    )


def is_seam(space: Space, a: Body, b: Body, time: float, normal_x: float, normal_y: float) -> bool:
    """Whether a, while being lifted out of a surface, has only met the joint between two of its boxes.

    The boxes must be flush and the path must end clear of them, or this would be a way through a wall.
    """
    if b.kind == DYNAMIC or b.radius > 0.0 or b.is_ramp:
        return False
    end_x, end_y = a.x_at(1.0) - b.x_at(1.0), a.y_at(1.0) - b.y_at(1.0)
    if normal_x != 0.0 and abs(end_y) >= a.half_height + a.radius + b.half_height - SKIN:
        other = cover_of(space, a, b, time, sign_of(normal_x), 0.0)
        if other is not None and other.kind <= b.kind:
            step = (other.y_at(time) - b.y_at(time)) * sign_of(end_y) + other.half_height - b.half_height
            if abs(step) <= SKIN:
                return True
    if normal_y != 0.0 and abs(end_x) >= a.half_width + a.radius + b.half_width - SKIN:
        other = cover_of(space, a, b, time, 0.0, sign_of(normal_y))
        if other is not None and other.kind <= b.kind:
            step = (other.x_at(time) - b.x_at(time)) * sign_of(end_x) + other.half_width - b.half_width
            return abs(step) <= SKIN
    return False


def is_covered(space: Space, a: Body, b: Body, time: float, face_x: float, face_y: float) -> bool:
    """Whether this face of box b is no surface to a. A kinematic box that sweeps past a wall hides none of it."""
    other = cover_of(space, a, b, time, face_x, face_y)
    return other is not None and (other.kind <= b.kind or abs(other.move_x * face_x + other.move_y * face_y) == 0.0)


def cover_of(space: Space, a: Body, b: Body, time: float, face_x: float, face_y: float) -> Body | None:
    """The box that blocks a and lies against this face of box b, where a is nearest. Static, then oldest, first."""
    b_x, b_y = b.x_at(time), b.y_at(time)
    x, y = meeting_point(a, b, time, face_x, face_y)
    x = min(max(x, b_x - b.half_width + PROBE), b_x + b.half_width - PROBE) + 2.0 * PROBE * face_x
    y = min(max(y, b_y - b.half_height + PROBE), b_y + b.half_height - PROBE) + 2.0 * PROBE * face_y
    found: list[Body] = []
    space.search(x, y, x, y, found)
    space.terrain.search(x, y, x, y, found)
    cover: Body | None = None
    for other in found:
        blocks = other.alive and other.kind != DYNAMIC and not other.sensor and not other.one_way and can_meet(a, other)
        covers = abs(x - other.x_at(time)) < other.half_width and abs(y - other.y_at(time)) < other.half_height
        older = cover is None or other.kind < cover.kind or (other.kind == cover.kind and other.entity < cover.entity)
        if blocks and covers and older and not other.is_ramp:
            cover = other
    return cover
