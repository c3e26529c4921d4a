"""Outlast a horde of 3,000 until dawn. WASD moves and Esc pauses; the hero shoots by himself. It needs NumPy."""

from dataclasses import dataclass

import autoplayer
import rules
from hud import Hud, add_hud, update_hud
from things import GOLD, LEGEND, Bolt, Enemy, Gem, Gift, Grave, Hero, Layer, Night

from ecs_game import (
    Camera,
    GameFileError,
    Input,
    PlaySound,
    PopScene,
    PushScene,
    Quit,
    ReplaceScene,
    SaveFailed,
    Saves,
    Scene,
    Stage,
    Window,
    World,
    WorldSaved,
    run,
)
from ecs_game.components import Button, Label, Position, ProgressBar, Renderable, TileLayer
from ecs_game.systems import ButtonChosen, add_standard_systems, spawn_menu, spawn_text_map

WIDTH, HEIGHT = 960, 600
WINDOW = Window(title="Until Dawn", size=(WIDTH, HEIGHT), random_seed=True, pause_when_unfocused=True)
SAVES = Saves("until-dawn", [Hero, Enemy, Bolt, Grave, Gem, Night, Gift, Hud, Layer])
KEYS = {"pause": ["escape", "p", "pad_start"]}


@dataclass
class Graveyard(Scene):
    horde: int = 3000
    window = WINDOW

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        for system in rules.take_gifts, rules.end_flashes, rules.raise_the_dead, rules.walk, rules.chase, rules.shoot:
            world.add_system(system)
        world.add_system(rules.bite, Stage.REACT, when=lambda world: world.tick % 12 == 0)
        for system in rules.land_bolts, rules.gather, update_hud, change_scene:
            world.add_system(system, Stage.REACT)

        world.add_resource(Input(KEYS))
        world.add_resource(Night(self.horde))
        world.add_resource(Camera(smoothing=0.1))  # before the map, whose hero becomes its target
        level = spawn_text_map(world, "level.txt", LEGEND, 32)
        world.get(level.layers["tiles"], TileLayer).z = -1
        world.resource(Camera).limits = level.bounds
        add_hud(world)

    def status(self, world: World) -> dict[str, float]:
        night, (_, _, health) = world.resource(Night), world.query(Hero, ProgressBar).single()
        enemies = len(world.query(Enemy))
        return {"seconds": int(night.seconds), "health": health.value, "enemies": enemies, "kills": night.kills}

    def autoplay(self, world: World) -> None:
        autoplayer.dodge_and_gather(world)


def change_scene(world: World, dt: float) -> None:
    night, (_, _, health) = world.resource(Night), world.query(Hero, ProgressBar).single()
    if not health.value or night.seconds >= rules.DAWN:
        end = "You saw the dawn" if health.value else f"You fell after {int(night.seconds)} seconds"
        world.emit(ReplaceScene(Title(night.horde, f"{end}, with {night.kills:,} slain"), fade=1))
    elif night.gems >= night.gems_needed:
        night.gems, night.gems_needed = 0, night.gems_needed + 3
        world.emit(PlaySound("assets/gift.wav"))
        world.emit(PushScene(Offer(world.random.sample(rules.GIFTS, 3))))
    elif world.resource(Input).just_pressed("pause"):
        world.emit(PushScene(Paused()))


class Notice:
    """Marks the label under a menu's heading."""


class Menu(Scene):
    def add_menu(self, world: World, heading: str, notice: str, names: list[str]) -> list[int]:
        add_standard_systems(world)
        world.add_system(self.obey)
        world.add_resource(Input(KEYS))
        world.spawn(Position(WIDTH / 2, HEIGHT / 2), Renderable("black", size=(WIDTH, HEIGHT), opacity=0.6))
        world.spawn(Position(WIDTH / 2, 170), Label(heading, GOLD, size=64))
        world.spawn(Position(WIDTH / 2, 240), Label(notice, size=18, width=WIDTH - 80), Notice())
        return spawn_menu(world, (WIDTH / 2, 320), names)

    def obey(self, world: World, dt: float) -> None:
        """Act on the player's choice."""

    def tell(self, world: World, text: str) -> None:
        for _, _, label in world.query(Notice, Label):
            label.text = text

    def autoplay(self, world: World) -> None:
        autoplayer.choose_the_first(world)


@dataclass
class Offer(Menu):
    gifts: list[str]
    overlay = True

    def setup(self, world: World) -> None:
        self.add_menu(world, "A gift", "Choose one", self.gifts)

    def obey(self, world: World, dt: float) -> None:
        for chosen in world.events(ButtonChosen):
            world.emit(PopScene(result=Gift(chosen.name)))


class Paused(Menu):
    overlay = True

    def setup(self, world: World) -> None:
        self.add_menu(world, "Paused", "", ["Resume", "Save and quit", "Quit"])

    def obey(self, world: World, dt: float) -> None:
        chosen = [button.name for button in world.events(ButtonChosen)]
        if "Resume" in chosen or world.resource(Input).just_pressed("pause"):
            world.emit(PopScene())
        if "Save and quit" in chosen:
            SAVES.save_world(world, "night")
        if "Quit" in chosen or world.events(WorldSaved):
            world.emit(Quit())
        for failure in world.events(SaveFailed):
            self.tell(world, failure.message)


@dataclass
class Title(Menu):
    horde: int = 3000
    notice: str = "WASD moves and Esc pauses. You shoot by yourself. Gather gems for gifts."
    window = WINDOW

    def setup(self, world: World) -> None:
        _, load, _ = self.add_menu(world, "Until Dawn", self.notice, ["New game", "Continue", "Quit"])
        world.get(load, Button).enabled = SAVES.exists(world, "night")

    def obey(self, world: World, dt: float) -> None:
        for chosen in world.events(ButtonChosen):
            match chosen.name:
                case "New game":
                    world.emit(ReplaceScene(Graveyard(self.horde), fade=0.5))
                case "Continue":
                    try:
                        SAVES.load_world(world, "night", scene=Graveyard())
                    except GameFileError as error:
                        self.tell(world, str(error))
                case "Quit":
                    world.emit(Quit())


if __name__ == "__main__":
    run(Title())
