"""The gas as one would write it on esper alone: a dict for a spatial hash, and no swept tests."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import esper

from ..layouts import DT, RADIUS, Layout, Piece
from . import State

DIAMETER = 2 * RADIUS


@dataclass(slots=True)
class Position:
    x: float
    y: float


@dataclass(slots=True)
class Velocity:
    x: float
    y: float


class BareEsper:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.movers: deque[int] = deque()

    def add(self, piece: Piece) -> None:
        self.movers.append(esper.create_entity(Position(piece.x, piece.y), Velocity(*piece.velocity)))

    def remove_oldest(self) -> None:
        esper.delete_entity(self.movers.popleft(), immediate=True)

    def step(self) -> None:
        right, bottom = self.layout.width - RADIUS, self.layout.height - RADIUS
        cells: dict[tuple[int, int], list[tuple[Position, Velocity]]] = {}
        for _, (position, velocity) in esper.get_components(Position, Velocity):
            position.x += velocity.x * DT
            position.y += velocity.y * DT
            if not RADIUS < position.x < right:
                velocity.x = abs(velocity.x) if position.x <= RADIUS else -abs(velocity.x)
            if not RADIUS < position.y < bottom:
                velocity.y = abs(velocity.y) if position.y <= RADIUS else -abs(velocity.y)
            cells.setdefault((int(position.x / DIAMETER), int(position.y / DIAMETER)), []).append((position, velocity))
        for (column, row), bodies in cells.items():
            near = bodies.copy()
            for cell in ((column + 1, row), (column - 1, row + 1), (column, row + 1), (column + 1, row + 1)):
                near += cells.get(cell, ())
            for number, (position, velocity) in enumerate(bodies, 1):
                for other, other_velocity in near[number:]:
                    x, y = position.x - other.x, position.y - other.y
                    if 0 < x * x + y * y < DIAMETER * DIAMETER:
                        bounce(x, y, velocity, other_velocity)

    def states(self) -> Iterator[State]:
        for entity in self.movers:
            position = esper.component_for_entity(entity, Position)
            velocity = esper.component_for_entity(entity, Velocity)
            yield position.x, position.y, velocity.x, velocity.y


def bounce(x: float, y: float, a: Velocity, b: Velocity) -> None:
    push = ((b.x - a.x) * x + (b.y - a.y) * y) / (x * x + y * y)
    if push > 0:
        a.x += push * x
        a.y += push * y
        b.x -= push * x
        b.y -= push * y
