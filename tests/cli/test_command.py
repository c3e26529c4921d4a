import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ecs_game.cli import main
from ecs_game.graphics.backend import pygame

GAME = """
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Literal

from ecs_game import Scene, Window, read_text, run

print("importing")
Mood = Enum("Mood", "CALM WILD")


@dataclass
class Game(Scene):
    lives: int = 3
    speed: float = 1.0
    hard: bool = False
    mood: Mood = Mood.CALM
    rules: Literal["old", "new"] = "old"
    start: tuple[int, int] = (0, 0)
    level: Path | None = None
    table: dict | None = None
    window = Window(size=(40, 30), background="red")

    def __post_init__(self):
        if self.lives < 1:
            raise ValueError("lives must be 1 or more.")

    def setup(self, world):
        print("setting up")

    def status(self, world):
        return {**vars(self), "best": float("inf")}
"""
SECOND = "class Second(Game): pass\n"
GUARD = "if __name__ == '__main__':\n    "


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    """`game(more)` adds code to game.py. There is no display."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    Path("game.py").write_text(GAME)
    yield lambda more: Path("game.py").write_text(GAME + more)
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


@pytest.fixture
def report(capsys):
    def report(line):
        assert main(["run", "--headless", "--ticks", "2", "--json", *line.split()]) == 0
        return json.loads(capsys.readouterr().out)

    return report


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=60)


def test_version(capsys):
    assert main(["--version"]) == 0
    assert re.fullmatch(r"ecs-game \S+ \((compiled|interpreted), pygame(-ce)? \S+\)\n", capsys.readouterr().out)


def test_list_gives_demos_and_their_options(capsys):
    assert main(["list"]) == 0
    assert {"breakout", "boxes", "circles", "intersection", "swarm", "rules=classic"} <= {
        *capsys.readouterr().out.split()
    }


def test_json_is_one_object_whatever_the_game_prints():
    done = python("-m", "ecs_game", "run", "game.py", "--json", "--ticks", "3", "--screenshot", "shots/last.png")
    result = json.loads(done.stdout)
    assert list(result) == ["scene", "ticks", "entities", "state_hash", "status"]
    assert (result["scene"], result["ticks"], result["entities"], result["status"]["best"]) == ("game", 3, 0, None)
    assert done.stderr == "importing\nThere is no display, so Game runs unseen for 3 ticks.\nsetting up\n"
    picture = pygame.image.load("shots/last.png")
    assert (picture.get_size(), picture.get_at((0, 0))) == ((40, 30), pygame.Color("red"))


def test_the_seed_and_autoplay_decide_the_run(report):
    runs = [report(f"breakout --ticks 90 {flags}") for flags in ("--autoplay", "--autoplay", "--autoplay --seed 1", "")]
    assert runs[0] == runs[1]
    assert len({run["state_hash"] for run in runs}) == 3


def test_with_no_display_the_bare_command_plays_breakout_for_a_while(capsys):
    assert main([]) == 0
    output, errors = capsys.readouterr()
    assert errors == "There is no display, so Breakout plays itself unseen for 1800 ticks.\n"
    assert "ticks: 1800\n" in output
    assert re.search(r"score: [1-9]", output)


def test_with_no_display_a_game_run_by_python_ends_too(game):
    game("run(Game())")
    done = python("game.py")
    assert (done.returncode, "ticks: 1800" in done.stdout, "There is no display" in done.stderr) == (0, True, True)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_an_unseen_run_can_be_terminated(game):
    game("import os, signal\nGame.setup = lambda self, world: os.kill(os.getpid(), signal.SIGTERM)")
    assert python("-m", "ecs_game", "run", "game.py").returncode == 128 + signal.SIGTERM


def test_ctrl_c_still_reports(game, capsys):
    game("def stop(self, world):\n    if world.tick == 5: raise KeyboardInterrupt\nGame.autoplay = stop")
    assert main(["run", "game.py", "--json"]) == 130
    assert json.loads(capsys.readouterr().out)["ticks"] == 5


def test_options_take_their_fields_types(report):
    settings = ["lives=5", "speed=2", "hard=yes", "mood=wild", "rules=new", "start=1,2", "level=a.txt", "table=none"]
    status = report("game.py --set " + " --set ".join(settings))["status"]
    assert list(status.values()) == [5, 2.0, True, "Mood.WILD", "new", [1, 2], str(Path.cwd() / "a.txt"), None, None]


@pytest.mark.parametrize(
    ("more", "target", "scene", "lives"),
    [
        (SECOND, "game.py:Second", "second", 3),
        (SECOND + "run(Second(7))", "game.py", "second", 7),
        (SECOND + GUARD + "run(Second(7))", "game.py --set hard=on", "second", 7),
        (GUARD + "scene = Game(7); run(scene)", "game.py", "game", 3),
        (SECOND + "Second.overlay = True", "game.py", "game", 3),
    ],
)
def test_which_scene_of_a_file_runs(game, report, more, target, scene, lives):
    game(more)
    result = report(target)
    assert (result["scene"], result["status"]["lives"]) == (scene, lives)


def test_a_game_finds_its_own_modules_and_files_whatever_its_name(report):
    Path("mine").mkdir()
    Path("mine/words.txt").write_text("hello")
    Path("mine/neighbour.py").write_text("NAME = 'words.txt'")
    Path("mine/json.py").write_text(
        GAME + "from neighbour import NAME\nGame.status = lambda *_: {'a': read_text(NAME)}"
    )
    assert report("mine/json.py")["status"] == {"a": "hello"}
    assert sys.modules["json"] is json


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("lst", "Unknown command 'lst'. Did you mean 'list'?"),
        ("breakout", "To start a game: `ecs-game run breakout`."),
        ("run", "required: NAME|FILE.py[:Scene]. See `ecs-game run --help`."),
        ("run brekout", "Unknown demo 'brekout'. Did you mean 'breakout'?"),
        ("run gaem.py", "Did you mean 'game.py'?"),
        ("run game.py:Gmae", "game.py: Unknown scene 'Gmae'. Did you mean 'Game'?"),
        ("run boxes --headles", "Unknown argument '--headles'. Did you mean '--headless'?"),
        ("run boxes --ticks -1", "--ticks: '-1' is not a whole number from 0 up"),
        ("run boxes --seed x", "--seed: 'x' is not a whole number"),
        ("run boxes --size 0x5", "'0x5' is not a size"),
        ("run boxes --screenshot a.jpg", "'a.jpg' must end in .png"),
        ("run game.py --screenshot game.py/a.png", "a.png cannot be written"),
        ("run boxes --set a=1", "There are no options."),
        ("run game.py --set lifes=1", "Unknown option 'lifes'. Did you mean 'lives'?"),
        ("run game.py --set lives", "Write --set lives=VALUE."),
        ("run game.py --set lives=1.5", "--set lives=1.5: '1.5' is not a whole number."),
        ("run game.py --set lives=0", "--set lives=0: lives must be 1 or more."),
        ("run game.py --set speed=nan", "'nan' is not a finite number."),
        ("run game.py --set hard=maybe", "'maybe' is not true or false."),
        ("run game.py --set rules=neu", "Did you mean 'new'?"),
        ("run game.py --set start=1", "give 2 values, with commas between them."),
        ("run game.py --set level=", "'' is not a path."),
        ("run game.py --set table=1", "an option of this type cannot be set here."),
    ],
)
def test_a_typo_gets_a_message_and_no_traceback(capsys, line, message):
    assert main(line.split()) == 2
    last = capsys.readouterr().err.splitlines()[-1]
    assert last.startswith("ecs-game: ")
    assert message in last


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("del Game", "game.py has no scene."),
        (SECOND, "several scenes: Game, Second. Name one, as in game.py:Game."),
        ("@dataclass\nclass Game(Scene):\n    name: str", "Add --set name=VALUE."),
        ("Game.setup = lambda *_: read_text('level.txt')", "level.txt does not exist"),
    ],
)
def test_a_file_that_cannot_be_played_is_explained(game, capsys, more, message):
    game(more)
    assert main(["run", "game.py"]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("more", "error"),
    [
        ("def (", "SyntaxError"),
        ("Game.setup = lambda _, world: world.add_system(lambda w, dt: int('x'))", "ValueError"),
    ],
)
def test_a_bug_gets_its_traceback(game, more, error):
    game(more)
    done = python("-m", "ecs_game", "run", "game.py", "--headless", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert re.search(rf'Traceback.*game\.py", line {GAME.count(chr(10)) + 1}.*{error}', done.stderr, re.DOTALL)


def test_a_file_named_without_its_ending_is_suggested(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pong.py").touch()
    assert main(["run", "pong"]) == 2
    assert capsys.readouterr().err.endswith("For a game of your own, name pong.py.\n")
