import math
from itertools import product
from random import Random

import numpy
import pytest
import shapely
from pixels import bounds, ink, pixels

from ecs_game import Camera, Canvas
from ecs_game.components import Collider, Emitter, Position, Renderable, Rotation
from ecs_game.geometry import Vector
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.pictures import figures
from ecs_game.graphics.pictures.cache import PictureCache
from ecs_game.graphics.pictures.contours import contours_of_points
from ecs_game.systems import emit_particles, render

ELL = [(0, 0), (60, 0), (60, 20), (20, 20), (20, 40), (0, 40)]


@pytest.mark.parametrize("smooth", [True, False])
@pytest.mark.parametrize(
    "points", [ELL, ELL[::-1], [*ELL, ELL[0]], [ELL[0], *ELL], numpy.array(ELL), [Vector(*point) for point in ELL]]
)
def test_a_concave_polygon_covers_its_area(shown, points, smooth):
    surface = shown(Renderable(points=points), Collider.circle(5), smooth=smooth)
    assert bounds(surface) == (100, 100, 60, 40)
    assert ink(surface).count() == pytest.approx(60 * 20 + 20 * 20, abs=25)


def test_a_polygon_that_crosses_itself_is_filled(shown):
    mask = ink(shown(Renderable(points=[(-40, -30), (40, 30), (40, -30), (-40, 30)])))
    assert [mask.get_at(place) for place in [(70, 100), (130, 100), (100, 80)]] == [1, 1, 0]


@pytest.mark.parametrize(
    ("options", "others", "area"),
    [
        ({"flip_x": True}, [], (40, 100, 60, 40)),
        ({"flip_y": True, "scale": (1, 2)}, [], (100, 20, 60, 80)),
        ({"rotation": 90}, [], (60, 100, 40, 60)),
        ({"rotation": 90}, [Rotation(90)], (40, 60, 60, 40)),
        ({"anchor": (0, 0)}, [], (100, 100, 60, 40)),
    ],
)
def test_points_are_flipped_scaled_and_turned_about_the_position(shown, options, others, area):
    assert tuple(bounds(shown(Renderable(points=ELL, **options), *others))) == pytest.approx(area, abs=1)


def test_an_outline_is_hollow_and_an_open_line_lacks_the_last_side(shown):
    closed, opened = (ink(shown(Renderable(points=ELL, outline=4, closed=each))) for each in (True, False))
    assert [(mask.get_at((110, 110)), mask.get_at((100, 120))) for mask in (closed, opened)] == [(0, 1), (0, 0)]
    assert [y for y in range(90, 110) if closed.get_at((130, y))] == [98, 99, 100, 101]


@pytest.mark.parametrize(("outline", "zoom", "width"), [(0, 1, 2), (6, 1, 6), (6, 2, 12)])
def test_two_points_are_a_line_of_any_length(shown, outline, zoom, width):
    line = Renderable(points=[(-1e7, 0), (1e7, 0)], outline=outline)
    assert bounds(shown(line, camera=Camera(100, 100, zoom=zoom))) == (0, 100 - width // 2, 200, width)


@pytest.mark.parametrize("points", [[], [(1, 1)], [(1, 1)] * 3])
def test_a_trail_that_has_not_begun_draws_nothing(shown, points):
    assert ink(shown(Renderable(points=points, closed=False))).count() == 0


def test_setting_the_points_again_shows_a_change_inside_them(world):
    world.add_resource(canvas := Canvas((100, 100)))
    world.spawn(Position(0, 50), look := Renderable(points=[(10, 0), (30, 0)], closed=False))
    world.run_system(render)
    look.points += [(80, 0)]
    world.run_system(render)
    assert bounds(canvas.surface).right == pytest.approx(81, abs=1)


def test_a_polygon_can_be_drawn_by_hand_and_emitted(world, shown):
    canvas = Canvas((200, 200))
    canvas.draw(Renderable(points=ELL), (100, 100))
    assert pixels(canvas.surface) == pixels(shown(Renderable(points=ELL)))
    world.spawn(Position(), Emitter(Renderable(points=ELL), burst=2))
    world.run_system(emit_particles)
    assert [look.points for _, look in world.query(Renderable)] == [ELL, ELL]


@pytest.mark.parametrize("largest", [1024, 10])
def test_the_picture_of_a_figure_matches_the_figure(shown, monkeypatch, largest):
    monkeypatch.setattr(figures, "LARGEST_WHOLE", largest)
    look, cache = Renderable(points=[(-80, 5), (70, -33), (10, 0), (40, 61)]), PictureCache()
    picture, screen = figures.figure_picture(cache, contours_of_points(look), 1, 1, 0, True), pygame.Surface((200, 200))
    x, y = 100 + picture.left, 100 + picture.top
    screen.blits(
        picture.giant.blits(cache, 255, x, y, 1, (200, 200), 0) if largest == 10 else [(picture.surface, (x, y))]
    )
    assert max(abs(a - b) for a, b in zip(pixels(screen), pixels(shown(look)), strict=True)) <= 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"points": [0, 0, 5, 5]}, r"points\[0\] is 0. Give two finite numbers: \(x, y\)"),
        ({"points": [(0, 0), (1, math.nan)]}, r"points\[1\] is \(1, nan\)"),
        ({"points": [(0, 0, 0)]}, r"points\[0\] is \(0, 0, 0\)"),
        ({"points": iter(ELL)}, r"points is <.*>. Give a list of \(x, y\)"),
        ({"points": ELL, "radius": 4}, "has both points and radius. Give one shape"),
        ({"points": ELL, "image": "a.png"}, "has both points and image"),
        ({"points": ELL, "outline": -1}, "outline is -1. Give a width in pixels"),
    ],
)
def test_wrong_points_are_explained(shown, options, message):
    with pytest.raises(ValueError, match=f"Entity 1: Renderable {message}"):
        shown(Renderable(**options))


@pytest.mark.parametrize("width", [2, 5, 24])
@pytest.mark.parametrize("seed", range(4))
def test_a_winding_line_covers_what_is_near_it_and_nothing_else(shown, seed, width):
    chance, points, heading = Random(seed), [Vector(0, 0)], 0
    for _ in range(80):
        heading += chance.choice([0, 8, 15, 20, -20, 24, 170])
        points.append(points[-1] + Vector.from_angle(heading) * chance.choice([0.5, 3, 9]))
    mask = ink(shown(Renderable(points=points, closed=False, outline=width)))
    places = list(product(range(0, 200, 2), repeat=2))
    distances = shapely.distance(shapely.LineString(points), shapely.points(numpy.array(places) - 99.5))
    lit = numpy.array([bool(mask.get_at(place)) for place in places])
    assert lit[distances < width / 2 - 0.5].all() and not lit[distances > width / 2 + 1.5].any()
