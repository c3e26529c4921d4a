"""Looks that turn with their entity, and colliders of every shape. shapely says which pixels each should cover."""

import itertools
import math

import pytest
import shapely
from shapely import affinity

from ecs_game import Camera, Canvas, Tile
from ecs_game.components import AngularVelocity, Collider, Label, Position, Renderable, Rotation, TileLayer
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.canvas import drawing_of
from ecs_game.runtime.frames import remember_places
from ecs_game.systems import render

SIDE = 100
ELL = [(-20, -20), (0, -20), (0, 0), (20, 0), (20, 20), (-20, 20)]
ZIGZAG = [(-30, 0), (-10, -20), (10, 15), (30, -5)]
BAR, DISC = shapely.box(-20, -6, 20, 6), shapely.Point(0, 0).buffer(10)
REACH = Collider.circle(30, sensor=True)
SHAPES = {
    "box": (Collider.box(40, 12), BAR),
    "offset box": (Collider.box(40, 12, offset=(10, -15)), affinity.translate(BAR, 10, -15)),
    "offset circle": (Collider.circle(10, offset=(20, 0)), affinity.translate(DISC, 20, 0)),
    "concave": (Collider.polygon(ELL), shapely.Polygon(ELL)),
    "anticlockwise and closed": (Collider.polygon([ELL[0], *ELL[::-1]]), shapely.Polygon(ELL)),
    "capsule": (Collider.capsule(30, 9), shapely.LineString([(0, -15), (0, 15)]).buffer(9)),
    "compound": (
        Collider.compound([Collider.box(40, 12), Collider.circle(10, offset=(20, 0)), REACH], offset=(0, 5)),
        affinity.translate(BAR | affinity.translate(DISC, 20, 0), 0, 5),
    ),
    "sensors": (Collider.compound([Collider.box(40, 12), Collider.circle(10)], sensor=True), BAR | DISC),
}


@pytest.fixture(autouse=True)
def canvas(world):
    world.add_resource(Canvas((SIDE, SIDE)))
    return world.resource(Canvas)


def draw(world, blend=1.0):
    canvas = world.resource(Canvas)
    drawing_of(canvas).blend = blend
    canvas.surface.fill("black")
    world.run_system(render)
    return canvas.surface


def assert_shows(surface, shape, degrees=0, at=(50, 50), full=255, slack=1.0):
    """All is white that is well inside, and black that is well outside."""
    shape = affinity.translate(affinity.rotate(shape, degrees, origin=(0, 0)), *at)
    inside, near = shape.buffer(-slack), shape.buffer(slack)
    pixels = list(itertools.product(range(SIDE), repeat=2))
    centres = [(x + 0.5, y + 0.5) for x, y in pixels]
    lit = list(itertools.compress(pixels, shapely.contains_xy(inside, centres)))
    assert lit and [pixel for pixel in lit if not 0.7 * full <= surface.get_at(pixel).r <= full] == []
    dark = itertools.compress(pixels, ~shapely.contains_xy(near, centres))
    assert [pixel for pixel in dark if surface.get_at(pixel).r > 40] == []


@pytest.mark.parametrize("degrees", [None, 0, 3, 45, 200])
@pytest.mark.parametrize("name", SHAPES)
def test_a_look_takes_any_collider_s_shape_turned_about_the_position(world, name, degrees):
    collider, shape = SHAPES[name]
    world.spawn(Position(50, 50), collider, Renderable(), *[] if degrees is None else [Rotation(degrees)])
    assert_shows(draw(world), shape, degrees or 0)


@pytest.mark.parametrize("width", [3, 5, 8])
@pytest.mark.parametrize("name", ["box", "offset circle", "concave", "capsule"])
def test_an_outline_lies_inside_the_edge_and_fills_what_is_thinner(world, name, width):
    collider, shape = SHAPES[name]
    world.spawn(Position(50, 50), Rotation(25), collider, Renderable(outline=width))
    assert_shows(draw(world), shape - shape.buffer(-width, join_style="mitre"), 25)


def test_a_chain_is_a_line_as_wide_as_the_outline(world):
    world.spawn(Position(50, 50), Rotation(10), Collider.chain(ZIGZAG), Renderable(outline=6))
    assert_shows(draw(world), shapely.LineString(ZIGZAG).buffer(3), 10)


def test_the_look_s_own_size_scale_and_rotation_come_before_the_entity_s(world):
    world.spawn(
        Position(50, 50), Rotation(20), Collider.circle(3), Renderable(size=(20, 24), scale=(2, 0.5), rotation=15)
    )
    assert_shows(draw(world), BAR, 35)


def test_a_stretched_circle_turns(world):
    world.spawn(Position(50, 50), Rotation(30), Renderable(radius=10, scale=(3, 1)))
    assert_shows(draw(world), affinity.scale(DISC, 3, 1), 30)


def test_overlapping_parts_are_evenly_translucent(world):
    collider, shape = SHAPES["compound"]
    world.spawn(Position(20, 90), Rotation(-30), collider, Renderable(opacity=0.5))
    assert_shows(draw(world), shape, -30, at=(20, 90), full=128)


def test_pixel_art_has_no_blended_edges(world):
    world.add_resource(Canvas((SIDE, SIDE), smooth=False))
    world.spawn(Position(50, 50), Rotation(25), Collider.polygon(ELL), Renderable())
    surface = draw(world)
    assert_shows(surface, shapely.Polygon(ELL), 25, slack=1.5)
    assert {surface.get_at(pixel).r for pixel in itertools.product(range(SIDE), repeat=2)} == {0, 255}


def test_figures_keep_their_place_among_pictures_and_tiles(world):
    world.spawn(Position(0, 0), TileLayer(100, [[Tile(color="blue")]], z=-1))
    world.spawn(Position(50, 50), Renderable("red", size=(10, 10), z=2))
    world.spawn(Position(50, 50), Rotation(45), Renderable("green", size=(30, 30), z=1))
    world.spawn(Position(50, 50), Renderable("white", size=(60, 60)))
    surface = draw(world)
    seen = [surface.get_at((x, 50)) for x in (50, 60, 76, 90)]
    assert seen == [pygame.Color(name) for name in ("red", "green", "white", "blue")]


@pytest.mark.parametrize("zoom", [None, 1, 2])
@pytest.mark.parametrize("length", [300, 1e7])
def test_a_shape_shows_when_it_swings_in_from_a_position_far_off_the_screen(world, zoom, length):
    if zoom:
        world.add_resource(Camera(50, 50, zoom=zoom))
    plank = Collider.box(length, 12, offset=(length / 2, 0))
    world.spawn(Position(50, 60 - length), rotation := Rotation(0), plank, Renderable())
    assert pygame.transform.average_color(draw(world))[:3] == (0, 0, 0)
    rotation.degrees = 90
    assert_shows(draw(world), affinity.scale(shapely.box(-6, -99, 6, 10), zoom or 1, zoom or 1, origin=(0, 0)))


def test_an_image_turns_even_from_off_the_screen(world, tmp_path):
    image = pygame.Surface((120, 12))
    image.fill("white")
    pygame.image.save(image, tmp_path / "bar.png")
    world.spawn(Position(50, -30), rotation := Rotation(), Renderable(image=tmp_path / "bar.png", rotation=10))
    draw(world)
    rotation.degrees = 70
    assert_shows(draw(world), shapely.box(-60, -6, 60, 6), 80, at=(50, -30), slack=2)


@pytest.mark.parametrize(("align", "way"), [("left", 1), ("center", 0), ("right", -1)])
def test_a_label_turns_about_its_position(world, align, way):
    world.spawn(Position(50, 50), Rotation(90), Label("HHH", align=align))
    ink = pygame.mask.from_threshold(draw(world), (255, 255, 255), (99, 99, 99))
    assert math.dist(ink.centroid(), (50, 50 + 21 * way)) < 4


def test_edits_show_in_the_next_frame(world):
    part = Collider.box(4, 12)
    entity = world.spawn(Position(50, 50), Collider.compound([part]), Renderable())
    draw(world)
    part.width = 40
    assert_shows(draw(world), BAR)
    world.add(entity, Rotation(60))
    assert_shows(draw(world, 0.5), BAR, 60)
    world.remove(entity, Rotation)
    assert_shows(draw(world), BAR)


@pytest.mark.parametrize(
    ("before", "after", "spin", "halfway"),
    [(0, 16, None, 8), (352, 8, None, 0), (0, 45, None, 45), (0, 60, 3600, 30), (0, 90, 600, 85), (0, 200, 12000, 100)],
)
def test_a_turn_is_interpolated_and_a_jump_is_not(world, before, after, spin, halfway):
    rotation, arm = Rotation(before), Collider.box(40, 12, offset=(20, 0))
    world.spawn(Position(50, 50), rotation, arm, Renderable(), *[AngularVelocity(spin)] if spin else [])
    draw(world)
    remember_places(world)
    rotation.degrees = after
    world.step()
    assert_shows(draw(world, 0.5), affinity.translate(BAR, 20, 0), halfway)


def test_tumbling_fills_no_cache(world, canvas):
    world.spawn(Position(50, 50), rotation := Rotation(), Collider.box(40, 12), Renderable(rounding=3))
    for rotation.degrees in range(0, 90, 7):
        draw(world)
    assert drawing_of(canvas).painter.cache.bytes == 0


def test_a_rotation_that_is_no_number_names_the_entity(world):
    entity = world.spawn(Position(), Rotation(math.nan), Renderable(radius=3))
    with pytest.raises(ValueError, match=f"Entity {entity}: Rotation.degrees is nan. Give a finite number"):
        draw(world)
