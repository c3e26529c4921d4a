import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ecs_game.cli import main
from ecs_game.runtime.game import Game
from ecs_game.storage.replay.format import Header
from ecs_game.storage.replay.recorder import Recorder

SAMPLES = Path(__file__).parents[2] / "replay" / "samples"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder, with a copy of the sample game and its replay."""
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # the tests edit a game within one second
    yield tmp_path
    for name in ("game", "_game_game"):
        sys.modules.pop(name, None)


@pytest.fixture
def command(capsys):
    """`command(line)` gives the exit code of `ecs-game LINE`, and all that it printed."""

    def command(line):
        code = main(line.split())
        return code, "".join(capsys.readouterr())

    return command


@pytest.fixture
def recording(folder):
    """`with recording(scene) as game` writes run.replay."""

    def recording(scene, *tools, **options):
        recorder = Recorder(folder / "run.replay", Header(type(scene).__name__))
        return closing(Game(scene, tools=[*tools, recorder], **options))

    return recording


@pytest.fixture
def edit():
    def edit(name, old, new):
        text = Path(name).read_text()
        assert old in text
        Path(name).write_text(text.replace(old, new, 1))

    return edit
