"""A `Parent` attaches one entity to another. When the parent turns, its children circle round it."""

from ecs_game import Scene, Window, World, run
from ecs_game.components import AngularVelocity, Parent, Position, Renderable, Rotation
from ecs_game.systems import add_standard_systems


def spawn_satellite(world: World, centre: int, distance: float, speed: float, look: Renderable) -> int:
    """An arm turns at the centre, at `speed` degrees a second. The satellite is attached to its end."""
    turning = Rotation(world.random.uniform(0, 360)), AngularVelocity(speed)
    ring = Renderable("#2b335c", radius=distance, outline=2, z=-1)
    arm = world.spawn(Position(), Parent(centre, rotation=None), ring, *turning)
    return world.spawn(Position(), Parent(arm, (distance, 0)), look)


class Orbits(Scene):
    window = Window(title="Orbits", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        sun = world.spawn(Position(320, 180), Renderable("gold", radius=30))
        spawn_satellite(world, sun, 65, 80, Renderable("tomato", radius=9))
        planet = spawn_satellite(world, sun, 130, 30, Renderable("deepskyblue", radius=15))
        spawn_satellite(world, planet, 34, 200, Renderable("white", radius=5))


if __name__ == "__main__":
    run(Orbits())
