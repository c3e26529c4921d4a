"""Rays go out from the pointer, and each stops at the first collider. Move the mouse."""

from ecs_game import Canvas, Input, Scene, Stage, Window, World, run
from ecs_game.components import Collider, Position, Renderable, Rotation
from ecs_game.geometry import Vector
from ecs_game.systems import add_standard_systems, ray_cast


def draw_rays(world: World, dt: float) -> None:
    canvas, lamp = world.resource(Canvas), world.resource(Input).pointer
    for degrees in range(0, 360, 4):
        end = Vector.from_angle(degrees, 800) + lamp
        hit = ray_cast(world, lamp, end)
        canvas.line(lamp, hit.point if hit else end, "#806c30")
        if hit:
            canvas.draw(Renderable("gold", radius=3), hit.point)


class RayCasts(Scene):
    window = Window(title="Ray casts", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.add_system(draw_rays, Stage.DRAW)
        world.resource(Input).move_pointer((300, 170))
        world.spawn(Position(130, 100), Collider.circle(45), Renderable("slategray"))
        world.spawn(Position(480, 90), Rotation(25), Collider.box(120, 50), Renderable("slategray"))
        world.spawn(Position(470, 270), Rotation(50), Collider.capsule(70, 22), Renderable("slategray"))
        world.spawn(Position(170, 280), Collider.polygon([(-60, 30), (0, -45), (70, 40)]), Renderable("slategray"))


if __name__ == "__main__":
    run(RayCasts())
