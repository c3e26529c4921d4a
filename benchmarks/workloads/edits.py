"""Adding and removing colliders, which should not cost more in a larger world."""

from functools import partial

from ecs_game import World
from ecs_game.components import Collider, Position
from ecs_game.geometry import Circle
from ecs_game.systems import add_standard_systems, entities_at, entities_in

from ..checks import check_gas
from ..engines.ours import Ours
from ..layouts import RADIUS, mostly_static
from ..workload import Trial, against_itself, require

ACROSS, PITCH = 100, 20.0  # of the grid that is spawned: places in a row, and the pixels between them
DESPAWN_TICKS = 120


def query_then_spawn(count: int) -> Trial:
    """Each query has to find the colliders that were just spawned to its left and above it."""
    found: list[int] = []

    def fill_grid(world: World, dt: float) -> None:
        for number in range(count):
            x, y = number % ACROSS * PITCH, number // ACROSS * PITCH
            found.extend(entities_in(world, Circle(x, y, PITCH)))
            world.spawn(Position(x, y), Collider.circle(RADIUS))

    world = World()
    add_standard_systems(world)
    world.add_system(fill_grid)

    def check() -> dict[str, float]:
        neighbours = 2 * count - count // ACROSS - ACROSS  # the first column and the first row have one fewer
        require(len(found) == neighbours, f"the queries found {len(found)} of {neighbours} neighbours")
        return {"found": len(found)}

    return Trial(world.step, check)


def despawning(each_tick: int) -> Trial:
    layout = mostly_static(20_000, 100)
    engine = Ours(layout)
    for piece in layout.movers:
        engine.add(piece)
    engine.world.step(10)

    def step() -> None:
        for _ in range(each_tick):
            engine.world.despawn(engine.statics.pop())  # the walls are first in the list, so they stay
        engine.step()

    def check() -> dict[str, float]:
        last = layout.statics[-2 * DESPAWN_TICKS :]
        gone = sum(set(entities_at(engine.world, piece[:2])) <= set(engine.movers) for piece in last)
        require(gone == each_tick * DESPAWN_TICKS, f"{gone} colliders are gone after {DESPAWN_TICKS} ticks")
        return {"gone": gone, **check_gas(engine, layout)}

    return Trial(step, check)


WORKLOADS = [
    against_itself(
        "query-spawn",
        "query, then spawn, 5,000 times",
        partial(query_then_spawn, 5000),
        ("500 times", partial(query_then_spawn, 500)),
        15,
        steps=1,
    ),
    against_itself(
        "despawn",
        "one despawn a tick among 20,000 static",
        partial(despawning, 1),
        ("no despawn", partial(despawning, 0)),
        2,
        steps=DESPAWN_TICKS,
    ),
]
