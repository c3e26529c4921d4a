"""Settings and high scores."""

import json
import re
from dataclasses import dataclass, field, make_dataclass
from enum import Enum

import pytest

from ecs_game import GameFileError, Saves, Volumes, World
from ecs_game.storage.saves import slots

SAVES = Saves("game")
WAY_OUT = " The file is left as it is. To start again, move it elsewhere."


class Mode(Enum):
    EASY = 1
    HARD = 2


@dataclass
class Video:
    size: tuple[int, int] = (800, 600)


@dataclass
class Settings:
    name: str = "Zoë"
    speed: float = 1.0
    mode: Mode = Mode.EASY
    video: Video = field(default_factory=Video)
    volumes: Volumes = field(default_factory=Volumes)
    muted: bool = False


def file_of(data, **changes):
    return json.dumps({"format": "ecs-game data file", "version": 1, "game_version": 1, "data": data} | changes)


def test_a_missing_file_gives_a_copy_of_the_default(world):
    default = {"best": []}
    SAVES.read(world, "scores", default)["best"].append(1)
    assert SAVES.read(world, "scores", default) == {"best": []}
    assert not SAVES.exists(world, "scores")


@pytest.mark.parametrize(
    "value",
    [
        Settings("\udc80 雪", 2, Mode.HARD, Video((1, 2)), Volumes(0.5)),
        [("a", 1)],
        {"$": 1},
        {1: {2}},
        0,
        "",
        Volumes(0),
    ],
)
def test_what_is_written_is_read(world, disk, value):
    SAVES.write(world, "slot", value)
    assert SAVES.read(world, "slot", type(value)()) == value


def test_what_the_file_lacks_comes_from_the_default(world, disk):
    disk["slot"].write_text(file_of({"speed": 3, "video": {"$": "Video"}}))
    assert SAVES.read(world, "slot", Settings(name="given")) == Settings("given", 3)
    disk["slot"].write_text(file_of({"a": 1, "unknown": 2}))
    assert SAVES.read(world, "slot", {"a": 0, "b": 0}) == {"a": 1, "b": 0, "unknown": 2}


def test_unknown_fields_are_kept(world, disk):
    disk["slot"].write_text(file_of({"later": [1], "video": {"$": "Video", "vsync": True}}, comment="mine"))
    SAVES.write(world, "slot", SAVES.read(world, "slot", Settings()))
    stored = disk.load("slot")
    assert (stored["comment"], stored["data"]["later"], stored["data"]["video"]["vsync"]) == ("mine", [1], True)


def test_an_edited_volume_is_held_in_range(world, disk):
    disk["slot"].write_text(file_of({"master": 50, "kind": 1}))
    assert SAVES.read(world, "slot", Volumes(music=0.5)) == Volumes(1, 1, 0.5)


def test_an_older_file_is_migrated_once(world, disk):
    def migrate(version, name, fields):
        assert (version, name) == (1, "slot")
        return name, {"speed": fields["percent"] / 100}

    SAVES.write(world, "slot", {"percent": 50})
    later = Saves("game", version=2, migrate=migrate)
    later.write(world, "slot", later.read(world, "slot", Settings()))
    assert later.read(world, "slot", Settings()) == Settings(speed=0.5)
    assert "percent" not in disk.load("slot")["data"]


def test_a_migration_can_drop_the_data_but_must_return_a_pair(world):
    SAVES.write(world, "slot", {"a": 1})
    assert Saves("game", version=2, migrate=lambda *_: None).read(world, "slot", {}) == {}
    with pytest.raises(TypeError, match=r"migrate returned {'a': 1} for slot. Return \(name, fields\), or None"):
        Saves("game", version=2, migrate=lambda version, name, fields: fields).read(world, "slot", {})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_reads_the_same_however_it_was_saved(world, disk, encoding):
    SAVES.write(world, "slot", Settings("Åse", mode=Mode.HARD))
    text = json.dumps(disk.load("slot"), sort_keys=True, indent="\t", ensure_ascii=False)
    disk["slot"].write_text(text, encoding=encoding, newline="\r\n")
    assert SAVES.read(world, "slot", Settings()) == Settings("Åse", mode=Mode.HARD)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", " is empty."),
        (file_of({})[:30], ", line 1, column 12: this is not JSON"),
        ("[]", " is not an ecs-game data file."),
        (file_of({}, version=3), " is an ecs-game data file of version 3, and this release reads up to version 2."),
        (
            file_of({}, game_version=3),
            " is from a later release of the game: its version is 3, and this one reads up to 1. Upgrade the game.",
        ),
        (file_of({}).replace('"data"', '"date"'), ": 'data' is missing."),
        (file_of([]), ": 'data' is a list. It must be a dict."),
        (file_of({"speed": "fast"}), ': Settings.speed is "fast". It must be a number.'),
        (file_of({"muted": "no"}), ': Settings.muted is "no". It must be true or false.'),
        (file_of({"name": None}), ": Settings.name is null. It must be text."),
        (file_of({"mode": {"$": "Mode", "name": "HART"}}), ": Mode has no member 'HART'. Did you mean 'HARD'?"),
        (file_of({"video": {"$": "os.system"}}), ": the type 'os.system' is not declared."),
    ],
)
def test_a_bad_file_is_explained_and_never_overwritten(world, disk, text, message):
    disk["slot"].write_text(text)
    for call in (SAVES.write, SAVES.read):
        with pytest.raises(GameFileError) as caught:
            call(world, "slot", Settings())
        assert str(caught.value).startswith(f"game/slot.json{message}") and str(caught.value).endswith(WAY_OUT)
        assert caught.value.__notes__ == [f"The file is {disk['slot']}"]
    assert disk["slot"].read_text() == text
    assert SAVES.exists(world, "slot")
    SAVES.delete(world, "slot")
    SAVES.delete(world, "slot")
    assert SAVES.read(world, "slot", Settings()) == Settings()


def test_data_and_worlds_do_not_overwrite_each_other(world):
    SAVES.write(world, "data", [])
    SAVES.save_world(world, "world")
    for call in (SAVES.save_world, SAVES.load_world):
        with pytest.raises(GameFileError) as caught:
            call(world, "data")
        assert str(caught.value) == (
            "game/data.json is an ecs-game data file. Use read and write for this slot, or name another slot."
        )
    for call in (SAVES.write, SAVES.read):
        with pytest.raises(GameFileError) as caught:
            call(world, "world", [])
        assert str(caught.value) == (
            "game/world.json is an ecs-game saved world. "
            "Use load_world and save_world for this slot, or name another slot."
        )


def test_what_could_not_be_read_again_is_not_written(world):
    with pytest.raises(TypeError, match=r"not saved, because it could not be loaded again: .*Settings.name is 5"):
        SAVES.write(world, "slot", Settings(name=5))
    loop = []
    loop.append(loop)
    with pytest.raises(TypeError, match="slot is nested too deeply to save"):
        SAVES.write(world, "slot", loop)
    assert not SAVES.exists(world, "slot")


def test_the_size_of_a_file_is_limited(world, monkeypatch):
    SAVES.write(world, "large", "x" * 2**20)
    monkeypatch.setattr(slots, "MOST_BYTES", 2**20)
    with pytest.raises(GameFileError, match=r"game/large.json is larger than 1 MB"):
        SAVES.read(world, "large", "")
    with pytest.raises(GameFileError, match=r"game/other.json would be larger than 1 MB. Save less."):
        SAVES.write(world, "other", "x" * 2**20)


def test_worlds_and_games_keep_their_saves_apart(world):
    SAVES.write(world, "slot", 1)
    assert not SAVES.exists(World(), "slot")
    assert not Saves("other").exists(world, "slot")


@pytest.mark.parametrize("name", ["", "..", "../x", "a/b", "a\\b", "/x", "c:x", "Big", "a\n", "x" * 65, 1, "nul"])
def test_names_cannot_lead_out_of_the_folder(world, name):
    remedy = "is reserved on Windows" if name == "nul" else "Use up to 64 of a-z, 0-9"
    with pytest.raises(ValueError, match=f"The game name .*{remedy}"):
        Saves(name)
    for call in (SAVES.exists, SAVES.delete, SAVES.save_world, SAVES.load_world):
        with pytest.raises(ValueError, match=f"The slot name .*{remedy}"):
            call(world, name)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda world: Saves("game", version=0), "Saves version is 0. Give a whole number from 1 up."),
        (lambda world: Saves("game", Video), "Saves types is the class Video. Give a list: [Video]."),
        (lambda world: Saves("game", [len]), "Saves types has <built-in function len>. List dataclasses"),
        (lambda world: SAVES.read(world, "slot", Video), "Video is a class. Pass an instance: Video()."),
        (lambda world: SAVES.write(world, "slot", world), "Use save_world and load_world for a World."),
        (lambda world: SAVES.exists("slot", world), "The first argument is 'slot'. Give the world"),
        (lambda world: SAVES.write(world, "slot", [Video()]), "slot[0] has the type Video, which is not declared."),
        (
            lambda world: Saves("game", [make_dataclass("Video", [])]).write(world, "slot", Video()),
            "Two saved types are named Video, in ",
        ),
    ],
)
def test_a_slip_in_the_code_is_explained(world, slip, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        slip(world)
