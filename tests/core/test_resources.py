"""What `restore` does to the resources that are no part of the state."""

import pytest

from ecs_game import Canvas, Volumes
from ecs_game.components import Position, Renderable
from ecs_game.systems import CandidatePairs, Contacts, render


@pytest.mark.parametrize("make", [lambda: Canvas((8, 8)), lambda: Volumes(music=0.5)], ids=["Canvas", "Volumes"])
def test_restore_keeps_a_resource_that_lies_outside_the_game(world, make):
    earlier, resource = world.snapshot(), make()
    world.add_resource(resource)
    for snapshot in (world.snapshot(), earlier):
        world.restore(snapshot)
        assert world.resource(type(resource)) is resource


def test_a_kept_canvas_draws_the_restored_world(world):
    canvas = Canvas((40, 40))
    world.add_resource(canvas)
    box = world.spawn(Position(10, 10), Renderable("red", size=(4, 4)))
    snapshot = world.snapshot()
    world.get(box, Position).x = 30
    render(world, 0)
    world.restore(snapshot)
    render(world, 0)
    assert canvas.surface.get_at((10, 10))[:3] == (255, 0, 0)


@pytest.mark.parametrize("kind", [CandidatePairs, Contacts])
def test_restore_drops_what_was_worked_out_from_the_state_that_it_replaces(world, kind):
    world.add_resource(kind())
    world.restore(world.snapshot())
    assert world.try_resource(kind) is None


def test_a_cache_is_built_once_is_no_state_and_is_dropped_by_restore(world):
    def index(world):
        return [world.tick]

    before, saved = world.state_hash(), world.snapshot()
    first = world.cache(index)
    assert world.state_hash() == before
    world.step()
    assert world.cache(index) is first
    world.restore(saved)
    assert world.cache(index) is not first
