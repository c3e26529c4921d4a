"""Boxes laid edge to edge act as one surface. These functions tell which faces and corners are buried in it.

In each function `a` leads, as `body.leads` has it, and normals point from b to a.
"""

from typing import Final

from ...geometry.hulls import rounded_box, separation_of
from ...geometry.rounded import separation, sign_of
from ..body import Shape
from ..broad.phase import BroadPhase
from ..rules import can_meet, is_mutual
from ..shapes.outlines import Size
from ..tolerances import CONTACT_MARGIN, SKIN
from .points import middle_of, stretch_at
from .ramps import gap_to_ramp

PROBE: Final = 2.0 * SKIN  # how far outside a face to look for a neighbour that covers it
ROUNDING: Final = 1e-7  # pixels; a smaller gap is none


def plain_gap(b: Shape, x: float, y: float, size: Size) -> float:
    """The gap from b, where its Position is, to a shape centred on (x, y). It knows no seams and no one-way."""
    if b.is_general:
        return separation_of(rounded_box(x, y, size[0], size[1], size[2]), b.placed_hull())[0]
    x, y = x - b.placed_x(), y - b.placed_y()
    if b.slope is not None:
        return gap_to_ramp(b, x, y, size, False)[0]
    return separation(x, y, size[0] + b.half_width, size[1] + b.half_height, size[2] + b.radius)[0]


def is_shielded(broad: BroadPhase, a: Shape, b: Shape, time: float, gap: float, normal: tuple[float, float]) -> bool:
    """Whether a could close a small gap to b only by entering a tile, where a ramp joins its neighbours.

    Such a face or corner is buried in the surface, and as a contact it would trip a body that slides past.
    """
    if not (ROUNDING < gap <= CONTACT_MARGIN and broad.space.terrain.layers):
        return False
    x, y = a.x_at(time), a.y_at(time)
    found: list[Shape] = []
    broad.space.terrain.search(a.box_at(x, y, 0.0), found)
    for tile in found:
        if (b.slope is not None or tile.slope is not None) and not tile.sensor and can_meet(a, tile):
            before = plain_gap(tile, x, y, a.size())
            after = plain_gap(tile, x - normal[0] * gap, y - normal[1] * gap, a.size())
            if before >= -2.0 * SKIN and after < min(before, 0.0) - gap / 100.0 and not is_same(tile, b):
                return True
    return False


def is_same(a: Shape, b: Shape) -> bool:
    return a.tag == b.tag and a.body.entity == b.body.entity


def is_seam(broad: BroadPhase, a: Shape, b: Shape, time: float, normal_x: float, normal_y: float) -> bool:
    """Whether a, while being lifted out of a surface, has only met the joint between two of its boxes.

    The boxes must be flush and the path must end clear of them, or this would be a way through a wall.
    """
    if is_mutual(a, b) or b.radius > 0.0 or b.slope is not None or a.is_general or b.is_general:
        return False
    end_x, end_y = a.x_at(1.0) - b.x_at(1.0), a.y_at(1.0) - b.y_at(1.0)
    if normal_x != 0.0 and abs(end_y) >= a.half_height + a.radius + b.half_height - SKIN:
        other = cover_of(broad, a, b, time, sign_of(normal_x), 0.0)
        if other is not None and other.body.kind <= b.body.kind:
            step = (other.y_at(time) - b.y_at(time)) * sign_of(end_y) + other.half_height - b.half_height
            if abs(step) <= SKIN:
                return True
    if normal_y != 0.0 and abs(end_x) >= a.half_width + a.radius + b.half_width - SKIN:
        other = cover_of(broad, a, b, time, 0.0, sign_of(normal_y))
        if other is not None and other.body.kind <= b.body.kind:
            step = (other.x_at(time) - b.x_at(time)) * sign_of(end_x) + other.half_width - b.half_width
            return abs(step) <= SKIN
    return False


def is_covered(broad: BroadPhase, a: Shape, b: Shape, time: float, face_x: float, face_y: float) -> bool:
    """Whether this face of box b is no surface to a. A kinematic box that sweeps past a wall hides none of it."""
    other = cover_of(broad, a, b, time, face_x, face_y)
    if other is None:
        return False
    return other.body.kind <= b.body.kind or abs(other.body.move_x * face_x + other.body.move_y * face_y) == 0.0


def cover_of(broad: BroadPhase, a: Shape, b: Shape, time: float, face_x: float, face_y: float) -> Shape | None:
    """The box that blocks a and lies against this face of box b, where a is nearest. Static, then oldest, first."""
    b_x, b_y = b.x_at(time), b.y_at(time)
    x, y = middle_of(stretch_at(a, b, time, (face_x, face_y)))
    x = min(max(x, b_x - b.half_width + PROBE), b_x + b.half_width - PROBE) + 2.0 * PROBE * face_x
    y = min(max(y, b_y - b.half_height + PROBE), b_y + b.half_height - PROBE) + 2.0 * PROBE * face_y
    found: list[Shape] = []
    broad.search_obstacles((x, y, x, y), a, found)
    broad.space.terrain.search((x, y, x, y), found)
    cover: Shape | None = None
    for other in found:
        blocks = other.body.alive and other.body.kind < a.body.kind and not (other.sensor or other.one_way)
        covers = abs(x - other.x_at(time)) < other.half_width and abs(y - other.y_at(time)) < other.half_height
        if (
            blocks
            and covers
            and other.slope is None
            and not other.is_general
            and can_meet(a, other)
            and goes_first(other, cover)
        ):
            cover = other
    return cover


def goes_first(shape: Shape, other: Shape | None) -> bool:
    if other is None or shape.body.kind < other.body.kind:
        return True
    return shape.body.kind == other.body.kind and shape.body.entity < other.body.entity
