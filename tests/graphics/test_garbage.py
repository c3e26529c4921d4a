"""A full garbage collection of a large world takes several frames."""

import gc

from ecs_game import Canvas
from ecs_game.components import Position, Renderable
from ecs_game.core.internals import run_draw_stage
from ecs_game.systems import add_standard_systems


def test_the_blits_of_a_frame_set_off_no_collection(world):
    add_standard_systems(world)
    world.add_resource(Canvas((100, 100)))
    for number in range(5000):
        world.spawn(Position(number % 100, number // 100), Renderable(size=(2, 2)))
    run_draw_stage(world, 0)
    gc.collect()
    before = gc.get_stats()[0]["collections"]
    run_draw_stage(world, 0)
    assert gc.get_stats()[0]["collections"] - before <= 1  # Python keeps some spare tuples, which count once
