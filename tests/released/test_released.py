"""Games and files of version 0.1.0. If one fails, mend the code: see "Three promises" in docs/contributing.md."""

import json
import platform
import sys
from importlib import import_module

import pytest
from processes import python

from ecs_game.cli import main
from ecs_game.graphics.backend import FLAVOUR
from ecs_game.testing import assert_image_matches, assert_replay_matches

# The README's game, the example, what `ecs-game new` wrote, and a platformer on a Tiled map.
GAMES = {"shove": ("shove.py", 600), "pong": ("pong.py", 900), "starter": ("main.py", 720), "hills": ("hills.py", 790)}


def assert_plays(replay, game, ticks, capsys):
    code = main(["replay", str(replay), "--game", str(game), "--headless"])
    output, errors = capsys.readouterr()
    assert (code, errors) == (0, "")
    assert output.endswith(f"{replay} matches: {ticks} ticks.\n")


@pytest.mark.parametrize("name", GAMES)
def test_the_replay_matches_tick_for_tick(install, name, capsys):
    folder, (file, ticks) = install(name), GAMES[name]
    assert_plays(folder / "whole.replay", folder / file, ticks, capsys)


@pytest.mark.parametrize("name", GAMES)
def test_the_save_opens_whole_and_plays_on_tick_for_tick(install, name, capsys):
    """The replay holds the save. Its first check covers every component and resource, as they were loaded."""
    folder = install(name)
    assert_plays(folder / "resumed.replay", f"{folder / 'resume.py'}:Resumed", 180, capsys)


@pytest.mark.parametrize("name", [*GAMES, "cave"])
def test_the_save_opens_and_is_drawn_as_it_was(install, name, play):
    folder = install(name)
    game = play(import_module("resume").Resumed(), saves=folder / "saves")
    saved = json.loads((folder / "saves" / name / "middle.json").read_text())
    assert (game.world.tick, game.world.entities()) == (saved["tick"], [each["id"] for each in saved["entities"]])

    frame, reference = game.frame(), folder / f"{FLAVOUR.replace(' ', '-')}.png"
    if not reference.exists() or (sys.platform, platform.machine()) != ("linux", "x86_64"):
        pytest.skip(f"Version 0.1.0 drew no reference with this platform's {FLAVOUR}.")
    assert_image_matches(frame, reference)


@pytest.mark.parametrize(("name", "count"), [("shove", 2), ("pong", 9), ("starter", 6)])
def test_the_games_own_tests_pass(install, name, count):
    assert f"{count} passed" in python("-m", "pytest", "-q", cwd=install(name))


def test_a_replay_with_numpy_scalars_matches(install, capsys):
    folder = install("dice")
    assert_plays(folder / "whole.replay", folder / "dice.py", 10, capsys)


# The cave names its map by an absolute path, and its files were made in another folder.


@pytest.mark.parametrize(("replay", "module", "scene"), [("whole", "cave", "Cave"), ("resumed", "resume", "Resumed")])
def test_a_replay_from_another_folder_matches_and_says_what_it_cannot_check(install, replay, module, scene):
    folder = install("cave")
    with pytest.warns(UserWarning, match=r"Not compared: Renderable, TileLayer\. .* `ecs-game renew`"):
        assert_replay_matches(folder / f"{replay}.replay", getattr(import_module(module), scene)())


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("cave.py", "speed=60", "speed=61", r"differs in the set-up: Character\."),
        ("cave.tmx", '"csv">1,0', '"csv">0,0', r"differs in the set-up: .*TileLayer.\n.*cave.tmx has been edited"),
    ],
)
def test_a_replay_from_another_folder_still_finds_a_change(install, file, old, new, message):
    folder = install("cave")
    (folder / file).write_text((folder / file).read_text().replace(old, new))
    with pytest.raises(AssertionError, match=message):
        assert_replay_matches(folder / "whole.replay", import_module("cave").Cave())


def test_a_renewed_replay_from_another_folder_checks_everything_again(install, capsys):
    folder = install("cave")
    assert main(["renew", str(folder / "whole.replay"), "--game", str(folder / "cave.py")]) == 0
    assert capsys.readouterr().out.endswith("70 ticks. The old checks that can be compared still match.\n")
    moved = folder.rename(folder.with_name("renamed"))
    assert_plays(moved / "whole.renewed.replay", moved / "cave.py", 70, capsys)
