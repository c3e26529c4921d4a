"""Where two shapes touch: one point, or the two ends of the stretch of face that they share."""

from ...geometry.hulls import Hull, middle_point, points_of, separation_of
from ...geometry.ramps import ramp_separation
from ...geometry.rounded import NEVER, sign_of
from ..body import Shape
from ..shapes.outlines import Size
from ..tolerances import CONTACT_MARGIN
from .ramps import minkowski_sum

Stretch = tuple[float, float, float, float]  # two points on b's surface, which are equal unless faces meet


def stretch_of(
    x: float, y: float, size: Size, b: Shape, b_x: float, b_y: float, normal: tuple[float, float]
) -> Stretch:
    """Where a shape of this size, centred on (x, y), touches b, centred on (b_x, b_y)."""
    if b.slope is not None:
        return stretch_on_ramp(x, y, size, b, normal[0], normal[1])
    first_x, second_x = coordinates(x, size[0], b_x, b.half_width, b.radius, normal[0])
    first_y, second_y = coordinates(y, size[1], b_y, b.half_height, b.radius, normal[1])
    return first_x, first_y, second_x, second_y


def stretch_at(a: Shape, b: Shape, time: float, normal: tuple[float, float]) -> Stretch:
    """On their paths."""
    if a.is_general or b.is_general:
        return stretch_between(a.hull_at(time), b.hull_at(time))
    return stretch_of(a.x_at(time), a.y_at(time), a.size(), b, b.x_at(time), b.y_at(time), normal)


def placed_stretch(a: Shape, b: Shape, normal: tuple[float, float]) -> Stretch:
    """Where their components put them."""
    if a.is_general or b.is_general:
        return stretch_between(a.placed_hull(), b.placed_hull())
    return stretch_of(a.placed_x(), a.placed_y(), a.size(), b, b.placed_x(), b.placed_y(), normal)


def stretch_between(a: Hull, b: Hull) -> Stretch:
    points = points_of(a, b, separation_of(a, b))
    if abs(points[2] - points[5]) <= CONTACT_MARGIN and points[2] != NEVER:
        return points[0], points[1], points[3], points[4]
    x, y = middle_point(points, 0.0) if points[2] != NEVER else (b.x + b.points[0], b.y + b.points[1])
    return x, y, x, y


def middle_of(points: Stretch) -> tuple[float, float]:
    return (points[0] + points[2]) / 2.0, (points[1] + points[3]) / 2.0


def coordinates(
    a: float, a_half: float, b: float, b_half: float, b_radius: float, normal: float
) -> tuple[float, float]:
    """One coordinate of each of the two points."""
    if normal == 0.0:
        return max(a - a_half, b - b_half), min(a + a_half, b + b_half)
    edge = b + (b_half if normal > 0.0 else -b_half) + normal * b_radius
    return edge, edge


def stretch_on_ramp(x: float, y: float, size: Size, b: Shape, normal_x: float, normal_y: float) -> Stretch:
    ramp, b_x, b_y = minkowski_sum(b, (0.0, 0.0, 0.0)), b.offset_x, b.offset_y
    if normal_x == 0.0:
        level = b_y + normal_y * b.half_height
        if normal_y * ramp[4] > 0.0:
            peak = b_x - sign_of(ramp[3]) * b.half_width
            return peak, level, peak, level
        first, second = coordinates(x, size[0], b_x, b.half_width, 0.0, 0.0)
        return first, level, second, level
    if normal_y == 0.0:
        edge = normal_x * b.half_width
        base, surface = b_y - sign_of(ramp[4]) * b.half_height, b_y + (ramp[5] - ramp[3] * edge) / ramp[4]
        first, second = coordinates(y, size[1], (base + surface) / 2.0, abs(base - surface) / 2.0, 0.0, 0.0)
        return b_x + edge, first, b_x + edge, second
    x -= sign_of(normal_x) * size[0] + normal_x * size[2]
    y -= sign_of(normal_y) * size[1] + normal_y * size[2]
    gap, out_x, out_y = ramp_separation(x - b_x, y - b_y, ramp, 0.0)
    return x - out_x * gap, y - out_y * gap, x - out_x * gap, y - out_y * gap
