"""A NumPy scalar counts as the Python value that it equals."""

from dataclasses import dataclass
from typing import Any

import numpy
import pytest

from ecs_game import Saves, World
from ecs_game.components import Collider, Position
from ecs_game.storage.replay.checks import checks_of

SCALARS = [
    *[(kind(3), 3) for kind in (numpy.int8, numpy.int32, numpy.int64, numpy.uint8, numpy.uint64)],
    *[(kind(2.5), 2.5) for kind in (numpy.float16, numpy.float32, numpy.float64, numpy.longdouble)],
    (numpy.float32(0.1), 0.10000000149011612),
    (numpy.float64("inf"), float("inf")),
    (numpy.float64(3), 3.0),
    (numpy.True_, True),
    (numpy.str_("é"), "é"),
    (numpy.bytes_(b"a"), b"a"),
]


@dataclass
class Bag:
    value: Any


SAVES = Saves("game", [Bag])


def everywhere(value):
    world = World()
    world.spawn(Bag(value))
    world.add_resource(Bag([value, (value,), {value}, {value: value}]))
    world.emit(Bag(value))
    return world


@pytest.mark.parametrize(("scalar", "plain"), SCALARS, ids=repr)
def test_a_world_hashes_saves_and_loads_as_if_it_held_the_plain_value(scalar, plain):
    world, twin = everywhere(scalar), everywhere(plain)
    assert world.state_hash() == twin.state_hash()
    assert checks_of(world) == checks_of(twin)
    SAVES.save_world(world, "slot")
    SAVES.load_world(world, "slot")
    assert repr([world.get(1, Bag), world.resource(Bag)]) == repr([twin.get(1, Bag), twin.resource(Bag)])
    assert world.state_hash() == twin.state_hash()


@pytest.mark.parametrize(("scalar", "plain"), SCALARS, ids=repr)
def test_a_data_file_holds_the_plain_value(world, scalar, plain):
    for slot, wrap in enumerate([lambda value: value, Bag, lambda value: {value: [value]}]):
        SAVES.write(world, str(slot), wrap(scalar))
        assert repr(SAVES.read(world, str(slot), wrap(plain))) == repr(wrap(plain))
    assert repr(SAVES.read(world, "0", scalar)) == repr(plain)


def test_a_collider_is_saved(world):
    entity = world.spawn(Position(), Collider.circle(numpy.float64(3), layer=numpy.int64(2)))
    SAVES.save_world(world, "slot")
    SAVES.load_world(world, "slot")
    assert repr(world.get(entity, Collider)) == repr(Collider.circle(3.0, layer=2))


@pytest.mark.parametrize("value", [numpy.timedelta64(3, "ns"), numpy.complex128(1j)], ids=repr)
def test_what_has_no_plain_value_is_refused(value):
    with pytest.raises(TypeError, match=rf"Bag\.value has the type {type(value).__name__}, which cannot be saved"):
        SAVES.save_world(everywhere(value), "slot")
