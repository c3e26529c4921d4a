"""Bodies that are pressed together, or that start on one spot."""

import math
from collections import Counter
from functools import partial
from statistics import fmean
from time import process_time

from ecs_game import World
from ecs_game.components import Collider, Position, Velocity
from ecs_game.systems import add_standard_systems

from ..checks import overlaps
from ..engines import ENGINES, PYMUNK, State, Steerable, start
from ..layouts import DT, RADIUS, one_spot, sunflower
from ..workload import OURS, Condition, Goal, Reading, Trial, Workload, against_itself, each, require

SPEED = 60.0  # px/s
FIRST_TICK, LAST_TICK = 200, 240  # of the chase, between which it is timed
PARTING_TICKS, PARTED_BY = 5, 20  # on one spot: how many ticks are timed, and the tick at which the spread is judged
SECTORS = 8


def chase(name: str, count: int) -> Trial:
    layout = sunflower(count)
    engine = start(name, layout)
    assert isinstance(engine, Steerable)
    first_radius = radius_of(list(engine.states()))
    physics_seconds: list[float] = []

    def step() -> None:
        engine.steer(SPEED)
        steered = process_time()
        engine.step()
        physics_seconds.append(process_time() - steered)

    for _ in range(FIRST_TICK):
        step()

    def check() -> dict[str, float]:
        states = list(engine.states())
        depths, radius = list(overlaps(states, layout)), radius_of(states)
        # With nothing to stop it, the outermost body would have come this far.
        unhindered = first_radius - SPEED * DT * LAST_TICK
        require(unhindered + 1 < radius < 0.95 * first_radius, f"the crowd's radius is {radius:.0f} px")
        return {
            "ms without steering": 1000 * fmean(physics_seconds[FIRST_TICK:]),
            "mean overlap": fmean(depths or [0]),
            "worst overlap": max(depths, default=0),
            "radius": radius,
        }

    return Trial(step, check)


def no_more_squashed(readings: dict[str, Reading]) -> bool:
    ours = readings[OURS].counts
    return all(
        ours["mean overlap"] <= peer["mean overlap"]
        and ours["worst overlap"] <= peer["worst overlap"]
        and ours["radius"] >= peer["radius"]
        for peer in (readings[name].counts for name in PYMUNK)
    )


def parting(name: str, count: int) -> Trial:
    engine = start(name, one_spot(count))

    def check() -> dict[str, float]:
        for _ in range(PARTED_BY - PARTING_TICKS):
            engine.step()
        states = list(engine.states())
        radius = radius_of(states)
        require(radius > 2 * RADIUS, f"the bodies are all within {radius:.1f} px of the spot")
        sectors = Counter(round(math.atan2(y, x) / math.tau * SECTORS) % SECTORS for x, y, _, _ in states)
        return {"radius": radius, "% in the emptiest eighth": 100 * min(sectors[n] for n in range(SECTORS)) / count}

    return Trial(engine.step, check)


def spreads_every_way(readings: dict[str, Reading]) -> bool:
    """Each direction has at least half of an even share."""
    return readings[OURS].counts["% in the emptiest eighth"] >= 100 / SECTORS / 2


def radius_of(states: list[State]) -> float:
    return max(math.hypot(x, y) for x, y, _, _ in states)


def masked(count: int) -> Trial:
    """They all move at one velocity, so they stay on one spot and never sleep."""
    world = World()
    add_standard_systems(world)
    for _ in range(count):
        world.spawn(Position(0, 0), Velocity(SPEED, 0), Collider.circle(RADIUS, layer=2, mask=1))
    world.step(2)

    def check() -> dict[str, float]:
        spot = (SPEED * DT * world.tick, 0)
        together = sum(math.dist((at.x, at.y), spot) < 0.01 for _, at in world.query(Position))
        require(together == count, f"{together} of {count} bodies moved freely")
        return {"moved freely": together}

    return Trial(world.step, check)


WORKLOADS = [
    Workload(
        "crowd",
        "chasing crowd of 3,000",
        each(ENGINES, chase, 3000),
        PYMUNK,
        Goal("speedup", 1.5, 3),
        steps=LAST_TICK - FIRST_TICK,
        condition=Condition("more squashed", no_more_squashed),
        interpreted=False,
    ),
    Workload(
        "one-spot",
        "1,000 circles spawned on one spot",
        each((OURS, *PYMUNK), parting, 1000),  # Box2D never parts circles with one centre
        PYMUNK,
        Goal("speedup", 1),
        steps=PARTING_TICKS,
        condition=Condition("not spread", spreads_every_way),
        interpreted=False,
    ),
    against_itself(
        "masked", "4,000 masked out on one spot, against 400", partial(masked, 4000), ("400", partial(masked, 400)), 15
    ),
]
