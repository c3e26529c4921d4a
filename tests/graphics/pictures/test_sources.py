"""Surfaces made in code, and nine-slice panels."""

import gc
import weakref

import pytest
from pixels import bounds

from ecs_game import Atlas, Canvas, World
from ecs_game.components import Animation, Clip, Position, Renderable
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.pictures.cache import PictureCache
from ecs_game.graphics.pictures.sources import surface_version
from ecs_game.systems import animate, render

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)


def filled(color, size=(8, 8), **options):
    surface = pygame.Surface(size, **options)
    surface.fill(color)
    return surface


def middle_of(world):
    surface = world.resource(Canvas).surface
    surface.fill(BLACK)
    world.run_system(render)
    return pytest.approx(surface.get_at((10, 10))[:3], abs=4)


def showing(image, canvas=None, **options):
    world = World()
    world.add_resource(canvas or Canvas((20, 20)))
    world.spawn(Position(10, 10), Renderable(image=image, **options))
    return world


@pytest.mark.parametrize(
    "options", [{}, {"scale": 2, "rotation": 30, "flip_x": True}, {"nine_slice": 2, "size": (9, 9)}]
)
@pytest.mark.parametrize("kind", [{"flags": pygame.SRCALPHA}, {"depth": 24}, {"depth": 8}])
def test_drawing_on_a_surface_shows_in_the_next_frame(options, kind):
    world = showing(surface := filled(RED, **kind), **options)
    assert middle_of(world) == RED
    surface.fill(GREEN)
    assert middle_of(world) == GREEN


def test_alpha_color_key_and_palette_are_noticed_too():
    world = showing(surface := filled(RED, depth=8))
    assert middle_of(world) == RED
    surface.set_palette_at(surface.get_at_mapped((0, 0)), BLUE)
    assert middle_of(world) == BLUE
    surface.set_alpha(128)
    assert middle_of(world) == (0, 0, 128)
    surface.set_colorkey(surface.get_at_mapped((0, 0)))
    assert middle_of(world) == BLACK


def test_a_subsurface_follows_its_parent_and_a_locked_surface_is_drawn():
    sheet = filled(RED, (16, 16), depth=32)
    worlds = showing(sheet.subsurface(8, 8, 8, 8)), showing(sheet)
    assert [middle_of(world) for world in worlds] == [RED, RED]
    view = pygame.surfarray.pixels3d(sheet)
    view[:] = GREEN
    assert [middle_of(world) for world in worlds] == [GREEN, GREEN]


def test_two_scenes_on_one_canvas_both_see_a_change():
    surface, canvas = filled(RED), Canvas((20, 20))
    worlds = showing(surface, canvas), showing(surface, canvas)
    for color in RED, GREEN:
        surface.fill(color)
        assert [middle_of(world) for world in worlds] == [color, color]


def test_a_surface_drawn_by_hand_is_up_to_date():
    surface, canvas = filled(RED), Canvas((20, 20))
    for color in RED, GREEN:
        surface.fill(color)
        canvas.draw(Renderable(image=surface), (10, 10))
        assert canvas.surface.get_at((10, 10))[:3] == color


def test_an_unchanged_surface_keeps_its_version_and_is_not_kept_alive():
    cache, surface = PictureCache(), filled(RED)
    assert surface_version(cache, surface) == surface_version(cache, surface)
    reference = weakref.ref(surface)
    del surface
    gc.collect()
    assert reference() is None


def test_an_empty_surface_draws_nothing():
    assert middle_of(showing(pygame.Surface((0, 5)), scale=3)) == BLACK


def test_surfaces_can_be_the_frames_of_a_clip():
    world = showing(filled(BLUE))
    world.add(1, Animation({"blink": Clip([filled(RED), filled(GREEN)], 1)}))
    for color in RED, GREEN:
        animate(world, 1)
        assert middle_of(world) == color


def frame():
    """Red corners, green edges and a blue middle, with a border of (1, 2, 3, 4)."""
    surface = filled(RED, (6, 8))
    surface.fill(GREEN, (1, 0, 2, 8))
    surface.fill(GREEN, (0, 2, 6, 2))
    surface.fill(BLUE, (1, 2, 2, 2))
    return surface


def area_of(surface, color):
    return pygame.mask.from_threshold(surface, color, (1, 1, 1)).get_bounding_rects()


@pytest.mark.parametrize("scale", [1, 3])
def test_a_nine_slice_keeps_its_border(shown, tmp_path, scale):
    pygame.image.save(frame(), tmp_path / "frame.png")
    for image in frame(), tmp_path / "frame.png", Atlas(tmp_path / "frame.png", (6, 8))[0]:
        surface = shown(Renderable(image=image, nine_slice=(1, 2, 3, 4), size=(60, 40), scale=scale), smooth=False)
        left, top = 100 - 30 * scale, 100 - 20 * scale
        assert bounds(surface) == (left, top, 60 * scale, 40 * scale)
        assert area_of(surface, BLUE) == [(left + scale, top + 2 * scale, 56 * scale, 34 * scale)]
        corners = sorted(corner.size for corner in area_of(surface, RED))
        assert corners == [(across * scale, down * scale) for across in (1, 3) for down in (2, 4)]


@pytest.mark.parametrize("size", [(2, 40), (60, 3), (1, 1)])
def test_a_panel_that_is_smaller_than_its_border_is_squeezed(shown, size):
    surface = shown(Renderable(image=frame(), nine_slice=(1, 2, 3, 4), size=size))
    assert bounds(surface).size == size and not area_of(surface, BLUE)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"nine_slice": 3}, r"nine_slice is \(3, 3, 3, 3\), which leaves no middle in an image of 6 x 8 pixels"),
        ({"nine_slice": (1, 2)}, r"nine_slice is \(1, 2\). Give the border in whole pixels"),
        ({"nine_slice": True}, "nine_slice is True"),
        ({"nine_slice": 1, "size": None}, r"size is None. Give the \(width, height\) to which nine_slice stretches"),
        ({"nine_slice": 1, "size": (5000, 9)}, r"size is \(5000, 9\). .* up to 4096 each"),
        ({"nine_slice": 1, "image": None}, "has nine_slice but no image"),
        (
            {"image": Atlas("a.png", 8)},
            r"image is Atlas.*. Give the path of a file, a tile of an Atlas such as atlas\[0\]",
        ),
    ],
)
def test_a_wrong_image_or_panel_is_explained(shown, options, message):
    with pytest.raises(ValueError, match=f"Entity 1: Renderable {message}"):
        shown(Renderable(**{"image": frame(), "size": (20, 20)} | options))
