"""Bricks that break between two touches of the paddle are worth more and more, so that bold shots score best."""

from dataclasses import dataclass

from ecs_game import World
from ecs_game.components import Label, Lifetime, Position, Tween, Velocity
from ecs_game.systems import collisions

from ..theme import PAPER
from .parts import Ball, BallLost, BrickBroken, LevelCleared, Match, MatchBegan, Paddle

BRICKS_A_STEP, HIGHEST_FACTOR = 3, 5


@dataclass
class Streak:
    bricks: int = 0

    @property
    def factor(self) -> int:
        """What the next brick's points are multiplied by. The pierce variant never pays it."""
        return min(1 + self.bricks // BRICKS_A_STEP, HIGHEST_FACTOR)


def count_streak(world: World, dt: float) -> None:
    streak, match = world.resource(Streak), world.resource(Match)
    for broken in world.events(BrickBroken):
        if streak.factor > 1 and not match.piercing:
            match.score += broken.brick.points * (streak.factor - 1)
            label = Label(f"+{broken.brick.points * streak.factor}", PAPER, size=16, z=4)
            fade = Tween().to(Label, "opacity", 0, seconds=0.3, delay=0.4)
            world.spawn(Position(broken.x, broken.y), Velocity(0, -36), label, fade, Lifetime(0.7))
        streak.bricks += 1
    if any(collisions(world, Ball, Paddle)) or any(world.events(end) for end in (BallLost, LevelCleared, MatchBegan)):
        streak.bricks = 0
