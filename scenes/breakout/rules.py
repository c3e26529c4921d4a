"""The rules of Breakout. The standard systems do all the bouncing."""

import math

from ecs_game import Input, World
from ecs_game.components import Collider, Position, Velocity
from ecs_game.systems import collisions

from ..theme import FIELD
from .court import lay_bricks, new_ball
from .parts import (
    Ball,
    BallLost,
    BallServed,
    Brick,
    BrickBroken,
    BrickCracked,
    LevelCleared,
    Match,
    MatchBegan,
    MatchEnded,
    Paddle,
    Pit,
)

PADDLE_SPEED = 620
FIRST_SPEED, SPEED_A_LEVEL = 380, 25
WIDEST_AIM = 1.7  # sideways for each pixel upwards, off the very end of the paddle
FLATTEST = 0.25  # the least rise or fall for each pixel sideways
NUDGE_AFTER, RECALL_AFTER = 4, 20  # idle seconds


def steer_paddle(world: World, dt: float) -> None:
    """The paddle follows the keys or the pointer, whichever was used last."""
    controls = world.resource(Input)
    for _, paddle, position, velocity, collider in world.query(Paddle, Position, Velocity, Collider):
        keys = controls.axis("horizontal")
        paddle.follows_pointer = not keys and (paddle.follows_pointer or controls.pointer_moved)
        goal = controls.pointer.x if paddle.follows_pointer else position.x + keys * PADDLE_SPEED * dt
        goal = min(max(goal, FIELD.left + collider.width / 2), FIELD.right - collider.width / 2)
        velocity.x = (goal - position.x) / dt


def serve(world: World, dt: float) -> None:
    """A new ball rides on the paddle until it is served."""
    for _, ball, velocity in world.query(Ball, Velocity):
        if not ball.served and world.resource(Input).just_pressed("serve"):
            ball.served = True
            send(world, velocity, world.random.choice((-1, 1)) * world.random.uniform(0.2, 0.6), -1)
            world.emit(BallServed())
        elif not ball.served:
            _, _, carried = next(world.query(Paddle, Velocity))
            velocity.x = carried.x


def aim(world: World, dt: float) -> None:
    """The further from its middle the ball lands on the paddle, the wider it leaves."""
    for hit in collisions(world, Ball, Paddle):
        if hit.normal.y < 0:
            offset = (hit.point.x - world.get(hit.b, Position).x) / (world.get(hit.b, Collider).width / 2)
            send(world, world.get(hit.a, Velocity), min(max(offset, -1), 1) * WIDEST_AIM, -1)
            world.get(hit.a, Ball).idle = 0


def break_bricks(world: World, dt: float) -> None:
    """A brick breaks at its last hit, or when a ball ploughs through it, and scores once."""
    for hit in collisions(world, Ball, Brick):
        brick, collider = world.get(hit.b, Brick), world.get(hit.b, Collider)
        brick.hits = 0 if collider.sensor else brick.hits - 1
        world.get(hit.a, Ball).idle = 0
        if brick.hits:
            world.emit(BrickCracked(hit.b))
        else:
            x, y = world.get(hit.b, Position)
            world.resource(Match).score += brick.points
            world.emit(BrickBroken(brick, x, y, collider.width))
            world.despawn(hit.b)


def keep_ball_lively(world: World, dt: float) -> None:
    """A ball keeps its speed and never flies flat. One that is going nowhere is nudged, and at last taken back."""
    for entity, ball, velocity in world.query(Ball, Velocity):
        if not ball.served:
            continue
        ball.idle += dt
        if ball.idle > RECALL_AFTER:
            world.despawn(entity)
            if not any(world.query(Ball)):
                new_ball(world)
        elif ball.idle > NUDGE_AFTER and ball.idle % 1 < dt:
            velocity.x += world.random.uniform(-60, 60)
        rise = max(abs(velocity.y), abs(velocity.x) * FLATTEST) or 1
        send(world, velocity, velocity.x, -rise if velocity.y < 0 else rise)


def lose_ball(world: World, dt: float) -> None:
    """Losing the last ball in play costs a life."""
    match = world.resource(Match)
    for hit in collisions(world, Ball, Pit):
        world.despawn(hit.a)
        if not any(world.query(Ball)):
            match.lives -= 1
            world.emit(BallLost())
            if match.lives:
                new_ball(world)
            else:
                match.result = "lost"
                world.emit(MatchEnded())


def finish_level(world: World, dt: float) -> None:
    match = world.resource(Match)
    if match.result or any(world.query(Brick)):
        return
    if match.level < len(match.levels):
        match.level += 1
        world.emit(LevelCleared())
        lay_bricks(world)
        new_ball(world)
    else:
        match.result = "won"
        world.emit(MatchEnded())
        for entity, _ in world.query(Ball):
            world.despawn(entity)


def restart(world: World, dt: float) -> None:
    controls, match = world.resource(Input), world.resource(Match)
    if controls.just_pressed("restart") or (match.result and controls.just_pressed("serve")):
        world.add_resource(Match(match.levels, match.first_level, match.piercing, level=match.first_level))
        world.emit(MatchBegan())
        lay_bricks(world)
        new_ball(world)


def send(world: World, velocity: Velocity, x: float, y: float) -> None:
    """Point a ball along (x, y), at this level's speed."""
    speed = FIRST_SPEED + SPEED_A_LEVEL * (world.resource(Match).level - 1)
    scale = speed / math.sqrt(x * x + y * y)
    velocity.x, velocity.y = x * scale, y * scale
