"""Systems on `world.arrays`, against the same work as a loop on esper with slotted dataclasses."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import sqrt

import esper

from ecs_game import World
from ecs_game.components import Position, Velocity

from ..engines import BARE_ESPER
from ..engines import bare_esper as plain
from ..workload import OURS, Goal, Trial, Workload, require
from . import loops
from .loops import COUNT

TARGET_X, TARGET_Y = -50.0, -20.0


@dataclass(slots=True)
class Seeker:
    speed: float


def move(world: World, dt: float) -> None:
    with world.arrays(Position, Velocity) as (_, position, velocity):
        position.x += velocity.x * dt
        position.y += velocity.y * dt


def steer(world: World, dt: float) -> None:
    import numpy  # here, so that the other rows' processes do not load it

    with world.arrays(Position, Velocity, Seeker) as (_, position, velocity, seeker):
        x, y = target_x(world.tick) - position.x, TARGET_Y - position.y
        scale = seeker.speed / numpy.sqrt(x * x + y * y)
        velocity.x, velocity.y = x * scale, y * scale


def steer_on_esper(tick: int) -> None:
    goal_x, goal_y = target_x(tick), TARGET_Y
    for _, (position, velocity, seeker) in esper.get_components(plain.Position, plain.Velocity, Seeker):
        x, y = goal_x - position.x, goal_y - position.y
        scale = seeker.speed / sqrt(x * x + y * y)
        velocity.x, velocity.y = x * scale, y * scale


def target_x(tick: int) -> float:
    """It moves, so that every velocity changes in every tick and has to be written back."""
    return TARGET_X - tick % 2


def moving() -> Trial:
    world = World()
    world.add_system(move)
    for _ in range(COUNT):
        world.spawn(Position(0.0, 0.0), Velocity(60.0, 30.0))
    world.step()
    return Trial(world.step, lambda: loops.check(position for _, position in world.query(Position)))


def steering() -> Trial:
    world = World()
    world.add_system(steer)
    for number in range(COUNT):
        world.spawn(Position(number % 100, number // 100), Velocity(), Seeker(50.0 + number % 7))
    world.step()
    return Trial(world.step, lambda: check(row[1:] for row in world.query(Velocity, Seeker)))


def steering_on_esper() -> Trial:
    for number in range(COUNT):
        place = plain.Position(float(number % 100), float(number // 100))
        esper.create_entity(place, plain.Velocity(0.0, 0.0), Seeker(50.0 + number % 7))
    ticks = count()
    return Trial(
        lambda: steer_on_esper(next(ticks)),
        lambda: check(row for _, row in esper.get_components(plain.Velocity, Seeker)),
    )


def check(rows: Iterable[tuple[Velocity | plain.Velocity, Seeker]]) -> dict[str, float]:
    steered = sum(v.x < 0 and v.y < 0 and abs(sqrt(v.x * v.x + v.y * v.y) - seeker.speed) < 1e-9 for v, seeker in rows)
    require(steered == COUNT, f"{steered} of {COUNT} entities were steered")
    return {"steered": steered}


WORKLOADS = [
    Workload(
        "arrays-movement",
        "moving 10,000 through `arrays`",
        {OURS: moving, BARE_ESPER: partial(loops.on_esper, False)},
        (BARE_ESPER,),
        Goal("speedup", 3, 10),
    ),
    Workload(
        "arrays-steering",
        "steering 10,000 through `arrays`, by a user's field",
        {OURS: steering, BARE_ESPER: steering_on_esper},
        (BARE_ESPER,),
        Goal("speedup", 3, 6),
    ),
]
