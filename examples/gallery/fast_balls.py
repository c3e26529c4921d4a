"""Each ball starts at 50 pixels a tick, and the walls are 2 pixels thick. No ball gets out."""

from ecs_game import Canvas, Scene, Stage, Window, World, run
from ecs_game.components import Collider, Position, Renderable, Velocity
from ecs_game.geometry import Vector
from ecs_game.systems import add_standard_systems, render


def draw_streaks(world: World, dt: float) -> None:
    for _, position, velocity, look in world.query(Position, Velocity, Renderable):
        world.resource(Canvas).line(position, position - velocity / 100, look.color, width=2)


class FastBalls(Scene):
    window = Window(title="Fast balls", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.add_system(draw_streaks, Stage.DRAW, before=render)
        for x, y, width, height in (320, 30, 582, 2), (320, 330, 582, 2), (30, 180, 2, 302), (610, 180, 2, 302):
            world.spawn(Position(x, y), Collider.box(width, height), Renderable("white"))  # no Velocity, so static
        for x in 200, 440:
            world.spawn(Position(x, 180), Collider.circle(40), Renderable("slategray"))
        for number, color in enumerate(["tomato", "gold", "deepskyblue"] * 8):
            velocity = Velocity(Vector.from_angle(world.random.uniform(0, 360), 3000))
            world.spawn(Position(60 + 22 * number, 60), velocity, Collider.circle(7, bounce=1), Renderable(color))


if __name__ == "__main__":
    run(FastBalls())
