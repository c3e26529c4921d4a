"""What a game's own collision stage can ask of the engine, or tell it."""

from collections.abc import Iterable

from ecs_game import World
from ecs_game.components import Position
from ecs_game.geometry import Vector
from ecs_game.physics.events import Collision
from ecs_game.physics.replacing import record_contacts, start_of_path, sweep_pair

from .._physics import physics_of, publish


def swept_path(world: World, entity: int) -> tuple[Vector, Vector]:
    """Where a collider's move in this tick starts and ends. Ask between `movement` and `response`.

    The end is its `Position`. The start equals the end if it did not move or was teleported, and at any other time.
    """
    end = Vector(*world.get(entity, Position))
    start = start_of_path(physics_of(world), entity, 1 / world.tick_rate)
    return end if start is None else Vector(*start), end


def sweep_test(world: World, a: int, b: int) -> list[Collision]:
    """What `narrow_phase` finds for one pair: a `Collision` if they touch or their paths meet, or one for each tile."""
    return sweep_pair(physics_of(world), a, b, world.tick, 1 / world.tick_rate)


def report_contacts(world: World, touching: Iterable[Collision], parted: Iterable[Collision] = ()) -> None:
    """End a replacement for `response`: say which pairs are `touching` now, and which met and `parted` in this tick.

    That becomes what `touching()` reports. Each new pair gets a `CollisionStarted`, and each that is no longer
    touching a `CollisionEnded`. Call it once in each tick.
    """
    physics = physics_of(world)
    record_contacts(physics, touching, parted, world.tick)
    publish(world, physics.cache)
