import json
import signal

import pytest

PROBE = """
import json
from dataclasses import dataclass
from pathlib import Path

from ecs_game import Input, Scene, Window
from ecs_game.graphics.backend import pygame


@dataclass
class Presses:
    count: int = 0


def take_notes(world, dt):
    controls, presses = world.resource(Input), world.resource(Presses)
    presses.count += controls.just_pressed("fire")
    notes = {
        "presses": presses.count,
        "right": controls.held("right"),
        "pointer": [round(part) for part in controls.pointer],
        "screen": pygame.display.get_surface().get_size(),
    }
    Path("draft.json").write_text(json.dumps(notes))
    Path("draft.json").replace("notes.json")


class Probe(Scene):
    window = Window(size=(400, 300), fullscreen_mode="MODE")

    def setup(self, world):
        world.add_resource(Input({"fire": ["space", "mouse_left", "wheel_up"]}))
        world.add_resource(Presses())
        world.add_system(take_notes)
"""


def play_probe(desktop, *flags, mode="desktop"):
    (desktop.folder / "probe.py").write_text(PROBE.replace("MODE", mode))
    return desktop.play("run", "probe.py", "--json", *flags)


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
    assert json.loads(game.stdout.read())["scene"] == "probe"
    assert game.wait() == 130


@pytest.mark.parametrize("mode", ["desktop", "exclusive"])
def test_f11_there_and_back_and_closing(desktop, mode):
    desktop.manage_windows()
    game, window = play_probe(desktop, "--size", "600x400", mode=mode)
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
