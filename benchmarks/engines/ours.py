"""This framework, with the standard systems."""

from collections import deque
from collections.abc import Iterator

from ecs_game import World
from ecs_game.components import Acceleration, Collider, Position, Velocity
from ecs_game.systems import Contacts, add_standard_systems

from ..layouts import Layout, Piece
from . import State


class Ours:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.world = World()
        self.movers: deque[int] = deque()
        add_standard_systems(self.world)
        for piece in layout.statics:
            self.world.spawn(Position(piece.x, piece.y), self.collider(piece))

    def collider(self, piece: Piece) -> Collider:
        if piece.is_round:
            return Collider.circle(piece.width / 2, bounce=self.layout.bounce, friction=self.layout.friction)
        return Collider.box(piece.width, piece.height, bounce=self.layout.bounce, friction=self.layout.friction)

    def add(self, piece: Piece) -> None:
        entity = self.world.spawn(Position(piece.x, piece.y), Velocity(*piece.velocity), self.collider(piece))
        if self.layout.gravity:
            self.world.add(entity, Acceleration(0, self.layout.gravity))
        self.movers.append(entity)

    def remove_oldest(self) -> None:
        self.world.despawn(self.movers.popleft())

    def step(self) -> None:
        self.world.step()

    def states(self) -> Iterator[State]:
        for _, position, velocity in self.world.query(Position, Velocity):
            yield position.x, position.y, velocity.x, velocity.y

    def contacts(self) -> int:
        return len(self.world.resource(Contacts))
