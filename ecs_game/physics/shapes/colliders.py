"""Reads a `Collider` into a body's kind, mass and shapes, and refuses what makes no sense."""

from typing import Any

from mypy_extensions import i32, i64

from ...geometry.hulls import Hull, without_repeats
from ...geometry.polygons import Capsule, Chain, Piece, Polygon, pieces_of
from ..body import DYNAMIC, KINEMATIC, STATIC, UNPUSHABLE, Body, Shape
from ..data import ColliderData
from ..keys import tag_of
from ..tolerances import CONTACT_MARGIN, LEAST_REACH, LIMIT
from .mass import center_and_gyration


def read_collider(body: Body, collider: ColliderData, has_velocity: bool) -> None:
    """The body keeps its shape objects, and so its contacts."""
    parts = parts_of(body, collider)
    mass = checked_number(body, collider.mass, "Collider.mass")
    if mass < 1.0 / LIMIT:
        body.refuse(f"Collider.mass is {mass}. Give a mass above 0, or kinematic=True for an immovable body.")
    if body.velocity is None:
        body.kind = STATIC
    elif collider.sensor or collider.kinematic or not has_velocity or all(part.sensor for part in parts):
        body.kind = KINEMATIC
    else:
        body.kind = DYNAMIC if collider.pushable else UNPUSHABLE
    body.inverse_mass, body.reach_x = 1.0 / mass if body.kind >= UNPUSHABLE else 0.0, -1.0
    last: Shape | None = None
    general: list[tuple[Shape, Piece]] = []
    for number, part in enumerate(parts):
        last = read_part(body, collider, part, number, last, general)
    assert last is not None
    drop_after(last)
    if body.rotor is not None or general:
        make_hulls(body, general)
    if last.tag == 0 and not last.is_general and last.offset_x == 0.0 and last.offset_y == 0.0:
        body.reach_x = last.half_width + last.radius + CONTACT_MARGIN
        body.reach_y, body.is_bouncy = (
            0.0 if last.radius > 0.0 else last.half_height + CONTACT_MARGIN,
            last.bounce > 0.0,
        )
    body.collider = collider


def parts_of(body: Body, collider: ColliderData) -> list[ColliderData]:
    given: Any = collider.parts
    if isinstance(given, tuple) and not given:
        return [collider]
    if not isinstance(given, tuple) or not all(isinstance(part, ColliderData) and not part.parts for part in given):
        body.refuse("Collider.parts must be a tuple of colliders, none of which is a compound itself.")
    if collider.width or collider.height or collider.radius or collider.shape is not None:
        body.refuse("Collider has both parts and a shape of its own. Make that shape one of the parts.")
    for number, part in enumerate(given):
        if part.mass != 1 or part.kinematic or not part.pushable:
            body.refuse(f"part {number} of its Collider sets mass, kinematic or pushable. Give those to the compound.")
    return list(given)


def read_part(
    body: Body,
    whole: ColliderData,
    part: ColliderData,
    number: int,
    last: Shape | None,
    general: list[tuple[Shape, Piece]],
) -> Shape:
    """Fill the shapes that follow `last`, and return the last of them. List in `general` those that need a hull."""
    shape = following(body, last)
    read_surface(shape, whole, part)
    read_box(shape, whole, part)
    if number > 0 or shape.member is not None:
        shape.as_member().part = i32(number)
    is_symmetric = shape.radius > 0.0 and shape.offset_x == 0.0 and shape.offset_y == 0.0 and not body.turns
    if part.shape is None and (body.rotor is None or is_symmetric):
        return shape
    first, x, y = shape, shape.offset_x, shape.offset_y
    for index, (corners, radius) in enumerate(pieces_in(shape, part.shape)):
        if index > 0:
            shape = following(body, shape)
            shape.bounce, shape.friction, shape.layer, shape.mask = (
                first.bounce,
                first.friction,
                first.layer,
                first.mask,
            )
            shape.sensor, shape.one_way, shape.as_member().part = first.sensor, first.one_way, first.part
        general.append((shape, (tuple([(x + corner[0], y + corner[1]) for corner in corners]), radius)))
    return shape


def following(body: Body, last: Shape | None) -> Shape:
    shape = body.shape if last is None else last.next
    if shape is None:
        shape = Shape(body)
        if last is None:
            body.shape = shape
        else:
            last.as_member().next, shape.as_member().tag = shape, tag_of(int(body.entity), int(last.tag))
    shape.is_general, shape.hull = False, None
    return shape


def drop_after(last: Shape) -> None:
    """A contact may still hold such a shape. With no mask it meets nothing, and so the contact ends."""
    shape = last.next
    if shape is not None:
        last.as_member().next = None
    while shape is not None:
        shape.mask, shape = 0, shape.next


def read_surface(shape: Shape, whole: ColliderData, part: ColliderData) -> None:
    body = shape.body
    shape.bounce = checked_number(body, whole.bounce if part.bounce == 0 else part.bounce, "Collider.bounce")
    shape.friction = checked_number(body, whole.friction if part.friction == 0 else part.friction, "Collider.friction")
    shape.layer = checked_flags(body, whole.layer if part.layer == 1 else part.layer, "Collider.layer")
    shape.mask = checked_flags(body, whole.mask if part.mask == -1 else part.mask, "Collider.mask")
    shape.sensor, shape.one_way = bool(part.sensor or whole.sensor), bool(part.one_way or whole.one_way)


def read_box(shape: Shape, whole: ColliderData, part: ColliderData) -> None:
    body = shape.body
    shape.half_width = checked_number(body, part.width, "Collider.width") / 2.0
    shape.half_height = checked_number(body, part.height, "Collider.height") / 2.0
    shape.radius = checked_number(body, part.radius, "Collider.radius")
    shape.offset_x, shape.offset_y = checked_pair(body, part.offset, "Collider.offset")
    if part is not whole:
        x, y = checked_pair(body, whole.offset, "Collider.offset")
        shape.offset_x, shape.offset_y = shape.offset_x + x, shape.offset_y + y
    is_blocked, has_sides = body.kind >= UNPUSHABLE, shape.half_width + shape.half_height > 0.0
    if shape.radius > 0.0 and has_sides:
        body.refuse("Collider has both a radius and a width or height. To change shape, add a new Collider.")
    if part.shape is not None and (has_sides or shape.radius > 0.0):
        body.refuse("Collider has both a shape and a width, height or radius. To change shape, add a new Collider.")
    if shape.one_way and (is_blocked or shape.radius > 0.0):
        body.refuse("a one_way Collider must be static or kinematic, and not a circle. Add kinematic=True if it moves.")
    if is_blocked and not has_sides:
        shape.radius = max(shape.radius, LEAST_REACH)
    elif is_blocked:
        shape.half_width = max(shape.half_width, LEAST_REACH)
        shape.half_height = max(shape.half_height, LEAST_REACH)


def pieces_in(shape: Shape, outline: object) -> tuple[Piece, ...]:
    if outline is None:
        across, down = shape.half_width, shape.half_height
        corners = without_repeats([(-across, -down), (across, -down), (across, down), (-across, down)])
        return ((tuple(corners), shape.radius),)
    if not isinstance(outline, Polygon | Capsule | Chain):
        shape.body.refuse(f"Collider.shape is {outline!r}. Give a Polygon, Capsule or Chain of ecs_game.geometry.")
        return ()
    if isinstance(outline, Chain) and shape.body.kind >= UNPUSHABLE and not shape.sensor:
        shape.body.refuse("a chain has no area, so it cannot be pushed. Add kinematic=True, or use a polygon.")
    try:
        pieces = pieces_of(outline)
    except ValueError as error:  # it came from a save, and was not checked as it was made
        raise ValueError(f"Entity {shape.body.entity}: {error}") from None
    if max(abs(x) + abs(y) + radius for corners, radius in pieces for x, y in corners) > LIMIT:
        shape.body.refuse(f"Collider.shape is too large. Keep its points within {LIMIT:g} of 0.")
    return pieces


def make_hulls(body: Body, general: list[tuple[Shape, Piece]]) -> None:
    rotor, x, y = body.rotor, 0.0, 0.0
    if rotor is not None:
        rotor.inverse_inertia, rotor.reach = 0.0, 0.0
        if body.turns and body.kind >= UNPUSHABLE:
            x, y, gyration = center_and_gyration([piece for shape, piece in general if not shape.sensor])
            rotor.inverse_inertia = body.inverse_mass / gyration
        if x != rotor.center_x or y != rotor.center_y:
            rotor.center_x, rotor.center_y = x, y
            body.settle()
    for shape, (corners, radius) in general:
        hull = Hull(corners, radius, x, y)
        shape.take_hull(hull)
        if rotor is not None and not shape.sensor:
            rotor.reach = max(rotor.reach, hull.reach + radius)


def checked_pair(body: Body, value: Any, field: str) -> tuple[float, float]:
    try:
        first, second = value
        x: float = first * 1.0
        y: float = second * 1.0
        if abs(x) + abs(y) <= LIMIT:
            return x, y
    except (TypeError, ValueError):
        pass
    body.refuse(f"{field} is {value!r}. Give two finite numbers, as in (0, -20).")
    return 0.0, 0.0


def checked_number(body: Body, value: Any, field: str) -> float:
    try:
        number: float = value * 1.0
    except TypeError:
        number = -1.0
    if not 0.0 <= number <= LIMIT:
        body.refuse(f"{field} is {value!r}. It must be a finite number from 0 to {LIMIT:g}.")
    return number


def checked_flags(body: Body, value: object, field: str) -> i64:
    if isinstance(value, int) and value.bit_length() < 64:
        return int(value)
    body.refuse(f"{field} is {value!r}. Give integer flags of at most 63 bits, such as an enum.IntFlag.")
    return 0
