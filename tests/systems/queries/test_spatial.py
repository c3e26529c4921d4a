import math
from random import Random

import pytest
import shapely
from pytest import approx

from ecs_game import Stage
from ecs_game.components import Collider, Position, Velocity
from ecs_game.geometry import Box, Circle, contains, overlaps
from ecs_game.systems import add_standard_systems, entities_at, entities_in, ray_cast, shape_cast


def scatter(world, random):
    shapes = {}
    for _ in range(60):
        x, y = random.uniform(-400, 400), random.uniform(-400, 400)
        width, height = 2 * 40 ** random.random(), 2 * 40 ** random.random()
        if random.random() < 0.5:
            shape, collider = Circle(x, y, width), Collider.circle(width)
        else:
            shape, collider = Box(x - width / 2, y - height / 2, width, height), Collider.box(width, height)
        shapes[world.spawn(Position(x, y), collider, *[Velocity()] * random.randrange(2))] = shape
    return shapes


@pytest.mark.parametrize("seed", range(4))
def test_point_and_shape_queries_agree_with_testing_everything(world, seed):
    random = Random(seed)
    shapes = scatter(world, random)
    for _ in range(50):
        x, y, size = random.uniform(-400, 400), random.uniform(-400, 400), 300 ** random.random()
        assert entities_at(world, (x, y)) == [entity for entity in shapes if contains(shapes[entity], (x, y))]
        for probe in (Circle(x, y, size), Box(x, y, size, size / 3)):
            assert entities_in(world, probe) == [entity for entity in shapes if overlaps(shapes[entity], probe)]


@pytest.mark.parametrize("radius", [0, 7])
@pytest.mark.parametrize("seed", range(3))
def test_casts_agree_with_shapely(world, seed, radius):
    random = Random(seed)
    cores = {
        entity: (shapely.Point(shape.center), shape.radius)
        if isinstance(shape, Circle)
        else (shapely.box(shape.left, shape.top, shape.right, shape.bottom), 0)
        for entity, shape in scatter(world, random).items()
    }
    for _ in range(25):
        start, end = [(random.uniform(-400, 400), random.uniform(-400, 400)) for _ in range(2)]
        hit = shape_cast(world, Circle(*start, radius), end)
        stop = shapely.LineString([start, end]).interpolate(hit.distance - 1e-6 if hit else 1e9)
        path = shapely.LineString([start, stop])
        for entity, (core, reach) in cores.items():
            if core.distance(shapely.Point(start)) > reach + radius:
                assert core.distance(path) > max(reach + radius - 0.001, 0)
            if hit and hit.entity == entity:
                assert core.distance(stop) == approx(reach + radius, abs=1e-5)


def test_a_ray_gives_the_first_hit(world):
    world.spawn(Position(300, 0), Collider.box(20, 20))
    near = world.spawn(Position(100, 3), Collider.circle(5))
    hit = ray_cast(world, (0, 0), (1e9, 0))
    assert hit == (near, approx((96, 0)), approx((-0.8, -0.6)), approx(96), None)
    assert ray_cast(world, (0, 0), (95, 0)) is None
    assert ray_cast(world, (0, 0), (0, 0)) is None


def test_a_ray_does_not_slip_along_a_seam(world):
    for x in (-8, 8):
        world.spawn(Position(x, 108), Collider.box(16, 16))
    hit = ray_cast(world, (0, 0), (0, 200))
    assert (hit.normal, hit.distance) == ((0, -1), approx(100))


def test_a_box_cast_slides_along_the_floor_to_the_wall(world):
    world.spawn(Position(0, 15), Collider.box(500, 10))
    wall = world.spawn(Position(105, 0), Collider.box(10, 20))
    assert shape_cast(world, Box(0, 0, 10, 10), (300, 5)) == (wall, (100, 5), (-1, 0), approx(90), None)


def test_a_cast_passes_over_what_it_starts_inside(world):
    world.spawn(Position(0, 0), Collider.box(20, 20))
    target = world.spawn(Position(50, 0), Collider.box(20, 20))
    assert ray_cast(world, (-5, 0), (100, 0)).entity == target


def test_a_cast_meets_a_one_way_platform_only_from_above(world):
    platform = world.spawn(Position(0, 0), Collider.box(20, 4, one_way=True))
    assert ray_cast(world, (0, -50), (0, 50)).entity == platform
    assert ray_cast(world, (0, 50), (0, -50)) is None


def test_masks_and_sensors_choose_what_is_found(world):
    sensor = world.spawn(Position(20, 0), Collider.circle(5, sensor=True))
    glass = world.spawn(Position(40, 0), Collider.circle(5, layer=2))
    wall = world.spawn(Position(60, 0), Collider.circle(5, layer=4))
    assert ray_cast(world, (0, 0), (99, 0)).entity == glass
    assert ray_cast(world, (0, 0), (99, 0), mask=~2).entity == wall
    assert ray_cast(world, (0, 0), (99, 0), sensors=True).entity == sensor
    assert entities_in(world, Box(0, 0, 99, 1), mask=3) == [sensor, glass]
    assert entities_at(world, (20, 0), sensors=False) == []


@pytest.mark.parametrize("motion", [[], [Velocity()]])
def test_queries_follow_edits_and_despawns(world, motion):
    ball = world.spawn(Position(0, 0), Collider.circle(5), *motion)
    assert entities_at(world, (0, 0)) == [ball]
    world.get(ball, Position).x = 500
    assert (entities_at(world, (0, 0)), entities_at(world, (500, 0))) == ([], [ball])
    world.get(ball, Collider).radius = 600
    assert entities_at(world, (0, 0)) == [ball]
    world.despawn(ball)
    assert entities_at(world, (0, 0)) == []


@pytest.mark.parametrize("stage", [Stage.UPDATE, Stage.MOVEMENT, Stage.BROAD_PHASE, Stage.NARROW_PHASE, Stage.REACT])
def test_a_query_in_any_stage_is_current_and_leaves_the_physics_alone(world, stage):
    add_standard_systems(world)
    ball = world.spawn(Position(100, 50), Velocity(3000, 0), Collider.circle(4, bounce=1))
    world.spawn(Position(121, 50), Collider.box(2, 100))
    found = []
    world.add_system(lambda world, dt: found.append(entities_at(world, tuple(world.get(ball, Position)))), stage)
    world.step(2)
    assert found == [[ball], [ball]]
    assert world.get(ball, Position).x == approx(32)


def test_a_query_point_must_be_finite(world):
    with pytest.raises(ValueError, match=r"query point \(inf, 0\) must be finite"):
        ray_cast(world, (0, 0), (math.inf, 0))
