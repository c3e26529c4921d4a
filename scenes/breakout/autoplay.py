"""A player for Breakout. It only gives input, as a person does, and it remembers nothing between ticks."""

import math
from collections.abc import Iterator

from ecs_game import Input, World
from ecs_game.components import Collider, Position, Velocity
from ecs_game.geometry import Circle
from ecs_game.systems import shape_cast

from ..theme import FIELD, hold
from .court import BALL_RADIUS, PADDLE_HEIGHT, PADDLE_Y, SCENERY, WALL
from .parts import Ball, Brick, Paddle
from .powers import FALL_SPEED, Capsule
from .rules import PADDLE_SPEED, WIDEST_AIM
from .title import Title

LANDING_Y = PADDLE_Y - PADDLE_HEIGHT / 2 - BALL_RADIUS
FETCHING_TICKS = 50  # how long before a capsule lands to set out for it
AIMING_TICKS = 6  # enough to bring either end of the paddle under the ball
FORESIGHT = 10  # rebounds
NUDGE = 0.01  # pixels, to start a cast clear of a surface, or inside a brick that it should pass


def play(world: World) -> None:
    """Meet the ball that lands first. With time to spare, fetch a capsule, or else stay under the lowest ball."""
    _, _, paddle, shape = next(world.query(Paddle, Position, Collider))
    stride, reach = PADDLE_SPEED / world.tick_rate, shape.width / 2
    ticks, goal = min(_landings(world), default=(math.inf, paddle.x))
    for _, _, capsule in world.query(Capsule, Position):
        due = (LANDING_Y - capsule.y) / FALL_SPEED * world.tick_rate
        if -AIMING_TICKS < due < min(ticks - 2 * AIMING_TICKS, FETCHING_TICKS):
            ticks, goal = math.inf, capsule.x
            break
    strides = round((goal - paddle.x) / stride)
    if abs(goal - paddle.x) > max(ticks - AIMING_TICKS, 0) * stride + reach:  # too far for the keys: use the mouse
        strides = 0
        world.resource(Input).move_pointer((paddle.x + (goal - paddle.x) / max(ticks - AIMING_TICKS, 1), PADDLE_Y))
    elif 0 < ticks < AIMING_TICKS + 1:
        stands = {n: min(max(paddle.x + n * stride, reach), FIELD.right - reach) for n in _either_way(int(ticks))}
        offsets = {n: (goal - x) / reach for n, x in stands.items() if abs(goal - x) < reach}
        strides = max(offsets, key=lambda n: _worth(world, goal, offsets[n]), default=strides)
    waiting = any(world.query(Title)) or any(not ball.served for _, ball in world.query(Ball))
    hold(world, autoplay=True, left=strides < 0, right=strides > 0, serve=waiting and world.tick % 40 == 39)


def _landings(world: World) -> Iterator[tuple[float, float]]:
    """In how many ticks, and where, each ball that can still be saved comes down."""
    for _, _, ball, velocity in world.query(Ball, Position, Velocity):
        if velocity.y <= 0 or ball.y <= WALL.bottom:  # it may turn at any moment: a time that only ranks it
            yield FETCHING_TICKS * 2 + LANDING_Y - ball.y, ball.x
        elif ball.y <= LANDING_Y + BALL_RADIUS:
            seconds = max(LANDING_Y - ball.y, 0) / velocity.y
            yield seconds * world.tick_rate, _between_walls(ball.x + velocity.x * seconds)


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
        if not (is_brick and (world.get(hit.entity, Collider).sensor or hit.entity in broken)):
            approach = dx * hit.normal.x + dy * hit.normal.y
            dx, dy = dx - 2 * approach * hit.normal.x, dy - 2 * approach * hit.normal.y
        if is_brick:
            broken.add(hit.entity)
        x, y = x + dx * NUDGE, y + dy * NUDGE
    return len(broken) / (flown + max(LANDING_Y - y, 0) + 1) if broken else abs(offset) * 1e-9
