"""The menu that the bare command opens."""

from dataclasses import dataclass
from typing import Any

from ecs_game import Input, PushScene, Quit, Scene, World
from ecs_game.components import Collider, Label, Position, Renderable
from ecs_game.systems import add_standard_systems, entities_at

from .breakout import Breakout
from .intersection import Intersection
from .overlap import Boxes, Circles
from .sandbox import Sandbox
from .swarm import Swarm
from .theme import MIST, PANEL, PAPER, RAINBOW, RULE, hold, window_for

DEMOS: tuple[type[Scene], ...] = (Breakout, Boxes, Circles, Intersection, Swarm, Sandbox)


@dataclass
class Row:
    number: int


@dataclass
class Choice:
    number: int = 0


def choose(world: World, dt: float) -> None:
    controls, choice = world.resource(Input), world.resource(Choice)
    choice.number = (choice.number + controls.just_pressed("down") - controls.just_pressed("up")) % len(DEMOS)
    under = entities_at(world, controls.pointer)
    clicked = bool(under) and controls.just_pressed("click")
    if under and (clicked or controls.pointer_moved):
        choice.number = world.get(under[0], Row).number
    for _, row, look in world.query(Row, Renderable):
        look.color = RULE if row.number == choice.number else PANEL
    if clicked or controls.just_pressed("start"):
        world.emit(PushScene(DEMOS[choice.number]()))
    elif controls.just_pressed("quit"):
        world.emit(Quit())


class Menu(Scene):
    """Choose a demo."""

    window = window_for("Demos")

    def setup(self, world: World) -> None:
        world.add_resource(Input({"start": ("enter", "space"), "click": "mouse_left", "quit": "escape"}))
        world.add_resource(Choice())
        add_standard_systems(world)
        world.add_system(choose)
        world.spawn(Position(400, 62), Label("ecs-game", PAPER, size=44))
        world.spawn(Position(400, 104), Label("Entities, components, systems, and collision that holds", MIST, size=15))
        world.spawn(
            Position(400, 578), Label("Arrows or mouse  choose      Enter  start      Esc  quit", MIST, size=13)
        )
        for number, demo in enumerate(DEMOS):
            y = 168 + 60 * number
            world.spawn(Row(number), Position(400, y), Collider.box(640, 52), Renderable(PANEL, rounding=10))
            world.spawn(Position(108, y), Renderable(RAINBOW[number % len(RAINBOW)], radius=8))
            world.spawn(Position(132, y), Label(demo.__name__, PAPER, size=20, align="left"))
            world.spawn(Position(290, y), Label((demo.__doc__ or "").splitlines()[0], MIST, size=14, align="left"))

    def status(self, world: World) -> dict[str, Any]:
        return {"selected": DEMOS[world.resource(Choice).number].__name__.lower()}

    def autoplay(self, world: World) -> None:
        hold(world, start=world.tick % 60 == 59)
