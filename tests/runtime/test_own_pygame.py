"""Games that call pygame themselves, as those ported from pygame or esper do."""

import json
import sys
from contextlib import closing

import esper
import pytest
from PIL import ImageChops
from processes import python

from ecs_game import Scene, Stage
from ecs_game.core.diagnostics import warnings_of
from ecs_game.graphics.backend import pygame
from ecs_game.testing import Driver

PORTED = """
from pathlib import Path

import esper
import pygame

from ecs_game import Canvas, Input, Scene, Stage, Window


class Kite:
    def __init__(self, picture, left):
        self.picture, self.left = picture, left


class Blow(esper.Processor):
    def __init__(self, controls):
        self.controls = controls

    def process(self):
        for _, kite in esper.get_component(Kite):
            kite.left += self.controls.just_pressed("right") * 50


class Paint(esper.Processor):
    def __init__(self, world):
        self.world, self.font = world, pygame.font.Font(None, 20)

    def process(self):
        screen = self.world.resource(Canvas).surface
        screen.blit(self.font.render("Kite", True, "white"), (0, 60))
        for _, kite in esper.get_component(Kite):
            screen.blit(kite.picture, (kite.left, 0))


class Sky(Scene):
    window = Window(size=(200, 100), background="blue")

    def setup(self, world):
        picture = pygame.image.load(Path(__file__).parent / "kite.png")
        picture.convert()
        esper.create_entity(Kite(picture.convert_alpha(), 0))
        esper.add_processor(Blow(world.resource(Input)))
        world.add_system(Paint(world), Stage.DRAW)
"""


@pytest.fixture
def ported(tmp_path):
    kite = pygame.Surface((20, 20), pygame.SRCALPHA)
    kite.fill("red", (0, 0, 10, 20))
    pygame.image.save(kite, tmp_path / "kite.png")

    def write(more=""):
        (tmp_path / "sky.py").write_text(PORTED + more)
        return str(tmp_path / "sky.py")

    return write


@pytest.mark.parametrize("more", ["", "pygame.init()"])
@pytest.mark.parametrize("flags", [["--headless"], []], ids=["headless", "no display"])
def test_a_game_that_converts_surfaces_and_draws_in_a_processor_runs_unseen(ported, tmp_path, more, flags):
    shot = tmp_path / "end.png"
    arguments = ["run", ported(more), *flags, "--ticks", "3", "--json", "--screenshot", str(shot)]
    assert json.loads(python("-m", "ecs_game", *arguments, PYGAME_HIDE_SUPPORT_PROMPT="1"))["ticks"] == 3
    picture = pygame.image.load(shot)
    assert [picture.get_at((x, 5))[:3] for x in (5, 15)] == [(255, 0, 0), (0, 0, 255)]


@pytest.mark.parametrize(
    "more",
    ["", "        pygame.display.set_mode((50, 40))", "        self.window = Window(size=(200, 100), title='Late')"],
    ids=["plain", "sets a mode", "sets its Window"],
)
def test_it_plays_in_a_real_window(ported, desktop, more):
    process = desktop.spawn(sys.executable, "-m", "ecs_game", "run", ported(more))

    def left_edge():
        """Of the kite, on the screen, counted from 1."""
        red, green = desktop.screenshot().split()[:2]
        box = ImageChops.subtract(red, green).getbbox()
        return box is not None and box[0] + 1

    first = desktop.until(left_edge)
    window = desktop.xdotool("search", "--onlyvisible", "--pid", process.pid)
    assert "200x100" in desktop.xdotool("getwindowgeometry", window)
    desktop.xdotool("windowfocus", "--sync", window)
    desktop.xdotool("key", "Right")
    desktop.until(lambda: left_edge() == first + 50)


class With(Scene):
    def __init__(self, system):
        self.system = system

    def setup(self, world):
        pygame.Surface((2, 2)).convert_alpha()
        world.add_system(self.system, Stage.DRAW)


def pressed():
    return [event for event in pygame.event.get() if event.type == pygame.KEYDOWN]


def steer(world, dt):
    pressed()


def look_up(world, dt):
    pygame.Surface((2, 2)).fill("red")
    return world.event.get()


class Show(esper.Processor):
    def process(self):
        pygame.display.flip()


@pytest.mark.parametrize(
    ("system", "cause", "remedy"),
    [
        (steer, "System steer calls pygame.event.get(), which hears nothing", "world.resource(Input).just_pressed"),
        (lambda world, dt: pygame.event.poll(), "calls pygame.event.poll()", "Ask the Input resource"),
        (Show(), "System Show calls pygame.display.flip(), but", "draw on world.resource(Canvas).surface"),
    ],
)
def test_a_futile_call_gets_a_warning(play, capsys, system, cause, remedy):
    [warning] = warnings_of(play(With(system)).world)
    assert cause in warning and remedy in warning and warning in capsys.readouterr().err


def test_other_calls_of_those_names_get_none(play):
    assert warnings_of(play(With(look_up)).world) == []


def test_the_stand_in_video_mode_lasts_until_the_last_game_is_closed():
    pygame.display.quit()
    first = Driver(With(look_up))
    with closing(Driver(With(look_up))):
        first.close()
        pygame.Surface((2, 2)).convert_alpha()
    assert not pygame.display.get_init()


@pytest.mark.parametrize(
    ("call", "remedy"),
    [
        ("pygame.Surface((2, 2)).convert_alpha()", "Import pygame at the top of the file"),
        ("pygame.font.Font(None, 9)", "Import pygame at the top of the file"),
        ("pygame.mixer.Sound('hit.wav')", 'emit PlaySound("file.wav")'),
    ],
)
def test_a_part_of_pygame_that_is_not_started_gets_a_way_out(call, remedy):
    code = f"""
import sys, ecs_game.testing
class Late(ecs_game.Scene):
    def setup(self, world):
        import pygame
        {call}
sys.stderr = sys.stdout
ecs_game.testing.Driver(Late())
"""
    assert remedy in python("-c", code, allowed=(1,))
