"""Shapes of each kind fall into a bowl. A body turns if it has an `AngularVelocity`."""

from ecs_game import Scene, Window, World, run
from ecs_game.components import Acceleration, AngularVelocity, Collider, Position, Renderable, Velocity
from ecs_game.geometry import Vector
from ecs_game.systems import add_standard_systems

BOWL = [(30, 120), (90, 270), (200, 330), (440, 330), (550, 270), (610, 120)]
STAR = [Vector.from_angle(36 * corner, 16 if corner % 2 else 34) for corner in range(10)]


def one_of_each() -> dict[str, Collider]:
    hammer = [Collider.box(10, 56), Collider.box(44, 18, offset=(0, -28))]
    return {
        "tomato": Collider.box(44, 44, friction=0.5),
        "deepskyblue": Collider.circle(22, friction=0.5),
        "mediumseagreen": Collider.capsule(40, 14, friction=0.5),
        "gold": Collider.polygon(STAR, friction=0.5),
        "mediumpurple": Collider.compound(hammer, friction=0.5),
    }


class Tumbling(Scene):
    window = Window(title="Tumbling", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.spawn(Position(0, 0), Collider.chain(BOWL), Renderable("white", outline=3))
        for row in range(4):
            shapes = list(one_of_each().items())
            world.random.shuffle(shapes)
            for column, (color, collider) in enumerate(shapes):
                motion = Velocity(), Acceleration(0, 600), AngularVelocity(world.random.uniform(-180, 180))
                world.spawn(Position(140 + 90 * column, 150 - 130 * row), collider, Renderable(color), *motion)


if __name__ == "__main__":
    run(Tumbling())
