import math
import subprocess
import sys
import threading
from dataclasses import dataclass, field
from typing import NamedTuple

import pytest

from ecs_game import transient
from ecs_game.components import Collider, Position, Velocity
from ecs_game.core.internals import observers_of
from ecs_game.systems import add_standard_systems
from ecs_game.testing import Change, Trace


@dataclass
class Bag:
    items: list = field(default_factory=list)
    held: object = None
    cache: int = transient(0)


class Cell(NamedTuple):
    column: int


def brake(world, dt):
    for _, velocity in world.query(Velocity):
        velocity.x /= 2


def test_names_the_last_of_several_systems_for_each_field(world):
    add_standard_systems(world)
    world.add_system(brake)
    ball = world.spawn(Position(0, 0), Velocity(1200, 0), Collider.circle(4, bounce=1))
    world.spawn(Position(10, 0), Collider.box(2, 100))
    with Trace(world) as trace:
        world.step()
        assert trace.last_change(ball, Velocity, "x") == Change("response", 0, 600, -600)
        world.step()
    world.step()
    assert trace.last_change(ball, Velocity, "x") == Change("brake", 1, -600, -300)
    assert trace.last_change(ball, Position).system == "movement"
    assert trace.last_change(ball, Velocity, "y") is None
    assert observers_of(world) == []


def test_an_edit_between_ticks_is_charged_to_no_system(world):
    ball = world.spawn(Velocity(8, 0))
    with Trace(world) as trace:
        world.get(ball, Velocity).y = 1
        world.run_system(brake)
        assert trace.last_change(ball, Velocity, "y") == Change(None, 0, 0, 1)
        world.get(ball, Velocity).y = 2
    assert trace.last_change(ball, Velocity, "y") == Change(None, 1, 1, 2)


def test_sees_inside_containers_and_keeps_copies(world):
    def collect(world, dt):
        bag.items.append(world.tick)
        bag.cache += 1

    hero = world.spawn(bag := Bag())
    with Trace(world) as trace:
        world.run_system(collect, ticks=2)
    bag.items.clear()
    assert trace.last_change(hero, Bag) == Change("collect", 1, [0], [0, 1])


def test_adding_replacing_and_despawning_are_changes(world):
    hero = world.spawn(Cell(1))
    with Trace(world, hero) as trace:
        world.run_system(lambda world, dt: (world.add(hero, Cell(2)), world.add(hero, Velocity(3, 0))))
        assert trace.last_change(hero, Cell, "column").after == 2
        assert trace.last_change(hero, Velocity, "x").before is None
        world.run_system(lambda world, dt: world.despawn(hero))
    change = trace.last_change(hero, Velocity, "x")
    assert (change.tick, change.before, change.after) == (1, 3, None)


@pytest.mark.parametrize("value", [math.nan, [math.nan], threading.Lock()])
def test_an_odd_value_changes_only_when_it_is_replaced(world, value):
    hero = world.spawn(bag := Bag(held=value))
    with Trace(world) as trace:
        world.run_system(brake)
        assert trace.last_change(hero, Bag, "held") is None
        bag.held = threading.Lock()
        assert trace.last_change(hero, Bag, "held").after is bag.held


def test_a_wrong_question_is_an_error_and_not_none(world):
    hero, other = world.spawn(Bag()), world.spawn(Bag())
    with pytest.raises(RuntimeError, match=r"inside `with Trace\(world\)"):
        Trace(world).last_change(hero, Bag)
    with Trace(world, hero) as trace:
        with pytest.raises(KeyError, match=r"Unknown Bag field 'item'\. Did you mean 'items'"):
            trace.last_change(hero, Bag, "item")
        with pytest.raises(KeyError, match=f"Entity {hero} had no Velocity while it was traced"):
            trace.last_change(hero, Velocity, "x")
        with pytest.raises(KeyError, match=f"Entity {other} is not traced"):
            trace.last_change(other, Bag)
        with pytest.raises(TypeError):
            trace.last_change(hero, Bag())


def test_loads_no_pygame():
    code = "import sys; from ecs_game.testing import Trace; print('pygame' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
