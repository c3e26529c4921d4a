"""One system moves 3,000 stars at once, on NumPy columns. It needs the `arrays` extra."""

import numpy

from ecs_game import Scene, Window, World, run
from ecs_game.components import Position, Renderable, Velocity
from ecs_game.geometry import Vector
from ecs_game.systems import add_standard_systems

CENTRE = Vector(320, 180)
SPEED = 60  # pixels a second


def circle_the_centre(world: World, dt: float) -> None:
    with world.arrays(Position, Velocity) as (_, position, velocity):
        x, y = position.x - CENTRE.x, position.y - CENTRE.y
        distance = numpy.sqrt(x * x + y * y)
        velocity.x, velocity.y = -y / distance * SPEED, x / distance * SPEED


class Galaxy(Scene):
    window = Window(title="Galaxy", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.add_system(circle_the_centre)
        for number in range(3000):
            distance = world.random.uniform(8, 300)
            place = CENTRE + Vector.from_angle(120 * number + world.random.triangular(-35, 35), distance)
            color = "gold" if distance < world.random.uniform(30, 150) else "deepskyblue"
            world.spawn(Position(place), Velocity(), Renderable(color, size=(2, 2)))


if __name__ == "__main__":
    run(Galaxy())
