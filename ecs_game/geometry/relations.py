"""How two shapes, or a shape and a point, lie."""

from typing import TypeAlias

from .advancement import sweep_hulls
from .hulls import Hull, holds_point, middle_point, points_of, rounded_box, separation_of
from .polygons import Capsule, Chain, Polygon, pieces_of
from .rounded import NEVER, separation, side_of, surface_coordinate
from .shapes import Box, Circle, Contact, Point, Vector, coordinates_of

_AnyShape: TypeAlias = Box | Circle | Polygon | Capsule | Chain

ROUNDING = 1e-9  # pixels; turned shapes that overlap by less only touch


def overlaps(a: _AnyShape, b: _AnyShape) -> bool:
    """Whether two shapes share some area, or a chain runs through the other."""
    if not (isinstance(a, Box | Circle) and isinstance(b, Box | Circle)):
        return bool(_overlapping(hulls_of(a), hulls_of(b)))
    if isinstance(a, Box):
        if isinstance(b, Box):
            return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom
        return overlaps(b, a)
    if isinstance(b, Box):
        nearest_x, nearest_y = min(max(a.x, b.left), b.right), min(max(a.y, b.top), b.bottom)
        inside = b.left < a.x < b.right and b.top < a.y < b.bottom
        return inside or _is_within(a.x - nearest_x, a.y - nearest_y, a.radius)
    return _is_within(a.x - b.x, a.y - b.y, a.radius + b.radius)


def contains(shape: _AnyShape, point: Point) -> bool:
    """Whether a point is in a shape. A box includes only its left and top edges, so neighbouring boxes share no point.

    A polygon and a capsule include their whole edge. A chain contains no points.
    """
    x, y = coordinates_of(point)
    if isinstance(shape, Box):
        return shape.left <= x < shape.right and shape.top <= y < shape.bottom
    if isinstance(shape, Circle):
        return _is_within(x - shape.x, y - shape.y, shape.radius)
    return any(holds_point(hull, x, y) for hull in hulls_of(shape))


def intersection(a: Box, b: Box) -> Box | None:
    """The rectangle that two boxes share, or None."""
    if not overlaps(a, b):
        return None
    left, top = max(a.left, b.left), max(a.top, b.top)
    return Box(left, top, min(a.right, b.right) - left, min(a.bottom, b.bottom) - top)


def contact(a: _AnyShape, b: _AnyShape) -> Contact | None:
    """The shortest way to push a out of b, or None if they do not overlap. Ties push up.

    For a concave shape or a chain, it is the shortest way out of one part that also clears the other parts.
    """
    if not (isinstance(a, Box | Circle) and isinstance(b, Box | Circle)):
        return _contact_of_hulls(hulls_of(a), hulls_of(b), isinstance(b, Box))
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


def hulls_of(shape: _AnyShape) -> list[Hull]:
    """Its convex pieces, each of which is put at (0, 0)."""
    if isinstance(shape, Box | Circle):
        x, y = shape.center
        return [rounded_box(x, y, *as_rounded(shape))]
    if not isinstance(shape, Polygon | Capsule | Chain):
        way_out = (
            "Give Box(*rect)." if hasattr(shape, "colliderect") else "Give a Box, Circle, Polygon, Capsule or Chain."
        )
        raise TypeError(f"{shape!r} is not a shape of ecs_game.geometry. {way_out}")
    return [Hull(corners, radius) for corners, radius in pieces_of(shape)]


def _overlapping(of_a: list[Hull], of_b: list[Hull]) -> list[tuple[Hull, Hull]]:
    return [(a, b) for a in of_a for b in of_b if separation_of(a, b, 0.0)[0] < -ROUNDING]


def _contact_of_hulls(of_a: list[Hull], of_b: list[Hull], is_box: bool) -> Contact | None:
    ways = []
    for a, b in _overlapping(of_a, of_b):
        found = separation_of(a, b)
        point = middle_point(points_of(a, b, found), ROUNDING)
        ways.append((-found[0], found[2], found[1], point))
    if len(of_a) * len(of_b) > 1:
        ways = [(_way_out(of_a, of_b, x, y), y, x, point) for _, y, x, point in ways]
    if not ways:
        return None
    depth, y, x, point = min(ways)
    return Contact(Vector(x + 0.0, y + 0.0), depth, Vector(*point), side_of(x, y, is_box))


def _way_out(of_a: list[Hull], of_b: list[Hull], x: float, y: float) -> float:
    """How far a has to go one way to be clear. It leaves a piece where, coming back from far off, it would meet it."""
    edges = [edge for hull in of_a + of_b for edge in hull.put(0.0, 0.0, 0.0).bounds(1.0)]
    far, distance = 2 * (max(edges[::2]) - min(edges[::2]) + max(edges[1::2]) - min(edges[1::2])), 0.0
    while pairs := _overlapping([hull.put(x * distance, y * distance, 0.0) for hull in of_a], of_b):
        back, still = (x * far, y * far, 0.0, -x * far, -y * far, 0.0), (0.0,) * 6
        times = [sweep_hulls(a, back, b, still, 0.0)[3] for a, b in pairs]
        distance = max(distance, *(far * (1 - time) for time in times if time != NEVER), 0.0) + 1e-6  # into the next
    return distance
