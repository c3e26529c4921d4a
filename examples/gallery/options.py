"""A text field, a slider and a toggle change the preview below them. Use the mouse, the keys or a gamepad."""

from ecs_game import Scene, Window, World, run
from ecs_game.components import Label, Position, Slider, TextField, Toggle
from ecs_game.systems import ValueChanged, add_standard_systems, spawn_menu


class Preview: ...


def apply_options(world: World, dt: float) -> None:
    _, label, _ = world.query(Label, Preview).single()
    for change in world.events(ValueChanged):
        if change.name == "Name":
            label.text = f"Hello {change.value}"
        elif change.name == "Size":
            label.size = round(24 + 32 * float(change.value))
        elif change.name == "Gold":
            label.color = "gold" if change.value else "white"


class Options(Scene):
    window = Window(title="Options", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.add_system(apply_options)
        spawn_menu(world, (320, 60), [("Name", TextField()), ("Size", Slider(0.5)), ("Gold", Toggle())], size=(440, 52))
        world.spawn(Preview(), Position(320, 285), Label("Hello", size=40))


if __name__ == "__main__":
    run(Options())
