"""pymunk, with fixed rotation and no callbacks."""

import math
from collections import deque
from collections.abc import Iterator
from statistics import fmean

import pymunk

from ..layouts import DT, Layout, Piece
from . import State

# The hash's cell, in mean body widths: the fastest of those tried, for bodies of about one size and of many.
EVEN_CELL, MIXED_CELL = 1.5, 4.0


class Chipmunk:
    def __init__(self, layout: Layout, hashed: bool) -> None:
        self.layout = layout
        self.space = pymunk.Space()
        self.space.gravity = (0, layout.gravity)
        self.movers: deque[tuple[pymunk.Body, pymunk.Shape]] = deque()
        if layout.sleeps:
            self.space.sleep_time_threshold = 0.5  # seconds, as in Box2D
            self.space.idle_speed_threshold = 20  # px/s. At its default, a pile trembles too much to sleep.
        if hashed:
            widths = [piece.width for piece in layout.movers]
            cell = fmean(widths) * (EVEN_CELL if max(widths) < 2 * min(widths) else MIXED_CELL)
            self.space.use_spatial_hash(cell, 10 * (len(layout.movers) + len(layout.statics)))
        for piece in layout.statics + layout.kinematics:
            self.space.add(self.shape(self.space.static_body, piece, piece.x, piece.y))

    def shape(self, body: pymunk.Body, piece: Piece, x: float, y: float) -> pymunk.Shape:
        shape: pymunk.Shape
        if piece.is_round:
            shape = pymunk.Circle(body, piece.width / 2, (x, y))
        else:
            shape = pymunk.Poly.create_box_bb(
                body, pymunk.BB(x - piece.width / 2, y - piece.height / 2, x + piece.width / 2, y + piece.height / 2)
            )
        shape.elasticity = math.sqrt(self.layout.bounce)  # pymunk multiplies those of a pair
        shape.friction = math.sqrt(self.layout.friction)
        return shape

    def add(self, piece: Piece) -> None:
        body = pymunk.Body(1, math.inf)
        body.position = (piece.x, piece.y)
        body.velocity = piece.velocity
        self.movers.append((body, self.shape(body, piece, 0, 0)))
        self.space.add(*self.movers[-1])

    def remove_oldest(self) -> None:
        self.space.remove(*self.movers.popleft())

    def step(self) -> None:
        self.space.step(DT)

    def states(self) -> Iterator[State]:
        for body, _ in self.movers:
            yield (*body.position, *body.velocity)

    def steer(self, speed: float) -> None:
        for body, _ in self.movers:
            x, y = body.position
            scale = -speed / (math.hypot(x, y) or 1)
            body.velocity = (x * scale, y * scale)
