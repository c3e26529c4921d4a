"""How the widgets are drawn."""

import pytest

from ecs_game import Camera, Scene
from ecs_game.components import Position, ProgressBar, Renderable, Rotation, Slider, TextField, Toggle
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.pictures.cache import PictureCache
from ecs_game.graphics.pictures.widgets import KNOB, widget_picture
from ecs_game.systems import add_standard_systems


class Empty(Scene):
    def setup(self, world):
        add_standard_systems(world)


def area(surface, color):
    """The box round the pixels of this colour."""
    boxes = pygame.mask.from_threshold(surface, pygame.Color(color), (8, 8, 8, 255)).get_bounding_rects()
    return boxes[0].unionall(boxes) if boxes else pygame.Rect(0, 0, 0, 0)


def picture(look):
    return widget_picture(PictureCache(), look, 1)[0]


@pytest.mark.parametrize(("value", "pixels"), [(-5, 0), (0, 0), (0.01, 1), (50, 10), (99.99, 19), (100, 20), (200, 20)])
def test_a_bar_looks_empty_or_full_only_if_it_is(value, pixels):
    assert area(picture(ProgressBar(value, 100, size=(22, 4), color="red")), "red").width == pixels


def test_a_health_bar_stays_upright_over_its_entity_and_follows_its_value(play):
    game, bar = play(Empty()), ProgressBar(size=(22, 4), offset=(0, -10), color="red", back_color="blue")
    game.world.add_resource(Camera(0, 0, zoom=2))
    game.world.spawn(Position(), Rotation(90), bar, Renderable(size=(60, 60)))
    assert area(game.frame(), "blue") == (378, 276, 44, 8)
    bar.value = 0.5
    assert area(game.frame(), "red") == (379, 277, 21, 6)


def test_bars_that_look_the_same_share_a_picture():
    cache = PictureCache()
    surfaces = [widget_picture(cache, ProgressBar(value, 1000, size=(22, 4)), 1)[0] for value in range(1001)]
    assert len(set(map(id, surfaces))) == 21


@pytest.mark.parametrize(
    ("look", "x"), [(Slider(0), 12), (Slider(0.5), 80), (Slider(1), 148), (Toggle(), 12), (Toggle(True), 36)]
)
def test_the_knob_shows_the_value(look, x):
    assert area(picture(look), KNOB).centerx == pytest.approx(x, abs=1)


def test_a_field_shows_a_caret_while_it_is_edited_and_the_end_of_a_long_text():
    field = TextField(color="red")
    assert not area(picture(field), "red")
    field.editing = True
    assert area(picture(field), "red").right < 15
    field.text = "W" * 10_000 + " " * 10
    caret = area(picture(field).subsurface((170, 0, 30, 36)), "red")
    assert (caret.width, caret.height) == (2, 22)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("value", None, "value is None. Give a finite number"),
        ("maximum", 0, "maximum is 0. Give a number above 0"),
        ("size", 3, "size is 3. Give a width and a height"),
        ("size", (9000, 4), r"size is \(9000, 4\). Give at most 4096 pixels a side"),
        ("offset", "up", "offset is 'up'. Give two numbers"),
    ],
)
def test_a_bad_field_names_its_entity(play, name, value, message):
    game, bar = play(Empty()), ProgressBar()
    game.world.spawn(Position(100, 100), bar)
    setattr(bar, name, value)
    with pytest.raises(ValueError, match=f"Entity 1: ProgressBar {message}"):
        game.frame()
