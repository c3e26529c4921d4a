"""The workloads in which bodies turn, as plain data that every engine is given alike. Pixels, seconds and radians."""

import math
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

GRAVITY = 500.0
FRICTION = 0.6

Corners = list[tuple[float, float]]
Pose = tuple[float, float, float]  # x, y and angle


class Solid(NamedTuple):
    """A body of mass 1: a convex polygon round its centre, or with no corners a circle."""

    x: float
    y: float
    corners: Corners
    radius: float = 0.0
    velocity: tuple[float, float] = (0.0, 0.0)


@dataclass
class Rig:
    """The frame is one kinematic body at (0, 0), so nothing on it sleeps. To a hinge it is body -1."""

    solids: list[Solid]
    frame: list[Corners]
    spin: float = 0.0
    hinges: list[tuple[int, int, tuple[float, float]]] = field(default_factory=list)


def rectangle(left: float, top: float, right: float, bottom: float) -> Corners:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def polar(angle: float, length: float) -> tuple[float, float]:
    return length * math.cos(angle), length * math.sin(angle)


def pyramid(rows: int) -> Rig:
    """Boxes of 20 px, 1 px apart, each on two below it."""
    solids = [
        Solid((column - (rows - row - 1) / 2) * 21, -10 - 20 * row, rectangle(-10, -10, 10, 10))
        for row in range(rows)
        for column in range(rows - row)
    ]
    return Rig(solids, [rectangle(-40 * rows, 0, 40 * rows, 40)])


def drum(count: int) -> Rig:
    """Regular polygons of 3 to 8 corners, in a drum of 24 staves that turns once in 20 seconds."""
    random, pitch = Random(1), 21.0
    inside = pitch * (math.sqrt(count / math.pi) + 2)
    across = range(-int(inside / pitch), int(inside / pitch) + 1)
    places = sorted(((x * pitch, y * pitch) for x in across for y in across), key=lambda place: math.hypot(*place))
    solids = []
    for x, y in places[:count]:
        corners, radius, start = random.randint(3, 8), random.uniform(6, 10), random.uniform(0, math.tau)
        solids.append(Solid(x, y, [polar(start + math.tau * step / corners, radius) for step in range(corners)]))
    random.shuffle(solids)
    edges = [(math.tau * step / 24, math.tau * (step + 1) / 24) for step in range(24)]
    staves = [[polar(a, inside), polar(a, inside + 40), polar(b, inside + 40), polar(b, inside)] for a, b in edges]
    return Rig(solids, staves, spin=math.tau / 20)


def net(side: int) -> Rig:
    """Discs 40 px apart, each hinged halfway to its neighbours. It hangs by its top row, and starts with a swing."""
    solids = [Solid(40 * column, 40 * row + 20, [], 18, (2 * row, 0)) for row in range(side) for column in range(side)]
    hinges = []
    for number, solid in enumerate(solids):
        hinges.append((number, max(number - side, -1), (solid.x, solid.y - 20)))
        if number % side:
            hinges.append((number, number - 1, (solid.x - 20, solid.y)))
    return Rig(solids, [rectangle(-20, -20, 40 * side, 0)], hinges=hinges)
