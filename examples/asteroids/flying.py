"""The systems that move things: steering, engines, guns and the edges of the screen."""

from pieces import HEIGHT, MIDDLE, SHOT_SPEED, WIDTH, Engine, Ship, Wraps, spawn_shot

from ecs_game import Input, PlaySound, World
from ecs_game.components import Emitter, Parent, Position, Rotation, SoundLoop, Timer, Velocity
from ecs_game.geometry import Vector
from ecs_game.systems import reset_interpolation

TURN, THRUST = 250, 340  # degrees a second, and pixels a second squared


def steer(world: World, dt: float) -> None:
    for _, ship, rotation, velocity in world.query(Ship, Rotation, Velocity):
        controls = world.resource(Input).player(ship.player)
        rotation.degrees += controls.axis("horizontal") * TURN * dt
        if controls.held("thrust"):
            velocity += Vector.from_angle(rotation.degrees, THRUST * dt)


def run_engines(world: World, dt: float) -> None:
    for _, _, parent, position, flame, rumble in world.query(Engine, Parent, Position, Emitter, SoundLoop):
        if ship := world.try_get(parent.entity, Ship):
            rumble.playing = world.resource(Input).player(ship.player).held("thrust")
            rumble.pan = position.x / MIDDLE.x - 1
            flame.rate = 90 if rumble.playing else 0
            flame.direction = world.get(parent.entity, Rotation).degrees + 180


def fire(world: World, dt: float) -> None:
    for _, ship, position, rotation, velocity, reload in world.query(Ship, Position, Rotation, Velocity, Timer):
        if world.resource(Input).player(ship.player).held("fire") and not reload.running:
            reload.restart()
            ahead = Vector.from_angle(rotation.degrees)
            spawn_shot(world, ship.player, position + ahead * 17, velocity + ahead * SHOT_SPEED)
            world.emit(PlaySound("sounds/shot.wav"))


def wrap(world: World, dt: float) -> None:
    for entity, wraps, position in world.query(Wraps, Position):
        margin = wraps.margin
        if not (-margin <= position.x <= WIDTH + margin and -margin <= position.y <= HEIGHT + margin):
            position.x = (position.x + margin) % (WIDTH + 2 * margin) - margin
            position.y = (position.y + margin) % (HEIGHT + 2 * margin) - margin
            reset_interpolation(world, entity)  # or a frame could show it on its way across
