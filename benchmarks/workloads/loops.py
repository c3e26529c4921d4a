"""A movement loop as a user writes it, in plain Python, against the same loop on esper with slotted dataclasses."""

from collections import deque
from collections.abc import Iterable
from functools import partial

import esper

from ecs_game import World
from ecs_game.components import Position, Velocity

from ..engines import BARE_ESPER
from ..engines import bare_esper as plain
from ..layouts import DT
from ..workload import OURS, Goal, Trial, Workload, require

COUNT = 10_000


def move(world: World, dt: float) -> None:
    for _, position, velocity in world.query(Position, Velocity):
        position.x += velocity.x * dt
        position.y += velocity.y * dt


def move_on_esper(dt: float) -> None:
    for _, (position, velocity) in esper.get_components(plain.Position, plain.Velocity):
        position.x += velocity.x * dt
        position.y += velocity.y * dt


def ours(spawning: bool) -> Trial:
    world = World()
    world.add_system(move)
    entities = deque(world.spawn(Position(0.0, 0.0), Velocity(60.0, 30.0)) for _ in range(COUNT))

    def step() -> None:
        if spawning:
            world.despawn(entities.popleft())
            entities.append(world.spawn(Position(0.0, 0.0), Velocity(60.0, 30.0)))
        world.step()

    return Trial(step, lambda: check(position for _, position in world.query(Position)))


def on_esper(spawning: bool) -> Trial:
    entities = deque(esper.create_entity(plain.Position(0.0, 0.0), plain.Velocity(60.0, 30.0)) for _ in range(COUNT))

    def step() -> None:
        if spawning:
            esper.delete_entity(entities.popleft(), immediate=True)
            entities.append(esper.create_entity(plain.Position(0.0, 0.0), plain.Velocity(60.0, 30.0)))
        move_on_esper(DT)

    return Trial(step, lambda: check(position for _, position in esper.get_component(plain.Position)))


def check(positions: Iterable[Position | plain.Position]) -> dict[str, float]:
    moved = sum(position.x == 2 * position.y > 0 for position in positions)
    require(moved == COUNT, f"{moved} of {COUNT} entities moved")
    return {"moved": moved}


def workload(name: str, title: str, spawning: bool, goal: Goal) -> Workload:
    sides = {OURS: partial(ours, spawning), BARE_ESPER: partial(on_esper, spawning)}
    return Workload(name, title, dict(sides), (BARE_ESPER,), goal)


WORKLOADS = [
    workload("loop-spawning", "a user's loop over 10,000, one replaced a tick", True, Goal("speedup", 3, 5)),
    workload("loop", "a user's loop over 10,000, none replaced", False, Goal("speedup", 0.3, 0.5)),
]
