"""Starting from a demo: as a copy, and as a subclass."""

import json
from importlib.util import find_spec
from pathlib import Path

import pytest
from processes import python

from ecs_game.cli import main
from ecs_game.cli.loading import demos

FLAGS = ["--headless", "--autoplay", "--ticks", "20", "--json"]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("demo", demos())
def test_a_copy_plays_as_the_demo_does_from_its_own_code_and_its_tests_pass(demo, capsys):
    assert main(["new", "mine", "--from", demo]) == 0
    assert "3 passed" in python("-m", "pytest", cwd="mine")
    capsys.readouterr()
    main(["run", demo, *FLAGS])
    expected = json.loads(capsys.readouterr().out)
    code = "import sys, ecs_game.cli; ecs_game.cli.main(); print('ecs_game.scenes' in sys.modules)"
    report, uses_the_demos = python("-c", code, "run", "mine/main.py", *FLAGS).splitlines()
    assert uses_the_demos == "False"
    for figure in ("scene", "entities", "status"):
        assert json.loads(report)[figure] == expected[figure]


def test_a_copy_has_only_what_it_needs_and_saves_under_its_own_name():
    main(["new", "My bricks" + "s" * 80, "--from", "Breakout"])
    [folder] = Path().iterdir()
    assert {path.name for path in (folder / "scenes").iterdir()} == {
        "__init__.py",
        "breakout",
        "keycaps.py",
        "options.py",
        "pause.py",
        "theme.py",
    }
    assert not list(folder.rglob("*.pyc"))
    assert 'Saves("my-bricks' in (folder / "scenes/breakout/scores.py").read_text()
    python("-m", "ecs_game", "run", "main.py", *FLAGS, cwd=folder)


@pytest.mark.skipif(not find_spec("ruff"), reason="needs the lint extra")
@pytest.mark.parametrize("demo", demos())
def test_a_copy_passes_ruff(demo):
    main(["new", "mine", "--from", demo])
    python("-m", "ruff", "check", cwd="mine")
    python("-m", "ruff", "format", "--check", cwd="mine")


def test_an_unknown_demo_writes_nothing(capsys):
    assert main(["new", "mine", "--from", "brekout"]) == 2
    assert "Unknown demo 'brekout'. Did you mean 'breakout'? Known demos: " in capsys.readouterr().err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("file", ["mine.py", "start.py"])
def test_a_file_that_has_a_demo_and_its_subclass_runs_the_subclass(file):
    Path("mine.py").write_text("from ecs_game.scenes import Breakout, Menu\nclass Mine(Breakout): pass\n")
    Path("start.py").write_text("from mine import Breakout, Mine\n")
    assert json.loads(python("-m", "ecs_game", "run", file, *FLAGS))["scene"] == "mine"
