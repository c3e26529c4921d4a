import math

import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

from ecs_game.geometry import Box, Circle, Side, contact, contains, intersection, overlaps

coordinates = st.integers(-80, 80).map(lambda quarters: quarters / 4)
sizes = st.integers(1, 120).map(lambda quarters: quarters / 4)
boxes = st.builds(Box, coordinates, coordinates, sizes, sizes)
shapes = boxes | st.builds(Circle, coordinates, coordinates, sizes)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def core(shape):
    """A shapely geometry, and how far the shape reaches beyond it. Exact, where a buffered point is not."""
    if isinstance(shape, Box):
        return shapely.box(shape.left, shape.top, shape.right, shape.bottom), 0
    return shapely.Point(shape.x, shape.y), shape.radius


def moved(shape, direction, distance):
    x, y = direction[0] * distance, direction[1] * distance
    if isinstance(shape, Box):
        return Box(shape.left + x, shape.top + y, shape.width, shape.height)
    return Circle(shape.x + x, shape.y + y, shape.radius)


def shapely_overlaps(a, b):
    (a, a_reach), (b, b_reach) = core(a), core(b)
    return a.distance(b) < a_reach + b_reach if a_reach + b_reach else a.intersection(b).area > 0


@seeded
@given(shapes, shapes)
def test_overlap_agrees_with_shapely(a, b):
    assert overlaps(a, b) == overlaps(b, a) == shapely_overlaps(a, b) == (contact(a, b) is not None)


@seeded
@given(boxes, boxes)
def test_intersection_agrees_with_shapely(a, b):
    expected, found = core(a)[0].intersection(core(b)[0]), intersection(a, b)
    assert (found and core(found)[0].bounds) == (expected.bounds if expected.area else None)


@seeded
@given(shapes, coordinates, coordinates)
def test_containment_agrees_with_shapely(shape, x, y):
    assert contains(shape, (x + 0.1, y + 0.1)) == shapely_overlaps(shape, Circle(x + 0.1, y + 0.1, 1e-12))


@seeded
@given(shapes, shapes)
def test_a_contact_is_the_shortest_way_out(a, b):
    found = contact(a, b)
    assume(found)
    assert math.hypot(*found.normal) == approx(1)
    assert not shapely_overlaps(moved(a, found.normal, found.depth + 1e-6), b)
    for direction in [found.normal] + [
        (math.cos(turn * math.pi / 4), math.sin(turn * math.pi / 4)) for turn in range(8)
    ]:
        assert shapely_overlaps(moved(a, direction, found.depth - 1e-6), b)
    geometry, reach = core(b)
    assert shapely.Point(found.point).distance(geometry if reach else geometry.boundary) == approx(reach, abs=1e-9)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (Box(0, 0, 10, 10), Box(10, 0, 10, 10)),
        (Box(0, 0, 10, 10), Box(10, 10, 10, 10)),
        (Circle(0, 0, 2), Circle(3, 4, 3)),
        (Circle(-5, 5, 5), Box(0, 0, 10, 10)),
        (Circle(-3, -4, 5), Box(0, 0, 10, 10)),
    ],
)
def test_shapes_that_only_touch_do_not_overlap(a, b):
    assert not overlaps(a, b)
    assert contact(a, b) is None


@pytest.mark.parametrize(
    ("centre", "side"),
    [
        ((-3, 10), Side.LEFT),
        ((43, 10), Side.RIGHT),
        ((20, -3), Side.TOP),
        ((20, 23), Side.BOTTOM),
        ((-2, -2), "corner"),
    ],
)
def test_a_contact_names_the_side(centre, side):
    assert contact(Circle(*centre, 5), Box(0, 0, 40, 20)).side == side


def test_a_centre_inside_a_box_leaves_by_the_nearest_face():
    assert contact(Circle(10, 4, 5), Box(0, 0, 40, 20)) == ((0, -1), 9, (10, 0), Side.TOP)


@pytest.mark.parametrize("other", [Box(0, 0, 40, 20), Circle(20, 10, 3)])
def test_a_tie_pushes_up(other):
    assert contact(Circle(20, 10, 5), other).normal == (0, -1)


def test_tiled_boxes_share_no_point():
    assert [contains(Box(left, 0, 10, 10), (10, 0)) for left in (0, 10)] == [False, True]


def test_bad_shapes_are_refused():
    with pytest.raises(ValueError, match=r"Box width is -1\. A size cannot be negative"):
        Box(0, 0, -1, 1)
    with pytest.raises(ValueError, match=r"Circle y is nan\. Give a finite number"):
        Circle(0, math.nan, 1)
