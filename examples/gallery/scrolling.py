"""The `Camera` follows the player, and distant hills scroll more slowly. Left and right move."""

from ecs_game import Camera, Scene, Window, World, run
from ecs_game.components import Label, PlayerControlled, Position, Renderable, Velocity
from ecs_game.geometry import Box
from ecs_game.systems import add_standard_systems

LEVEL = Box(0, 0, 3000, 360)
HILLS = [("#2b335c", 0.2, 170), ("#3c4c7c", 0.4, 120), ("#3f7580", 0.7, 70)]  # colour, parallax, radius


class Scrolling(Scene):
    window = Window(title="Scrolling", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        for color, parallax, radius in HILLS:
            for x in range(-400, 3000, 2 * radius):
                hill = Renderable(color, radius=radius * world.random.uniform(0.9, 1.4), parallax=(parallax, 1))
                world.spawn(Position(x, 320), hill)
        world.spawn(Position(1500, 335), Renderable("seagreen", size=(3000, 50)))
        for x in range(200, 3000, 200):
            world.spawn(Position(x, 335), Label(str(x), size=16))

        steering = PlayerControlled(300, y_axis=None)
        hero = world.spawn(Position(100, 294), Velocity(), steering, Renderable("gold", size=(22, 32), rounding=5))
        world.add_resource(Camera(target=hero, dead_zone=(120, 0), smoothing=0.2, limits=LEVEL))
        world.spawn(Position(16, 24), Label("This text is on the HUD", size=18, align="left", hud=True))


if __name__ == "__main__":
    run(Scrolling())
