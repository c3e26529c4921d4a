"""Missiles turn towards the pointer, with `Vector` arithmetic. Move the mouse."""

from ecs_game import Input, Scene, Window, World, run
from ecs_game.components import Collider, Position, Renderable, Rotation, Velocity
from ecs_game.geometry import Vector
from ecs_game.systems import add_standard_systems

SPEED = 180  # pixels a second
TURN_RATE = 120  # degrees a second


def steer(world: World, dt: float) -> None:
    target = world.resource(Input).pointer
    for _, position, velocity, rotation in world.query(Position, Velocity, Rotation):
        off_course = (target - position).rotated(-rotation.degrees).angle
        rotation.degrees += max(-TURN_RATE * dt, min(off_course, TURN_RATE * dt))
        velocity.set(Vector.from_angle(rotation.degrees, SPEED))


class Homing(Scene):
    window = Window(title="Homing", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.add_system(steer)
        world.resource(Input).move_pointer((480, 180))
        for number, color in enumerate(["tomato", "gold", "deepskyblue"] * 2):
            dart = Collider.polygon([(14, 0), (-10, 8), (-10, -8)], mask=0)
            place, heading = Position(60, 105 + 30 * number), Rotation(-100 + 40 * number)
            world.spawn(place, heading, Velocity(), dart, Renderable(color))


if __name__ == "__main__":
    run(Homing())
