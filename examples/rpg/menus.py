"""The pause and options screens, and what all menus share."""

from collections.abc import Sequence
from dataclasses import replace

from state import SAVES, Settings

from ecs_game import Input, PlaySound, PopScene, PushScene, Quit, SaveFailed, Scene, Volumes, Window, World, WorldSaved
from ecs_game.components import Label, Position, Renderable, Slider, TextField, Toggle
from ecs_game.systems import ButtonChosen, ValueChanged, add_standard_systems, spawn_menu

WIDTH, HEIGHT = 960, 576
WINDOW = Window(title="Embers", size=(WIDTH, HEIGHT), background="#12162a", random_seed=True)
MENU_KEYS = ["escape", "pad_start"]


class Notice:
    """Marks the label under a menu."""


def panel(width: float, height: float) -> Renderable:
    return Renderable(image="assets/panel.png", nine_slice=16, size=(width, height))


def add_menu(world: World, heading: str, rows: Sequence[str | tuple[str, Slider | Toggle | TextField]]) -> list[int]:
    world.add_resource(Input({"back": [*MENU_KEYS, "pad_b"]}))
    add_standard_systems(world)
    world.spawn(Position(WIDTH / 2, HEIGHT / 2), panel(560, 500))
    world.spawn(Position(WIDTH / 2, 100), Label(heading, "gold", size=44))
    world.spawn(Position(WIDTH / 2, 480), Label("", size=16, width=500), Notice())
    return spawn_menu(world, (WIDTH / 2, 176), rows, size=(440, 48))


def tell(world: World, text: str) -> None:
    for _, _, label in world.query(Notice, Label):
        label.text = text


def chosen(world: World, name: str) -> bool:
    return any(choice.name == name for choice in world.events(ButtonChosen))


def tap(world: World, action: str) -> None:
    """For the autoplayers."""
    world.resource(Input).press(action)
    world.resource(Input).release(action)


def go_back(world: World, dt: float) -> None:
    if chosen(world, "Back") or world.resource(Input).just_pressed("back"):
        world.emit(PopScene())


def change_settings(world: World, dt: float) -> None:
    settings, volumes = world.resource(Settings), world.resource(Volumes)
    for change in world.events(ValueChanged):
        match change.name:
            case "Music":
                volumes.music = change.value
            case "Effects":
                volumes.effects = change.value
                world.emit(PlaySound("assets/ember.wav"))
            case "Text speed":
                settings.text_speed = change.value
            case "Voices":
                settings.voices = change.value
        SAVES.write(world, "settings", replace(settings, volumes=volumes))


class Options(Scene):
    def setup(self, world: World) -> None:
        settings, volumes = SAVES.read(world, "settings", Settings()), world.resource(Volumes)
        levels = {"Music": volumes.music, "Effects": volumes.effects, "Text speed": settings.text_speed}
        sliders = [(name, Slider(level)) for name, level in levels.items()]
        add_menu(world, "Options", [*sliders, ("Voices", Toggle(settings.voices)), "Back"])
        world.add_resource(settings)
        world.add_system(change_settings)
        world.add_system(go_back)


def obey_pause_menu(world: World, dt: float) -> None:
    if chosen(world, "Save"):
        SAVES.save_world(world, "progress")
    elif chosen(world, "Options"):
        world.emit(PushScene(Options()))
    elif chosen(world, "Quit"):
        world.emit(Quit())
    if world.events(WorldSaved):
        tell(world, "Saved.")
    for failure in world.events(SaveFailed):
        tell(world, failure.message)


class Paused(Scene):
    overlay = True

    def setup(self, world: World) -> None:
        add_menu(world, "Paused", ["Back", "Save", "Options", "Quit"])
        world.add_system(obey_pause_menu)
        world.add_system(go_back)

    def autoplay(self, world: World) -> None:
        tap(world, "back")
