from dataclasses import dataclass, replace

import pytest

from ecs_game import Stage
from ecs_game.components import Acceleration, Collider, Lifetime, Parent, Position, Timer, Velocity
from ecs_game.systems import CollisionStarted, add_standard_systems, follow_parents


@pytest.fixture
def game(world):
    add_standard_systems(world)
    return world


def met(world, entity, ticks):
    """(tick, other entity) for each collision that starts."""
    found = []
    for _ in range(ticks):
        world.step()
        hits = [hit for hit in world.events(CollisionStarted) if entity in (hit.a, hit.b)]
        found += [(world.tick, hit.a + hit.b - entity) for hit in hits]
    return found


def test_a_long_chain_settles_in_one_run_even_with_children_older_than_parents(world):
    for entity in range(1, 2001):
        world.spawn(Position(), Parent(entity + 1, (1, 2)))
    head = world.spawn(Position(5, 5))
    world.run_system(follow_parents)
    assert world.get(1, Position) == Position(2005, 4005)
    world.despawn(head)
    world.run_system(follow_parents)
    assert world.entities() == []


def test_a_child_keeps_its_offset_through_bounces(game):
    game.spawn(Position(0, 100), Collider.box(900, 10))
    ball = game.spawn(place := Position(), Velocity(9, 0), Acceleration(0, 2000), Collider.circle(5, bounce=0.8))
    game.spawn(hat := Position(), Parent(ball, (0, -8)), Collider.circle(1, sensor=True))
    for _ in range(90):
        game.step()
        assert hat == Position(place.x, place.y - 8)
    assert place.y <= 90.01


def test_a_sensor_is_swept_and_meets_what_is_static_in_the_very_tick(game):
    coin = game.spawn(Position(250, 50), Collider.circle(2, sensor=True))
    ship = game.spawn(Position(), Velocity(6000, 0))
    arm = game.spawn(Position(), Parent(ship, (0, 20)))
    hand = game.spawn(Position(), Parent(arm, (0, 30)), Collider.circle(2, sensor=True))
    assert met(game, hand, 5) == [(3, coin)]


@pytest.mark.parametrize("speed", [600, 30_000])
@pytest.mark.parametrize("shape", [Collider.box(10, 10), Collider.circle(5)])
def test_a_sensor_reaches_no_further_than_a_wall_lets_its_parent_go(game, speed, shape):
    game.spawn(Position(0, 10), Collider.box(900, 10))
    wall = game.spawn(Position(10, 0), Collider.box(10, 100))
    game.spawn(Position(22, 0), Collider.circle(1, sensor=True))
    hero = game.spawn(Position(-33, 0), velocity := Velocity(), Acceleration(0, 900), replace(shape, layer=2))
    sword = game.spawn(Position(), Parent(hero, (14, 0)), Collider.box(10, 2, sensor=True, mask=1))
    found = []
    for _ in range(10):
        velocity.x = speed
        found += [other for _, other in met(game, sword, 1)]
    assert found == [wall]


def test_a_sensor_is_not_swept_along_a_teleport(game):
    game.spawn(Position(200, 0), Collider.circle(5, sensor=True))
    hero = game.spawn(place := Position(), Velocity())
    aura = game.spawn(Position(), Parent(hero), Collider.circle(5, sensor=True))
    game.step()
    place.x = 400
    assert met(game, aura, 2) == []


def test_a_kinematic_child_pushes(game):
    truck = game.spawn(Position(), Velocity(60, 0))
    game.spawn(Position(), Parent(truck, (10, 0)), Collider.box(10, 10, kinematic=True))
    game.spawn(crate := Position(30, 0), Velocity(), Collider.box(10, 10))
    game.step(60)
    assert crate.x == pytest.approx(80, abs=0.1)


def test_a_solid_child_is_fine_until_its_parent_moves(game):
    house = game.spawn(Position())
    game.spawn(Position(), Parent(house), Collider.box(10, 10))
    game.step()
    game.add(house, Velocity(1, 0))
    with pytest.raises(ValueError, match=r"Entity 2 moves with its Parent.* Give it sensor=True or kinematic=True"):
        game.step()


def test_an_orphan_goes_before_it_can_collide(game):
    game.spawn(Position(), Collider.circle(5))
    hero = game.spawn(Position(), Velocity(), Lifetime(0))
    sword = game.spawn(Position(), Velocity(), Parent(hero), Collider.circle(5, sensor=True))
    assert (met(game, sword, 1), game.alive(sword)) == ([], False)


def test_a_reaction_that_runs_first_takes_the_children_in_the_same_tick(game):
    hero = game.spawn(Position())
    game.spawn(Parent(hero), Timer(9))
    game.add_system(lambda world, dt: world.despawn(hero), Stage.REACT)
    game.step()
    assert game.entities() == []


def test_a_child_that_is_let_go_flies_on(game):
    hero = game.spawn(Position(), Velocity(60, 0))
    ball = game.spawn(Position(), Velocity(), Parent(hero, (5, 0)))
    game.step()
    game.remove(ball, Parent)
    game.despawn(hero)
    game.step()
    assert game.get(ball, Position) == Position(7, 0)


def test_a_parent_with_no_position_only_owns(world):
    @dataclass
    class Dialog:
        pass

    child = world.spawn(Position(3, 4), Parent(world.spawn(Dialog())))
    world.run_system(follow_parents)
    assert world.get(child, Position) == Position(3, 4)


@pytest.mark.parametrize(("parents", "cycle"), [([1], "1 -> 1"), ([2, 3, 4, 2], "2 -> 3 -> 4 -> 2")])
def test_a_cycle_names_its_entities(world, parents, cycle):
    for parent in parents:
        world.spawn(Position(), Parent(parent))
    with pytest.raises(ValueError, match=f"in a cycle: {cycle}. Remove the Parent of one."):
        world.run_system(follow_parents)


def test_bad_settings_are_refused():
    with pytest.raises(ValueError, match=r"Parent entity is None. Give the id"):
        Parent(None)
    with pytest.raises(ValueError, match=r"Parent offset is 5. Give two numbers"):
        Parent(1, 5)
