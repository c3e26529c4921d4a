"""Shapes that are no boxes, circles or ramps. shapely says where each should be."""

import math

import pytest
import shapely
from shapely import affinity

from ecs_game.components import Collider, Position, Velocity
from ecs_game.geometry import Chain
from ecs_game.systems import add_standard_systems, ray_cast

H, V, D = 2**31, 2**30, 2**29
SLIVER = [(0, 0), (32, 16), (32, 24)]
ZIGZAG = [(0, 20), (10, 4), (30, 12)]
CROSSED = '<object id="7"><polygon points="0,0 30,30 30,20 0,6"/></object>'

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def listed(points):
    return " ".join(f"{x},{y}" for x, y in points)


def turned(shape, degrees):
    return affinity.translate(affinity.rotate(shape, degrees, origin=(0, 0)), 8, 2)


OVAL = affinity.scale(shapely.Point(12, 5).buffer(1), 12, 5)
AT = 'x="8" y="2" rotation="30"'
DRAWN = {
    "oval": ('<object width="24" height="10"><ellipse/></object>', OVAL),
    "tilted oval": (f'<object {AT} width="24" height="10"><ellipse/></object>', turned(OVAL, 30)),
    "plank": (f'<object {AT} width="24" height="2"/>', turned(shapely.box(0, 0, 24, 2), 30)),
    "tilted capsule": (
        f'<object {AT} width="26" height="6"><capsule/></object>',
        turned(shapely.LineString([(3, 3), (23, 3)]).buffer(3), 30),
    ),
    "sliver": (f'<object><polygon points="{listed(SLIVER)}"/></object>', shapely.Polygon(SLIVER)),
    "polyline": (
        f'<object {AT}><polyline points="{listed(ZIGZAG)}"/></object>',
        turned(shapely.LineString(ZIGZAG), 30),
    ),
    "flat rectangle": (f'<object {AT} width="20"/>', turned(shapely.LineString([(0, 0), (20, 0)]), 30)),
}
every_shape = pytest.mark.parametrize(("drawn", "expected"), DRAWN.values(), ids=DRAWN)


def tileset(editor, drawn):
    return editor.tileset(f'<tile id="0"><objectgroup>{drawn}</objectgroup></tile>')


def as_tile(editor, drawn, flags=0):
    return editor.tmx(editor.layer(f"{1 + flags},0,0,0"), tileset(editor, drawn))


def as_object(editor, drawn):
    return editor.tmx(f'<objectgroup name="rocks">{editor.properties(solid=True)}{drawn}</objectgroup>')


def flipped(shape, flags):
    shape = affinity.affine_transform(shape, [0, 1, 1, 0, 0, 0]) if flags & D else shape
    return affinity.scale(shape, -1 if flags & H else 1, -1 if flags & V else 1, origin=(16, 16))


def assert_is(points, is_chain, expected):
    made = (shapely.LineString if is_chain else shapely.Polygon)(points)
    assert made.geom_type == expected.geom_type
    assert made.hausdorff_distance(expected) < 0.25


def assert_is_the_obstacle(world, expected):
    ((_, (x, y), collider),) = world.query(Position, Collider)
    assert_is([(x + a, y + b) for a, b in collider.shape.points], isinstance(collider.shape, Chain), expected)


@every_shape
@pytest.mark.parametrize("flags", [0, H, D + V])
def test_a_tile_s_shape_flips_with_it(editor, drawn, expected, flags):
    (shape,) = editor.ground(as_tile(editor, drawn, flags))[0, 0].shapes
    assert_is(shape.points, shape.kind == "chain", flipped(expected, flags))
    bounds = (shape.left, shape.top, shape.left + shape.width, shape.top + shape.height)
    assert bounds == shapely.LineString(shape.points).bounds


@every_shape
def test_an_object_becomes_an_obstacle(editor, world, drawn, expected):
    editor.spawn(as_object(editor, drawn))
    assert_is_the_obstacle(world, expected)


def test_a_tile_object_brings_its_shape_flipped_stretched_and_turned(editor, world):
    drawn, expected = DRAWN["polyline"]
    placed = f'<object gid="{H + 1}" x="100" y="64" width="64" height="32" rotation="20"/>'
    (thing,) = editor.objects(placed, tileset(editor, drawn))
    expected = affinity.translate(affinity.scale(flipped(expected, H), 2, 1, origin=(0, 0)), 100, 32)
    expected = affinity.rotate(expected, 20, origin=(100, 64))
    assert_is_the_obstacle(world, expected)
    assert_is(thing.tile.shapes[0].points, True, affinity.translate(expected, -thing.bounds.left, -thing.bounds.top))


@pytest.mark.parametrize(("count", "kind"), [(1000, "polygon"), (1001, "chain")])
def test_of_a_vast_polygon_the_edge_collides(editor, count, kind):
    ring = [(999 * math.cos(at * math.tau / count), 999 * math.sin(at * math.tau / count)) for at in range(count)]
    (shape,) = editor.ground(as_tile(editor, f'<object><polygon points="{listed(ring)}"/></object>'))[0, 0].shapes
    assert (shape.kind, len(shape.points)) == (kind, count + (kind == "chain"))


def test_a_polygon_that_crosses_itself_is_named_and_its_edges_collide(editor, world):
    with pytest.warns(
        UserWarning, match=r"map.tmx, line \d+, .*object 7: the polygon crosses or touches itself, so only"
    ):
        editor.spawn(as_object(editor, CROSSED))
    assert_is_the_obstacle(world, shapely.LineString([(0, 0), (30, 30), (30, 20), (0, 6), (0, 0)]))


def test_the_last_digit_of_the_platform_s_sine_changes_no_outline(editor, monkeypatch):
    path, sine = as_tile(editor, DRAWN["tilted oval"][0] + DRAWN["polyline"][0]), math.sin
    usual = editor.ground(path)[0, 0].shapes
    monkeypatch.setattr(math, "sin", lambda angle: math.nextafter(sine(angle), 2))
    assert editor.ground(path)[0, 0].shapes == usual


@every_shape
@pytest.mark.parametrize("place", [as_tile, as_object])
def test_rays_and_bodies_meet_it(editor, world, place, drawn, expected):
    add_standard_systems(world)
    editor.spawn(place(editor, drawn))
    x = expected.centroid.x
    assert ray_cast(world, (x, -50), (x, 50)).point.y == pytest.approx(
        expected.intersection(shapely.LineString([(x, -50), (x, 50)])).bounds[1], abs=0.3
    )
    world.spawn(position := Position(x, -50), Velocity(0, 300), Collider.circle(2, friction=9))
    world.step(30)
    assert expected.distance(shapely.Point(*position)) == pytest.approx(2, abs=0.3)
