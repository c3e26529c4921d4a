import copy
import gc
from dataclasses import dataclass

import esper
import pytest

from ecs_game import World
from ecs_game.components import Position, Velocity


@dataclass
class Health:
    points: int = 3


def contexts():
    gc.collect()
    return set(esper.list_worlds())


def test_components_are_added_read_replaced_and_removed(world):
    entity = world.spawn(Position(1, 2))
    world.add(entity, Health(1))
    world.add(entity, Health(2))
    assert world.get(entity, Health) == world.try_get(entity, Health) == Health(2)
    assert world.remove(entity, Health) == Health(2)
    assert not world.has(entity, Health)
    assert world.try_get(entity, Health) is None
    assert world.has(entity, Position)


@pytest.mark.parametrize("value", [0, "", [], 2.5, False, print])
def test_any_object_is_a_component_a_resource_or_an_event(world, value):
    entity = world.spawn(value)
    world.add_resource(value)
    world.emit(value)
    assert world.get(entity, type(value)) is world.resource(type(value)) is value
    assert list(world.query(type(value))) == [(entity, value)]
    assert world.events(type(value)) == [value]


def test_despawning_is_immediate_and_repeatable_and_frees_no_id(world):
    first = world.spawn(Health())
    world.despawn(first)
    world.despawn(first)
    assert not world.alive(first)
    assert not world.has(first, Health)
    assert world.spawn() == first + 1
    world.step()
    assert world.entities() == [first + 1]


def test_none_is_an_entity_that_does_not_exist(world):
    assert not world.alive(None)
    assert not world.has(None, Health)
    assert world.try_get(None, Health) is None


def test_there_is_one_resource_of_each_type(world):
    assert world.try_resource(Health) is None
    world.add_resource(Health(1))
    world.add_resource(Health(2))
    assert world.resource(Health) == Health(2)


def test_the_seed_starts_the_generator():
    assert World(7).random.random() == World(7).random.random() != World(8).random.random()


def test_worlds_are_isolated_from_each_other_and_from_the_default_context():
    one, other = World(), World()
    before = list(esper.get_entities())
    assert one.spawn(Health(1)) == other.spawn(Health(2)) == 1
    assert list(one.query(Health)) == [(1, Health(1))]
    assert list(other.query(Health)) == [(1, Health(2))]
    assert (esper.current_world, list(esper.get_entities())) == ("default", before)


def test_closing_or_dropping_a_world_frees_its_context():
    before = contexts()
    closed, dropped = World(), World()
    closed.spawn(Health())
    dropped.spawn(Health())
    assert len(contexts() - before) == 2
    closed.close()
    closed.close()
    del dropped
    assert contexts() == before
    assert repr(closed) == "<World at tick 0, seed 0, closed>"
    with pytest.raises(RuntimeError, match="This World is closed"):
        closed.spawn()
    assert contexts() == before


def test_a_world_collected_during_anothers_step_disturbs_nothing(world):
    entity = world.spawn(Health())
    before = contexts()
    doomed = [World()]
    doomed[0].spawn(Position())
    doomed[0].add_resource([doomed[0]])  # a cycle, so that only the collector can free it

    def collect(world, dt):
        doomed.clear()
        gc.collect()
        esper.component_for_entity(entity, Health).points = 9

    world.run_system(collect)
    assert world.get(entity, Health).points == 9
    assert contexts() == before


def test_a_world_closed_while_in_use_is_freed_when_the_use_ends(world):
    world.spawn()
    before = contexts()
    outer = World()
    with outer, world:
        outer.close()
    stepping = World()
    stepping.run_system(lambda world, dt: world.close())
    assert contexts() == before
    assert esper.current_world == "default"


def test_a_system_can_step_another_world(world):
    inner = World()
    inner.add_system(lambda world, dt: esper.create_entity(Position()))
    world.run_system(lambda world, dt: (inner.step(2), esper.create_entity(Health())))
    assert (inner.entities(), world.entities()) == ([1, 2], [1])


def test_a_system_that_switches_context_does_not_mislead_the_next(world):
    world.add_system(lambda world, dt: esper.switch_world("default"))
    world.add_system(lambda world, dt: esper.create_entity(Health()))
    world.step()
    assert world.entities() == [1]


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda w: w.get(1, Velocity), KeyError, "Entity 1 has no Velocity (it has Position, Health). Use world.try"),
        (lambda w: w.remove(1, Velocity), KeyError, "Entity 1 has no Velocity"),
        (lambda w: w.get(w.spawn(), Health), KeyError, "(it has no components)"),
        (lambda w: w.get(9, Health), KeyError, "Entity 9 does not exist"),
        (lambda w: w.get(None, Health), KeyError, "Entity None does not exist"),
        (lambda w: w.add(9, Health()), KeyError, "Entity 9 does not exist"),
        (lambda w: w.despawn(None), TypeError, "None is not an entity"),
        (lambda w: w.despawn((1, Health())), TypeError, "is not an entity"),
        (lambda w: w.get(Health(), Health), TypeError, "is not an entity"),
        (lambda w: w.alive([1]), TypeError, "is not an entity"),
        (lambda w: w.add("1", Health()), TypeError, "'1' is not an entity"),
        (lambda w: w.remove(1.0, Health), TypeError, "1.0 is not an entity"),
        (lambda w: w.spawn(Health), TypeError, "The component Health is a class. Pass an instance: Health()."),
        (lambda w: w.add(1, Health), TypeError, "The component Health is a class"),
        (lambda w: w.add_resource(Health), TypeError, "The resource Health is a class"),
        (lambda w: w.emit(Health), TypeError, "The event Health is a class"),
        (lambda w: w.spawn(Health(), Health()), ValueError, "two Health components"),
        (lambda w: w.get(1, Health()), TypeError, "Write Health alone"),
        (lambda w: w.try_get(1, Health()), TypeError, "Write Health alone"),
        (lambda w: w.get(Health, 1), TypeError, "not 1. The entity comes first"),
        (lambda w: w.has(1, "Health"), TypeError, "not the text 'Health'"),
        (lambda w: w.query(Health()), TypeError, "Write Health alone"),
        (lambda w: w.query(Health, without=Position()), TypeError, "Write Position alone"),
        (lambda w: w.query(), TypeError, "at least one component type"),
        (lambda w: w.events(Health()), TypeError, "Write Health alone"),
        (lambda w: w.resource(Health()), TypeError, "Write Health alone"),
        (lambda w: w.resource(Health), KeyError, "no Health resource. Add one first: world.add_resource(Health(...))"),
        (lambda w: w.step(1 / 60), ValueError, "not a time in seconds"),
        (lambda w: w.run_system(print, ticks=-1), ValueError, "ticks is -1"),
        (lambda w: w.restore("save.json"), TypeError, "takes what world.snapshot() returned"),
        (copy.deepcopy, TypeError, "A World cannot be copied"),
        (lambda w: World(tick_rate=0), ValueError, "tick_rate is 0"),
        (lambda w: World(tick_rate="60"), ValueError, "tick_rate is '60'"),
    ],
)
def test_a_mistake_is_explained_and_does_no_harm(world, mistake, error, message):
    world.spawn(Position(), Health())
    with pytest.raises(error) as caught:
        mistake(world)
    assert message in str(caught.value)
    assert esper.current_world == "default"
    assert list(world.query(Position, Health)) == [(1, Position(), Health())]
