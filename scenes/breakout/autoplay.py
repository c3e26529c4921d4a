"""A player for Breakout. It only presses actions, as a person does, and it remembers nothing between ticks."""

import math

from ecs_game import World
from ecs_game.components import Position, Velocity
from ecs_game.geometry import Circle
from ecs_game.systems import shape_cast

from ..theme import FIELD, hold
from .court import BALL_RADIUS, PADDLE_HEIGHT, PADDLE_WIDTH, PADDLE_Y, SCENERY, WALL
from .parts import Ball, Brick, Match, Paddle
from .rules import PADDLE_SPEED, WIDEST_AIM

LANDING_Y = PADDLE_Y - PADDLE_HEIGHT / 2 - BALL_RADIUS
REACH = PADDLE_WIDTH / 2
AIMING_TICKS = 6  # enough to bring either end of the paddle under the ball
FORESIGHT = 10  # rebounds
NUDGE = 0.01  # pixels, to start a cast clear of a surface, or inside a brick that it should pass


def play(world: World) -> None:
    balls = [(position, velocity) for _, _, position, velocity in world.query(Ball, Position, Velocity)]
    if not balls:
        hold(world, left=False, right=False, serve=False)
        return
    ball, velocity = max(balls, key=lambda ball: (ball[1].y > 0, ball[0].y))
    _, _, paddle = next(world.query(Paddle, Position))
    stride = PADDLE_SPEED / world.tick_rate
    # Among the bricks the ball may turn at any moment, so stay under it: the paddle is the faster of the two.
    falling_freely = velocity.y > 0 and ball.y > WALL.bottom
    seconds = max(LANDING_Y - ball.y, 0) / velocity.y if falling_freely else 0
    landing = _between_walls(ball.x + velocity.x * seconds)
    strides = round((landing - paddle.x) / stride)
    if 0 < (ticks := seconds * world.tick_rate) < AIMING_TICKS + 1:
        stands = {n: min(max(paddle.x + n * stride, REACH), FIELD.right - REACH) for n in _either_way(int(ticks))}
        offsets = {n: (landing - x) / REACH for n, x in stands.items() if abs(landing - x) < REACH}
        strides = max(offsets, key=lambda n: _worth(world, landing, offsets[n]), default=strides)
    hold(world, left=strides < 0, right=strides > 0, serve=not velocity.y and world.tick % 30 == 29)


def _either_way(most: int) -> list[int]:
    """0, -1, 1, -2, ..., so that of two equal shots the nearer is taken."""
    return sorted(range(-most, most + 1), key=abs)


def _between_walls(x: float) -> float:
    """Where a ball heading for `x` ends up, after any rebounds off the side walls."""
    width = FIELD.width - 2 * BALL_RADIUS
    return BALL_RADIUS + width - abs((x - BALL_RADIUS) % (2 * width) - width)


def _worth(world: World, x: float, offset: float) -> float:
    """Trace the shot from this part of the paddle, and give the bricks that it breaks for each pixel flown.

    A shot that breaks none is worth a trifle more the wider it is: it lands somewhere new.
    """
    piercing = world.resource(Match).piercing
    slope = offset * WIDEST_AIM
    length = math.sqrt(slope * slope + 1)
    y, dx, dy = LANDING_Y, slope / length, -1 / length
    broken: set[int] = set()
    flown = 0.0
    for _ in range(FORESIGHT):
        hit = shape_cast(world, Circle(x, y, BALL_RADIUS), (x + dx * 1000, y + dy * 1000), mask=SCENERY, sensors=True)
        if hit is None:
            break
        x, y, flown = x + dx * hit.distance, y + dy * hit.distance, flown + hit.distance
        if y > LANDING_Y:
            break
        is_brick = world.has(hit.entity, Brick)
        if not (is_brick and (piercing or hit.entity in broken)):
            approach = dx * hit.normal.x + dy * hit.normal.y
            dx, dy = dx - 2 * approach * hit.normal.x, dy - 2 * approach * hit.normal.y
        if is_brick:
            broken.add(hit.entity)
        x, y = x + dx * NUDGE, y + dy * NUDGE
    return len(broken) / (flown + max(LANDING_Y - y, 0) + 1) if broken else abs(offset) * 1e-9
