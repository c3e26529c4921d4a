"""Poses, particles and sounds. None of it affects the game."""

from dataclasses import replace

from ecs_game import Camera, Music, World
from ecs_game.components import Animation, Character, Emitter, Lifetime, Position, Renderable, Velocity
from ecs_game.systems import touching

from ..theme import RAINBOW
from .media import STAR, sound
from .parts import Happened, Hero, Run

LOOK_AHEAD = 110  # pixels
TILT, TILT_STEP = 60, 5  # degrees for each unit of the floor's normal, and in a tick. Steps keep the pictures few.

SPARKS = Emitter(Renderable(image=STAR, scale=0.25, z=2), burst=7, speed=(90, 190), lifetime=0.4, drag=3)
DUST = Emitter(Renderable(radius=6, z=4), burst=5, direction=-90, spread=170, speed=(30, 90), lifetime=0.3)
DROPS = Emitter(
    [Renderable("white", radius=4, z=4), Renderable("#3d9fe6", radius=6, z=4)],
    burst=30,
    direction=-90,
    spread=60,
    speed=(200, 560),
    area=(40, 0),
    acceleration=(0, 1500),
    lifetime=0.65,
)
CONFETTI = replace(
    DROPS,
    look=[Renderable(color, size=(9, 9), rounding=2, z=4) for color in RAINBOW],
    burst=90,
    spread=130,
    acceleration=(0, 500),
    drag=1.5,
    lifetime=(1.2, 2.2),
)
BURSTS = {
    "jump": DUST,
    "coin": SPARKS,
    "lantern": replace(SPARKS, burst=14),
    "hurt": SPARKS,
    "stomp": replace(DUST, look=Renderable("#c39bff", radius=9, z=4), burst=14, speed=(80, 220)),
    "spring": DUST,
    "splash": DROPS,
    "finish": CONFETTI,
}
SHAKES = {"stomp": 4, "hurt": 8}


def pose_hero(world: World, dt: float) -> None:
    for _, hero, character, (x, y), velocity, animation in world.query(Hero, Character, Position, Velocity, Animation):
        if hero.down:
            animation.play("hurt")
        elif not character.on_floor:
            animation.play("jump" if velocity.y < 0 else "fall")
        elif world.resource(Run).finished:
            animation.play("cheer")
        else:
            animation.play("run" if character.move else "idle")
        if character.jumped:
            world.emit(Happened("jump", x, y + 24))
        camera = world.resource(Camera)
        ahead, above = camera.offset
        camera.offset = (min(max(ahead + character.move * 240 * dt, -LOOK_AHEAD), LOOK_AHEAD), above)


def turn_characters(world: World, dt: float) -> None:
    """Each faces the way that it runs, and leans with the slope, where its upright box would seem to hover."""
    for entity, character, look in world.query(Character, Renderable):
        floors = [touch.normal.x for touch in touching(world, entity) if touch.b == character.floor]
        lean = max((x for x in floors if abs(x) < 0.8), key=abs, default=0)
        wanted = round(lean * TILT / TILT_STEP) * TILT_STEP
        look.rotation = min(max(wanted, look.rotation - TILT_STEP), look.rotation + TILT_STEP)
        look.flip_x = character.facing < 0


def show_what_happened(world: World, dt: float) -> None:
    for event in world.events(Happened):
        world.emit(sound(event.what))
        world.spawn(Position(event.x, event.y), replace(BURSTS[event.what]), Lifetime(0))
        if event.what in SHAKES:
            world.resource(Camera).shake(SHAKES[event.what])
        if event.what == "finish":
            world.add_resource(Music(None))
