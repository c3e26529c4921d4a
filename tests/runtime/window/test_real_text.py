"""Text entry and the focus, in a real window."""

from desktops import on_both_desktops

FORM = """
import json
from dataclasses import asdict, dataclass
from pathlib import Path

from ecs_game import Input, Scene, Window
from ecs_game.graphics.backend import pygame


@dataclass
class Notes:
    is_open: bool = False
    settled: int = 0  # ticks since it was opened or closed, up to 10
    text: str = ""
    composing: str = ""
    steps: int = 0
    losses: int = 0


def take_notes(world, dt):
    controls, notes = world.resource(Input), world.resource(Notes)
    if notes.is_open:
        notes.text = (notes.text[:-1] if controls.repeated("erase") else notes.text) + controls.typed
    else:
        notes.steps += controls.just_pressed("up")
    notes.is_open ^= controls.just_pressed("enter")
    notes.settled = 0 if controls.just_pressed("enter") else min(notes.settled + 1, 10)
    notes.composing = controls.composing
    notes.losses += controls.focus_lost
    more = {"focused": pygame.key.get_focused(), "is_full": pygame.display.get_window_size() != (400, 300)}
    Path("draft.json").write_text(json.dumps(asdict(notes) | more))
    Path("draft.json").replace("notes.json")


class Form(Scene):
    window = Window(size=(400, 300), pause_when_unfocused=True)

    def setup(self, world):
        world.add_resource(Input({"erase": "backspace", "enter": "enter"}))
        world.add_resource(Notes())
        world.add_system(take_notes)
"""
Q, W = 24, 25  # X11's codes for these keys


def play_form(desktop):
    (desktop.folder / "form.py").write_text(FORM)
    _, window = desktop.play("run", "form.py")
    desktop.expect(focused=True)
    return window


def open_field(desktop):
    desktop.xdotool("key", "Return")
    desktop.expect(is_open=True, settled=10)


@on_both_desktops
def test_text_is_typed_in_the_players_layout_and_keys_repeat(desktop):
    desktop.set_layout("ru")
    play_form(desktop)
    open_field(desktop)
    desktop.xdotool("key", Q, "keydown", W)
    desktop.until(lambda: desktop.notes()["text"].startswith("йццц"))
    desktop.xdotool("keyup", W, "keydown", "BackSpace")
    desktop.expect(text="")


def test_an_input_method_composes_text_only_while_the_game_reads_it(desktop):
    desktop.start_input_method()
    play_form(desktop)
    open_field(desktop)
    desktop.xdotool("key", *"gksrmf")
    desktop.expect(text="한", composing="글")
    desktop.xdotool("key", "BackSpace")
    desktop.expect(text="한", composing="그")
    desktop.xdotool("key", "Return")
    desktop.expect(text="한그", composing="", is_open=False, settled=10)
    desktop.xdotool("key", "w")
    desktop.expect(text="한그", steps=1)


@on_both_desktops
def test_f11_is_no_loss_of_the_focus(desktop):
    desktop.manage_windows()
    play_form(desktop)
    for steps, is_full in enumerate((True, False), 1):
        desktop.xdotool("key", "F11")
        desktop.expect(is_full=is_full, focused=True)
        desktop.xdotool("key", "w")
        desktop.expect(steps=steps)
    assert desktop.notes()["losses"] == 0


def test_the_game_hears_the_focus_go_and_goes_on_when_it_is_back(desktop):
    window = play_form(desktop)
    desktop.xdotool("windowunmap", window)
    desktop.expect(losses=1)
    desktop.xdotool("windowmap", "--sync", window, "windowfocus", "--sync", window, "key", "w")
    desktop.expect(steps=1, losses=1)
