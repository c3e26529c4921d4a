"""Windows gives piped output the system's code page, which lacks most of the world's letters."""

from pathlib import Path

import pytest
from processes import python

GAME = """
from ecs_game import Scene, run

class Игра(Scene):
    def setup(self, world):
        print("начало")

    def status(self, world):
        return {"герой": "Zoe"}

if __name__ == "__main__":
    run(Игра())
"""


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.py").write_text(GAME, encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ("-m ecs_game new игра", "Wrote a game in игра."),
        ("-m ecs_game run game.py --headless --ticks 1", "герой: Zoe"),
        ("-m ecs_game check game.py --ticks 1", "Two runs of Игра"),
        ("game.py", "герой: Zoe"),
    ],
    ids=["new", "run", "check", "a game's own file"],
)
def test_letters_that_the_output_cannot_hold_are_escaped(arguments, shown):
    printed = python(*arguments.split(), PYTHONIOENCODING="cp1252")
    assert shown.encode("ascii", "backslashreplace").decode() in printed
