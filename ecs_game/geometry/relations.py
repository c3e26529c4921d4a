"""How two shapes, or a shape and a point, lie."""

from .rounded import separation, side_of, surface_coordinate
from .shapes import Box, Circle, Contact, Point, Vector, coordinates_of


def overlaps(a: Box | Circle, b: Box | Circle) -> bool:
    """Whether two shapes share some area."""
    if isinstance(a, Box):
        if isinstance(b, Box):
            return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom
        return overlaps(b, a)
    if isinstance(b, Box):
        nearest_x, nearest_y = min(max(a.x, b.left), b.right), min(max(a.y, b.top), b.bottom)
        inside = b.left < a.x < b.right and b.top < a.y < b.bottom
        return inside or _is_within(a.x - nearest_x, a.y - nearest_y, a.radius)
    return _is_within(a.x - b.x, a.y - b.y, a.radius + b.radius)


def contains(shape: Box | Circle, point: Point) -> bool:
    """Whether a point is in a shape. A box owns its left and top edges, so tiled boxes share no point."""
    x, y = coordinates_of(point)
    if isinstance(shape, Box):
        return shape.left <= x < shape.right and shape.top <= y < shape.bottom
    return _is_within(x - shape.x, y - shape.y, shape.radius)


def intersection(a: Box, b: Box) -> Box | None:
    """The rectangle that two boxes share, or None."""
    if not overlaps(a, b):
        return None
    left, top = max(a.left, b.left), max(a.top, b.top)
    return Box(left, top, min(a.right, b.right) - left, min(a.bottom, b.bottom) - top)


def contact(a: Box | Circle, b: Box | Circle) -> Contact | None:
    """The shortest way to push a out of b, or None if they do not overlap. Ties push up."""
    if not overlaps(a, b):
        return None
    (a_x, a_y), (b_x, b_y) = a.center, b.center
    a_half_width, a_half_height, a_radius = as_rounded(a)
    b_half_width, b_half_height, b_radius = as_rounded(b)
    gap, normal_x, normal_y = separation(
        a_x - b_x, a_y - b_y, a_half_width + b_half_width, a_half_height + b_half_height, a_radius + b_radius
    )
    point = Vector(
        surface_coordinate(a_x, a_half_width, b_x, b_half_width, b_radius, normal_x),
        surface_coordinate(a_y, a_half_height, b_y, b_half_height, b_radius, normal_y),
    )
    return Contact(Vector(normal_x, normal_y), max(-gap, 0.0), point, side_of(normal_x, normal_y, isinstance(b, Box)))


def as_rounded(shape: Box | Circle) -> tuple[float, float, float]:
    """Half width, half height and radius: the form that `rounded` works on."""
    if isinstance(shape, Box):
        return shape.width / 2, shape.height / 2, 0.0
    return 0.0, 0.0, shape.radius


def _is_within(x: float, y: float, radius: float) -> bool:
    return x * x + y * y < radius * radius
