"""Bodies that turn, with nothing asleep. Each side's error is measured from its poses alone, in pixels."""

import math
from collections.abc import Callable
from itertools import product
from statistics import fmean

from ecs_game.geometry import Polygon, Vector, contact

from ..engines import ENGINES, PYMUNK
from ..engines.turning import start_rig
from ..rigs import Pose, Rig, drum, net, pyramid
from ..workload import OURS, Condition, Goal, Reading, Trial, Workload, each, require

FIRST_TICK, TICKS = 240, 60  # those that are timed

Errors = Callable[[Rig, list[Pose]], dict[str, float]]


def running(name: str, make: Callable[[int], Rig], size: int, errors_of: Errors) -> Trial:
    rig = make(size)
    engine = start_rig(name, rig)
    for _ in range(FIRST_TICK):
        engine.step()
    return Trial(engine.step, lambda: errors_of(rig, engine.poses()))


def placed(pose: Pose, x: float, y: float) -> Vector:
    return Vector(x, y).rotated(math.degrees(pose[2])) + Vector(pose[0], pose[1])


def overlap(rig: Rig, poses: list[Pose]) -> dict[str, float]:
    cells: dict[tuple[int, int], list[Polygon]] = {}
    depths = []
    for solid, pose in zip(rig.solids, poses, strict=True):
        polygon, column, row = (
            Polygon([placed(pose, *corner) for corner in solid.corners]),
            int(pose[0] // 29),
            int(pose[1] // 29),
        )
        near = [
            other
            for cell in product(range(column - 1, column + 2), range(row - 1, row + 2))
            for other in cells.get(cell, ())
        ]
        depths += [found.depth for other in near if (found := contact(polygon, other))]
        cells.setdefault((column, row), []).append(polygon)
    require(len(depths) > len(poses) / 2, f"only {len(depths)} pairs of {len(poses)} bodies press on each other")
    return {"mean overlap": fmean(depths), "worst overlap": max(depths)}


def of_pyramid(rig: Rig, poses: list[Pose]) -> dict[str, float]:
    require(max(y for _, y, _ in poses) < 0, "a box has gone through the floor")
    return {"sag": math.dist(poses[-1][:2], rig.solids[-1][:2]), **overlap(rig, poses)}


def of_drum(rig: Rig, poses: list[Pose]) -> dict[str, float]:
    require(max(math.hypot(x, y) for x, y, _ in poses) < math.hypot(*rig.frame[0][0]), "a body has left the drum")
    require(fmean(x for x, _, _ in poses) < -20, "the drum has not carried the heap up its side")
    return overlap(rig, poses)


def of_net(rig: Rig, poses: list[Pose]) -> dict[str, float]:
    def anchor(number: int, x: float, y: float) -> Vector:
        return Vector(x, y) if number < 0 else placed(poses[number], x - rig.solids[number].x, y - rig.solids[number].y)

    gaps = [math.dist(anchor(a, *place), anchor(b, *place)) for a, b, place in rig.hinges]
    require(math.dist(poses[-1][:2], rig.solids[-1][:2]) > 0.01, "the net has not moved")
    return {"mean stretch": fmean(gaps), "worst stretch": max(gaps)}


def is_no_worse(readings: dict[str, Reading]) -> bool:
    return all(error <= readings[peer].counts[name] for peer in PYMUNK for name, error in readings[OURS].counts.items())


def row(name: str, title: str, make: Callable[[int], Rig], size: int, errors_of: Errors, aim: float | None) -> Workload:
    sides, condition = each(ENGINES, running, make, size, errors_of), Condition("larger error", is_no_worse)
    return Workload(
        name, title, sides, PYMUNK, Goal("speedup", 1, aim), steps=TICKS, condition=condition, interpreted=False
    )


WORKLOADS = [
    row("pyramid", "pyramid of 1,830 turning boxes", pyramid, 60, of_pyramid, None),
    row("drum", "2,000 mixed polygons in a turning drum", drum, 2000, of_drum, 2),
    row("net", "net of 2,500 bodies on hinges", net, 50, of_net, 2),
]
