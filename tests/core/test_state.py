import os
import subprocess
import sys
import threading
from array import array
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from enum import Enum, IntFlag
from fractions import Fraction
from itertools import pairwise
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import pygame
import pytest

from ecs_game import Input, World, transient
from ecs_game.components import Acceleration, Collider, Position, Velocity
from ecs_game.core import values
from ecs_game.systems import CollisionStarted, add_standard_systems


@dataclass
class Holder:
    value: object = None


@dataclass(slots=True)
class Slotted:
    value: object


@dataclass(frozen=True, slots=True)
class Frozen:
    value: object


@dataclass(eq=False)
class Node:
    links: list = field(default_factory=list)


@dataclass
class Sprite:
    name: str
    image: object = transient()
    cache: dict = transient(default_factory=dict)


class Mood(Enum):
    CALM = 1
    ANGRY = 2


class Layer(IntFlag):
    A = 1
    B = 2


class Cell(NamedTuple):
    column: int
    row: int


class Bag(list):
    def __init__(self, labels):
        self.labels = labels


def hash_of(*components):
    world = World()
    world.spawn(*components)
    return world.state_hash()


def restored(value):
    world = World()
    entity = world.spawn(Holder(value))
    before = world.state_hash()
    world.restore(world.snapshot())
    assert world.state_hash() == before
    return world.get(entity, Holder).value


def closure_over(value):
    return lambda: value


@pytest.mark.parametrize(
    "make",
    [
        *(int, str, bytes, bytearray, Holder, Slotted, Frozen, Mood, Layer, Fraction, Position),
        lambda n: n / 3,
        lambda n: bytes(5000) + bytes([n]),
        lambda n: bytearray(5000) + bytes([n]),
        lambda n: Frozen(Slotted([Holder({"key": (n,)})])),
        lambda n: {Frozen(n), Frozen("other")},
        lambda n: frozenset([n]),
        lambda n: {Cell(n, 0): Mood.CALM},
        lambda n: deque([n], maxlen=3),
        lambda n: defaultdict(list, key=[n]),
        lambda n: Counter(key=n),
        lambda n: array("d", [n]),
        lambda n: SimpleNamespace(value=n),
        lambda n: range(n),
        lambda n: pygame.Rect(n, 0, 1, 1),
        lambda n: pygame.Vector2(n, 0),
        lambda n: pygame.Color(n, 0, 0),
    ],
)
def test_values_are_hashed_by_content_and_survive_restore(make):
    assert hash_of(Holder(make(1))) == hash_of(Holder(make(1))) != hash_of(Holder(make(2)))
    twin = restored(make(1))
    assert (type(twin), twin) == (type(make(1)), make(1))


def test_the_attributes_of_a_container_subclass_are_state():
    bag = Bag(["keys"])
    assert hash_of(bag) != hash_of(Bag(["coins"]))
    twin = restored(bag)
    bag.labels.clear()
    assert twin.labels == ["keys"]


def test_a_snapshot_is_independent_and_reusable(world):
    entity = world.spawn(Frozen([1]))
    snapshot = world.snapshot()
    for _ in range(2):
        world.get(entity, Frozen).value.append(2)
        world.restore(snapshot)
        assert world.get(entity, Frozen) == Frozen([1])


def test_shared_objects_stay_shared(world):
    shared, sentinel = Slotted(1), object()
    entity = world.spawn(shared, Holder(SimpleNamespace(inner=shared)), Frozen((world.random, sentinel)))
    world.add_resource(shared)
    world.restore(world.snapshot())
    assert world.get(entity, Slotted) is world.resource(Slotted) is world.get(entity, Holder).value.inner is not shared
    assert world.get(entity, Frozen).value == (world.random, sentinel)


def test_a_graph_full_of_cycles_is_captured():
    nodes = [Node() for _ in range(30)]
    for node in nodes:
        node.links = list(nodes)
    twins = restored(nodes)
    assert twins[3].links[7] is twins[7] is not nodes[7]
    before = hash_of(nodes)
    nodes[20].links.reverse()
    assert hash_of(nodes) != before


def test_a_chain_too_deep_to_capture_says_so(world):
    nodes = [Node() for _ in range(3000)]
    for node, following in pairwise(nodes):
        node.links.append(following)
    world.spawn(nodes[0])
    with pytest.raises(TypeError, match="Entity 1: Node is nested too deeply"):
        world.snapshot()


def test_transient_fields_are_neither_hashed_nor_copied():
    image = pygame.Surface((1, 1))
    assert hash_of(Sprite("hero", image, {1: 2})) == hash_of(Sprite("hero")) != hash_of(Sprite("foe"))
    assert restored(Sprite("hero", image)).image is image
    assert restored(SimpleNamespace(hero=Sprite("hero", image))).hero.image is image


def test_a_class_is_copied_without_calling_its_new():
    class Sized:
        def __new__(cls, size):
            self = super().__new__(cls)
            self.size = size
            return self

    assert restored(Sized(3)).size == 3


def test_a_slot_that_was_never_set_stays_unset():
    empty = Slotted(None)
    del empty.value
    assert not hasattr(restored(empty), "value")
    assert hash_of(empty) != hash_of(Slotted(None))


def test_a_components_own_generator_is_copied_where_it_stands():
    dice = Random(5)
    dice.gauss()  # it keeps a second number for the next call
    twin = restored(dice)
    assert twin is not dice
    assert [twin.gauss(), twin.random()] == [dice.gauss(), dice.random()]


def test_long_bytes_are_read_once_and_shared(world, monkeypatch):
    tiles, read = Random(1).randbytes(100_000), []
    sha256_of = values.sha256_of
    monkeypatch.setattr(values, "sha256_of", lambda pieces: read.extend(pieces) or sha256_of(pieces))
    world.spawn(Holder([tiles]))
    assert world.state_hash() == world.state_hash()
    assert read.count(tiles) == 1
    assert len(repr(values.describe(tiles))) < 100
    assert restored(tiles) is tiles


def test_long_bytes_are_not_remembered_without_end(monkeypatch):
    monkeypatch.setattr(values, "MOST_REMEMBERED", 3000)
    chunks = [bytes([number]) * 1000 for number in range(20)]
    first = list(map(values.describe, chunks))
    assert len(values.DIGESTS.known) <= 4
    assert list(map(values.describe, chunks)) == first


def test_another_thread_may_forget_the_digests_at_any_moment(monkeypatch):
    class Forgetful(dict):
        def __setitem__(self, key, value):
            pass

    expected = values.describe(bytes(1000))
    monkeypatch.setattr(values.DIGESTS, "known", Forgetful())
    assert values.describe(bytes(1000)) == expected


@pytest.mark.parametrize("capture", [World.snapshot, World.state_hash])
@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: pygame.time.Clock(), "Clock"),
        (threading.Lock, "lock"),
        (lambda: (n for n in range(3)), "generator"),
        (lambda: closure_over(1), "closure"),
        (lambda: Random().shuffle, "bound method"),
        (lambda: [].append, "bound method"),
        (World, "World"),
    ],
)
def test_what_is_not_data_is_reported_with_its_place(world, capture, make, name):
    world.spawn(Holder({"art": [Slotted(make())]}))
    with pytest.raises(TypeError) as caught:
        capture(world)
    assert f"Entity 1: Holder.value['art'][0].value holds a {name}, which cannot be captured" in str(caught.value)
    assert "transient()" in str(caught.value)


@pytest.mark.parametrize("capture", [World.snapshot, World.state_hash])
@pytest.mark.parametrize(("put", "owner"), [(World.add_resource, "Resource"), (World.emit, "Event")])
def test_resources_and_events_that_are_not_data_are_named_too(world, capture, put, owner):
    put(world, Holder(threading.Lock()))
    with pytest.raises(TypeError, match=f"^{owner}: Holder.value holds a lock"):
        capture(world)


@pytest.mark.parametrize(
    "change",
    [
        lambda world: world.step(),
        lambda world: world.despawn(world.spawn()),
        lambda world: world.despawn(1),
        lambda world: world.add(1, Holder()),
        lambda world: setattr(world.get(1, Position), "x", 1e-300),
        lambda world: world.add_resource(Holder()),
        lambda world: world.resource(Input).press("left"),
        lambda world: world.random.random(),
        lambda world: world.emit(Holder()),
        lambda world: world.pause_system("movement"),
    ],
)
def test_every_kind_of_change_shows_in_the_hash_and_is_undone(world, change):
    add_standard_systems(world)
    world.add_resource(Input())
    world.spawn(Position())
    snapshot, before = world.snapshot(), world.state_hash()
    change(world)
    assert world.state_hash() != before
    world.restore(snapshot)
    assert world.state_hash() == before


def test_the_hash_ignores_what_is_not_state():
    one, other = Node(), Node()
    one.a, one.b = 1, 2
    other.b, other.a = 2.0, 1.0
    pair = (1, 2)
    assert hash_of(one, Holder([pair, pair])) == hash_of(Holder([pair, (*pair,)]), other)


def test_the_hash_is_the_same_in_every_process():
    code = "from ecs_game import World; w = World(); w.spawn({*'abcdefgh'}, [len, int]); print(w.state_hash())"
    for seed in "12":
        output = subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed})
        assert output.decode().strip() == hash_of({*"abcdefgh"}, [len, int])


def test_a_restored_simulation_replays_exactly_here_or_in_another_world(world):
    def play(world):
        log = []
        for _ in range(30):
            world.step()
            log.append((world.state_hash(), len(world.events(CollisionStarted))))
        return log

    other = World()
    add_standard_systems(world)
    add_standard_systems(other)
    world.spawn(Position(0, 100), Collider.box(400, 20))
    for index in range(6):
        ball = Collider.circle(8, bounce=index / 6)
        world.spawn(Position(index * 9, 80 - index * 18), Velocity(), Acceleration(0, 900), ball)
    world.step(15)
    snapshot = world.snapshot()
    original = play(world)
    world.restore(snapshot)
    other.restore(snapshot)
    assert any(started for _, started in original)
    assert play(world) == play(other) == original
