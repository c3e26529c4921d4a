"""A `Tween` moves each dot across and back. Each has another easing."""

from ecs_game import Scene, Window, World, run
from ecs_game.components import Label, Position, Renderable, Tween
from ecs_game.systems import add_standard_systems

EASINGS = ["linear", "in_cubic", "out_cubic", "in_out", "out_back", "out_elastic", "out_bounce"]


class Easing(Scene):
    window = Window(title="Easing", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        for row, ease in enumerate(EASINGS):
            y = 42 + 46 * row
            world.spawn(Position(24, y), Label(ease, size=18, align="left"))
            world.spawn(Position(320, y), Renderable("#2b335c", size=(320, 4)))
            tween = Tween().to(Position, "x", 480, seconds=1.5, ease=ease, yoyo=True, repeat=True)
            tween.to(Renderable, "color", "gold", seconds=1.5, yoyo=True, repeat=True)
            world.spawn(Position(160, y), Renderable("tomato", radius=12), tween)


if __name__ == "__main__":
    run(Easing())
