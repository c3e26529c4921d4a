"""Deeply nested objects are freed safely. Each test has a process of its own, in which Python checks its heap."""

import pytest
from processes import python

LONG_CHAIN = """
from ecs_game import World
from ecs_game.components import Collider, Position
from ecs_game.geometry import Circle
from ecs_game.systems import add_standard_systems, entities_in

world = World()
add_standard_systems(world)
ground = world.spawn(Position(), Collider.chain([(x, x % 2) for x in range({points})]))
world.step()
print(entities_in(world, Circle(3, 1, 2)) == [ground])
world.despawn(ground)
world.step()
print(entities_in(world, Circle(3, 1, 2)))
"""
LINKED_EVENTS = """
from ecs_game.systems import CollisionEnded, CollisionStarted

history = None
for number in range(500):
    history = (CollisionStarted(number, 0), CollisionEnded(number, 0), history)
print(history[0].a)
del history
"""


@pytest.mark.parametrize("points", [60, 5000])
def test_a_collider_of_many_shapes_is_despawned(points):
    assert python("-c", LONG_CHAIN.format(points=points), PYTHONMALLOC="debug") == "True\n[]\n"


def test_a_games_linked_list_of_events_is_freed():
    assert python("-c", LINKED_EVENTS, PYTHONMALLOC="debug") == "499\n"
