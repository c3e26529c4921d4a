"""The menu that the bare command opens."""

from dataclasses import replace
from typing import Any

from ecs_game import Input, PushScene, Quit, Scene, World
from ecs_game.components import Button, Label, Position, Renderable
from ecs_game.geometry import Box
from ecs_game.systems import ButtonChosen, add_standard_systems

from .breakout import Breakout
from .intersection import Intersection
from .keycaps import read_hints
from .overlap import Boxes, Circles
from .platformer import Platformer
from .sandbox import Sandbox
from .slingshot import Slingshot
from .swarm import Swarm
from .theme import MIST, NIGHT, PANEL, PAPER, RAINBOW, RULE, add_key_caps, hold, window_for

DEMOS: tuple[type[Scene], ...] = (Breakout, Platformer, Slingshot, Boxes, Circles, Intersection, Swarm, Sandbox)
"""The demos, in the order of the menu."""
TOP, BOTTOM = 136, 556  # of the list
TALLEST_ROW = 60
FOCUS = "#2f3f8f"
CONTROLS = "Arrows or mouse  choose      Enter  start      F3  inspector      Esc  quit"


def start_or_quit(world: World, dt: float) -> None:
    for chosen in world.events(ButtonChosen):
        world.emit(PushScene(next(demo for demo in DEMOS if demo.__name__ == chosen.name)()))
    if world.resource(Input).just_pressed("quit"):
        world.emit(Quit())


class Menu(Scene):
    """Choose a demo."""

    window = replace(window_for("Demos"), random_seed=True)  # each demo's seed comes from the menu's

    def setup(self, world: World) -> None:
        world.add_resource(
            Input({"choose": ("enter", "keypad_enter", "space", "pad_a", "pad_start"), "quit": "escape"})
        )
        add_standard_systems(world)
        world.add_system(start_or_quit)
        world.spawn(Position(400, 62), Label("ecs-game", PAPER, size=44))
        world.spawn(Position(400, 104), Label("Entities, components, systems, and collision that holds", MIST, size=15))
        world.spawn(Position(400, 578), Label(CONTROLS, MIST, size=13))
        add_key_caps(world, Box(0, 562, 800, 32), NIGHT, lambda _: read_hints(CONTROLS))
        step = min((BOTTOM - TOP) // len(DEMOS), TALLEST_ROW)
        for number, demo in enumerate(DEMOS):
            y = TOP + step * number + step // 2
            button = Button(demo.__name__, focused=number == 0, color=PANEL, focus_color=FOCUS, held_color=RULE)
            world.spawn(button, Position(400, y), Renderable(PANEL, size=(640, step - 8), rounding=10))
            world.spawn(Position(108, y), Renderable(RAINBOW[number % len(RAINBOW)], radius=8))
            world.spawn(Position(132, y), Label(demo.__name__, PAPER, size=20, align="left"))
            world.spawn(Position(290, y), Label((demo.__doc__ or "").splitlines()[0], MIST, size=14, align="left"))

    def status(self, world: World) -> dict[str, Any]:
        return {"selected": next(button.name.lower() for _, button in world.query(Button) if button.focused)}

    def autoplay(self, world: World) -> None:
        hold(world, choose=world.tick % 60 == 59)
