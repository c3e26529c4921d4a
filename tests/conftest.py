import pytest

from ecs_game import World


@pytest.fixture
def world():
    world = World()
    yield world
    world.close()
