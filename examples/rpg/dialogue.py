"""A panel over the frozen room. It types out a `Speech`, and hands back the player's choice as an `Answer`."""

from dataclasses import dataclass

from menus import HEIGHT, WIDTH, panel, tap
from state import SAVES, Answer, Settings, Speech

from ecs_game import Input, PlaySound, PopScene, Scene, World
from ecs_game.components import Button, Label, Position
from ecs_game.systems import ButtonChosen, add_standard_systems, spawn_menu


@dataclass
class Reading:
    speech: Speech
    settings: Settings
    page: int = 0
    letters: float = 0


def read_out(world: World, dt: float) -> None:
    _, reading, label = world.query(Reading, Label).single()
    pages, choices = reading.speech.pages, reading.speech.choices
    hurried = world.resource(Input).just_pressed("next")
    if reading.letters < len(pages[reading.page]):
        reading.letters += len(pages[reading.page]) if hurried else (15 + 75 * reading.settings.text_speed) * dt
        if reading.settings.voices and world.tick % 5 == 0:
            world.emit(PlaySound("assets/voice.wav"))
    elif reading.page + 1 < len(pages):
        if hurried:
            reading.page, reading.letters = reading.page + 1, 0
    elif choices:
        if not world.query(Button):
            spawn_menu(world, (WIDTH / 2, HEIGHT - 56), choices, columns=len(choices), size=(240, 40))
    elif hurried:
        world.emit(PopScene())
    label.text, label.reveal = pages[reading.page], reading.letters


def answer(world: World, dt: float) -> None:
    for chosen in world.events(ButtonChosen):
        world.emit(PopScene(result=Answer(chosen.name)))


@dataclass
class Dialogue(Scene):
    speech: Speech
    overlay = True

    def setup(self, world: World) -> None:
        world.add_resource(Input({"next": ["space", "enter", "pad_a", "mouse_left"]}))
        add_standard_systems(world)
        world.add_system(read_out)
        world.add_system(answer)
        left, top = WIDTH / 2 - 330, HEIGHT - 186
        world.spawn(Position(WIDTH / 2, HEIGHT - 110), panel(720, 184))
        world.spawn(Position(left, top + 6), Label(self.speech.speaker, "gold", size=24, align="left", anchor=(0, 0)))
        words = Label("", size=22, width=660, align="left", anchor=(0, 0))
        world.spawn(Position(left, top + 42), words, Reading(self.speech, SAVES.read(world, "settings", Settings())))

    def autoplay(self, world: World) -> None:
        if world.tick % 50 == 49:
            tap(world, "choose" if world.query(Button) else "next")
