"""A player for Breakout. It only presses actions, as a person does."""

from ecs_game import World
from ecs_game.components import Collider, Position, Velocity

from ..theme import FIELD, hold
from .court import BALL_RADIUS, PADDLE_Y
from .parts import Ball, Brick, Paddle
from .rules import WIDEST_AIM


def play(world: World) -> None:
    balls = [(position, velocity) for _, _, position, velocity in world.query(Ball, Position, Velocity)]
    bricks = [position for _, _, position in world.query(Brick, Position)]
    if not (balls and bricks):
        hold(world, left=False, right=False, serve=False)
        return
    _, _, paddle, collider = next(world.query(Paddle, Position, Collider))
    ball, velocity = max(balls, key=lambda ball: (ball[1].y > 0, ball[0].y))
    landing = _landing(ball, velocity)
    target = bricks[world.tick // 400 * 7 % len(bricks)]  # changes now and then, in case one is out of reach
    offset = (target.x - landing) / (PADDLE_Y - target.y) / WIDEST_AIM
    goal = landing - min(max(offset, -0.7), 0.7) * collider.width / 2 if velocity.y else paddle.x
    hold(world, left=paddle.x > goal + 6, right=paddle.x < goal - 6, serve=not velocity.y and world.tick % 30 == 29)


def _landing(ball: Position, velocity: Velocity) -> float:
    """Where a falling ball will reach the paddle's height, after any rebounds off the walls."""
    if velocity.y <= 0:
        return ball.x
    width = FIELD.width - 2 * BALL_RADIUS
    unfolded = ball.x - BALL_RADIUS + velocity.x * max(PADDLE_Y - 14 - ball.y, 0) / velocity.y
    return BALL_RADIUS + width - abs(unfolded % (2 * width) - width)
