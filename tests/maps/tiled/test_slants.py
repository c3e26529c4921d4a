"""Polygons with slanted undersides, met by real bodies."""

import math

import pytest

from ecs_game.components import Collider, Position, Velocity
from ecs_game.systems import add_standard_systems, spawn_tiled_map

H, V, D = 2**31, 2**30, 2**29
RAMP = [(0, 32), (32, 32), (32, 16)]
WEDGE = [(0, 24), (32, 8), (32, 32), (0, 32)]
DIAMOND = [(12, 0), (32, 14), (20, 32), (0, 18)]
RADIUS = 1

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def polygon(points, inside=""):
    return f'<object>{inside}<polygon points="{" ".join(f"{x},{y}" for x, y in points)}"/></object>'


def flipped(points, flags):
    points = [(y, x) if flags & D else (x, y) for x, y in points]
    return [(32 - x if flags & H else x, 32 - y if flags & V else y) for x, y in points]


def as_tile(editor, drawn, flags=0):
    tileset = editor.tileset(f'<tile id="0"><objectgroup>{drawn}</objectgroup></tile>')
    return editor.tmx(editor.layer(f"{1 + flags},0,0,0"), tileset)


def throw(world, start, velocity):
    """Where a ball that does not bounce is after half a second."""
    ball = world.spawn(position := Position(*start), Velocity(*velocity), Collider.circle(RADIUS))
    world.step(30)
    world.despawn(ball)
    return position.x, position.y


def assert_each_side_stops_a_ball(world, points):
    middle = [sum(each) / len(points) for each in zip(*points, strict=True)]
    for (x, y), (next_x, next_y) in zip(points, points[1:] + points[:1], strict=True):
        length = math.dist((x, y), (next_x, next_y))
        out = ((next_y - y) / length, (x - next_x) / length)
        if out[0] * (middle[0] - x) + out[1] * (middle[1] - y) > 0:
            out = (-out[0], -out[1])
        aim = (0.55 * x + 0.45 * next_x, 0.55 * y + 0.45 * next_y)
        start, rest = ([at + way * far for at, way in zip(aim, out, strict=True)] for far in (20, RADIUS))
        assert throw(world, start, (-300 * out[0], -300 * out[1])) == pytest.approx(rest, abs=0.1)


@pytest.mark.parametrize("flags", [number * D for number in range(8)])
@pytest.mark.parametrize("points", [RAMP, WEDGE, DIAMOND], ids=["ramp", "wedge", "diamond"])
def test_a_polygon_collides_on_each_side_however_its_tile_is_flipped(editor, world, points, flags):
    add_standard_systems(world)
    spawn_tiled_map(world, as_tile(editor, polygon(points), flags))
    assert_each_side_stops_a_ball(world, flipped(points, flags))


def test_a_solid_object_can_be_a_diamond(editor, world):
    add_standard_systems(world)
    spawn_tiled_map(world, editor.tmx(f'<objectgroup name="Rocks">{polygon(DIAMOND)}</objectgroup>'), solid=["Rocks"])
    assert_each_side_stops_a_ball(world, DIAMOND)


@pytest.mark.parametrize("points", [flipped(RAMP, V), [(0, 0), (32, 0), (16, 16)]])
def test_of_a_one_way_polygon_only_the_top_blocks(editor, world, points):
    add_standard_systems(world)
    spawn_tiled_map(world, as_tile(editor, polygon(points, editor.properties(one_way=True))))
    assert throw(world, (10, 50), (0, -200)) == pytest.approx((10, -50))
    assert throw(world, (10, -50), (0, 200)) == pytest.approx((10, -RADIUS), abs=0.1)
