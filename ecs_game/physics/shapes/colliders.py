"""Reads a `Collider` into a body's kind, mass and shape, and refuses what makes no sense."""

from typing import Any

from mypy_extensions import i64

from ...core.fields import watch
from ..body import DYNAMIC, KINEMATIC, STATIC, UNPUSHABLE, Body, Shape
from ..data import ColliderData
from ..tolerances import CONTACT_MARGIN, LEAST_REACH, LIMIT


def read_collider(body: Body, collider: ColliderData) -> None:
    """The body keeps its shape object, and so its contacts."""
    shape = body.shape
    if shape is None:
        shape = body.shape = Shape(body)
    shape.half_width = checked_number(body, collider.width, "Collider.width") / 2.0
    shape.half_height = checked_number(body, collider.height, "Collider.height") / 2.0
    shape.radius = checked_number(body, collider.radius, "Collider.radius")
    mass = checked_number(body, collider.mass, "Collider.mass")
    shape.bounce = checked_number(body, collider.bounce, "Collider.bounce")
    shape.friction = checked_number(body, collider.friction, "Collider.friction")
    shape.layer = checked_flags(body, collider.layer, "Collider.layer")
    shape.mask = checked_flags(body, collider.mask, "Collider.mask")
    shape.sensor, shape.one_way = bool(collider.sensor), bool(collider.one_way)
    if body.velocity is None:
        body.kind = STATIC
    elif shape.sensor or collider.kinematic:
        body.kind = KINEMATIC
    else:
        body.kind = DYNAMIC if collider.pushable else UNPUSHABLE
    is_blocked = body.kind >= UNPUSHABLE
    if shape.radius > 0.0 and (shape.half_width > 0.0 or shape.half_height > 0.0):
        body.refuse("Collider has both a radius and a width or height. To change shape, add a new Collider.")
    if mass < 1.0 / LIMIT:
        body.refuse(f"Collider.mass is {mass}. Give a mass above 0, or kinematic=True for an immovable body.")
    if shape.one_way and (is_blocked or shape.radius > 0.0):
        body.refuse("a one_way Collider must be a box, and static or kinematic. Add kinematic=True if it moves.")
    if is_blocked and shape.half_width + shape.half_height == 0.0:
        shape.radius = max(shape.radius, LEAST_REACH)
    elif is_blocked:
        shape.half_width = max(shape.half_width, LEAST_REACH)
        shape.half_height = max(shape.half_height, LEAST_REACH)
    body.inverse_mass = 1.0 / mass if is_blocked else 0.0
    body.reach_x = shape.half_width + shape.radius + CONTACT_MARGIN
    body.reach_y = shape.half_height + shape.radius + CONTACT_MARGIN
    body.is_round, body.is_bouncy = shape.radius > 0.0, shape.bounce > 0.0
    body.collider = collider
    watch(collider)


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
