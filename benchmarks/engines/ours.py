"""This framework, with the standard systems."""

import math
from collections import deque
from collections.abc import Iterator

from ecs_game import World
from ecs_game.components import Acceleration, Collider, Position, Velocity
from ecs_game.systems import add_standard_systems

from ..layouts import Layout, Piece
from . import State


class Ours:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.world = World()
        self.movers: deque[int] = deque()
        add_standard_systems(self.world)
        self.statics = [self.world.spawn(Position(piece.x, piece.y), self.collider(piece)) for piece in layout.statics]
        for piece in layout.kinematics:
            self.world.spawn(Position(piece.x, piece.y), Velocity(), self.collider(piece, kinematic=True))

    def collider(self, piece: Piece, kinematic: bool = False) -> Collider:
        bounce, friction = self.layout.bounce, self.layout.friction
        if piece.is_round:
            return Collider.circle(piece.width / 2, bounce=bounce, friction=friction, kinematic=kinematic)
        return Collider.box(piece.width, piece.height, bounce=bounce, friction=friction, kinematic=kinematic)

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
        for entity in self.movers:
            position, velocity = self.world.get(entity, Position), self.world.get(entity, Velocity)
            yield position.x, position.y, velocity.x, velocity.y

    def steer(self, speed: float) -> None:
        for _, position, velocity in self.world.query(Position, Velocity):
            x, y = position.x, position.y
            scale = -speed / (math.hypot(x, y) or 1)
            velocity.x, velocity.y = x * scale, y * scale
