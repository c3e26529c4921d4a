"""A pause screen for any demo."""

from ecs_game import Input, PopScene, PushScene, Scene, World
from ecs_game.components import Label, Position, Renderable
from ecs_game.systems import ButtonChosen, add_standard_systems, spawn_menu

from .theme import MIST, NIGHT, PAPER, hold


def pause(world: World, dt: float) -> None:
    if world.resource(Input).just_pressed("pause"):
        world.emit(PushScene(Pause()))


def resume_or_leave(world: World, dt: float) -> None:
    controls = world.resource(Input)
    chosen = [event.name for event in world.events(ButtonChosen)]
    leaving = "Leave" in chosen or controls.just_pressed("back")
    if leaving or "Go on" in chosen or controls.just_pressed("resume"):
        world.emit(PopScene())
    if leaving:
        world.emit(PopScene())


class Pause(Scene):
    """Dims the frozen game."""

    overlay = True

    def setup(self, world: World) -> None:
        world.add_resource(Input({"resume": ("p", "pad_start", "pad_b"), "back": "escape"}))
        add_standard_systems(world)
        world.add_system(resume_or_leave)
        world.spawn(Position(400, 300), Renderable(NIGHT, size=(800, 600), opacity=0.75))
        world.spawn(Position(400, 302), Renderable(NIGHT, size=(320, 276), rounding=16))
        world.spawn(Position(400, 215), Label("Paused", PAPER, size=48))
        spawn_menu(world, (400, 295), ["Go on", "Leave"])
        world.spawn(Position(400, 412), Label("P  go on      Esc  leave", MIST, size=16))

    def autoplay(self, world: World) -> None:
        hold(world, resume=world.tick > 60)
