"""What changes a body's speed besides contacts and joints: damping, and the impulses that a game gives."""

from typing import Final

from ..core.fields import MutableAngle, MutableVector, assign, assign_angle
from ..geometry.trig import RADIANS
from .body import UNPUSHABLE, Body
from .data import DampingData
from .space import Space
from .tolerances import LIMIT

STOPPED: Final = 1e-6  # a second. Slower than this it stops, or it could never fall asleep.


def damp_speeds(space: Space, dt: float) -> None:
    """Implicitly, which is stable at any rate."""
    store, types = space.store, space.types
    for row in store.view((types.damping, types.velocity), ()).in_order():
        damping: DampingData = row[1]
        velocity: MutableVector = row[2]
        keep = 1.0 / (1.0 + checked_rate(row[0], damping.linear, "linear") * dt)
        if keep < 1.0 and (velocity.x != 0.0 or velocity.y != 0.0):
            keep = keep if abs(velocity.x) + abs(velocity.y) > STOPPED else 0.0
            assign(velocity, velocity.x * keep, velocity.y * keep)
    for row in store.view((types.damping, types.angular_velocity), ()).in_order():
        damping = row[1]
        spin: MutableAngle = row[2]
        keep = 1.0 / (1.0 + checked_rate(row[0], damping.angular, "angular") * dt)
        if keep < 1.0 and spin.degrees != 0.0:
            assign_angle(spin, spin.degrees * keep if abs(spin.degrees) > STOPPED else 0.0)


def checked_rate(entity: int, value: object, name: str) -> float:
    if isinstance(value, int | float) and 0 <= value <= LIMIT:
        return float(value)
    raise ValueError(f"Entity {entity}: Damping.{name} is {value!r}. Give a finite number, 0 or more.")


def movable_body(space: Space, entity: int) -> Body:
    space.sync()
    body = space.bodies.get(entity)
    if body is None or body.kind < UNPUSHABLE:
        raise ValueError(
            f"Entity {entity} has no mass to push. It needs a Position, a Velocity, and a Collider that is not "
            "kinematic or a sensor. To move any other entity, set its Velocity."
        )
    return body


def give_impulse_at(body: Body, x: float, y: float, at: tuple[float, float] | None) -> None:
    if body.velocity is not None:
        assign(body.velocity, body.velocity.x + x * body.inverse_mass, body.velocity.y + y * body.inverse_mass)
    if at is not None:
        center_x, center_y, _degrees = body.placement()
        give_angular_impulse(body, (at[0] - center_x) * y - (at[1] - center_y) * x)


def give_angular_impulse(body: Body, impulse: float) -> None:
    spin = None if body.rotor is None else body.rotor.angular_velocity
    if spin is not None:
        assign_angle(spin, spin.degrees + impulse * body.inverse_inertia() / RADIANS)
