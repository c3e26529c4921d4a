"""What a camera shows, read from the pixels."""

import itertools
from contextlib import ExitStack, closing

import pytest

from ecs_game import Camera, Canvas, Scene, Stage, Tile, Window
from ecs_game.components import Label, Position, Renderable, TileLayer, Velocity
from ecs_game.geometry import Box
from ecs_game.graphics.backend import pygame
from ecs_game.runtime.game import Game
from ecs_game.systems import add_standard_systems, render

RED, GREEN, BLUE, MAGENTA = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 0, 255)
BLENDS = (0.1, 0.37, 0.5, 0.83, 1)


class Empty(Scene):
    window = Window(size=(120, 80), background=MAGENTA)

    def setup(self, world):
        add_standard_systems(world)


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(camera, *entities):
            game = stack.enter_context(closing(Game(Empty())))
            game.top.world.add_resource(camera)
            for components in entities:
                game.top.world.spawn(*components)
            return game

        yield start


def area(game, color, blend=1):
    found = pygame.mask.from_threshold(game.draw(blend).surface, color, (1, 1, 1)).get_bounding_rects()
    return tuple(found[0].unionall(found)) if found else None


def frames(game, ticks):
    for _ in range(ticks):
        game.tick()
        yield from BLENDS


def hero(speed=0, x=0.3, y=0.0):
    """Spawned first, it is entity 1."""
    return Position(x, y), Velocity(speed, -speed / 3), Renderable(RED, size=(7, 6), z=1)


def floor(x=0, y=0, color=GREEN, **options):
    return Position(x, y), TileLayer(16, [[Tile(color=color)] * 20] * 20, **options)


@pytest.mark.parametrize("zoom", [0.5, 1, 1.3, 2, 3.7])
@pytest.mark.parametrize("options", [{}, {"dead_zone": (1, 0.5)}, {"smoothing": 0.004}, {"offset": (3.5, 1 / 3)}])
def test_the_followed_sprite_keeps_its_pixel_at_any_steady_speed(start, zoom, options):
    for speed in (7, 33.3, -60, 100, 250, -777):
        game = start(Camera(target=1, zoom=zoom, **options), hero(speed))
        for _ in range(20 if abs(speed) > 30 else 80):  # to cross the dead zone, and scroll a pixel each way
            game.draw()
            game.tick()
        [found] = {area(game, RED, blend) for blend in frames(game, 6)}
        assert found is not None


@pytest.mark.parametrize("zoom", [0.7, 1, 1.3, 3])
def test_a_still_sprite_keeps_its_place_among_the_tiles_and_the_world_never_rocks(start, zoom):
    coin = Position(5.6, 6.2), Renderable(BLUE, size=(5, 5))
    game = start(Camera(target=1, zoom=zoom, smoothing=1.5), hero(41, -6, -5), floor(0.4, 0.7), coin)
    seen = [(area(game, GREEN, blend), area(game, BLUE, blend)) for blend in frames(game, 25)]
    assert len({(coin[0] - tiles[0], coin[1] - tiles[1]) for tiles, coin in seen}) == 1
    lefts = [tiles[0] for tiles, _ in seen]
    assert lefts == sorted(lefts, reverse=True)
    assert lefts[0] > lefts[-1]


def test_the_world_stands_still_while_the_target_is_in_the_dead_zone(start):
    game = start(Camera(target=1, zoom=1.3, dead_zone=(60, 60)), hero(37), floor())
    assert len({area(game, GREEN, blend) for blend in frames(game, 20)}) == 1


def test_no_gaps_between_tiles_under_zoom(start):
    game = start(camera := Camera(0, 160, zoom=1.3), floor(-100))
    for quarter in range(65):
        camera.x = quarter / 4
        assert area(game, MAGENTA) is None


@pytest.mark.parametrize("zoom", [0.77, 1, 1.3, 2.9])
def test_nothing_beyond_the_limits_shows(start, zoom):
    for x, y in itertools.product((-3.3, 310.6, 400), repeat=2):
        game = start(Camera(target=1, zoom=zoom, limits=Box(0, 0, 320, 320)), hero(20, x, y), floor())
        assert {area(game, MAGENTA, blend) for blend in frames(game, 2)} == {None}


def test_the_first_frame_is_on_the_target_and_drawing_changes_no_state(start):
    game = start(Camera(target=1), hero(x=5000))
    before = game.top.world.state_hash()
    assert area(game, RED) == (57, 37, 7, 6)
    assert game.top.world.state_hash() == before


def test_a_pan_is_drawn_part_way_and_a_cut_is_not(start):
    game = start(camera := Camera(), (Position(0, 0), Renderable(RED, size=(2, 2))))
    game.top.world.add_system(lambda world, dt: setattr(camera, "x", camera.x + 10))
    game.tick()
    game.draw()
    game.tick()
    assert [area(game, RED, blend)[0] for blend in (0, 0.5, 1)] == [49, 44, 39]
    camera.snap()
    game.tick()
    assert area(game, RED, 0)[0] == 29


def test_the_camera_teleports_with_its_target(start):
    game = start(Camera(target=1), parts := hero())
    game.tick()
    before = area(game, RED)
    game.top.world.add_system(lambda world, dt: setattr(parts[0], "x", 45))
    game.tick()
    assert area(game, RED, 0.3) == before


def test_parallax_and_hud(start):
    far = Position(0, 0), Renderable(BLUE, size=(4, 4), parallax=(0.25, 0))
    hud = Position(10, 10), Renderable(RED, size=(4, 4), hud=True, z=-9)
    game = start(camera := Camera(40, 40, zoom=2), floor(z=-1), far, hud)
    assert area(game, BLUE) == (36, 36, 8, 8)
    camera.shake(20, 5)
    assert {area(game, RED, blend) for blend in frames(game, 3)} == {(8, 8, 4, 4)}
    assert len({area(game, BLUE, blend) for blend in frames(game, 3)}) > 3


def test_tile_layers_take_their_place_in_the_z_order(start):
    game = start(Camera(50, 50), hero(x=50, y=50), front := floor(z=2), floor(color=BLUE))
    assert area(game, GREEN) == (10, 0, 110, 80)
    assert area(game, RED) is None
    front[1].z = 0.5
    assert area(game, RED) == (57, 37, 7, 6)
    assert area(game, BLUE) is None


def test_what_was_far_away_is_painted_at_the_zoom_when_it_arrives(start):
    game = start(camera := Camera(), (Position(900, 0), Renderable(RED, size=(4, 2))))
    for x, zoom, expected in [(0, 3, None), (900, 3, (54, 37, 12, 6)), (0, 3, None), (900, 3, (54, 37, 12, 6))]:
        camera.x, camera.zoom = x, zoom
        assert area(game, RED) == expected


@pytest.mark.parametrize("zoom", [3, 12])
def test_text_zooms(start, zoom):
    game = start(camera := Camera(), (Position(0, 0), Label("-", RED, size=20)))
    width = area(game, RED)[2]
    camera.zoom = zoom
    assert width * zoom <= area(game, RED)[2] <= (width + 2) * zoom


def test_drawing_by_hand_is_in_the_world_unless_it_is_hud(start):
    def sketch(world, dt):
        canvas = world.resource(Canvas)
        canvas.draw(Renderable(RED, size=(4, 4)), (1010, 0))
        canvas.draw(Renderable(BLUE, size=(4, 4), hud=True), (10, 10))
        canvas.line((-1e12, 10), (1000, 10), GREEN)
        canvas.line((0, 70), (5, 70), "white", hud=True)
        assert canvas.to_pixel((1010, 0)) == (80, 40)

    game = start(Camera(1000, 0, zoom=2))
    game.top.world.add_system(sketch, Stage.DRAW, before=render)
    found = [area(game, color) for color in (RED, BLUE, GREEN, (255, 255, 255))]
    assert found == [(76, 36, 8, 8), (8, 8, 4, 4), (0, 60, 61, 1), (0, 70, 6, 1)]


def test_what_is_nowhere_is_skipped(start):
    lost = [(Position(x, 0), Renderable(RED, size=(9000, 9))) for x in (float("nan"), float("inf"), 1e300)]
    assert area(start(Camera(target=1, zoom=2), *lost), RED) is None
