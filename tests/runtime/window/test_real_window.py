import json
import signal

import pytest
from desktops import on_both_desktops
from PIL import Image, ImageChops

from ecs_game.graphics.backend import pygame
from ecs_game.scenes import Breakout

STILL = (100, 260, 700, 450)  # a part of Breakout's picture where nothing moves until the serve

PROBE = """
import json
from dataclasses import dataclass, field
from pathlib import Path

from ecs_game import Input, Scene, Window
from ecs_game.graphics.backend import pygame


@dataclass
class Presses:
    count: int = 0
    keys: list = field(default_factory=list)


def take_notes(world, dt):
    controls, presses = world.resource(Input), world.resource(Presses)
    presses.count += controls.just_pressed("fire")
    presses.keys += filter(None, [controls.key_just_pressed])
    notes = {
        "keys": presses.keys,
        "axes": [controls.axis("horizontal"), controls.axis("vertical")],
        "focused": pygame.key.get_focused(),
        "driver": pygame.display.get_driver(),
        "presses": presses.count,
        "right": controls.held("right"),
        "pointer": [round(part) for part in controls.pointer],
        "screen": pygame.display.get_surface().get_size(),
    }
    Path("draft.json").write_text(json.dumps(notes))
    Path("draft.json").replace("notes.json")


class Probe(Scene):
    window = Window(size=(400, 300), **OPTIONS)

    def setup(self, world):
        world.add_resource(Input({"fire": ["space", "mouse_left", "wheel_up"]}))
        world.add_resource(Presses())
        world.add_system(take_notes)
"""


def play_probe(desktop, *flags, **window):
    (desktop.folder / "probe.py").write_text(PROBE.replace("OPTIONS", ascii(window)))
    started = desktop.play("run", "probe.py", "--json", *flags)
    desktop.expect(focused=True)
    return started


@on_both_desktops
def test_breakout_is_shown_and_played(desktop, play):
    def shows(expected):
        """Whether this picture is on the screen, wherever the desktop has put the window."""
        screen = desktop.screenshot()
        *_, right, bottom = screen.getbbox() or (0, 0)
        window = screen.crop((right - 800, bottom - 600, right, bottom))
        return not ImageChops.difference(window.crop(STILL), expected).getbbox()

    def picture():
        unseen.step(2)
        return Image.frombytes("RGB", (800, 600), pygame.image.tobytes(unseen.frame(), "RGB")).crop(STILL)

    unseen = play(Breakout())
    title = picture()
    unseen.choose("Play")
    court = picture()
    assert title != court

    desktop.xdotool("mousemove", 0, 0)
    game, _ = desktop.play("run", "breakout", "--json")
    desktop.until(lambda: shows(title))
    desktop.xdotool("key", "Return")
    desktop.until(lambda: shows(court))
    desktop.xdotool("key", "space")
    desktop.until(lambda: not shows(court))
    desktop.xdotool("key", "Escape")
    assert game.wait(30) == 0
    assert json.loads(game.stdout.read())["scene"] == "breakout"


def test_keys_mouse_resizing_focus_and_ctrl_c(desktop):
    game, window = play_probe(desktop)
    desktop.expect(pointer=[200, 150])  # window and pointer both start in the middle of the screen
    for count, action in enumerate([("key", "space"), ("click", 1), ("click", 4)], 1):
        desktop.xdotool(*action)
        desktop.expect(presses=count)

    desktop.xdotool("windowmove", window, 0, 0, "windowsize", window, 1000, 600)
    desktop.expect(screen=[1000, 600])
    desktop.xdotool("mousemove", "--window", window, 300, 100)
    desktop.expect(pointer=[100, 50])

    desktop.xdotool("keydown", "Right")
    desktop.expect(right=True)
    desktop.xdotool("windowunmap", window)
    desktop.expect(right=False, presses=3)

    game.send_signal(signal.SIGINT)
    assert game.wait(30) == 130
    assert json.loads(game.stdout.read())["scene"] == "probe"


@pytest.mark.parametrize("mode", ["desktop", "exclusive"])
def test_f11_there_and_back_and_closing(desktop, mode):
    desktop.manage_windows()
    game, window = play_probe(desktop, "--size", "600x400", fullscreen_mode=mode)
    desktop.xdotool("mousemove", "--window", window, 300, 200)
    desktop.expect(screen=[600, 400], pointer=[200, 150])
    desktop.xdotool("key", "F11")
    desktop.expect(screen=list(desktop.size), pointer=[200, 150])
    desktop.until(lambda: desktop.xdotool("mousemove", 400, 120) or desktop.notes()["pointer"] == [100, 50])
    desktop.xdotool("key", "F11")
    desktop.expect(screen=[600, 400])
    desktop.xdotool("key", "space")
    desktop.expect(presses=1, screen=[600, 400])
    desktop.xdotool("key", "alt+F4")
    assert game.wait(30) == 0


def test_a_game_can_start_in_fullscreen(desktop):
    desktop.manage_windows()
    play_probe(desktop, "--fullscreen")
    desktop.expect(screen=list(desktop.size))
    desktop.xdotool("key", "F11")
    desktop.expect(screen=[400, 300])


@pytest.mark.parametrize("resizable", [True, False])
def test_f11_twice_puts_the_window_back_in_its_place(desktop, resizable):
    def place():
        return desktop.xdotool("getwindowgeometry", window)

    desktop.manage_windows()
    _, window = play_probe(desktop, resizable=resizable)
    desktop.xdotool("windowmove", "--sync", window, 130, 70)
    before = place()
    for presses in (1, 2):
        desktop.xdotool("key", "F11")
        desktop.expect(screen=list(desktop.size))
        desktop.xdotool("key", "F11")
        desktop.expect(screen=[400, 300])
        desktop.xdotool("key", "space")
        desktop.expect(presses=presses)
        assert place() == before


@pytest.mark.parametrize("desktop", ["wayland"], indirect=True)
@pytest.mark.parametrize("window", [{}, {"resizable": False}, {"fullscreen_mode": "exclusive"}], ids=str)
def test_f11_there_and_back_on_wayland(desktop, window):
    play_probe(desktop, **window)
    desktop.expect(driver="wayland", screen=[400, 300])
    desktop.xdotool("key", "F11")
    desktop.until(lambda: desktop.notes()["screen"] != [400, 300] and desktop.notes()["focused"])
    desktop.xdotool("mousemove", 640, 360)
    desktop.expect(pointer=[200, 150])
    desktop.xdotool("key", "F11")
    desktop.expect(screen=[400, 300], focused=True)
    desktop.xdotool("key", "space")
    desktop.expect(presses=1, screen=[400, 300])


@on_both_desktops
def test_any_title_opens_a_window(desktop):
    play_probe(desktop, title="a\0b\ud800\uffff" + "\U0001f600" * 2000)


@on_both_desktops
def test_no_notch_of_a_fast_wheel_is_lost(desktop):
    desktop.manage_windows()
    play_probe(desktop, "--fullscreen")
    desktop.xdotool("mousemove", 641, 361, "click", "--repeat", 6, "--delay", 1, 4)
    desktop.expect(presses=6)


# X11's codes for the keys that have these names on a US keyboard.
CODES = {"1": 10, "minus": 20, "q": 24, "w": 25, "a": 38, "s": 39, "quote": 48, "period": 60, "slash": 61}


@on_both_desktops
@pytest.mark.parametrize(
    ("layout", "names"),
    [
        ("ru", list(CODES)),
        ("il", list(CODES)),  # its W types a quote, and its Q a slash
        ("fr", ["1", "minus", "a", "z", "q", "s", "quote", "period", "slash"]),
        ("de", ["1", "slash", "q", "w", "a", "s", "quote", "period", "minus"]),
    ],
)
def test_every_key_has_a_name_of_its_own_in_any_layout(desktop, layout, names):
    desktop.set_layout(layout)
    play_probe(desktop)
    for count, code in enumerate(CODES.values(), 1):
        desktop.xdotool("key", code)
        desktop.expect(keys=names[:count])


def test_w_and_a_steer_in_russian_and_come_up_in_another_layout(desktop):
    desktop.set_layout("ru")
    play_probe(desktop)
    desktop.xdotool("keydown", CODES["w"], "keydown", CODES["a"])
    desktop.expect(axes=[-1, -1])
    desktop.set_layout("fr")
    desktop.xdotool("keyup", CODES["w"], "keyup", CODES["a"])
    desktop.expect(axes=[0, 0])


@on_both_desktops
def test_an_input_method_does_not_swallow_keys(desktop):
    desktop.start_input_method()
    play_probe(desktop)
    for count, key in enumerate("was", 1):
        desktop.xdotool("key", CODES[key])
        desktop.expect(keys=list("was")[:count])
