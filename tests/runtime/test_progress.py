import itertools
import sys

import pytest

from ecs_game import Scene
from ecs_game.launch import Launch, launch
from ecs_game.runtime import progress


class Empty(Scene):
    def setup(self, world):
        pass


@pytest.fixture
def run(monkeypatch, capsys):
    """`run(ticks, terminal)` gives what a run prints, in which each tick takes an eighth of a second."""

    def run(ticks, terminal):
        monkeypatch.setattr(progress, "monotonic", itertools.count(0, 0.125).__next__)
        monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
        launch(Empty(), Launch(ticks=ticks, headless=True))
        return capsys.readouterr()

    return run


def test_a_long_run_shows_one_line_and_wipes_it(run):
    output = run(40, terminal=True)
    lines = output.err.split("\r")
    assert lines[:2] == ["tick 8 of 40 (20%), 4 s left", "tick 10 of 40 (25%), 4 s left"]
    assert lines[-2:] == [" " * len(lines[-3]), ""]
    assert "\n" not in output.err
    assert output.out.startswith("scene: empty\n")


@pytest.mark.parametrize(("ticks", "terminal"), [(7, True), (40, False)])
def test_a_short_run_or_a_pipe_gets_nothing(run, ticks, terminal):
    assert run(ticks, terminal).err == ""
