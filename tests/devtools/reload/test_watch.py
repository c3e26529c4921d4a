import json
import sys
from argparse import Namespace
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from PIL import Image

from ecs_game.cli import main
from ecs_game.cli.watching import watched
from ecs_game.devtools.reload import notices, reloader
from ecs_game.graphics.backend import pygame
from ecs_game.runtime.window.display import Display
from ecs_game.runtime.window.loop import Loop

FILES = {
    "counting.py": """
from dataclasses import dataclass

from ecs_game import Scene, Stage, Window, read_text

from tallies import rules


@dataclass
class Counting(Scene):
    window = Window(size=(400, 300))
    bonus: int = 0

    def setup(self, world):
        world.add_resource(rules.first_tally(int(read_text("level.txt")) + self.bonus))
        world.add_system(rules.make_counter())
        world.add_system(self.note)
        world.add_system(rules.draw, Stage.DRAW)

    def note(self, world, dt):
        world.resource(rules.Tally).word = "old"

    def status(self, world):
        return vars(world.resource(rules.Tally))
""",
    "tallies/rules.py": """
from dataclasses import dataclass
from math import pi

STEP = 1


@dataclass
class Tally:
    start: int
    step: int = 0
    word: str = ""


def first_tally(start):
    return Tally(start)


def make_counter():
    return lambda world, dt: count(world.resource(Tally))


def count(tally):
    tally.step = STEP * 1


def draw(world, dt):
    pass
""",
    "level.txt": "5",
}
RULES = "tallies/rules.py"
MEND = "\n\nFix it and save, and the game will continue."


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("tallies").mkdir()
    for name, text in FILES.items():
        Path(name).write_text(text)
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] in ("counting", "tallies", "extra")]:
        del sys.modules[name]


def save(name, text):
    Path("draft").write_text(text)
    Path("draft").replace(name)


def edit(name, old, new):
    assert old in Path(name).read_text()
    save(name, Path(name).read_text().replace(old, new))


class Session:
    def __init__(self, loop, tool):
        self.loop, self.game, self.tool = loop, loop.game, tool
        self.play()
        self.first_world = self.game.top.world

    def play(self):
        """Gives what is said on the screen."""
        for _ in range(4):
            self.loop.frame(1 / 60)
        return self.tool.notice

    def edit(self, name, old, new):
        edit(name, old, new)
        return self.play()

    def press_enter(self):
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_RETURN, scancode=40, mod=0, unicode=""))
        return self.play()

    @property
    def status(self):
        return self.game.report()["status"]

    @property
    def kept(self):
        return self.game.top.world is self.first_world

    @property
    def band(self):
        return tuple(self.game.canvas.surface.get_at((380, 274)))


@pytest.fixture
def session(start, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(reloader, "POLL_SECONDS", 0)
    monkeypatch.setattr(reloader, "NOTICE_SECONDS", 1000)
    scene, tool = watched(Namespace(game="counting.py", set=["bonus=100"], headless=False, record=None))
    game = start(scene, tools=[tool])
    with ExitStack() as stack:
        yield Session(Loop(game, stack.enter_context(closing(Display(game.top.window)))), tool)


def test_new_bodies_run_on_the_old_state(session):
    assert session.play() == ""
    assert session.edit(RULES, "STEP * 1", "STEP * 2") == "Reloaded rules.py. The game continues."
    assert session.edit("counting.py", '"old"', '"new"') == "Reloaded counting.py. The game continues."
    session.edit(RULES, "STEP = 1", "# a comment, which moves every line\nSTEP = 1")
    session.edit(RULES, "STEP * 2", "STEP * 3")
    assert session.status == {"start": 105, "step": 3, "word": "new"}
    assert (session.kept, session.band) == (True, notices.GREEN)


@pytest.mark.parametrize(
    ("file", "old", "new", "reason", "figures"),
    [
        ("level.txt", "5", "7", "level.txt changed", {"start": 107}),
        (RULES, "STEP = 1", "STEP = 4", "rules.py changed outside its functions", {"step": 4}),
        (
            RULES,
            "    step: int",
            "    lives: int = 3\n    step: int",
            "rules.py changed outside its functions",
            {"lives": 3},
        ),
        (RULES, "Tally(start)", "Tally(-start)", "first_tally changed, and it runs during set-up", {"start": -105}),
        ("counting.py", "+ self", "- self", "Counting.setup changed, and it runs during set-up", {"start": -95}),
        (
            "counting.py",
            '"old"',
            "super().overlay",
            "Counting.note changed too much to be replaced in the running game",
            {"word": False},
        ),
    ],
)
def test_what_cannot_be_swapped_restarts_and_says_why(session, file, old, new, reason, figures):
    assert session.edit(file, old, new) == f"Restarted: {reason}."
    assert figures.items() <= session.status.items()
    assert (session.kept, session.band) == (False, notices.AMBER)
    assert session.edit(RULES, "STEP * 1", "99") == "Reloaded rules.py. The game continues."
    assert session.status["step"] == 99


def test_a_constructor_restarts_even_if_setup_never_called_it(session):
    session.edit(RULES, "def draw(", "class Shot:\n    def __init__(self):\n        self.age = 0\n\n\ndef draw(")
    assert (
        session.edit(RULES, "self.age", "self.life") == "Restarted: Shot.__init__ changed, and it runs during set-up."
    )


def test_an_edited_image_is_drawn_anew(session):
    def paint(color):
        Image.new("RGB", (8, 8), color).save("draft.png")
        Path("draft.png").replace("hero.png")

    paint("red")
    drawing = "import ecs_game as e; world.resource(e.Canvas).draw(e.components.Renderable(image='hero.png'), (4, 4))"
    session.edit(RULES, "pass", f"import ecs_game.components; {drawing}")
    assert session.game.canvas.surface.get_at((4, 4))[:3] == (255, 0, 0)
    paint("blue")
    assert session.play() == "Restarted: hero.png changed."
    assert session.game.canvas.surface.get_at((4, 4))[:3] == (0, 0, 255)


def test_a_notice_goes_away(session, monkeypatch):
    monkeypatch.setattr(reloader, "NOTICE_SECONDS", 0)
    session.edit(RULES, "STEP * 1", "2")
    assert (session.status["step"], session.band) == (2, (0, 0, 0, 255))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("STEP * 1", "STEP *", f"SyntaxError: invalid syntax\n{Path(RULES)}, line 24:   tally.step = STEP *"),
        ("STEP * 1", "STEP / 0", "line 24:   tally.step = STEP / 0\nIn system <lambda>, at tick "),
        ("    pass", "    oops", "NameError: name 'oops' is not defined"),
        ("STEP = 1", "STEP = oops", "line 5:   STEP = oops"),
        ("Tally(start)", "Tally()", "line 16:   return Tally()"),
        ("    pass", "    raise ValueError('long \\udc80\\n' * 500)", "ValueError: long"),
    ],
    ids=["syntax", "tick", "draw", "import", "setup", "long"],
)
def test_an_error_stops_the_game_until_it_is_mended(session, old, new, said, capfd):
    notice = session.edit(RULES, old, new)
    assert said in notice
    assert notice.endswith(MEND)
    ticks = session.game.ticks
    session.play()
    assert (session.game.ticks, session.band) == (ticks, notices.RED)
    assert capfd.readouterr().err.count("Traceback") == 1

    save(RULES, FILES[RULES].replace("STEP * 1", "8"))
    assert session.play() == "Reloaded rules.py. The game continues."
    assert (session.kept, session.status["step"]) == (True, 8)


def test_a_wrong_value_that_outlives_its_code_is_left_by_a_restart(session):
    good = "tally.step = STEP * 1"
    bad = "tally.step = tally.start + 1; tally.start = 'five'"
    assert session.edit(RULES, good, bad).endswith(MEND)
    way_out = "Fix it and save. If it is fixed but has left a wrong value, press Enter to restart."
    assert session.edit(RULES, "; tally.start = 'five'", "").endswith(f"This error is back. {way_out}")
    assert session.kept
    assert session.press_enter() == "Restarted: you pressed Enter."
    assert (session.kept, session.status["step"]) == (False, 106)
    assert session.edit(RULES, "tally.step = tally.start + 1", bad).endswith(MEND)


def test_enter_restarts_neither_a_running_game_nor_one_that_cannot_load(session):
    assert session.press_enter() == ""
    session.edit(RULES, "STEP * 1", "STEP *")
    assert "SyntaxError" in session.press_enter()
    assert session.edit(RULES, "STEP *", "2") == "Reloaded rules.py. The game continues."
    assert (session.kept, session.status["step"]) == (True, 2)


def test_an_edit_waits_while_another_file_is_broken(session):
    session.edit(RULES, "STEP * 1", "STEP *")
    assert "SyntaxError" in session.edit("counting.py", '"old"', '"new"')
    session.edit(RULES, "STEP *", "2")
    assert session.status == {"start": 105, "step": 2, "word": "new"}


def test_a_level_that_is_missing_is_awaited(session, capsys):
    assert session.edit("counting.py", "level.txt", "two.txt").startswith("two.txt does not exist")
    assert "Traceback" not in capsys.readouterr().err
    save("two.txt", "2")
    assert session.play() == "Restarted: two.txt changed."
    assert session.status["start"] == 102


def test_a_new_module_is_awaited_and_then_watched(session):
    assert "No module named 'extra'" in session.edit(RULES, "STEP = 1", "from extra import STEP")
    save("extra.py", "STEP = (")
    assert "extra.py, line 1" in session.play()
    assert "cannot import name 'STEP'" in session.edit("extra.py", "STEP = (", "STEEP = 6")
    assert session.edit("extra.py", "STEEP", "STEP").startswith("Restarted")
    session.edit("extra.py", "6", "7")
    assert session.status["step"] == 7


def test_a_module_can_be_renamed(session):
    Path(RULES).rename("tallies/laws.py")
    assert "ImportError" in session.play()
    assert session.edit("counting.py", "import rules", "import laws as rules") == "Restarted: rules.py is gone."


def test_a_file_that_is_empty_for_a_moment_is_not_loaded(session):
    Path(RULES).write_text("")
    session.loop.frame(1 / 60)
    save(RULES, FILES[RULES].replace("STEP * 1", "2"))
    session.play()
    assert (session.kept, session.status["step"]) == (True, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["breakout"], "--watch follows a FILE.py of your own, not a demo. `ecs-game new NAME` writes one."),
        (["counting.py", "--headless"], "--watch needs a window, so it cannot be used with --headless. Remove one."),
        (["counting.py", "--record", "run.replay"], "--watch cannot be used with --record: a run whose code changes"),
        (["countign.py"], "Did you mean 'counting.py'?"),
    ],
)
def test_refusals(arguments, message, capsys):
    assert main(["run", *arguments, "--watch"]) == 2
    assert message in capsys.readouterr().err


def test_in_a_real_window(desktop):
    noting = "import json, pathlib; pathlib.Path('n').write_text(json.dumps(vars(tally))); pathlib.Path('n').replace"
    edit(RULES, "STEP * 1\n", f"STEP * 1\n    {noting}('notes.json')\n")
    game, window = desktop.play("run", "counting.py", "--watch", "--json")
    desktop.expect(step=1)
    edit(RULES, "STEP * 1", "STEP * 2")
    desktop.expect(step=2)
    edit("level.txt", "5", "6")
    desktop.expect(step=2, start=6)
    assert desktop.xdotool("search", "--onlyvisible", "--pid", game.pid) == window
    game.terminate()
    assert json.loads(game.stdout.read())["status"]["start"] == 6
