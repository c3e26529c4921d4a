"""A point against a rounded box centred on the origin.

A box is a rounded box with no radius, and a circle is one with no width or height. Adding two shapes' half
sizes and radii gives a third, so every pair of shapes reduces to this one case.
"""

from math import copysign, sqrt
from typing import Final

from .shapes import Side

NEVER: Final = 1e300
# Pixels. Closing by less is rounding noise; at 0, a body that has just been stopped would be stopped again.
LEAST_APPROACH: Final = 1e-6


def separation(x: float, y: float, half_width: float, half_height: float, radius: float) -> tuple[float, float, float]:
    """The gap to the surface, negative inside, and the outward normal."""
    beyond_x = abs(x) - half_width
    beyond_y = abs(y) - half_height
    if beyond_x > 1e-100 and beyond_y > 1e-100:  # smaller ones would square to zero
        distance = sqrt(beyond_x * beyond_x + beyond_y * beyond_y)
        return distance - radius, copysign(beyond_x, x) / distance, copysign(beyond_y, y) / distance
    if beyond_x > beyond_y:
        return beyond_x - radius, -1.0 if x < 0.0 else 1.0, 0.0
    return beyond_y - radius, 0.0, 1.0 if y > 0.0 else -1.0


def surface_coordinate(a: float, a_half: float, b: float, b_half: float, b_radius: float, normal: float) -> float:
    """One coordinate of the point on b that a meets: on a face, the middle of the stretch that they share."""
    if normal == 0.0:
        return (max(a - a_half, b - b_half) + min(a + a_half, b + b_half)) / 2.0
    return b + (b_half if normal > 0.0 else -b_half) + normal * b_radius


def side_of(normal_x: float, normal_y: float, is_box: bool) -> Side:
    """The side of a shape that has this outward normal."""
    if is_box and normal_x != 0.0 and normal_y != 0.0:
        return Side.CORNER
    if abs(normal_x) > abs(normal_y):
        return Side.RIGHT if normal_x > 0.0 else Side.LEFT
    return Side.BOTTOM if normal_y > 0.0 else Side.TOP


def sweep(
    x: float, y: float, move_x: float, move_y: float, half_width: float, half_height: float, radius: float, skin: float
) -> tuple[float, float, float, float]:
    """When a moving point meets the shape: the fraction of the move (or NEVER), the normal, and a rank.

    It is a hit only if the point would get deeper than `skin`, so that sliding along a face never catches on
    the next shape's edge; the fraction is still that of the true surface. From inside, going deeper is a hit
    at once. The rank orders hits: it is the fraction, or a little more for an exact corner, so that a face met
    at the same moment goes first.
    """
    if radius == 0.0:
        return _sweep_box(x, y, move_x, move_y, half_width, half_height, skin)
    inner = max(radius - skin, radius / 2.0)
    corner_x = 0.0
    corner_y = 0.0
    if half_width > 0.0 or half_height > 0.0:
        enter_x, leave_x = slab(x, move_x, half_width + inner)
        enter_y, leave_y = slab(y, move_y, half_height + inner)
        enter = max(max(enter_x, enter_y), 0.0)
        if enter > 1.0 or enter >= min(leave_x, leave_y):
            return NEVER, 0.0, 0.0, NEVER
        entry_x = x + move_x * enter
        entry_y = y + move_y * enter
        if abs(entry_x) <= half_width or abs(entry_y) <= half_height:
            if enter == 0.0:
                return _sweep_from_inside(x, y, move_x, move_y, half_width, half_height, radius)
            if enter_x > enter_y:
                time = max(slab(x, move_x, half_width + radius)[0], 0.0)
                return time, -1.0 if move_x > 0.0 else 1.0, 0.0, time
            time = max(slab(y, move_y, half_height + radius)[0], 0.0)
            return time, 0.0, -1.0 if move_y > 0.0 else 1.0, time
        corner_x = half_width if entry_x > 0.0 else -half_width
        corner_y = half_height if entry_y > 0.0 else -half_height

    from_x = x - corner_x
    from_y = y - corner_y
    if from_x * from_x + from_y * from_y < inner * inner:
        return _sweep_from_inside(x, y, move_x, move_y, half_width, half_height, radius)
    towards = -(from_x * move_x + from_y * move_y)
    speed_squared = move_x * move_x + move_y * move_y
    if towards <= 0.0 or speed_squared < 1e-100:
        return NEVER, 0.0, 0.0, NEVER
    # Working from the closest approach keeps precision at speeds where the usual quadratic loses it all.
    across = from_x * move_y - from_y * move_x
    miss_squared = across * across / speed_squared
    if miss_squared >= inner * inner:
        return NEVER, 0.0, 0.0, NEVER
    closest = towards / speed_squared
    if closest - sqrt((inner * inner - miss_squared) / speed_squared) > 1.0:
        return NEVER, 0.0, 0.0, NEVER
    time = max(closest - sqrt((radius * radius - miss_squared) / speed_squared), 0.0)
    # Not `_`: compiled, that would make an object of the float.
    _gap, normal_x, normal_y = separation(x + move_x * time, y + move_y * time, half_width, half_height, radius)
    return time, normal_x, normal_y, time


def slab(start: float, move: float, half: float) -> tuple[float, float]:
    """The fractions of a move at which it enters and leaves the stretch from -half to half."""
    if abs(move) < 1e-100:
        return (-NEVER, NEVER) if abs(start) < half else (NEVER, -NEVER)
    near = -half if move > 0.0 else half
    return (near - start) / move, (-near - start) / move


def _sweep_box(
    x: float, y: float, move_x: float, move_y: float, half_width: float, half_height: float, skin: float
) -> tuple[float, float, float, float]:
    enter_x, leave_x = slab(x, move_x, max(half_width - skin, half_width / 2.0))
    enter_y, leave_y = slab(y, move_y, max(half_height - skin, half_height / 2.0))
    enter = max(enter_x, enter_y)
    leave = min(leave_x, leave_y)
    if enter > 1.0 or enter > leave or leave <= 0.0:
        return NEVER, 0.0, 0.0, NEVER
    if enter < 0.0:
        return _sweep_from_inside(x, y, move_x, move_y, half_width, half_height, 0.0)
    time = max(max(slab(x, move_x, half_width)[0], slab(y, move_y, half_height)[0]), 0.0)
    time = min(time, enter)  # a ray has a negative skin, and so can hit a box that it only grazes
    if enter_x > enter_y:
        at_corner = half_height - abs(y + move_y * time) <= skin
        return time, -1.0 if move_x > 0.0 else 1.0, 0.0, enter + 1e-9 if at_corner else time
    at_corner = half_width - abs(x + move_x * time) <= skin
    return time, 0.0, -1.0 if move_y > 0.0 else 1.0, enter + 1e-9 if at_corner else time


def _sweep_from_inside(
    x: float, y: float, move_x: float, move_y: float, half_width: float, half_height: float, radius: float
) -> tuple[float, float, float, float]:
    _gap, normal_x, normal_y = separation(x, y, half_width, half_height, radius)
    if move_x * normal_x + move_y * normal_y < -LEAST_APPROACH:
        return 0.0, normal_x, normal_y, 0.0
    return NEVER, 0.0, 0.0, NEVER


def sign_of(value: float) -> float:
    """-1 or 1, never 0."""
    return -1.0 if value < 0.0 else 1.0
