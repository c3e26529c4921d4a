"""The burst of a breaking brick. Shards have no collider, so they never affect the game."""

from dataclasses import dataclass

from ecs_game import World
from ecs_game.components import Acceleration, Collider, Position, Renderable, Velocity
from ecs_game.systems import collisions

from .parts import Ball, Brick

LIFETIME = 0.45  # seconds
WIDTH = 9
GRAVITY = 900


@dataclass
class Shard:
    seconds_left: float = LIFETIME


def shatter_bricks(world: World, dt: float) -> None:
    for hit in collisions(world, Ball, Brick):
        (x, y), width = world.get(hit.b, Position), world.get(hit.b, Collider).width
        for across in (-0.4, -0.2, 0, 0.2, 0.4):
            world.spawn(
                Shard(),
                Position(x + across * width, y),
                Velocity(across * 220, world.random.uniform(-140, 20)),
                Acceleration(0, GRAVITY),
                Renderable(world.get(hit.b, Renderable).color, size=(WIDTH, WIDTH), rounding=2),
            )


def shrink_shards(world: World, dt: float) -> None:
    for entity, shard, look in world.query(Shard, Renderable):
        shard.seconds_left -= dt
        width = round(WIDTH * shard.seconds_left / LIFETIME)
        if width > 0:
            look.size = (width, width)
        else:
            world.despawn(entity)
