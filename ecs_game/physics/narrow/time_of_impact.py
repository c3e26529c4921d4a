"""When two paths meet. The Minkowski sum of two shapes is a third, so each test sweeps a point against one shape.

In each function `a` leads, as `body.leads` has it, and normals point from b to a.
"""

from ...geometry.rounded import LEAST_APPROACH, NEVER, sweep
from ..body import Shape, is_mutual, is_solid
from ..broad.paths import comes_within
from ..tolerances import CRATE_SKIN, SKIN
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
    x, y = a.x_at(start) - b.x_at(start), a.y_at(start) - b.y_at(start)
    move_x, move_y = (a.body.move_x - b.body.move_x) * rest, (a.body.move_y - b.body.move_y) * rest
    time, normal_x, normal_y, rank = impact_along(a, b, x, y, move_x, move_y)
    if time == NEVER:
        return NEVER, 0.0, 0.0, NEVER
    return start + time * rest, normal_x, normal_y, start + rank * rest


def impact_along(a: Shape, b: Shape, x: float, y: float, move_x: float, move_y: float) -> Impact:
    """For a that starts at (x, y) from b, as a fraction of this move."""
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
