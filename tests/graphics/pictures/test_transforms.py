"""Flipped, scaled, turned, faded and giant sprites."""

import math

import pytest

from ecs_game import Atlas, Camera, Canvas, World
from ecs_game.components import Position, Renderable
from ecs_game.graphics import painter
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.canvas import drawing_of
from ecs_game.systems import render

COLORS = {"r": (255, 0, 0), "g": (0, 255, 0), "b": (0, 0, 255), "w": (255, 255, 255), ".": (0, 0, 0)}
LETTERS = {color: letter for letter, color in COLORS.items()}


@pytest.fixture(autouse=True)
def images(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    image = pygame.Surface((2, 2), pygame.SRCALPHA)
    for index, letter in enumerate("rgbw"):
        image.set_at((index % 2, index // 2), COLORS[letter])
    pygame.image.save(image, "four.png")
    image = pygame.Surface((16, 16), pygame.SRCALPHA)
    image.fill("white", (4, 4, 8, 8))
    pygame.image.save(image, "dot.png")


def drawn(look, side=100, smooth=True, background="black", camera=None):
    world, canvas = World(), Canvas((side, side), smooth=smooth)
    world.add_resource(canvas)
    world.add_resource(camera or Camera())
    world.spawn(Position(0, 0), look)
    canvas.surface.fill(background)
    world.run_system(render)
    return canvas


def colors(canvas):
    data = pygame.image.tobytes(canvas.surface, "RGB")
    return list(zip(data[::3], data[1::3], data[2::3], strict=True))


def ink(canvas):
    mask = pygame.mask.from_threshold(canvas.surface, (0, 0, 0), (128, 128, 128))
    mask.invert()
    return mask


@pytest.mark.parametrize(
    ("options", "picture"),
    [
        ({}, "rgbw"),
        ({"flip_x": True}, "grwb"),
        ({"flip_y": True}, "bwrg"),
        ({"rotation": 90}, "brwg"),
        ({"rotation": -180}, "wbgr"),
        ({"rotation": 450, "flip_x": True}, "wgbr"),
        ({"color": "red"}, "r..r"),
        ({"scale": 0}, "...."),
        ({"image": Atlas("four.png", 1)[1], "scale": 2}, "gggg"),
    ],
)
def test_exact_pictures(options, picture):
    canvas = drawn(Renderable(**{"image": "four.png", **options}), 2)
    assert "".join(LETTERS[color] for color in colors(canvas)) == picture


@pytest.mark.parametrize("options", [{"scale": 7.3}, {"size": (30, 30), "rotation": 33}])
def test_pixel_art_stays_crisp_unless_smooth(options):
    look = Renderable(image="four.png", **options)
    assert set(colors(drawn(look, smooth=False))) == set(LETTERS)
    assert len(set(colors(drawn(look)))) > 20


def test_smoothing_leaves_no_dark_fringe():
    canvas = drawn(Renderable(image="dot.png", scale=3, rotation=20), background="white")
    assert min(map(min, colors(canvas))) >= 250


@pytest.mark.parametrize("smooth", [True, False])
@pytest.mark.parametrize("size", [(60, 10), (61, 11), (360, 20)])
def test_a_box_turns_clockwise_about_its_middle(smooth, size):
    for degrees in range(5, 360, 25):
        mask = ink(drawn(Renderable(size=size, rotation=degrees), 400, smooth))
        assert mask.count() == pytest.approx(size[0] * size[1], rel=0.06)
        assert mask.centroid() == pytest.approx((199.5, 199.5), abs=1.5)
        x, y = (200 + 0.45 * size[0] * way(math.radians(degrees)) for way in (math.cos, math.sin))
        assert mask.get_at((int(x), int(y)))


def test_a_circle_scaled_unevenly_is_an_ellipse():
    mask = ink(drawn(Renderable(radius=20, scale=(2, 1), rotation=90)))
    assert mask.get_bounding_rects()[0].size == pytest.approx((40, 80), abs=1)
    assert mask.count() == pytest.approx(math.pi * 800, rel=0.03)


@pytest.mark.parametrize("options", [{"image": "dot.png"}, {"size": (9, 9), "rotation": 30}, {"size": (9000, 9000)}])
def test_opacity(options):
    assert drawn(Renderable(opacity=0.5, **options)).surface.get_at((50, 50))[:3] == pytest.approx((128,) * 3, abs=2)


def test_a_spinning_fading_sprite_paints_nothing_on_its_second_turn():
    canvas, sizes = Canvas((50, 50)), []
    for turn in range(2):
        for step in range(360):
            look = Renderable(image="dot.png", rotation=step + 360.2 * turn, opacity=1 - (step + 360 * turn) / 800)
            canvas.draw(look, (25, 25))
        sizes.append(drawing_of(canvas).painter.cache.bytes)
    assert sizes[0] == sizes[1] > 0


def test_a_long_floor_draws_to_its_last_pixel_in_little_memory():
    canvas = drawn(Renderable(size=(10**9, 20)), camera=Camera(10**9 / 2, 0))
    assert ink(canvas).get_bounding_rects() == [(0, 40, 50, 20)]
    assert drawing_of(canvas).painter.cache.bytes < 100_000


@pytest.mark.parametrize(
    ("look", "centre", "share"),
    [
        (Renderable(radius=5000), (3000, 4000), 0.5),
        (Renderable(radius=5000, outline=0.02), (5000, 0), 0.2),
        (Renderable(radius=5000, outline=1), (0, 0), 0),
        (Renderable(size=(9000, 0.02), rotation=90), (0, 77), 0.2),
        (Renderable(image="dot.png"), (4, 4), 0.25),
        (Renderable(image="dot.png", rotation=45), (0, 32**0.5), 0.25),
    ],
)
def test_the_deepest_zoom_draws_in_little_memory(look, centre, share):
    canvas = drawn(look, camera=Camera(*centre, zoom=1000))
    assert ink(canvas).count() / 100**2 == pytest.approx(share, abs=0.025)
    assert drawing_of(canvas).painter.cache.bytes < 2_000_000


@pytest.mark.parametrize(
    ("options", "share"),
    [
        ({"outline": 5}, 0),
        ({"image": "dot.png"}, 0),
        ({"rounding": 60}, 0.005),
        ({"rounding": 60, "outline": 20}, 0.02),
    ],
)
def test_pieces_make_the_same_picture_as_the_whole(monkeypatch, options, share):
    look = Renderable(size=(576, 320), **options)
    whole = ink(drawn(look, 600))
    monkeypatch.setattr(painter, "LARGEST_WHOLE", 100)
    pieces = ink(drawn(look, 600))
    assert whole.count() + pieces.count() - 2 * whole.overlap_area(pieces, (0, 0)) <= share * whole.count()
