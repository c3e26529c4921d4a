"""When two paths meet. The Minkowski sum of two shapes is a third, so each test of two upright shapes sweeps a point
against one shape. Other shapes are swept by conservative advancement.

In each function `a` leads, as `body.leads` has it, and normals point from b to a.
"""

from ...geometry.advancement import Motion, sweep_hulls
from ...geometry.hulls import separation_of
from ...geometry.rounded import LEAST_APPROACH, NEVER, sweep
from ...geometry.trig import RADIANS
from ..body import Shape
from ..broad.paths import comes_within
from ..rules import is_mutual, is_solid
from ..tolerances import CONTACT_MARGIN, CRATE_SKIN, SKIN, TURNING_DEPTH
from .ramps import meet_ramp

Impact = tuple[float, float, float, float]  # the time or NEVER, the normal, and the rank that orders impacts


def stay_apart(a: Shape, b: Shape) -> bool:
    """Whether two circles keep well clear along the rest of their paths: a quick way to dismiss most pairs."""
    if a.radius == 0.0 or b.radius == 0.0:
        return False
    start = max(a.body.time, b.body.time)
    x, y = a.x_at(start) - b.x_at(start), a.y_at(start) - b.y_at(start)
    move_x, move_y = a.body.move_x - b.body.move_x, a.body.move_y - b.body.move_y
    return not comes_within(x, y, move_x, move_y, 1.0 - start, a.radius + b.radius)


def time_of_impact(a: Shape, b: Shape) -> Impact:
    """On the rest of their paths, as a fraction of the tick."""
    start = max(a.body.time, b.body.time)
    rest = 1.0 - start
    if a.is_general or b.is_general:
        return general_impact(a, b, start, SKIN)
    x, y = a.x_at(start) - b.x_at(start), a.y_at(start) - b.y_at(start)
    move_x, move_y = (a.body.move_x - b.body.move_x) * rest, (a.body.move_y - b.body.move_y) * rest
    time, normal_x, normal_y, rank = upright_impact(a, b, x, y, move_x, move_y)
    if time == NEVER:
        return NEVER, 0.0, 0.0, NEVER
    return start + time * rest, normal_x, normal_y, start + rank * rest


def general_impact(a: Shape, b: Shape, start: float, skin: float) -> Impact:
    """Where the skin is thick, the time is that at which it is used up."""
    rest, of_a, of_b = 1.0 - start, a.body, b.body
    path_a = (
        of_a.x_at(start),
        of_a.y_at(start),
        of_a.angle_at(start),
        of_a.move_x * rest,
        of_a.move_y * rest,
        of_a.turn() * rest,
    )
    path_b = (
        of_b.x_at(start),
        of_b.y_at(start),
        of_b.angle_at(start),
        of_b.move_x * rest,
        of_b.move_y * rest,
        of_b.turn() * rest,
    )
    deep, normal_x, normal_y, time = sweep_hulls(a.outline(), path_a, b.outline(), path_b, skin)
    if deep == NEVER or (b.one_way and is_solid(a, b) and not lands(a, b, path_a, path_b, normal_y)):
        return NEVER, 0.0, 0.0, NEVER
    time = start + (time if skin <= SKIN else deep) * rest
    return time, normal_x, normal_y, time


def impact_along(a: Shape, b: Shape, time: float, x: float, y: float, move_x: float, move_y: float) -> Impact:
    """For a that starts at (x, y) from b, as a fraction of this move. They stay turned as they are at `time`."""
    if not (a.is_general or b.is_general):
        return upright_impact(a, b, x, y, move_x, move_y)
    path_a = x - a.offset_x + b.offset_x, y - a.offset_y + b.offset_y, a.body.angle_at(time), move_x, move_y, 0.0
    path_b = 0.0, 0.0, b.body.angle_at(time), 0.0, 0.0, 0.0
    deep, normal_x, normal_y, met = sweep_hulls(a.outline(), path_a, b.outline(), path_b, SKIN)
    if deep == NEVER or (b.one_way and is_solid(a, b) and not lands(a, b, path_a, path_b, normal_y)):
        return NEVER, 0.0, 0.0, NEVER
    return met, normal_x, normal_y, met


def lands(a: Shape, b: Shape, path_a: Motion, path_b: Motion, normal_y: float) -> bool:
    of_a, of_b = a.outline().put(path_a[0], path_a[1], path_a[2]), b.outline().put(path_b[0], path_b[1], path_b[2])
    return is_landing(a, b, separation_of(of_a, of_b, 0.0)[0], normal_y)


def is_landing(a: Shape, b: Shape, gap: float, normal_y: float) -> bool:
    """Whether a general one-way shape blocks: only where it faces up, and only what is not in it yet."""
    depth = TURNING_DEPTH if a.body.turns else CONTACT_MARGIN if b.body.turns else 2.0 * SKIN
    return normal_y < -0.1 and gap >= -depth


def relative_travel(a: Shape, b: Shape) -> float:
    """At most how far the outlines of the two move past each other in a whole tick."""
    travel = abs(a.body.move_x - b.body.move_x) + abs(a.body.move_y - b.body.move_y)
    return travel + (abs(a.body.turn()) * a.outline().reach + abs(b.body.turn()) * b.outline().reach) * RADIANS


def upright_impact(a: Shape, b: Shape, x: float, y: float, move_x: float, move_y: float) -> Impact:
    if b.slope is not None:
        return meet_ramp(b, x, y, a.size(), move_x, move_y, SKIN, b.one_way and is_solid(a, b))
    half_width, half_height, radius = a.half_width + b.half_width, a.half_height + b.half_height, a.radius + b.radius
    if b.one_way and is_solid(a, b):
        return landing(a.radius > 0.0, x, -y - half_height - radius, move_x, move_y, half_width)
    return sweep(x, y, move_x, move_y, half_width, half_height, radius, skin_of(a, b))


def landing(is_round: bool, x: float, gap: float, move_x: float, move_y: float, half_width: float) -> Impact:
    """A one-way platform is only its top face, and only for a body that is above it."""
    if gap >= -2.0 * SKIN and move_y > max(gap + SKIN, LEAST_APPROACH):
        time = max(gap, 0.0) / move_y
        if is_over(is_round, x + move_x * time, half_width):
            return time, 0.0, -1.0, time
    return NEVER, 0.0, 0.0, NEVER


def is_over(is_round: bool, x: float, half_width: float) -> bool:
    return abs(x) <= half_width + (SKIN if is_round else -SKIN)


def skin_of(a: Shape, b: Shape) -> float:
    return CRATE_SKIN if is_mutual(a, b) and a.radius + b.radius == 0.0 else SKIN
