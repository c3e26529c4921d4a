"""Hinges join planks into a bridge. Click to drop a crate on it."""

from itertools import pairwise

from ecs_game import Input, Scene, Window, World, run
from ecs_game.components import Acceleration, AngularVelocity, Collider, HingeJoint, Position, Renderable, Velocity
from ecs_game.geometry import Point, Vector
from ecs_game.systems import add_standard_systems

HINGES = [Vector(320 + 40 * step, 250 - 2 * step * step) for step in range(-6, 7)]  # on a curve, so that it hangs


def spawn_body(world: World, place: Point, collider: Collider, color: str) -> int:
    motion = Velocity(), AngularVelocity(), Acceleration(0, 600)
    return world.spawn(Position(place), collider, Renderable(color), *motion)


def drop_crates(world: World, dt: float) -> None:
    controls = world.resource(Input)
    if controls.just_pressed("drop"):
        spawn_body(world, controls.pointer, Collider.box(40, 40, mass=3, friction=0.6), "tomato")


class Bridge(Scene):
    window = Window(title="Bridge", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.resource(Input).bind("drop", "mouse_left")
        world.add_system(drop_crates)
        for x in 36, 604:
            world.spawn(Position(x, 270), Collider.box(72, 196), Renderable("slategray"))
        previous = None  # a joint with no second body holds to the world
        for left, right in pairwise(HINGES):
            half = (right - left) * 0.46
            corners = [-half - (0, 5), half - (0, 5), half + Vector(0, 5), -half + Vector(0, 5)]
            plank = spawn_body(world, (left + right) / 2, Collider.polygon(corners), "burlywood")
            world.spawn(HingeJoint(plank, previous, at=left))
            previous = plank
        world.spawn(HingeJoint(plank, at=HINGES[-1]))


if __name__ == "__main__":
    run(Bridge())
