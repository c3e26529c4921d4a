import json
import math
from dataclasses import dataclass, field, make_dataclass
from pathlib import Path

import pytest

from ecs_game import GameFileError, World, transient
from ecs_game.files.documents import parse_json
from ecs_game.input.events import InputEvent
from ecs_game.storage.replay.checks import checks_of
from ecs_game.storage.replay.format import MOST_BYTES, read_replay
from ecs_game.systems import CollisionEnded

SAMPLE = "replay version-1.replay --game game.py --headless"
HEADER = '{"format":"ecs-game replay","version":1,"scene":"A","seed":0}\n'
START = HEADER + '{"tick":0,"state":{}}\n'


def read(text):
    Path("a.replay").write_text(text)
    return read_replay(Path("a.replay"))


def rewritten(text, **options):
    return "".join(json.dumps(json.loads(line), **options) + "\n" for line in text.splitlines())


def test_a_replay_of_version_1_still_matches(command):
    code, printed = command(SAMPLE)
    assert (code, printed.splitlines()[-1]) == (0, "version-1.replay matches: 90 ticks.")


def test_a_replay_of_version_2_still_matches(command):
    code, printed = command(SAMPLE.replace("-1", "-2"))
    assert (code, printed.splitlines()[-1]) == (0, "version-2.replay matches: 90 ticks.")


def test_the_keys_that_the_sample_lacks_keep_their_meaning():
    replay = read(
        START + '{"tick":0,"player_file":"save","data":"aGk=","later":1}\n'
        '{"tick":0,"input":[["key","a",0.5,0],["held","b",1,0],["rest","",3,4]]}\n'
        '{"tick":1}\n{"tick":1,"end":"crashed","error":"KeyError"}\n'
    )
    assert replay.player_files == {"save": b"hi"}
    assert replay.inputs == {0: [InputEvent("key", "a", 0.5), InputEvent("held", "b", 1), InputEvent("rest", "", 3, 4)]}
    assert (replay.ticks_to_play, replay.error) == (2, "KeyError")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\n\n").strip().encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: rewritten(text, sort_keys=True, indent=2).encode(),
    ],
)
def test_it_reads_the_same_however_it_was_saved(save):
    path = Path("version-1.replay")
    expected = read_replay(path)
    path.write_bytes(save(path.read_text()))
    assert read_replay(path) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "a.replay is not an ecs-game replay. Is it the right file?"),
        ("print(1)", "a.replay is not an ecs-game replay"),
        ("[" * 100_000, "a.replay is not an ecs-game replay"),
        (HEADER.replace(":1", ":3") + "?", "of version 3, and this release reads up to version 2. Upgrade"),
        (HEADER.replace(":1", ":0"), "there is no version 0"),
        (HEADER.replace(":1", ':"1"'), "'version' is \"1\". It must be a whole number."),
        (HEADER.replace("seed", "sead"), "line 1: 'seed' is missing. It must be a whole number."),
        (HEADER.replace("}", ',"options":{"a":1}}'), "line 1: 'a' is 1. It must be text."),
        (HEADER[:-9], "line 1, column 53: this is not JSON"),
        (HEADER + '{"tick":0,"end":"stopped"}', "lacks the first state check"),
        (START + '{"tick":\n{"tick":1}\n', "this is not JSON (Expecting ',' delimiter). Repair it"),
        (START + '{"tick":1,"state":{"Ball":"x"}}', "line 3: the check 'Ball' is not 8 hex digits"),
        (START + "[]", "line 3: a record must be a JSON object"),
        (START + '{"tick":1000000000000}', "line 3: tick 1000000000000 follows tick 0, so lines are lost or moved"),
        (START + '{"tick":0,"tick":1}', "line 3: the key 'tick' is given twice"),
        (START + '{"tick":NaN}', "line 3: NaN is not a JSON number"),
        (START + '{"tick":' + "9" * 5000 + "}", "line 3: Exceeds the limit"),
        (START + "[" * 65 + "]" * 65, "line 3: this is nested more than 64 deep"),
        (START + "[" * 500_000, "line 3: this is nested more than 64 deep"),
        (START + '{"tick":0,"input":[["jump","a",1,0]]}', "line 3: ['jump', 'a', 1, 0] is not an input event"),
        (START + '{"tick":0,"input":[["key","a",1e999,0]]}', "is not an input event"),
        (START + '{"tick":0,"player_file":"a","data":"?"}', "line 3: 'data' is not base64"),
        (START + '{"tick":0,"end":"stoped"}', "Unknown ending 'stoped'. Did you mean 'stopped'?"),
        (START + '{"tick":0,"end":"stopped"}\n{"tick":1}', "line 4: more follows the end of the recording"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(GameFileError) as caught:
        read(text)
    assert message in str(caught.value)


def test_an_oversized_or_missing_file_gets_no_traceback(command):
    with Path("big.replay").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    code, printed = command("replay big.replay")
    assert code == 2 and "big.replay is larger than 128 MB" in printed
    code, printed = command("replay version1.replay")
    assert code == 2 and "Did you mean 'version-1.replay'?" in printed


def test_a_document_is_exactly_one_value():
    assert parse_json(' {"a": [1]}\n', "save.json") == {"a": [1]}
    assert parse_json("[" * 64 + "]" * 63 + ",[]]", "save.json")
    with pytest.raises(GameFileError, match=r"save\.json is empty"):
        parse_json(" ", "save.json")
    with pytest.raises(GameFileError, match="line 2: more follows the end of the JSON value"):
        parse_json("1\n2", "save.json")


def checks(*components):
    world = World()
    for component in components:
        world.spawn(component)
    return checks_of(world)[0]


@dataclass
class Box:
    content: object
    cache: object = transient()


def test_checks_stay_the_same_as_a_class_gains_fields_with_defaults():
    old = make_dataclass("Look", ["size"])
    new = make_dataclass("Look", ["size", ("tint", tuple, (1, 2)), ("tags", list, field(default_factory=list))])
    assert checks(old(1), Box([old(2)])) == checks(new(1), Box([new(2)]))
    assert checks(new(1), new(1)) != checks(new(1), new(1, (1, 3)))
    assert checks(Box([new(2)])) != checks(Box([new(2, tags=["a"])]))


def test_checks_tell_values_apart_but_not_their_spelling():
    values = [0, 1, 1 + 2**-52, 2**53, 2**53 + 1, 10**400, None, "1", "", (1,), {"a": 1}, b"1", Box(1)]
    values += ["help", "/help", "/a/help", "/#\\..", "/##\\..", "a/b.png", "c/b.png", "/game/b.png"]
    assert len({checks(Box(value))["Box"] for value in values}) == len(values)
    assert checks(Box(1), Box(0)) == checks(Box(1.0), Box(-0.0, cache=print))
    paths = ["/a/b.png", "C:\\a\\b.png", "C:/a/b.png", "\\\\host\\a\\b.png", Path("/c/b.png")]
    assert len({checks(Box(path))["Box"] for path in paths}) == 1
    assert checks(Box(1), Box(None)) == checks(Box(1.0), Box(None))


@pytest.mark.parametrize(
    ("column", "released"),
    [
        ([1, True, -0.0], "691a1878"),
        ([1, 1e300], "df8eefe7"),
        ([math.inf, 0.5], "7711b2e1"),
        ([2**53 + 1, 2**53 + 1, 2**53 + 1], "bc548c23"),
        ([None, 0.5, 1.0], "28b28926"),
        ([(1, 2.0), (1, 2.0), (1, 2.0)], "3628d01a"),
        (["red", "blue", "red"], "3f4ea3f8"),
        ([7, 7, 7], "0c1a4f33"),
    ],
)
def test_checks_keep_the_digits_of_the_first_release(column, released):
    assert checks(*map(Box, column))["Box"] == released


def test_the_check_of_partings_keeps_the_digits_of_the_first_release(world):
    world.emit(CollisionEnded(1, 2))
    world.emit(CollisionEnded(3, 4, (5, 6)))
    assert checks_of(world)[0]["event CollisionEnded"] == "69db1b31"


def test_a_value_that_cannot_be_checked_is_named():
    with pytest.raises(TypeError, match=r"Entity 1: Box\.content holds a generator"):
        checks(Box(n for n in ()))
