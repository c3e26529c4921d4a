"""A `Label` wraps its text, and reveals it letter by letter. Space shows the next line."""

from dataclasses import dataclass

from ecs_game import Input, Scene, Window, World, run
from ecs_game.components import Label, Position, Renderable
from ecs_game.systems import add_standard_systems

LINES = [
    "The bridge fell in the spring floods, and nobody has come to repair it. Two coins, and I will row you over.",
    "No coins? Then I hope that you can swim.",
]


@dataclass
class Speech:
    line: int = 0
    letters: float = 0


def speak(world: World, dt: float) -> None:
    for _, speech, label in world.query(Speech, Label):
        if world.resource(Input).just_pressed("next"):
            speech.line, speech.letters = (speech.line + 1) % len(LINES), 0
        speech.letters += 30 * dt
        label.text, label.reveal = LINES[speech.line], speech.letters


class Dialogue(Scene):
    window = Window(title="Dialogue", size=(640, 360), background="#12162a")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        world.resource(Input).bind("next", "space")
        world.add_system(speak)
        world.spawn(Position(320, 190), Renderable("#2b335c", size=(560, 190), rounding=14))
        world.spawn(Position(64, 95), Label("The ferryman", "gold", size=30, align="left", outline=4))
        world.spawn(Speech(), Position(64, 135), Label("", size=26, width=512, align="left", anchor=(0, 0)))


if __name__ == "__main__":
    run(Dialogue())
