"""The bodies of each workload, as plain data that every engine is given alike. Pixels and seconds."""

import math
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

DT = 1 / 60
RADIUS = 4.0
FILL = 0.15
WALL = 40.0  # thick enough that an engine with no swept tests keeps its bodies in


class Piece(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    is_round: bool = False
    velocity: tuple[float, float] = (0.0, 0.0)


@dataclass
class Layout:
    """A room from (0, 0) to (width, height). Every mover has a mass of 1."""

    width: float
    height: float
    movers: list[Piece]
    statics: list[Piece]
    bounce: float = 1.0
    friction: float = 0.0
    gravity: float = 0.0
    kinematics: list[Piece] = field(default_factory=list)  # they never move, so the peers make them static
    sleeps: bool = False  # the peers' switch. Ours has none: what touches a kinematic collider stays awake.


def gas(count: int) -> Layout:
    return scattered([(2 * RADIUS, True)] * count)


def mixed(count: int) -> Layout:
    """Half boxes and half circles, with sizes from 2 to 200 by a power law."""
    random = Random(1)
    sizes = [200.0] + [min(2 * random.paretovariate(1.5), 200.0) for _ in range(count - 1)]
    return scattered([(size, number % 2 == 0) for number, size in enumerate(sizes)])


def mostly_static(statics: int, movers: int) -> Layout:
    """The gas, with all but a few of its circles nailed down."""
    layout = gas(statics + movers)
    layout.statics += layout.movers[movers:]
    del layout.movers[movers:]
    return layout


def slow_gas(count: int, side: float) -> Layout:
    """The gas at a tenth of its speed, spread over a larger square."""
    dense = gas(count)
    scale = side / dense.width
    movers = [
        piece._replace(x=piece.x * scale, y=piece.y * scale, velocity=(piece.velocity[0] / 10, piece.velocity[1] / 10))
        for piece in dense.movers
    ]
    return Layout(side, side, movers, walls(side, side))


def resting_pile(count: int) -> Layout:
    """Circles of uneven size, in loose rows of 100 that fall into a heap."""
    random = Random(1)
    pitch = 3 * RADIUS
    width, height = 101 * pitch, (count / 100 + 10) * pitch
    movers = []
    for number in range(count):
        row, column = divmod(number, 100)
        size = random.uniform(2 * RADIUS, 2.8 * RADIUS)
        x = (column + 0.75 + row % 2 / 2) * pitch + random.uniform(-0.3, 0.3)
        movers.append(Piece(x, height - (row + 0.5) * pitch, size, size, True))
    random.shuffle(movers)
    return Layout(width, height, movers, walls(width, height), bounce=0.0, friction=0.3, gravity=500.0, sleeps=True)


def awake_pile(count: int) -> Layout:
    """The same heap on a kinematic floor."""
    layout = resting_pile(count)
    floor = max(layout.statics, key=lambda wall: wall.y)
    layout.statics.remove(floor)
    layout.kinematics.append(floor)
    layout.sleeps = False
    return layout


def sunflower(count: int) -> Layout:
    """Circles of radius 7, just clear of each other, on a sunflower spiral around (0, 0). There are no walls."""
    golden_angle = math.pi * (3 - math.sqrt(5))
    movers = []
    for number in range(count):
        distance, angle = 9 * math.sqrt(number + 0.5), number * golden_angle
        movers.append(Piece(distance * math.cos(angle), distance * math.sin(angle), 14, 14, True))
    return Layout(0.0, 0.0, movers, [], bounce=0.0)


def one_spot(count: int) -> Layout:
    """Circles at rest, all at (0, 0). There are no walls."""
    return Layout(0.0, 0.0, [Piece(0, 0, 2 * RADIUS, 2 * RADIUS, True)] * count, [], bounce=0.0)


def volley(count: int) -> Layout:
    """Balls, each in its own lane, flying at 600 to 60,000 px/s towards a wall 2 px thick at x = 0."""
    random = Random(1)
    lane, size = 5 * RADIUS, 2 * RADIUS
    movers = [
        Piece(random.uniform(-300, -100), (number + 0.5) * lane, size, size, True, (random.uniform(600, 60_000), 0))
        for number in range(count)
    ]
    return Layout(0.0, count * lane, movers, [Piece(0, count * lane / 2, 2, count * lane)])


def scattered(shapes: list[tuple[float, bool]]) -> Layout:
    """Shapes clear of each other in a walled square, at 40 to 160 px/s, in shuffled order."""
    random = Random(1)
    side = math.sqrt(sum(size * size * (math.pi / 4 if is_round else 1) for size, is_round in shapes) / FILL)
    cell = min(size for size, _ in shapes) / 2
    across = int(side / cell) + 1
    taken = bytearray(across * across)
    movers = []
    for size, is_round in sorted(shapes, reverse=True):
        span = int(size / cell) + 1
        while True:
            column, row = random.randrange(across - span), random.randrange(across - span)
            starts = range(row * across + column, (row + span) * across + column, across)
            if not any(1 in taken[start : start + span] for start in starts):
                break
        for start in starts:
            taken[start : start + span] = b"\1" * span
        angle, speed = random.uniform(0, math.tau), random.uniform(40, 160)
        velocity = (speed * math.cos(angle), speed * math.sin(angle))
        movers.append(Piece((column + span / 2) * cell, (row + span / 2) * cell, size, size, is_round, velocity))
    random.shuffle(movers)
    return Layout(side, side, movers, walls(side, side))


def walls(width: float, height: float) -> list[Piece]:
    return [
        *(Piece(width / 2, y, width + 2 * WALL, WALL) for y in (-WALL / 2, height + WALL / 2)),
        *(Piece(x, height / 2, WALL, height) for x in (-WALL / 2, width + WALL / 2)),
    ]
