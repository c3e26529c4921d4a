"""What a first game gets wrong about scenes and drawing, and what it is told."""

import pytest

from ecs_game import Canvas, Scene, run
from ecs_game.components import Position, Renderable
from ecs_game.systems import render


class Court(Scene):
    window = (640, 480)


def test_a_size_in_place_of_a_window(play):
    with pytest.raises(TypeError, match=r"Court.window is \(640, 480\). Write window = Window\(size="):
        play(Court())


def test_a_scene_class_is_refused_before_a_display_is_looked_for(capsys):
    with pytest.raises(TypeError, match="Pass an instance"):
        run(Court)
    assert capsys.readouterr().err == ""


def test_text_in_place_of_a_label():
    with pytest.raises(TypeError, match=r"given 'Score'. Give a Renderable, or a Label for text"):
        Canvas((10, 10)).draw("Score", (5, 5))


@pytest.mark.parametrize("size", [10, (1, 2, 3)])
def test_a_size_that_is_no_pair(world, size):
    world.add_resource(Canvas((10, 10)))
    world.spawn(Position(5, 5), Renderable("red", size=size))
    with pytest.raises(ValueError, match=r"Entity 1: Renderable size is .*Give two numbers: \(width, height\)"):
        world.run_system(render)
