"""Snapshots and hashes of many components of one type, which are taken a field at a time."""

import copy
import gc
import math
import pickle
import threading
from dataclasses import dataclass
from enum import IntFlag
from random import Random

import esper
import numpy
import pytest

from ecs_game import World
from ecs_game.components import Collider, Position, Rotation, Velocity
from ecs_game.core.values import describe
from ecs_game.systems import CollisionEnded, CollisionStarted, add_standard_systems, entities_at


@dataclass
class Holder:
    value: object = None


@dataclass(slots=True)
class Slotted:
    value: object = None


class Layer(IntFlag):
    A = 1


def world_of(components):
    world = World()
    for component in components:
        world.spawn(component)
    return world


def hash_of(values, kind=Slotted):
    return world_of(map(kind, values)).state_hash()


ATOMS = [0, 1, 2, 0.5, 2**53, 2**53 + 1, 2**60, 10**400, math.inf, math.nan, True, False, None, "", "1", "a\nb", b"1"]


def some_value(random, depth=3):
    sort = random.choice([None, None, tuple, list, Slotted]) if depth else None
    if sort is Slotted:
        return Slotted(some_value(random, depth - 1))
    if sort is None:
        return random.choice(ATOMS[: random.choice([2, len(ATOMS)])])
    return sort(some_value(random, depth - 1) for _ in range(random.randrange(3)))


def respelt(value, random):
    """An equal value that shares nothing with this one."""
    if type(value) in (tuple, list):
        return type(value)([respelt(item, random) for item in value])
    if type(value) is Slotted:
        return Slotted(respelt(value.value, random))
    if type(value) is int and value < 2**61 and float(value) == value:
        return random.choice([float(value), numpy.int64(value), *{0: [-0.0], 1: [Layer.A]}.get(value, [])])
    if type(value) is float:
        return random.choice([numpy.float64(value), -value if math.isnan(value) else value + 0])
    return numpy.bool_(value) if type(value) is bool else value


def test_equal_columns_hash_alike_and_others_do_not():
    random, seen = Random(1), {}
    for _ in range(600):
        values = [some_value(random) for _ in range(2)]
        column = [random.choice(values) for _ in range(3)]
        digest, described = hash_of(column), [ascii(describe(value)) for value in column]
        assert hash_of([respelt(value, random) for value in column]) == digest, column
        assert seen.setdefault(digest, described) == described
    assert len(seen) > 300


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ([[1], [2, 3]], [[1, 2], [3]]),
        ([(1,), (2, 3)], [(2, 3), (1,)]),
        ([1, None], [None, 1]),
        ([1, 1], [True, True]),
        ([[1], [1]], [[1, 1], []]),
    ],
)
def test_the_hash_knows_which_entity_has_which_value(one, other):
    assert hash_of(one) != hash_of(other)


def test_the_hash_knows_which_entity_has_which_component():
    assert world_of([Holder(), Slotted()]).state_hash() != world_of([Slotted(), Holder()]).state_hash()


@pytest.mark.parametrize("kind", [Holder, Slotted])
def test_a_restored_column_is_spelt_as_it_was(kind):
    random = Random(2)
    for column in ([1, 1.0, True], [0.0, -0.0], *([some_value(random) for _ in range(4)] for _ in range(100))):
        world = world_of(map(kind, column))
        world.restore(world.snapshot())
        assert repr([held.value for _, held in world.query(kind)]) == repr(column)


@pytest.mark.parametrize(
    ("kind", "field"), [(Position, "y"), (Velocity, "x"), (Rotation, "degrees"), (Collider, "mass")]
)
def test_a_write_to_one_of_many_shows_and_is_undone(world, kind, field):
    add_standard_systems(world)
    for number in range(200):
        world.spawn(Position(20 * number, 0), Velocity(), Rotation(), Collider.circle(4))
    world.step(2)
    snapshot, before, former = world.snapshot(), world.state_hash(), getattr(world.get(137, kind), field)
    setattr(world.get(137, kind), field, 3)
    assert world.state_hash() != before
    later = world.snapshot()
    world.restore(snapshot)
    assert (world.state_hash(), getattr(world.get(137, kind), field)) == (before, former)
    world.restore(later)
    assert getattr(world.get(137, kind), field) == 3


def test_edits_to_restored_components_reach_the_physics(world):
    add_standard_systems(world)
    wall = world.spawn(Position(), Collider.circle(4))
    world.restore(world.snapshot())
    assert entities_at(world, (30, 0)) == []
    world.get(wall, Collider).radius = 40
    assert entities_at(world, (30, 0)) == [wall]


def test_a_component_stays_one_object_wherever_it_is_held(world):
    collider, place, inventory = Collider.circle(4), Position(1, 2), ["rope"]
    world.spawn(collider, Position(), Slotted(inventory))
    world.spawn(collider, place, Slotted(inventory))
    world.spawn(Collider.circle(4), Holder({"home": place}))
    world.emit(Holder(place))
    snapshot = world.snapshot()
    for _ in range(2):
        world.restore(snapshot)
        assert world.get(1, Collider) is world.get(2, Collider) is not world.get(3, Collider)
        assert world.get(3, Holder).value["home"] is world.events(Holder)[0].value is world.get(2, Position)
        assert world.get(1, Slotted).value is world.get(2, Slotted).value
        assert (world.get(1, Slotted).value, world.get(2, Position)) == (["rope"], Position(1, 2))
        world.get(1, Slotted).value.clear()
        world.get(2, Position).x = 9


def test_a_component_that_holds_itself_and_its_neighbour(world):
    one, other = Holder(), Holder()
    one.value, other.value = [one, other], one
    world = world_of([one, other])
    before = world.state_hash()
    world.restore(world.snapshot())
    one, other = world.get(1, Holder), world.get(2, Holder)
    assert one.value[0] is one is other.value and one.value[1] is other
    assert world.state_hash() == before


def test_what_only_some_have_stays_so_even_in_a_pickled_snapshot():
    holders, empty = [Holder(1), Holder(2)], Slotted()
    holders[1].note = "late"
    del holders[0].value, empty.value
    world = world_of([*holders, empty, Slotted(3)])
    world.restore(pickle.loads(pickle.dumps(world.snapshot())))
    assert [vars(held) for _, held in world.query(Holder)] == [{}, {"value": 2, "note": "late"}]
    assert [hasattr(held, "value") for _, held in world.query(Slotted)] == [False, True]


def test_each_entity_keeps_the_order_of_its_components(world):
    rows = [(Holder(), Slotted()), (Slotted(), Holder()), (), (Slotted(),), (Holder(), Slotted())]
    entities = [world.spawn(*row) for row in rows]
    world.restore(world.snapshot())
    with world:
        assert [esper.components_for_entity(entity) for entity in entities] == rows
        assert sorted(entity for entity, _ in esper.get_component(Holder)) == [1, 2, 5]


def test_an_entity_that_awaits_espers_delete_is_left_out():
    world, twin = world_of([Holder(1), Holder(2)]), world_of([Holder(1), Holder(2)])
    with world:
        esper.delete_entity(1)
    twin.despawn(1)
    assert world.state_hash() == twin.state_hash()
    world.restore(world.snapshot())
    assert list(world.query(Holder)) == [(2, Holder(2))]


def test_collision_events_are_copied_with_all_that_they_hold(world):
    events = [CollisionStarted(1, 2, (1, 0), (3, 4), 0.5, cell=(5, 6), speed=7), CollisionStarted(2, 3)]
    for event in [*copy.deepcopy(events), CollisionEnded(4, 5)]:
        world.emit(event)
    snapshot, before = world.snapshot(), world.state_hash()
    world.events(CollisionStarted)[0].speed = 8
    assert world.state_hash() != before
    world.restore(snapshot)
    assert (world.events(CollisionStarted), world.events(CollisionEnded)) == (events, [CollisionEnded(4, 5)])
    assert world.events(CollisionStarted)[0].speed == 7


@pytest.mark.parametrize("capture", [World.snapshot, World.state_hash])
def test_the_one_among_many_that_is_not_data_is_named(capture):
    world = world_of(Slotted(threading.Lock() if entity == 70 else entity) for entity in range(1, 100))
    with pytest.raises(TypeError, match=r"^Entity 70: Slotted\.value holds a lock"):
        capture(world)
    assert gc.isenabled()


@pytest.mark.parametrize("capture", [World.snapshot, World.state_hash])
def test_tuples_nested_without_end_are_refused(capture):
    value = ()
    for _ in range(100_000):
        value = (value,)
    with pytest.raises(TypeError, match=r"^Entity 1: Slotted is nested too deeply"):
        capture(world_of([Slotted(value)]))


def test_a_game_that_turned_the_collector_off_finds_it_so(world):
    gc.disable()
    try:
        world.restore(world.snapshot())
        assert not gc.isenabled()
    finally:
        gc.enable()
