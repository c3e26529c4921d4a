"""Systems that run only while a condition holds."""

from dataclasses import dataclass

import esper
import pytest

from ecs_game import Stage, any_with
from ecs_game.core.internals import run_draw_stage


class Enemy:
    pass


class Boss:
    pass


@dataclass
class Ping:
    tick: int


def recorder(ticks):
    return lambda world, dt: ticks.append(world.tick)


def test_a_system_runs_in_the_ticks_in_which_its_condition_holds(world):
    ticks = []
    world.add_system(recorder(ticks), when=lambda world: world.tick % 3 == 0)
    world.step(7)
    assert ticks == [0, 3, 6]


def test_any_with_follows_every_way_in_which_a_component_comes_and_goes(world):
    ticks, condition = [], any_with(Enemy, Boss)
    world.add_system(recorder(ticks), when=condition)

    def runs():
        ticks.clear()
        world.step()
        assert condition(world) == bool(ticks)
        return bool(ticks)

    assert not runs()
    first, empty = world.spawn(Enemy()), world.spawn()
    saved = world.snapshot()
    world.add(first, Enemy())
    assert runs()
    world.remove(first, Enemy)
    assert not runs()
    world.add(empty, Boss())
    assert runs()
    world.despawn(empty)
    world.despawn(empty)
    assert not runs()
    world.restore(saved)
    assert runs()
    with world:
        esper.delete_entity(first)
    assert not runs()


@pytest.mark.parametrize("when", [any_with(Enemy), lambda world: world.query(Enemy)], ids=["any_with", "function"])
def test_a_skipped_system_misses_the_events_of_its_turn_and_no_others(world, when):
    heard = []
    world.add_system(lambda world, dt: world.emit(Ping(world.tick)))
    world.add_system(lambda world, dt: heard.extend(ping.tick for ping in world.events(Ping)), when=when)
    world.add_system(lambda world, dt: world.emit(Ping(-world.tick)))
    world.step(3)
    world.spawn(Enemy())
    world.step()
    assert heard == [-2, 3]


def test_a_condition_reads_the_events_that_its_system_would(world):
    heard = []
    world.add_system(lambda world, dt: heard.append(world.events(Ping)), when=lambda world: world.events(Ping))
    world.step()
    world.emit(Ping(1))
    world.step(3)
    assert heard == [[Ping(1)]]


def test_a_drawing_system_may_have_a_condition(world):
    ticks = []
    world.add_system(recorder(ticks), Stage.DRAW, when=any_with(Enemy))
    run_draw_stage(world, 0)
    world.step()
    with world:
        esper.create_entity(Enemy())
    run_draw_stage(world, 0)
    assert ticks == [1]


def test_run_system_ignores_the_condition(world):
    world.add_system(system := recorder(ticks := []), when=any_with(Enemy))
    world.run_system(system)
    assert ticks == [0]


def test_an_error_in_a_condition_names_the_system(world):
    def attack(world, dt):
        pass

    world.add_system(attack, when=lambda world: world.resource(Boss))
    with pytest.raises(KeyError) as caught:
        world.step()
    assert caught.value.__notes__ == ["In system attack, at tick 0."]


@pytest.mark.parametrize(
    ("when", "message"),
    [
        (Enemy, r"is a class\. To run it while an entity has one: when=any_with\(Enemy\)"),
        (True, r"is True\. Pass a function, with no call"),
        (lambda world, dt: True, r"<lambda>\(world, dt\), must take one argument"),
    ],
)
def test_what_is_no_condition_is_refused(world, when, message):
    with pytest.raises(TypeError, match=message):
        world.add_system(recorder([]), when=when)
    assert "lambda" not in world.describe_schedule()


def test_any_with_takes_classes():
    with pytest.raises(TypeError, match="at least one component type"):
        any_with()
    with pytest.raises(TypeError, match="Write Enemy alone"):
        any_with(Enemy())
