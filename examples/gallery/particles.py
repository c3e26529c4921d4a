"""An `Emitter` makes a stream of particles, or one burst. Click for a firework."""

from ecs_game import Input, Scene, Window, World, run
from ecs_game.components import Emitter, Lifetime, Position, Renderable
from ecs_game.systems import add_standard_systems


def launch_fireworks(world: World, dt: float) -> None:
    controls = world.resource(Input)
    if controls.just_pressed("launch"):
        spark = Renderable(world.random.choice(["violet", "springgreen", "gold"]), radius=3)
        burst = Emitter(spark, burst=150, speed=(60, 260), drag=3, lifetime=(0.8, 1.4))
        world.spawn(Position(controls.pointer), burst, Lifetime(0))  # the particles outlive their emitter


class Particles(Scene):
    window = Window(title="Particles", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.resource(Input).bind("launch", "mouse_left")
        world.add_system(launch_fireworks)
        drop, flame = Renderable("deepskyblue", radius=3), Renderable("gold", radius=12)
        water = Emitter(drop, rate=200, lifetime=1.7, speed=(400, 480), direction=-90, spread=20, acceleration=(0, 480))
        fire = Emitter(flame, rate=120, lifetime=(0.5, 1.2), direction=-90, spread=30, area=(50, 0))
        fire.end_color, fire.end_scale = "red", 0.3
        world.spawn(Position(150, 340), water)
        world.spawn(Position(520, 330), fire)


if __name__ == "__main__":
    run(Particles())
