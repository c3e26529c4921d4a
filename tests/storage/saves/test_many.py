"""Components that many entities have, which are saved as tables."""

import json
import math
import re
import sys
from dataclasses import dataclass, field, make_dataclass
from pathlib import Path
from typing import Any

import pytest

from ecs_game import GameFileError, Saves, World, transient
from ecs_game.components import Acceleration, Character, Collider, Position, Renderable, Velocity
from ecs_game.runtime.seats import seat_of
from ecs_game.storage.saves.tables import FEWEST_ROWS
from ecs_game.systems import add_standard_systems

COUNT = FEWEST_ROWS + 10
SAMPLES = Path(__file__).parents[2] / "saves" / "samples"


@dataclass
class Coin:
    worth: Any = 1
    cache: dict = transient(default_factory=dict)


@dataclass
class Tag:
    pass


SAVES = Saves("game", [Coin, Tag])


def reloaded(world, saves=SAVES):
    SAVES.save_world(world, "slot")
    into = World(seed=99)
    seat_of(into).files.player = seat_of(world).files.player
    saves.load_world(into, "slot")
    return into


def tables_in(disk):
    return {table["type"]: table for table in disk.load("slot")["tables"]}


@pytest.mark.parametrize(
    "values",
    [
        [1, 1.0, True],
        [0.0, -0.0],
        [0.5, math.nan, math.inf, None, 10**400],
        ["雪\n", "\udc80", (1, 2), Path("a.png"), b"\0"],
        [[1], {"a": Tag()}, {3}],
        [-0.0],
        [(1, "a")],
    ],
)
def test_values_come_back_as_they_were(world, disk, values):
    for number in range(COUNT):
        world.spawn(Coin(values[number % len(values)]), Tag())
    world.spawn()
    loaded = reloaded(world)
    assert tables_in(disk).keys() == {"Coin", "Tag"}
    assert repr(list(loaded.query(Coin, Tag))) == repr(list(world.query(Coin, Tag)))
    assert loaded.state_hash() == world.state_hash()
    assert loaded.get(1, Coin).cache == {} and loaded.get(1, Coin).cache is not loaded.get(2, Coin).cache


def test_a_crowd_runs_on_identically(world, disk):
    add_standard_systems(world)
    for number in range(COUNT):
        velocity = Velocity(world.random.uniform(-90, 90), world.random.uniform(-90, 90))
        world.spawn(Position(number % 8 * 11, number // 8 * 11), velocity, Collider.circle(5), Renderable())
        world.spawn(Position(20 * number, 500), Velocity(), Acceleration(0, 900), Collider.box(9, 9), Character())
    world.step(5)
    loaded = reloaded(world)
    add_standard_systems(loaded)
    assert tables_in(disk)["ecs_game.Collider"]["columns"].keys() == {"width", "height", "radius"}
    assert "carry" in tables_in(disk)["ecs_game.Character"]["same"] | tables_in(disk)["ecs_game.Character"]["columns"]
    world.step(20)
    loaded.step(20)
    assert list(loaded.query(Position, Velocity)) == list(world.query(Position, Velocity))


def test_shared_objects_stay_shared(world, disk):
    purse, collider = [1], Collider.circle(4)
    for number in range(COUNT):
        world.spawn(Coin(purse), Position(number, 0), collider, Tag())
    world.add(2, world.get(1, Tag))
    world.add_resource(Coin([purse, world.get(7, Position), world.random]))
    loaded = reloaded(world)
    held = loaded.resource(Coin).worth
    assert held[0] is loaded.get(1, Coin).worth is loaded.get(COUNT, Coin).worth
    assert held[1] is loaded.get(7, Position) and held[2] is loaded.random
    assert loaded.get(1, Collider) is loaded.get(COUNT, Collider)
    assert loaded.get(1, Tag) is loaded.get(2, Tag) is not loaded.get(3, Tag)
    assert len(tables_in(disk)["ecs_game.Position"]["entities"]) == COUNT - 1
    assert loaded.state_hash() == world.state_hash()


def test_what_all_hold_stays_shared_with_one_that_is_shared_itself(world):
    purse = [1]
    for _ in range(COUNT):
        world.spawn(Coin(purse))
    world.add_resource([world.get(5, Coin)])
    loaded = reloaded(world)
    assert loaded.resource(list)[0].worth is loaded.get(5, Coin).worth is loaded.get(6, Coin).worth == purse


def test_the_rows_of_a_grid_stay_shared(world):
    row, other = [1, 2.5], [3]
    world.spawn(Coin([row, [1, 2.5], row]))
    world.spawn(Coin([[math.inf], []]))
    world.spawn(Coin([other]))
    world.add_resource(Coin(other))
    loaded = reloaded(world)
    first, second, third = loaded.get(1, Coin).worth
    assert first is third is not second and first == second == row
    assert loaded.get(2, Coin).worth == [[math.inf], []]
    assert loaded.get(3, Coin).worth[0] is loaded.resource(Coin).worth


@pytest.mark.parametrize("change", [lambda coin: setattr(coin, "note", 1), lambda coin: delattr(coin, "worth")])
def test_one_that_differs_in_its_attributes_is_kept(world, change):
    for number in range(COUNT):
        world.spawn(Coin(number))
    change(world.get(9, Coin))
    loaded = reloaded(world)
    assert [(coin.worth, hasattr(coin, "note")) for _, coin in loaded.query(Coin)] == [
        (coin.worth, hasattr(coin, "note")) for _, coin in world.query(Coin)
    ]


def test_what_cannot_be_saved_is_named(world):
    for number in range(1, COUNT):
        world.spawn(Coin([sys.stdin.close] if number == 41 else number))
    with pytest.raises(TypeError, match=r"^Entity 41: Coin\.worth\[0\] has the type .*, which cannot be saved"):
        SAVES.save_world(world, "slot")


def test_a_new_field_gets_its_default_and_a_migration_sees_each(world):
    for number in range(COUNT):
        world.spawn(Coin(number))
    newer = make_dataclass("Coin", ["worth", ("owners", list, field(default_factory=list))])
    loaded = reloaded(world, Saves("game", [newer]))
    assert loaded.get(3, newer) == newer(2) and loaded.get(3, newer).owners is not loaded.get(4, newer).owners

    def migrate(version, name, fields):
        return ("Tag", {}) if fields["worth"] == 0 else None if fields["worth"] == 1 else (name, fields)

    loaded = reloaded(world, Saves("game", [Coin, Tag], version=2, migrate=migrate))
    assert (loaded.has(1, Tag), loaded.has(2, Coin), loaded.alive(2)) == (True, False, True)
    assert [coin.worth for _, coin in loaded.query(Coin)] == list(range(2, COUNT))


@pytest.fixture
def saved(world, disk):
    for number in range(COUNT):
        world.spawn(Position(number, 0.5), Collider.circle(number + 1))
    SAVES.save_world(world, "slot")
    return disk


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("30.0, 31.0", '30.0, "far"', 'entity 32: Position.x is "far". It must be a number.'),
        ("30.0, 31.0", "30.0, 1" + "0" * 400, "entity 32: this Position is damaged"),
        ("30.0, 31.0", '30.0, {"$": "Ghost"}', "entity 32: the type 'Ghost' is not declared"),
        ("30.0, 31.0", "30.0", f"table of ecs_game.Position: 'x' has {COUNT - 1} values. It needs {COUNT}, one for"),
        ('"y": 0.5', '"x": 0.5', "table of ecs_game.Position: 'x' is in both 'same' and 'columns'."),
        ('"y": 0.5', '"z": 0.5', "entity 1: Position has no field 'z'."),
        ('{"y": 0.5}', "{}", "entity 1: Position lacks the field 'y'."),
        ("[1, 2,", "[2, 2,", "table of ecs_game.Collider: 'entities' must list each id once, and they must be from 1"),
        ("[1, 2,", "[999, 2,", f"they must be from 1 to {COUNT}."),
        ("[1, 2,", '["1", 2,', "'entities' is \"1\". It must be a whole number."),
        ('"type": "ecs_game.Position"', '"type": "Place"', "the type 'Place' is not declared"),
        (
            '"entities": [],',
            '"entities": [{"id": 5, "components": [{"$": "ecs_game.Position", "x": 0, "y": 0}]}],',
            "entity 5: Position is given twice.",
        ),
    ],
)
def test_a_damaged_table_is_explained_and_neither_loaded_nor_overwritten(world, saved, old, new, message):
    saved.edit("slot", old, new)
    before = world.state_hash()
    for call in (SAVES.load_world, SAVES.save_world):
        with pytest.raises(GameFileError, match=re.escape(message)):
            call(world, "slot")
    assert world.state_hash() == before


@pytest.mark.parametrize("wrong", [None, True, -1, 1.5, "a", [], [[]], {}, {"$": "tuple"}, {"$attributes": 1}])
def test_any_wrong_value_either_loads_or_is_refused_cleanly(world, saved, wrong):
    text, refused = saved["slot"].read_text(), 0
    keys = [["type"], ["entities"], ["entities", 3], ["same"], ["same", "y"], ["columns"], ["columns", "x"]]
    for path in [[], [1], *([1, *each] for each in keys), [1, "columns", "x", 3]]:
        node = document = json.loads(text)
        *steps, last = ["tables", *path]
        for step in steps:
            node = node[step]
        node[last] = wrong
        saved["slot"].write_text(json.dumps(document))
        try:
            SAVES.load_world(world, "slot")
        except GameFileError:
            refused += 1
    assert refused >= 6


def test_the_sample_with_tables_loads(world, disk):
    disk["slot"].write_bytes((SAMPLES / "sample" / "tables-2.json").read_bytes())
    SAVES.load_world(world, "slot")
    assert list(world.query(Position, Collider, Coin)) == [
        (entity, Position(entity, 0.5), Collider.circle(4), Coin((entity, "gold"))) for entity in range(1, 51)
    ]
