"""Polygons, capsules and chains with no world, against shapely."""

import math
from random import Random

import pytest
import shapely
from pytest import approx
from shapely import affinity

from ecs_game.geometry import Box, Capsule, Chain, Circle, Polygon, contact, contains, overlaps
from ecs_game.geometry.advancement import sweep_hulls
from ecs_game.geometry.hulls import Hull, separation_of
from ecs_game.geometry.polygons import pieces_of
from ecs_game.geometry.relations import hulls_of
from ecs_game.geometry.rounded import NEVER


def star(random, count, x=0, y=0, least=5):
    angles = [math.tau * (number + random.uniform(0, 0.4)) / count for number in range(count)]
    lengths = [random.uniform(least, 30) for _ in angles]
    points = [
        (x + length * math.cos(angle), y + length * math.sin(angle))
        for angle, length in zip(angles, lengths, strict=True)
    ]
    return points[:: random.choice((1, -1))]


def any_shape(random):
    """Ours, and shapely's core with the radius round it."""
    x, y, radius = random.uniform(-30, 30), random.uniform(-30, 30), random.uniform(1, 12)
    points = star(random, random.randint(3, 9), x, y)
    return random.choice(
        [
            (Polygon(points), shapely.Polygon(points), 0),
            (Chain(points), shapely.LineString(points), 0),
            (Capsule(*points[:2], radius), shapely.LineString(points[:2]), radius),
            (Circle(x, y, radius), shapely.Point(x, y), radius),
            (Box(x, y, 20, radius), shapely.box(x, y, x + 20, y + radius), 0),
        ]
    )


def blocky(random):
    """Many corners in line with each other, which is what trips a triangulation."""
    cells = shapely.union_all(
        [shapely.box(x, y, x + 1, y + 1) for x in range(7) for y in range(7) if random.random() < 0.6]
    )
    return max(getattr(cells, "geoms", [cells]), key=lambda each: each.area).exterior.coords


@pytest.mark.parametrize("seed", range(60))
def test_the_pieces_are_convex_and_tile_the_polygon(seed):
    random = Random(seed)
    points = star(random, random.randint(3, 40)) if seed % 2 else blocky(random)
    whole, pieces = shapely.Polygon(points), [shapely.Polygon(each) for each, _ in pieces_of(Polygon(points))]
    assert all(piece.area == approx(piece.convex_hull.area) and piece.exterior.is_ccw for piece in pieces)
    assert sum(piece.area for piece in pieces) == approx(whole.area)
    assert shapely.union_all(pieces).symmetric_difference(whole).area == approx(0, abs=1e-9)
    assert tuple(Polygon(points).center) == approx(whole.centroid.coords[0])


def test_a_polygon_is_refused_exactly_when_it_crosses_itself():
    random, refused = Random(1), 0
    for _ in range(400):
        points = [(random.uniform(0, 9), random.uniform(0, 9)) for _ in range(random.randint(4, 6))]
        if shapely.Polygon(points).is_valid:
            Polygon(points)
        else:
            refused += 1
            with pytest.raises(ValueError, match="crosses itself"):
                Polygon(points)
    assert 100 < refused < 390


def test_gaps_overlaps_and_points_agree_with_shapely():
    random, overlapping = Random(2), 0
    for _ in range(600):
        (a, core_a, radius_a), (b, core_b, radius_b) = any_shape(random), any_shape(random)
        distance = core_a.distance(core_b)
        assert overlaps(a, b) == (distance == 0 or distance < radius_a + radius_b)
        overlapping += overlaps(a, b)
        if distance > 0:
            gap = min(separation_of(first, second)[0] for first in hulls_of(a) for second in hulls_of(b))
            assert gap == approx(distance - radius_a - radius_b)
        point = random.uniform(-30, 30), random.uniform(-30, 30)
        assert contains(a, point) == (core_a.distance(shapely.Point(point)) <= radius_a)
    assert 100 < overlapping < 500


def test_a_contact_gives_a_way_out_with_none_to_spare():
    random, tried = Random(3), 0
    for _ in range(300):
        (a, core_a, radius_a), (b, core_b, radius_b) = any_shape(random), any_shape(random)
        found = contact(a, b)
        assert (found is not None) == overlaps(a, b)
        if found is not None:
            tried += 1
            for spare, is_clear in (0.001, True), (-0.001, False):
                moved = affinity.translate(core_a, *(part * (found.depth + spare) for part in found.normal))
                assert (moved.distance(core_b) > radius_a + radius_b) == is_clear
    assert tried > 60


@pytest.mark.parametrize("seed", range(40))
def test_a_sweep_finds_the_first_meeting_of_two_turning_shapes(seed):
    random = Random(seed)
    corners = [pieces_of(Polygon(star(random, 3)))[0][0] for _ in "ab"]
    motions = [(x, random.uniform(-30, 30), 0.0, -2.0 * x, 0.0, random.uniform(-700, 700)) for x in (-60.0, 60.0)]

    def distance_at(time):
        turned = [
            affinity.rotate(shapely.Polygon(each), turn * time, (0, 0))
            for each, (*_, turn) in zip(corners, motions, strict=True)
        ]
        a, b = (
            affinity.translate(each, x + move * time, y)
            for each, (x, y, _, move, _, _) in zip(turned, motions, strict=True)
        )
        return a.distance(b)

    time = sweep_hulls(Hull(corners[0], 0.0), motions[0], Hull(corners[1], 0.0), motions[1], 0.001)[0]
    assert all(distance_at(min(time, 1) * step / 100) > 0 for step in range(100))
    assert time == NEVER or distance_at(time) == 0


def test_shapes_that_only_touch_do_not_overlap():
    assert not overlaps(Polygon([(0, 0), (10, 0), (0, 10)]), Polygon([(10, 10), (10, 0), (0, 10)]))
    assert contact(Capsule((0, -2), (9, -2), 2), Box(0, 0, 5, 5)) is None


@pytest.mark.parametrize(
    "make, message",
    [
        (
            lambda: Polygon([(0, 0), (9, 9), (9, 0), (0, 9)]),
            r"crosses itself: the edge from \(0, 0\) to \(9, 9\) meets",
        ),
        (lambda: Polygon([(0, 0), (1, 1), (2, 2)]), "has no area. Give three or more points"),
        (lambda: Polygon([]), "has no area"),
        (lambda: Polygon([(0, 0), (1, math.nan), (2, 0)]), r"has the point \(1, nan\). Give finite"),
        (lambda: Polygon([0, 0, 1, 1, 2, 0]), "0 is not a point"),
        (lambda: Polygon(3), "Polygon points is 3. Give a list of points"),
        (lambda: Polygon(star(Random(1), 1001)), "has 1,001 points. Give at most 1,000"),
        (lambda: Chain([(1, 1), (1, 1)]), "Give at least two different points"),
        (lambda: Capsule((0, 0), (1, 1), 0), "Capsule radius is 0. Give a finite number above 0"),
        (lambda: overlaps((0, 0, 1, 1), Box(0, 0, 1, 1)), "is not a shape of ecs_game.geometry. Give a Box, Circle"),
    ],
)
def test_bad_shapes_are_refused_in_words(make, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make()
