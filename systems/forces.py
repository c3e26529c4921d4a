"""Pushing and slowing bodies. Forces are in mass times pixels a second squared, and torques in that times pixels."""

from ecs_game import World
from ecs_game.components import AngularVelocity, Velocity
from ecs_game.core.checks import is_number, require
from ecs_game.geometry import Point
from ecs_game.geometry.shapes import coordinates_of
from ecs_game.physics.forces import damp_speeds, give_angular_impulse, give_impulse_at, movable_body

from ._physics import physics_of


def damp(world: World, dt: float) -> None:
    """Slow the `Velocity` and the `AngularVelocity` of each entity that has a `Damping`."""
    damp_speeds(physics_of(world).space, dt)


def apply_impulse(world: World, entity: int, impulse: Point, at: Point | None = None) -> None:
    """Change a body's momentum at once. `at` is a place in the world: away from the centre, it also spins the body."""
    world.get(entity, Velocity)  # for its error, if the entity is gone
    body = movable_body(physics_of(world).space, entity)
    give_impulse_at(body, *coordinates_of(impulse), None if at is None else coordinates_of(at))


def apply_force(world: World, entity: int, force: Point, at: Point | None = None) -> None:
    """Push a body for one tick, as `apply_impulse` does. Call it in each tick that the force lasts."""
    x, y = coordinates_of(force)
    apply_impulse(world, entity, (x / world.tick_rate, y / world.tick_rate), at)


def apply_torque(world: World, entity: int, torque: float) -> None:
    """Turn a body clockwise for one tick. Call it in each tick that the torque lasts."""
    require("torque", torque, is_number(torque), "a finite number")
    world.get(entity, AngularVelocity)
    give_angular_impulse(movable_body(physics_of(world).space, entity), torque / world.tick_rate)
