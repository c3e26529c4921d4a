"""Reads fields of a body's components, in which a game may have put anything."""

from mypy_extensions import i64

from ...core.fields import MutableVector
from ..data import ColliderData
from ..rotor import Rotor
from ..tolerances import LIMIT


def check_motion(entity: i64, vectors: list[MutableVector | None], rotor: Rotor | None) -> None:
    """Raise for the first field that is out of range."""
    for vector in vectors:
        if vector is not None:
            check_field(entity, vector, "x", vector.x)
            check_field(entity, vector, "y", vector.y)
    if rotor is not None:
        if rotor.angular_velocity is not None:
            check_field(entity, rotor.angular_velocity, "degrees", rotor.angular_velocity.degrees)
        check_field(entity, rotor.rotation, "degrees", rotor.rotation.degrees)


def check_field(entity: i64, component: object, name: str, value: float) -> None:
    if not abs(value) <= LIMIT:
        field = f"{type(component).__name__}.{name}"
        raise ValueError(f"Entity {entity}: {field} is {value}. It must be a finite number within {LIMIT:g} of 0.")


def parts_in(collider: ColliderData | None) -> list[ColliderData]:
    parts = None if collider is None else collider.parts
    return [part for part in parts if isinstance(part, ColliderData)] if isinstance(parts, tuple) else []
