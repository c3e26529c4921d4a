"""Embers: fetch three embers from the cave, and decide who gets them. This file has the title and the name entry."""

from menus import WINDOW, Options, add_menu, chosen, tap, tell
from room import Room
from state import SAVES, Hero, Settings

from ecs_game import GameFileError, Input, Music, PushScene, Quit, ReplaceScene, Scene, World, run
from ecs_game.components import Button, TextField

HELP = "Walk with the arrows, the stick or a click.\nTalk with Space or the pad's A. Esc or Start pauses."
PAD_HELP = "Type a name. On a pad, A starts and ends it,\nup and down pick a letter, and right adds one."


def begin(world: World, dt: float) -> None:
    if chosen(world, "Name") or chosen(world, "Begin"):
        _, field = world.query(TextField).single()
        world.add_resource(Hero(field.text.strip() or Hero.name))
        world.emit(ReplaceScene(Room(), fade=0.8, carry=[Hero]))
    elif chosen(world, "Back") or world.resource(Input).just_pressed("back"):
        world.emit(ReplaceScene(Title()))


class NameEntry(Scene):
    def setup(self, world: World) -> None:
        add_menu(world, "Who are you?", [("Name", TextField(max_length=12)), "Begin", "Back"])
        tell(world, PAD_HELP)
        world.add_resource(Music("assets/village.wav"))
        world.add_system(begin)

    def autoplay(self, world: World) -> None:
        if world.tick % 20 == 19:
            tap(world, "down" if world.tick < 20 else "choose")


def obey_title(world: World, dt: float) -> None:
    if chosen(world, "New game"):
        world.emit(ReplaceScene(NameEntry()))
    elif chosen(world, "Continue"):
        try:
            SAVES.load_world(world, "progress", scene=Room())
        except GameFileError as error:
            tell(world, str(error))
    elif chosen(world, "Options"):
        world.emit(PushScene(Options()))
    elif chosen(world, "Quit"):
        world.emit(Quit())


class Title(Scene):
    window = WINDOW

    def setup(self, world: World) -> None:
        _, load, _, _ = add_menu(world, "Embers", ["New game", "Continue", "Options", "Quit"])
        world.get(load, Button).enabled = SAVES.exists(world, "progress")
        tell(world, HELP)
        world.add_resource(SAVES.read(world, "settings", Settings()).volumes)
        world.add_resource(Music("assets/village.wav"))
        world.add_system(obey_title)

    def autoplay(self, world: World) -> None:
        if world.tick == 20:
            tap(world, "choose")


if __name__ == "__main__":
    run(Title())
