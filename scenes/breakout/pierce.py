"""What `--set rules=pierce` adds. The rest is in the colliders: bricks are sensors, and the paddle is one-way."""

from dataclasses import dataclass

from ecs_game import World
from ecs_game.components import Position, Velocity
from ecs_game.geometry import Side
from ecs_game.systems import collisions

from ..theme import FIELD
from .court import lay_bricks, new_ball
from .parts import Ball, BallLost, Match, Paddle, Solid


@dataclass
class Heading:
    """A ball's velocity before this tick's collisions."""

    x: float
    y: float


def note_heading(world: World, dt: float) -> None:
    for entity, _, velocity in world.query(Ball, Velocity):
        world.add(entity, Heading(*velocity))


def reverse_at_corners(world: World, dt: float) -> None:
    """A corner sends the ball back the way it came."""
    for hit in collisions(world, Heading, Solid):
        if hit.side is Side.CORNER:
            heading, velocity = world.get(hit.a, Heading), world.get(hit.a, Velocity)
            velocity.x, velocity.y = -heading.x, -heading.y


def reset_court(world: World, dt: float) -> None:
    """A lost ball recentres the paddle and restores every brick."""
    if world.events(BallLost):
        for _, paddle, position in world.query(Paddle, Position):
            position.x, paddle.follows_pointer = FIELD.center.x, False
        lay_bricks(world)
        if not world.resource(Match).result:
            new_ball(world)
