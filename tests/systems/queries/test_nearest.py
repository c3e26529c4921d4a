import pytest

from ecs_game.components import Position, Velocity
from ecs_game.systems import nearest_entity


class Enemy:
    pass


def test_it_is_the_nearest_with_the_components(world):
    rock = world.spawn(Position(1, 0))
    far, near = world.spawn(Position(0, 9), Enemy()), world.spawn(Position(3, 4), Velocity(), Enemy())
    assert nearest_entity(world, (0, 0)) == rock
    assert nearest_entity(world, (0, 0), Enemy) == nearest_entity(world, (0, 0), Enemy, Position) == near
    assert nearest_entity(world, (0, 0), Enemy, without=Velocity) == far
    assert nearest_entity(world, (0, 0), Enemy, ignore=near) == far


def test_the_distance_includes_its_end(world):
    enemy = world.spawn(Position(3, 4), Enemy())
    assert nearest_entity(world, (0, 0), Enemy, within=5) == enemy
    assert nearest_entity(world, (0, 0), Enemy, within=4.99) is None


def test_the_older_wins_a_tie_and_changes_count_at_once(world):
    older, newer = world.spawn(Position(5, 0)), world.spawn(Position(-5, 0))
    assert nearest_entity(world, (0, 0)) == older
    world.get(newer, Position).x = -4
    assert nearest_entity(world, (0, 0)) == newer
    world.despawn(newer)
    assert nearest_entity(world, (0, 0)) == older


def test_mistakes_are_explained(world):
    with pytest.raises(ValueError, match=r"within is -1. Give a distance in pixels"):
        nearest_entity(world, (0, 0), Enemy, within=-1)
    with pytest.raises(TypeError, match="Give the distance by name: within=200"):
        nearest_entity(world, (0, 0), Enemy, 200)
