"""The particles. They have no colliders and their own random numbers, so they never affect the game."""

from ecs_game import World
from ecs_game.components import Emitter, Lifetime, Position, Renderable
from ecs_game.systems import collisions

from ..theme import FIELD, ORANGE, PAPER, RAINBOW, RED, YELLOW
from .parts import Ball, BrickBroken, LevelCleared, Match, MatchEnded, Pit, Solid
from .powers import COLORS, Power, PowerCaught, in_force

GRAVITY = (0, 800)


def throw_sparks(world: World, dt: float) -> None:
    for broken in world.events(BrickBroken):
        shards = [Renderable(broken.brick.color, size=(side, side), z=2) for side in (5, 8)]
        burst = Emitter(shards, burst=12, area=(broken.width, 14), acceleration=GRAVITY, end_opacity=1, end_scale=0.1)
        _set_off(world, broken.x, broken.y, burst)
    for hit in collisions(world, Ball, Solid):
        _set_off(world, hit.point.x, hit.point.y, Emitter(_dot(PAPER, 2), burst=5, lifetime=0.25))
    for hit in collisions(world, Ball, Pit):
        splash = Emitter(_dot(RED), burst=20, speed=(120, 380), direction=-90, spread=70, acceleration=GRAVITY)
        _set_off(world, hit.point.x, FIELD.bottom, splash)
    for caught in world.events(PowerCaught):
        _set_off(world, caught.x, caught.y, Emitter(_dot(COLORS[caught.power]), burst=24, speed=(90, 260), drag=4))


def throw_confetti(world: World, dt: float) -> None:
    won = bool(world.events(MatchEnded)) and world.resource(Match).result == "won"
    if won or world.events(LevelCleared):
        paper = [Renderable(color, size=(8, 5), z=30) for color in RAINBOW]
        for x, direction in ((FIELD.left, -58), (FIELD.right, -122)):
            fan = Emitter(paper, burst=60, lifetime=(1, 1.8), speed=(300, 1000), direction=direction, spread=40)
            fan.drag, fan.acceleration = 1.5, (0, 400)
            _set_off(world, x, FIELD.bottom, fan)


def light_balls(world: World, dt: float) -> None:
    """A ball burns while it has the power to pierce."""
    burning = in_force(world, Power.PIERCE)
    for entity, _, look in world.query(Ball, Renderable):
        if burning and not world.has(entity, Emitter):
            look.color = YELLOW
            world.add(entity, Emitter(_dot(ORANGE, 6), rate=60, lifetime=0.3, speed=20, end_scale=0.2, end_color=RED))
        elif not burning and world.has(entity, Emitter):
            look.color = PAPER
            world.remove(entity, Emitter)


def _dot(color: str, radius: float = 3) -> Renderable:
    return Renderable(color, radius=radius, z=2)


def _set_off(world: World, x: float, y: float, emitter: Emitter) -> None:
    world.spawn(Position(x, y), emitter, Lifetime(0))
