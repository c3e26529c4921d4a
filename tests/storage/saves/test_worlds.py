"""Whole worlds."""

import dataclasses
import json
import math
import re
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass, field
from enum import Enum, IntFlag
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import esper
import pytest

from ecs_game import Atlas, Camera, GameFileError, Input, Saves, Tile, Volumes, World, transient
from ecs_game.components import Acceleration, Collider, Position, Renderable, TileLayer, Velocity
from ecs_game.core.internals import set_screen_size
from ecs_game.graphics.backend import pygame
from ecs_game.runtime.seats import seat_of
from ecs_game.systems import CollisionStarted, add_standard_systems


class Mood(Enum):
    CALM = "calm"


class Layer(IntFlag):
    A = 1
    B = 2


class Pair(NamedTuple):
    left: Any
    right: Any = 0


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    mood: Mood = Mood.CALM


@dataclass
class Bag:
    value: Any = None
    items: list[Item] = field(default_factory=list)
    cache: Any = transient(default_factory=dict)


class Plain:
    def __init__(self, value):
        self._value = value

    @property
    def trap(self):
        raise AssertionError("loading ran a property")

    trap = trap.setter(lambda self, value: self.trap)


@dataclass
class Timer:  # named as a built-in one is
    rings: int


class Sack(Bag):
    pass


SAVES = Saves("game", [Bag, Layer, Pair, Plain, Timer, Sack, pygame.Vector2, pygame.Rect, pygame.Color])


def reloaded(world, into=None, saves=SAVES):
    SAVES.save_world(world, "slot")
    into = into or World(seed=99)
    seat_of(into).files.player = seat_of(world).files.player
    saves.load_world(into, "slot")
    return into


@pytest.mark.parametrize(
    "value",
    [
        [None, True, 2**80, -0.0, 0.1, 1.0, "\udc80雪\n", math.nan, math.inf, -math.inf],
        ((1, [2]), {3}, frozenset({(4, "a")}), deque([1], 3), b"\0\xff" * 200, bytearray(b"a")),
        {"b": 1, "a": 2, (1, 2): 3, Mood.CALM: 4, Item("key"): 5, "$": "tuple"},
        [Counter("aab"), OrderedDict(a=1), defaultdict(list, a=[1])],
        [Layer.A | Layer.B, Layer(0), Pair(1, Pair(2)), Timer(1), Bag, Position],
        [Path("art/a.png"), Path("/elsewhere/a.png").absolute(), Atlas("a.png", 8, names=["x"])["x"]],
        [pygame.Vector2(1, 2.5), pygame.Rect(1, 2, 3, 4), pygame.Color(1, 2, 3)],
    ],
)
def test_values_come_back_as_they_were(world, value):
    entity = world.spawn(Bag(value, [Item("rope")]), Plain(1))
    loaded = reloaded(world)
    assert repr(loaded.get(entity, Bag)) == repr(world.get(entity, Bag))
    assert loaded.state_hash() == world.state_hash()


def test_shared_objects_cycles_and_generators_survive_any_key_order(world, disk):
    shared, own = {"z": [], "a": 1}, Random(5)
    own.gauss()
    bag = Bag([shared, shared, world.random, own])
    bag.value.append(bag)
    shared["z"].append(shared)
    first, second = world.spawn(bag), world.spawn(Plain(shared))
    before = world.state_hash()
    SAVES.save_world(world, "slot")
    disk["slot"].write_text(json.dumps(disk.load("slot"), sort_keys=True), encoding="utf-16")
    SAVES.load_world(world, "slot")
    assert world.state_hash() == before
    one, two, generator, other, itself = world.get(first, Bag).value
    assert one is two is one["z"][0] is world.get(second, Plain)._value is not shared
    assert generator is world.random and itself is world.get(first, Bag) and other.gauss() == own.gauss()


def test_transient_fields_get_their_defaults_and_other_attributes_stay(world):
    bag = Bag(cache=sys.stdout)
    bag.note = "set later"
    entity = world.spawn(bag)
    assert vars(reloaded(world).get(entity, Bag)) == {"value": None, "items": [], "cache": {}, "note": "set later"}


def test_an_esper_alias_is_kept(world):
    entity = world.spawn()
    with world:
        esper.add_component(entity, Sack(1), Bag)
    assert type(reloaded(world).get(entity, Bag)) is Sack


def test_a_path_into_the_game_moves_with_it(world, tmp_path):
    entity, moved = world.spawn(Bag(tmp_path / "old/art/a.png")), World()
    seat_of(world).files.folder, seat_of(moved).files.folder = tmp_path / "old", tmp_path / "new"
    assert reloaded(world, moved).get(entity, Bag).value == tmp_path / "new/art/a.png"


def pile(world):
    def count_hits(world, dt):
        world.resource(Timer).rings += len(world.events(CollisionStarted)) + world.random.randrange(2)

    world.add_system(count_hits)  # before the physics, so that it meets each event a tick late
    world.add_system(lambda world, dt: None)
    add_standard_systems(world)
    return world


def test_a_loaded_world_runs_on_identically_from_any_tick(world):
    pile(world).add_resource(Timer(0))
    world.spawn(Position(0, 64), TileLayer(16, [[Tile(solid=True, properties={"a": [1]})] * 8]))
    world.spawn(Position(80, 48), TileLayer(16, [[Tile(slope=(0, 0.5))]]))
    world.spawn(Position(90, 40), Velocity(), Acceleration(0, 900), Collider.circle(4))
    for number in range(6):
        shape = Collider.circle(6, bounce=0.4) if number % 2 else Collider.box(12, 12, friction=0.5)
        world.spawn(Position(40 + number, 50 - 14 * number), Velocity(), Acceleration(0, 900), shape)
    world.despawn(world.spawn())
    twins = []
    for tick in range(40):
        if tick % 4 == 0:
            twins.append(reloaded(world, pile(World())))
        for each in (world, *twins):
            each.step()
        assert {twin.state_hash() for twin in twins} == {world.state_hash()}
    assert world.resource(Timer).rings > 25


def test_paused_systems_stay_paused(world):
    pile(world).pause_system("count_hits")
    loaded = reloaded(world, pile(World()))
    loaded.step()  # it would fail for want of its Timer
    assert loaded.tick == 1


def test_loading_leaves_what_is_the_players(world):
    world.add_resource(Input({"jump": "space"}))
    world.add_resource(Camera())
    SAVES.save_world(world, "slot")
    controls, volumes = world.resource(Input), Volumes(0.5)
    controls.bind("jump", "j")
    controls.press("left")
    world.add_resource(volumes)
    set_screen_size(world, (320, 200))
    SAVES.load_world(world, "slot")
    assert world.resource(Input) is controls and world.resource(Volumes) is volumes
    assert controls.keys("jump") == ("j",) and controls.held("left")
    assert world.resource(Camera).size == (320, 200)


def test_a_migration_renames_changes_and_drops(world):
    @dataclass
    class Tool:
        title: str
        uses: int = 3

    def migrate(version, name, fields):
        seen.append((version, name))
        return {"Item": ("Tool", {"title": fields.get("name")}), "Timer": None}.get(name, (name, fields))

    seen, entity = [], world.spawn(Bag(items=[Item("rope")]), Timer(1), Position(1, 2))
    world.emit(Timer(2))
    loaded = reloaded(world, saves=Saves("game", [Bag, Tool], version=4, migrate=migrate))
    assert loaded.get(entity, Bag).items == [Tool("rope")]
    assert not loaded.has(entity, Timer) and not loaded.events(Timer)
    assert seen == [(1, name) for name in ("Mood", "Item", "Bag", "Timer", "Timer")]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([{"a": print}], "Entity 1: Bag.value[0]['a'] has the type builtin_function_or_method, which cannot be saved."),
        (dataclasses.make_dataclass("New", [])(), "Bag.value has the type New, which is not declared. Add it to Saves"),
        (defaultdict(Bag), "Bag.value is a defaultdict whose factory is none of int, float"),
        (Input(), "Bag.value has the type Input, which cannot be saved."),
    ],
)
def test_what_cannot_be_saved_is_named(world, value, message):
    world.spawn(Bag(value))
    with pytest.raises(TypeError, match=re.escape(message)):
        SAVES.save_world(world, "slot")
    assert not SAVES.exists(world, "slot")


@pytest.fixture
def saved(world, disk):
    loop = []
    loop.append(loop)
    world.spawn(Position(1, 2), Timer(7), Bag([loop, b"abc", {1: 2}]), Plain(5))
    world.spawn(Renderable(), TileLayer(8, [[Tile(solid=True)]]))
    pile(world).add_resource(Timer(0))
    world.spawn(Position(), Velocity(), Collider.circle(3))
    world.spawn(Position(4, 0), Collider.circle(3))
    world.step()
    SAVES.save_world(world, "slot")
    world.spawn(Timer(8))
    return disk


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Timer"', '"Timor"', "entity 1: the type 'Timor' is not declared. Did you mean 'Timer'? Add it to Saves("),
        ('"$": "Timer", "rings": 7', '"$": "class", "name": "antigravity.x"', "'antigravity.x' is not declared"),
        ('"Timer"', '"ecs_game.Later"', "the built-in type 'ecs_game.Later' is unknown. Upgrade ecs-game-framework"),
        ('"rings": 7', '"ring": 7', "entity 1: Timer has no field 'ring'. Did you mean 'rings'? Migrate it."),
        (', "rings": 7', "", "entity 1: Timer lacks the field 'rings'. Give the field a default, or migrate it."),
        ('"x": 1.0', '"x": "1"', 'entity 1: Position.x is "1". It must be a number'),
        ('"_value"', '"__class__"', "entity 1: this Plain is damaged (it has no attribute '__class__')."),
        ('"_value"', '"trap"', "entity 1: this Plain is damaged (it has no attribute 'trap')."),
        ('"YWJj"', '"YWJ"', "entity 1: this bytes is damaged ("),
        ('"chunks": [[0, 0, "', '"chunks": [[0, 0, "AAAA', "entity 2: this Cells is damaged (the chunk at 0, 0 is"),
        ('"contacts": [[', '"contacts": [[0, ', "resources: this Ledger is damaged (a contact is [a, b, first,"),
        ('"contacts": [[3', '"contacts": [[3e30', "this Ledger is damaged (a number is out of range)."),
        ('"contacts": [[3', '"contacts": [["3"', "this Ledger is damaged ('3' is not a number)."),
        ('"index": 0', '"index": 9', "entity 1: there is no shared value 9."),
        ('[{"$": "shared", "index": 0}]\n', '{"$": "shared", "index": 0}\n', "entity 1: shared value 0 holds itself."),
        ('"id": 2', '"id": 1', "entity 1: each id must be given once, and be from 1 to 4."),
        ('"$": "Timer", ', "", "entity 1: one of the components has no type."),
        ('{"$": "Timer"', '{"$": "Timer", "rings": 1}, {"$": "Timer"', "entity 1: Timer is given twice."),
        ('"entities": [', '"entities": [1, ', ": each of 'entities' must be an object."),
        ('"tick": 1', '"tick": -1', ": 'tick' is out of range."),
        ('"$": "random",', "", ": 'random' is not a generator."),
        ('"version": 2', '"version": 3', "is an ecs-game saved world of version 3"),
    ],
)
def test_a_damaged_save_is_explained_and_changes_nothing(world, saved, old, new, message):
    saved.edit("slot", old, new)
    state, contents = world.state_hash(), saved["slot"].read_bytes()
    for call in (SAVES.save_world, SAVES.load_world):
        with pytest.raises(GameFileError, match=f"^game/slot.json.*{re.escape(message)}.*move it elsewhere"):
            call(world, "slot")
    assert (world.state_hash(), saved["slot"].read_bytes()) == (state, contents)
    assert "antigravity" not in sys.modules


def test_a_long_chain_of_references_is_refused(world, saved):
    chain = [[{"$": "shared", "index": index + 1}] for index in range(5000)]
    saved["slot"].write_text(json.dumps(saved.load("slot") | {"shared": chain}))
    with pytest.raises(GameFileError, match=r"game/slot.json is nested too deeply"):
        SAVES.load_world(world, "slot")


def test_any_wrong_value_either_loads_or_is_refused_cleanly(world, saved):
    def places(node):
        for key in range(len(node)) if type(node) is list else node if type(node) is dict else ():
            yield node, key
            yield from places(node[key])

    document, random, refused = saved.load("slot"), Random(1), 0
    for node, key in list(places(document)):
        former, node[key] = node[key], random.choice([None, -1, 1e308, 10**400, "x", [], [[]], {}, {"$": "tuple"}])
        saved["slot"].write_text(json.dumps(document))
        node[key], before = former, world.state_hash()
        try:
            SAVES.load_world(world, "slot")
        except GameFileError:
            refused += 1
            assert world.state_hash() == before
    assert refused > 100


def test_a_missing_save_is_an_error(world):
    with pytest.raises(GameFileError, match=r"game/slot.json does not exist: nothing has been saved there\."):
        SAVES.load_world(world, "slot")
