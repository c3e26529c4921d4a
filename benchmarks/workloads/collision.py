"""Whole ticks of physics."""

import sys
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from ..checks import check_gas, check_pile
from ..engines import BARE_ESPER, BOX2D, ENGINES, PYMUNK, start
from ..layouts import Layout, awake_pile, gas, mixed, mostly_static, resting_pile, volley
from ..workload import OURS, Goal, Trial, Workload, each, require

WITH_ESPER = (*ENGINES, BARE_ESPER)
TEN_SECONDS = 600  # ticks


def room(name: str, make: Callable[[int], Layout], count: int, warm_up: int = 10, replaced: int = 0) -> Trial:
    layout = make(count)
    engine = start(name, layout)
    arrivals = cycle(layout.movers)

    def step() -> None:
        for piece in islice(arrivals, replaced):
            engine.remove_oldest()
            engine.add(piece)
        engine.step()

    for _ in range(warm_up):
        step()
    if layout.gravity:
        return Trial(step, partial(check_pile, engine, layout))
    if name == BOX2D:  # its gas cools, even with a restitution of 1 and no threshold
        return Trial(step, partial(check_gas, engine, layout, least_speed=10))
    return Trial(step, partial(check_gas, engine, layout))


def at_rest(name: str, count: int) -> Trial:
    """Our sleep is hidden from the user and shows only in the time. A peer has to show that its switch worked."""
    trial = room(name, resting_pile, count, warm_up=TEN_SECONDS)

    def check() -> dict[str, float]:
        counts = trial.check()
        require(name == OURS or counts["exactly still"] == count, f"{counts['exactly still']} of {count} bodies sleep")
        return counts

    return Trial(trial.step, check)


def tunnelling(name: str) -> Trial:
    engine = start(name, volley(1000))

    def check() -> dict[str, float]:
        for _ in range(60):
            engine.step()
        through = sum(x > 0 for x, _, _, _ in engine.states())
        bounced = sum(x < 0 and velocity_x < 0 for x, _, velocity_x, _ in engine.states())
        require(through + bounced == 1000, f"{1000 - through - bounced} balls neither passed nor bounced")
        return {"through": through, "bounced": bounced}

    return Trial(engine.step, check)


def memory(name: str, count: int) -> Trial:
    trial = room(name, gas, count, warm_up=1)

    def check() -> dict[str, float]:
        # Not getrusage: its peak starts from that of the parent process.
        peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
        return {"KB": peak * 1.024 / count, **trial.check()}

    return Trial(trial.step, check)


ALL_MOVING = f"{OURS}, 20,000 moving"
AWAKE = f"{OURS}, awake"
A_TENTH = f"{OURS}, 10,000"

WORKLOADS = [
    Workload("gas-1k", "gas of 1,000", each(WITH_ESPER, room, gas, 1000), PYMUNK, Goal("speedup", 1, 2)),
    Workload("gas-10k", "gas of 10,000", each(WITH_ESPER, room, gas, 10_000), PYMUNK, Goal("speedup", 1.8, 3)),
    Workload(
        "gas-50k", "gas of 50,000", each(WITH_ESPER, room, gas, 50_000, warm_up=4), PYMUNK, Goal("speedup", 1.8, 3)
    ),
    Workload(
        "churn",
        "gas of 10,000, 1% replaced each tick",
        each(WITH_ESPER, room, gas, 10_000, replaced=100),
        PYMUNK,
        Goal("speedup", 2, 4),
    ),
    Workload(
        "mixed",
        "10,000 boxes and circles, sizes 2 to 200",
        each(ENGINES, room, mixed, 10_000),
        PYMUNK,
        Goal("speedup", 1, 2),
    ),
    Workload(
        "pile",
        "settled pile of 2,000, awake",
        each(ENGINES, room, awake_pile, 2000, warm_up=180),
        PYMUNK,
        Goal("speedup", 1.5, 3),
    ),
    Workload(
        "pile-at-rest",
        "pile of 2,000 at rest, against awake",
        {
            **each(ENGINES, at_rest, 2000),
            AWAKE: partial(room, OURS, awake_pile, 2000, warm_up=TEN_SECONDS),
        },
        (AWAKE,),
        Goal("cost", 0.15),
        interpreted=False,
    ),
    Workload(
        "static",
        "20,000 static and 100 moving",
        {**each(ENGINES, room, partial(mostly_static, 20_000), 100), ALL_MOVING: partial(room, OURS, gas, 20_000)},
        PYMUNK,
        Goal("speedup", 0.5, 1),
    ),
    Workload(
        "scaling",
        "gas of 100,000 against 10,000",
        {OURS: partial(room, OURS, gas, 100_000, warm_up=3), A_TENTH: partial(room, OURS, gas, 10_000)},
        (A_TENTH,),
        Goal("cost", 2.5, 1.5),
        scale=10,
    ),
    Workload(
        "tunnelling",
        "1,000 balls at a thin wall",
        each(ENGINES, tunnelling),
        goal=Goal("figure", 0, 0),
        unit="through",
    ),
]
if sys.platform == "linux":
    WORKLOADS.append(
        Workload(
            "memory",
            "memory per body, gas of 100,000",
            each((OURS, "pymunk hash", BOX2D, BARE_ESPER), memory, 100_000),
            goal=Goal("figure", 2, 1.2),
            unit="KB",
        )
    )
