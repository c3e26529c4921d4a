"""Sounds, shards and scores that float up. `art/slingshot.py` makes the sounds. None of this affects the game."""

from pathlib import Path

from ecs_game import PlaySound, World
from ecs_game.components import Emitter, Label, Lifetime, Position, Renderable, Velocity
from ecs_game.systems import CollisionStarted, JointBroke

from ..theme import ORANGE, PAPER, RED, YELLOW
from .parts import GRAVITY, MATERIALS, Broke, Dived, LevelEnded, Piece, Shot, Siege
from .rules import HARMLESS_SPEED

FOLDER = Path(__file__).parent / "sounds"
SOUNDS = {Shot: "shot", Dived: "dive", JointBroke: "wood"}
LOUDEST_KNOCK = 600  # impulse


def play_sounds(world: World, dt: float) -> None:
    names = [name for event, name in SOUNDS.items() if world.events(event)]
    names += [broke.material for broke in world.events(Broke)]
    if world.events(LevelEnded):
        names.append("failed" if world.resource(Siege).result == "failed" else "cleared")
    for name in dict.fromkeys(names):
        world.emit(PlaySound(FOLDER / f"{name}.wav"))
    if knocks := [hit.impulse for hit in world.events(CollisionStarted) if hit.speed > HARMLESS_SPEED]:
        world.emit(PlaySound(FOLDER / "knock.wav", min(max(knocks) / LOUDEST_KNOCK, 1)))


def throw_shards(world: World, dt: float) -> None:
    for broke in world.events(Broke):
        color, _, _, points = MATERIALS[broke.material]
        shards = [Renderable(color, size=size, z=2) for size in ((8, 4), (4, 4))]
        burst = Emitter(shards, burst=12, area=(20, 20), speed=(40, 200), acceleration=(0, GRAVITY), lifetime=0.7)
        if broke.material == "powder":
            flames = [Renderable(flame, radius=14, z=2) for flame in (YELLOW, ORANGE)]
            burst = Emitter(flames, burst=40, speed=(100, 620), drag=5, end_scale=0.3, end_color=RED)
        world.spawn(Position(*broke.at), burst, Lifetime(0))
        if not world.resource(Siege).result:
            label = Label(str(points), YELLOW if points >= 1000 else PAPER, size=22 if points >= 1000 else 13, z=3)
            world.spawn(Position(*broke.at), Velocity(0, -40), label, Lifetime(0.9))


def show_damage(world: World, dt: float) -> None:
    """A piece grows darker as it weakens."""
    for _, piece, look in world.query(Piece, Renderable):
        if piece.damage and piece.material != "goblin":
            material = MATERIALS[piece.material]
            light = 1 - 0.45 * min(piece.damage / material.strength, 1)
            red, green, blue = (round(channel * light) for channel in bytes.fromhex(material.color[1:]))
            if look.color != (red, green, blue):
                look.color = red, green, blue
