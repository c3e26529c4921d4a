"""The schedule passes over a standard system that has nothing to work on. That must never show."""

import esper
import pytest

from ecs_game import Stage
from ecs_game.components import Lifetime, Position
from ecs_game.systems import add_standard_systems, count_down


def by_spawning(world, component):
    return world.spawn(component)


def by_adding(world, component):
    entity = world.spawn(Position())
    world.add(entity, component)
    return entity


def by_plain_esper(world, component):
    with world:
        return esper.create_entity(component)


@pytest.mark.parametrize("bring", [by_spawning, by_adding, by_plain_esper])
def test_an_idle_system_takes_up_a_component_in_the_tick_in_which_it_arrives(world, bring):
    arrivals = []

    def arrive(world, dt):
        if world.tick == 2:
            arrivals.append(bring(world, Lifetime(dt / 2)))

    add_standard_systems(world)
    world.add_system(arrive, Stage.INPUT, before=count_down)
    world.step(3)
    assert [world.alive(entity) for entity in arrivals] == [False]


def test_an_idle_system_takes_up_a_component_that_a_snapshot_brings_back(world):
    add_standard_systems(world)
    empty = world.snapshot()
    entity = world.spawn(Lifetime(0.001))
    full = world.snapshot()
    world.restore(empty)
    world.step()
    world.restore(full)
    world.step()
    assert not world.alive(entity)


def test_the_replacement_of_an_idle_system_runs(world):
    ticks = []
    add_standard_systems(world)
    world.replace_system(count_down, lambda world, dt: ticks.append(world.tick))
    world.step(2)
    assert ticks == [0, 1]
