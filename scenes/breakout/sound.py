"""What each event sounds like. `art/breakout.py` makes the files."""

from pathlib import Path

from ecs_game import PlaySound, World
from ecs_game.components import Collider
from ecs_game.systems import collisions

from .parts import (
    Ball,
    BallLost,
    BallServed,
    Brick,
    BrickBroken,
    BrickCracked,
    LevelCleared,
    Match,
    MatchEnded,
    Paddle,
    Pit,
)
from .powers import PowerCaught
from .streak import Streak

FOLDER = Path(__file__).parent / "sounds"
SOUNDS = {BallServed: "paddle", BrickCracked: "crack", PowerCaught: "power", LevelCleared: "level"}
BRICK_NOTES = 8


def play_sounds(world: World, dt: float) -> None:
    result = world.resource(Match).result
    for event, name in SOUNDS.items():
        if world.events(event):
            _play(world, name)
    for hit in collisions(world, Ball, Collider):
        if not (world.has(hit.b, Brick) or world.has(hit.b, Pit)):
            _play(world, "paddle" if world.has(hit.b, Paddle) else "wall")
    if world.events(BrickBroken):  # a streak climbs the scale
        _play(world, f"brick{min(max(world.resource(Streak).bricks, 1), BRICK_NOTES)}")
    if result and world.events(MatchEnded):
        _play(world, result)
    elif world.events(BallLost):
        _play(world, "miss")


def _play(world: World, name: str) -> None:
    world.emit(PlaySound(FOLDER / f"{name}.wav"))
