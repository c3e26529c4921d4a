"""Components on the compiled base types copy as plain Python objects do."""

import copy
import dataclasses
import pickle
from dataclasses import dataclass, field
from functools import partial

import pytest

from ecs_game.components import Collider, Label, Position, Renderable, Velocity
from ecs_game.systems import entities_at


@dataclass(slots=True)
class Hitbox(Collider):
    damage: list = field(default_factory=lambda: [3])


@dataclass
class Caption(Label):
    speaker: str = "Ada"


class Waypoint(Position):
    __slots__ = ("name",)

    def __init__(self, x, y, name):
        super().__init__(x, y)
        self.name = name


class Wind(Velocity):
    def __init__(self, x, y, gusts):
        super().__init__(x, y)
        self.gusts = gusts


def pickled(protocol, value):
    return pickle.loads(pickle.dumps(value, protocol))


DATACLASSES = [
    Collider.box(4, 6, bounce=0.5, layer=2),
    Renderable("red", radius=3, z=2),
    Label("Hello", size=9),
    Hitbox(0, 0, 5, damage=[7]),
    Caption("Hello", speaker="Grace"),
]
each_way = pytest.mark.parametrize(
    "clone",
    [copy.copy, copy.deepcopy, partial(pickled, 0), partial(pickled, pickle.HIGHEST_PROTOCOL)],
    ids=["copy", "deepcopy", "oldest pickle", "newest pickle"],
)


@each_way
@pytest.mark.parametrize("original", [Position(1, -113), Velocity(3, 4), *DATACLASSES], ids=lambda x: type(x).__name__)
def test_a_copy_is_equal(clone, original):
    twin = clone(original)
    assert twin == original
    assert twin is not original


@pytest.mark.parametrize("original", DATACLASSES, ids=lambda x: type(x).__name__)
def test_replace_changes_one_field_and_keeps_the_rest(original):
    name = "mass" if isinstance(original, Collider) else "z"
    twin = dataclasses.replace(original, **{name: 9})
    assert dataclasses.asdict(twin) == {**dataclasses.asdict(original), name: 9}


@each_way
def test_a_copy_keeps_the_fields_that_a_subclass_adds_to_a_vector(clone):
    waypoint, wind = clone(Waypoint(1, 2, "gate")), clone(original := Wind(3, 4, [5]))
    assert (*waypoint, waypoint.name) == (1, 2, "gate")
    assert (*wind, wind.gusts) == (3, 4, [5])
    assert (wind.gusts is original.gusts) == (clone is copy.copy)


@each_way
def test_the_copy_of_a_collider_in_use_is_edited_apart_from_it(world, clone):
    first = world.spawn(Position(0, 0), Collider.circle(5))
    assert entities_at(world, (0, 0)) == [first]
    second = world.spawn(Position(0, 0), clone(world.get(first, Collider)))
    assert entities_at(world, (0, 0)) == [first, second]
    world.get(second, Collider).radius = 20
    assert entities_at(world, (10, 0)) == [second]
