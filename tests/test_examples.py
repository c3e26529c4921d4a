"""Runs each game of examples/ as its reader would: from a copy of its folder, with no display."""

import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import ecs_game

EXAMPLES = Path(__file__).parents[1] / "examples"
NAMES = sorted(folder.name for folder in EXAMPLES.iterdir() if folder.is_dir() and folder.name[0] not in "._")
NAMES.remove("gallery")  # test_gallery.py runs those
TICKS = 300


@pytest.fixture(params=NAMES)
def folder(request, tmp_path):
    litter = shutil.ignore_patterns("__pycache__", ".*_cache")
    return shutil.copytree(EXAMPLES / request.param, tmp_path / request.param, ignore=litter)


def game_in(folder):
    """The file that starts a game: main.py, or the one named after the folder."""
    return "main.py" if (folder / "main.py").exists() else f"{folder.name}.py"


def run_module(folder, *arguments):
    home = folder.parent / "data"
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "PYTEST_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(unset)}
    environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "XDG_DATA_HOME": str(home)}
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, f"{done.stdout}\n{done.stderr}"
    assert "ecs-game: warning" not in done.stderr
    return done.stdout


def test_its_own_tests_pass(folder):
    assert " passed" in run_module(folder, "pytest", "-q")


def test_it_plays_itself_and_draws(folder):
    flags = ["--headless", "--autoplay", "--ticks", str(TICKS), "--json", "--screenshot", "end.png"]
    result = json.loads(run_module(folder, "ecs_game", "run", game_in(folder), *flags))
    assert result["ticks"] == TICKS
    assert result["status"]
    assert (folder / "end.png").exists()


@pytest.mark.skipif(find_spec("mypy") is None, reason="mypy is not installed")
@pytest.mark.skipif("site-packages" not in ecs_game.__file__, reason="mypy cannot follow an editable install")
def test_it_is_fully_typed(folder):
    assert "Success" in run_module(folder, "mypy", "--strict", game_in(folder))
