import pytest

from ecs_game import Canvas, World
from ecs_game.components import Position
from ecs_game.systems import render


@pytest.fixture
def shown():
    """Draws one entity at (100, 100) on a black canvas of 200 x 200, and gives the surface."""

    def draw(*components, at=(100, 100), smooth=True, camera=None):
        world = World()
        world.add_resource(canvas := Canvas((200, 200), smooth=smooth))
        if camera is not None:
            world.add_resource(camera)
        world.spawn(Position(*at), *components)
        world.run_system(render)
        return canvas.surface

    return draw
