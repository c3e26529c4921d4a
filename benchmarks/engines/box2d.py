"""Box2D, with fixed rotation. Like the others, it puts no body to sleep."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import Box2D  # type: ignore[import-untyped]

from ..layouts import DT, Layout, Piece
from . import State

METRE = 20.0  # pixels; Box2D's tolerances suit bodies of 0.1 to 10 metres


class Box2d:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.world = Box2D.b2World(gravity=(0, layout.gravity / METRE), doSleep=False)
        self.movers: deque[Any] = deque()
        for piece in layout.statics:
            self.give_shape(self.world.CreateStaticBody(position=(piece.x / METRE, piece.y / METRE)), piece)

    def give_shape(self, body: Any, piece: Piece) -> None:
        half = (piece.width / 2 / METRE, piece.height / 2 / METRE)
        shape = Box2D.b2CircleShape(radius=half[0]) if piece.is_round else Box2D.b2PolygonShape(box=half)
        body.CreateFixture(shape=shape, restitution=self.layout.bounce, friction=self.layout.friction)

    def add(self, piece: Piece) -> None:
        body = self.world.CreateDynamicBody(  # with no density, its mass is 1
            position=(piece.x / METRE, piece.y / METRE),
            linearVelocity=(piece.velocity[0] / METRE, piece.velocity[1] / METRE),
            fixedRotation=True,
        )
        self.give_shape(body, piece)
        self.movers.append(body)

    def remove_oldest(self) -> None:
        self.world.DestroyBody(self.movers.popleft())

    def step(self) -> None:
        self.world.Step(DT, 8, 3)

    def states(self) -> Iterator[State]:
        for body in self.movers:
            position, velocity = body.position * METRE, body.linearVelocity * METRE
            yield position.x, position.y, velocity.x, velocity.y

    def contacts(self) -> int:
        return sum(contact.touching for contact in self.world.contacts)
