"""Replays that were made by another release, on another machine or in another folder, and their renewal."""

import json
import platform
import shutil
import sys
from importlib import metadata
from pathlib import Path

import pytest

from ecs_game.storage.replay import recorder
from ecs_game.storage.replay.format import Environment, read_replay

RECORD = "run game.py --headless --autoplay --ticks 50 --record run.replay"
REPLAY = "replay run.replay --game game.py --headless"
RENEW = "renew version-1.replay --game game.py"
OBEY = "def obey(world, dt):\n"
NUDGE = "world.get(3, Velocity).y = 1e-20"
RELEASE = metadata.version("ecs-game-framework")


@pytest.fixture
def in_tick_30(edit):
    return lambda statement: edit("game.py", OBEY, f"{OBEY}    if world.tick == 30:\n        {statement}\n")


def test_the_header_says_what_recorded_it(command):
    command(RECORD)
    header = json.loads(Path("run.replay").read_text().splitlines()[0])
    assert (header["engine"], header["python"]) == (RELEASE, platform.python_version())
    assert header["platform"] == f"{sys.platform}-{platform.machine().lower()}"


def test_a_copy_that_is_not_installed_records_no_release(monkeypatch):
    monkeypatch.setattr(metadata, "version", lambda name: metadata.distribution("no such package"))
    assert Environment.current().engine == ""


@pytest.mark.parametrize(("key", "name"), [("engine", "ecs-game"), ("python", "Python"), ("platform", "the platform")])
def test_another_environment_is_named_only_if_the_replay_differs(command, edit, in_tick_30, key, name):
    command(RECORD)
    here = getattr(Environment.current(), key)
    edit("run.replay", f'"{key}":"{here}"', f'"{key}":"9.9"')
    assert command(REPLAY)[1].endswith("run.replay matches: 50 ticks.\n")
    in_tick_30(NUDGE)
    code, printed = command(REPLAY)
    assert code == 1 and "randomness" not in printed
    assert printed.endswith(
        "run.replay first differs in tick 30: Velocity.\n"
        f"It was recorded with {name} 9.9, and this is {here}. That may be the cause.\n"
        "If the game plays as it should, `ecs-game renew` writes fresh checks for the same input.\n"
    )


def test_a_replay_of_version_1_is_known_to_be_from_the_first_release(command, in_tick_30):
    in_tick_30(NUDGE)
    code, printed = command("replay version-1.replay --game game.py --headless")
    assert code == 1 and "randomness" not in printed
    assert f"It was recorded with ecs-game 0.1.0, and this is {RELEASE}. That may be the cause." in printed
    assert "It does not say which Python or platform recorded it. Another one may be the cause." in printed


@pytest.mark.parametrize("image", ['os.path.join(os.path.dirname(__file__), "a.png")', '[[f"{__file__}.png"]]'])
def test_an_absolute_path_as_text_survives_a_renamed_folder(command, edit, image):
    edit("game.py", "from enum", "import os\nfrom enum")
    edit("game.py", 'Renderable("gray")', f"Renderable(image={image})")
    Path("old").mkdir()
    for name in ("game.py", "walls.txt"):
        shutil.move(name, "old")
    command(RECORD.replace("game.py", "old/game.py"))
    shutil.move("old", "Ada's")
    assert command(REPLAY.replace("game.py", "Ada's/game.py"))[1].endswith("matches: 50 ticks.\n")
    edit("Ada's/game.py", ".png", ".jpg")
    assert "differs in the set-up: Renderable." in command(REPLAY.replace("game.py", "Ada's/game.py"))[1]


def test_version_1_compares_absolute_paths_in_the_folder_where_it_was_recorded(command, edit, in_tick_30, monkeypatch):
    edit("game.py", 'Renderable("gray")', "Renderable(image=__file__)")
    checks_of = recorder.checks_of
    monkeypatch.setattr(recorder, "VERSION", 1)
    monkeypatch.setattr(recorder, "checks_of", lambda world: checks_of(world, simplify=lambda value: value))
    command(RECORD)
    assert command(REPLAY)[1].endswith("matches: 50 ticks.\n")
    in_tick_30("world.get(1, Renderable).z = 1")
    assert "first differs in tick 30: Renderable." in command(REPLAY)[1]


def test_renewing_keeps_the_input_and_the_old_file(command, in_tick_30):
    in_tick_30(NUDGE)
    before = Path("version-1.replay").read_bytes()
    assert command(RENEW) == (
        0,
        "Wrote version-1.renewed.replay: 90 ticks. The old checks first differ in tick 30: Velocity.\n",
    )
    assert Path("version-1.replay").read_bytes() == before
    old, new = read_replay(Path("version-1.replay")), read_replay(Path("version-1.renewed.replay"))
    assert (new.inputs, new.digests, new.header, new.end) == (old.inputs, old.digests, old.header, "stopped")
    assert new.environment == Environment.current()
    assert command("replay version-1.renewed.replay --game game.py --headless")[1].endswith("matches: 90 ticks.\n")


def test_the_old_file_is_replaced_on_request(command):
    names = sorted(Path().iterdir())
    assert command(f"{RENEW} --out version-1.replay") == (
        0,
        "Wrote version-1.replay: 90 ticks. The old checks still match.\n",
    )
    assert read_replay(Path("version-1.replay")).version == 2
    assert sorted(Path().iterdir()) == names


def test_renewing_keeps_a_path_option_and_the_saves_that_were_read(command, edit, folder):
    Path("here").mkdir()
    Path("here/mine.txt").write_text("2 3 4")
    command(f"run breakout --headless --ticks 2 --set level={folder}/here/mine.txt --record here/a.replay")
    shutil.move("here", "there")
    assert command("renew there/a.replay --out new/b.replay")[0] == 0
    assert command("replay new/b.replay --headless")[0] == 0

    edit("game.py", OBEY, f'{OBEY}    __import__("ecs_game").Saves("game").exists(world, "slot")\n')
    edit("version-1.replay", "\n", '\n{"tick":0,"player_file":"game/slot.json","data":"aGk="}\n')
    command(RENEW)
    assert read_replay(Path("version-1.renewed.replay")).player_files == {"game/slot.json": b"hi"}


def test_a_renewal_that_cannot_finish_writes_nothing(command, edit, in_tick_30, monkeypatch):
    in_tick_30("1 / 0")
    names, before = sorted(Path().iterdir()), Path("version-1.replay").read_bytes()
    with pytest.raises(ZeroDivisionError):
        command(f"{RENEW} --out version-1.replay")
    edit("game.py", "1 / 0", "world.emit(PopScene())")
    code, printed = command(f"{RENEW} --out version-1.replay")
    assert code == 2 and "is not renewed: the game ended after 31 of its 90 ticks. Record it again." in printed
    edit("game.py", "world.emit(PopScene())", "pass")
    monkeypatch.setattr(recorder, "MOST_BYTES", 2000)
    code, printed = command(f"{RENEW} --out version-1.replay")
    assert code == 2 and "is not renewed: the new file could not be written whole." in printed
    assert (sorted(Path().iterdir()), Path("version-1.replay").read_bytes()) == (names, before)


def test_a_recorded_crash_is_renewed_as_one(command, in_tick_30):
    in_tick_30("1 / 0")
    with pytest.raises(ZeroDivisionError):
        command(RECORD)
    code, printed = command("renew run.replay --game game.py")
    assert code == 0 and printed.endswith("It still ends in a crash, with 'ZeroDivisionError'.\n")
    assert read_replay(Path("run.renewed.replay")).end == "crashed"


@pytest.mark.parametrize(("out", "message"), [("game.py", "exists and is not a replay"), ("game.py/a", "cannot be")])
def test_renewing_replaces_only_a_replay(command, out, message):
    code, printed = command(f"{RENEW} --out {out}")
    assert code == 2 and f"{Path(out)} {message}" in printed
