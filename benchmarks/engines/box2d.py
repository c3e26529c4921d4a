"""Box2D 3, on one thread, with fixed rotation and no events.

A pair takes the larger restitution and the geometric mean of the frictions, so equal shapes need no correction.
"""

import math
from collections import deque
from collections.abc import Iterator
from typing import Any

import pyb2d3  # type: ignore[import-untyped]

from ..layouts import DT, Layout, Piece
from . import State

METRE = 20.0  # pixels; Box2D's tolerances suit bodies of 0.1 to 10 metres
SUB_STEPS = 4
TOP_SPEED = 100_000.0  # px/s, above that of any workload. The default of 400 m/s would slow the fastest balls.


class Box2d:
    def __init__(self, layout: Layout) -> None:
        self.world = pyb2d3.World(
            gravity=(0, layout.gravity / METRE),
            maximum_linear_speed=TOP_SPEED / METRE,
            restitution_threshold=0,  # by default a meeting below 1 m/s does not bounce, which cools a gas
        )
        self.world.sleeping_enabled = layout.sleeps
        self.material = pyb2d3.surface_material(restitution=layout.bounce, friction=layout.friction)
        self.movers: deque[Any] = deque()
        for piece in layout.statics + layout.kinematics:
            self.give_shape(self.world.create_static_body(position=(piece.x / METRE, piece.y / METRE)), piece)

    def give_shape(self, body: Any, piece: Piece) -> None:
        width, height = piece.width / METRE, piece.height / METRE
        shape = pyb2d3.circle(radius=width / 2) if piece.is_round else pyb2d3.box(width / 2, height / 2)
        area = width * height * (math.pi / 4 if piece.is_round else 1)
        body.create_shape(pyb2d3.shape_def(material=self.material, density=1 / area), shape)  # a mass of 1

    def add(self, piece: Piece) -> None:
        body = self.world.create_dynamic_body(
            position=(piece.x / METRE, piece.y / METRE),
            linear_velocity=(piece.velocity[0] / METRE, piece.velocity[1] / METRE),
            fixed_rotation=True,
        )
        self.give_shape(body, piece)
        self.movers.append(body)

    def remove_oldest(self) -> None:
        self.movers.popleft().destroy()

    def step(self) -> None:
        self.world.step(DT, SUB_STEPS)

    def states(self) -> Iterator[State]:
        for body in self.movers:
            position, velocity = body.position, body.linear_velocity
            yield position.x * METRE, position.y * METRE, velocity.x * METRE, velocity.y * METRE

    def steer(self, speed: float) -> None:
        speed /= METRE
        for body in self.movers:
            position = body.position
            x, y = position.x, position.y
            scale = -speed / (math.hypot(x, y) or 1)
            body.linear_velocity = (x * scale, y * scale)
