"""Faults that 2D engines are known for."""

import random
from dataclasses import dataclass
from itertools import pairwise, product

import pytest
from pytest import approx

from ecs_game import Stage
from ecs_game.components import Collider, Velocity
from ecs_game.geometry import Box, Circle, Side, contact
from ecs_game.systems import collisions, entities_in, touching


def test_a_fast_ball_bounces_off_a_thin_wall_and_spends_the_rest_of_its_move(arena):
    ball = arena.ball(100, 50, 4, (3000, 0))
    wall = arena.box(120, 0, 2, 100)
    [hit], [end] = arena.play()
    assert (hit.a, hit.b, hit.normal, hit.point, hit.side) == (ball, wall, (-1, 0), (120, 50), Side.LEFT)
    assert 100 + 50 * hit.time == approx(116)
    assert arena.at(ball) == approx((82, 50))
    assert (end.a, end.b) == (ball, wall)


def test_a_ball_does_not_stick_in_a_moving_paddle(arena):
    paddle = arena.box(100, 400, 80, 16, (600, 0), kinematic=True)
    ball = arena.ball(188, 404, 6, (60, 120))
    falling = []
    for _ in range(30):
        arena.step()
        overlap = contact(Circle(*arena.at(ball), 6), Box(arena.at(paddle)[0] - 40, 400, 80, 16))
        assert overlap is None or overlap.depth < 1e-6
        falling.append(arena.velocity(ball)[1] > 0)
    assert all(falling)
    assert arena.velocity(ball) == approx((1140, 120))


@pytest.mark.parametrize("wall_width", [0.5, 20])
@pytest.mark.parametrize("bounce", [0, 1])
@pytest.mark.parametrize("fall", [0, 120])
def test_a_crushed_ball_is_never_pushed_into_the_wall(arena, wall_width, bounce, fall):
    arena.box(100, 400, 80, 16, (600, 0), kinematic=True)
    ball = arena.ball(188, 404, 6, (60, fall), bounce=bounce)
    arena.box(220, -1e5, wall_width, 2e5)
    for _ in range(30):
        arena.step()
        assert arena.at(ball)[0] <= 214.002


@pytest.mark.parametrize("lefts", [(0, 40), (40, 0)])
def test_two_bricks_at_once_give_one_reflection_and_two_hits(arena, lefts):
    bricks = [arena.box(left, 0, 40, 20) for left in lefts]
    ball = arena.ball(40, 28, 5, (0, -300))
    started, _ = arena.play(3)
    assert arena.velocity(ball) == approx((0, 300))
    assert [(hit.b, hit.side) for hit in started] == [(brick, Side.BOTTOM) for brick in bricks]


def test_two_bricks_and_a_wall_at_once_are_all_hit(arena):
    wall = arena.box(45, 20, 10, 100)
    bricks = [arena.box(left, 0, 40, 20) for left in (0, 40)]
    ball = arena.ball(37, 28, 5, (300, -300))
    started, _ = arena.play(3)
    assert arena.velocity(ball) == approx((-300, 300))
    assert sorted(hit.b for hit in started) == [wall, *bricks]


def test_a_ball_rebounds_on_the_axis_of_the_face_that_it_hit(arena):
    arena.box(100, 100, 40, 20)
    ball = arena.ball(92, 110, 5, (300, 30))
    [hit], _ = arena.play(2)
    assert arena.velocity(ball) == approx((-300, 30))
    assert hit.side is Side.LEFT


def test_a_corner_reflects_about_the_true_normal(arena):
    arena.box(100, 100, 40, 20)
    ball = arena.ball(90, 97, 5, (600, 0))
    [hit], _ = arena.play(2)
    assert hit.side is Side.CORNER
    assert hit.normal == approx((-0.8, -0.6))
    assert arena.velocity(ball) == approx((-168, -576))


@pytest.mark.parametrize(("y", "x", "depth"), [(4, 10, 9), (10, 20, 15)])
def test_a_circle_with_its_centre_inside_a_box_is_pushed_out_and_gains_no_speed(arena, x, y, depth):
    arena.box(0, 0, 40, 20)
    ball = arena.ball(x, y, 5, (0, 0))
    [hit], _ = arena.play()
    assert (hit.normal, hit.depth) == ((0, -1), depth)
    assert arena.at(ball) == approx((x, -5))
    assert arena.velocity(ball) == (0, 0)


def test_two_circles_on_one_centre_part(arena):
    first, second = arena.ball(0, 0, 5, (0, 0)), arena.ball(0, 0, 5, (0, 0))
    [hit], _ = arena.play()
    assert hit.normal == (0, -1)
    assert (*arena.at(first), *arena.at(second)) == approx((0, -5, 0, 5), abs=0.02)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1 / 16, 0), (1, 100_000), (1, 1e9)])
@pytest.mark.parametrize("is_round", [False, True])
@pytest.mark.parametrize("direction", [1, -1])
def test_nothing_snags_on_seams(arena, scale, shift, is_round, direction):
    for column in range(40):
        arena.body(
            shift + direction * (column * 16 + 8) * scale, shift + 168 * scale, Collider.box(16 * scale, 16 * scale)
        )
    collider = Collider.circle(7 * scale) if is_round else Collider.box(12 * scale, 14 * scale)
    start = shift + direction * 6 * scale
    runner = arena.body(start, shift + 153 * scale, collider, (direction * 90 * scale, 0), 900 * scale)
    for _ in range(300):
        started, _ = arena.play()
        assert {hit.normal for hit in touching(arena, runner) + started} == {(0, -1)}
    assert (arena.at(runner)[0] - start) / scale == approx(direction * 450)


@pytest.mark.parametrize("collider", [Collider.circle(8), Collider.box(16, 16)])
def test_nothing_snags_while_pressed_against_a_tiled_wall(arena, collider):
    for row in range(20):
        arena.box(16, row * 16, 16, 16)
    slider = arena.body(8, 8, collider, (0, 120))
    for _ in range(120):
        arena.get(slider, Velocity).x = 200
        arena.step()
    assert arena.at(slider) == approx((8, 248))


@pytest.mark.parametrize("lefts", [(0, 16), (16, 0)])
def test_a_box_that_lands_exactly_on_a_seam_keeps_going(arena, lefts):
    for left in lefts:
        arena.box(left, 16, 16, 16)
    box = arena.box(6, 6, 8, 8, (240, 240))
    arena.step()
    assert arena.velocity(box) == approx((240, 0))


def test_a_box_that_meets_a_lone_corner_exactly_slides_past(arena):
    arena.box(16, 16, 16, 16)
    box = arena.box(6, 6, 8, 8, (240, 240))
    arena.step(2)
    assert arena.at(box) == approx((18, 12))


@pytest.mark.parametrize("collider", [Collider.circle(7), Collider.box(12, 14)])
def test_a_body_set_down_in_a_tiled_floor_is_lifted_without_snagging(arena, collider):
    for column in range(10):
        arena.box(column * 16, 160, 16, 16)
    runner = arena.body(9, 156, collider, (600, 0), 900)
    arena.step(10)
    assert arena.at(runner) == approx((109, 153))


def test_a_one_way_platform_does_not_block_from_the_side(arena):
    arena.box(100, 100, 64, 8, one_way=True)
    box = arena.box(80, 90, 12, 16, (300, 10))
    assert arena.play(30) == ([], [])
    assert arena.at(box) == approx((236, 103))


@pytest.mark.parametrize("collider", [Collider.circle(8), Collider.box(12, 16)])
@pytest.mark.parametrize(("jump", "lands"), [(-400, True), (-290, False)])
def test_a_one_way_platform_holds_only_what_has_cleared_it(arena, collider, jump, lands):
    arena.box(100, 100, 64, 8, one_way=True)
    jumper = arena.body(130, 140, collider, (0, jump), 900)
    started, _ = arena.play(90)
    assert len(started) == lands
    assert arena.at(jumper)[1] == approx(92) if lands else arena.at(jumper)[1] > 140


def test_a_one_way_platform_stops_a_fall_at_any_speed(arena):
    arena.box(100, 100, 64, 1, one_way=True)
    box = arena.box(120, 0, 12, 16, (0, 1e6))
    arena.step()
    assert arena.at(box) == approx((126, 92))


@pytest.mark.parametrize("one_way", [False, True])
def test_a_rider_is_grounded_on_the_tick_that_its_platform_turns_down(arena, one_way):
    platform = arena.box(0, 100, 64, 8, (0, -120), kinematic=True, one_way=one_way)
    rider = arena.box(20, 84, 12, 16, (0, 0), 900)
    grounded = []
    arena.step()
    arena.add_system(lambda world, dt: grounded.append([hit.normal for hit in touching(world, rider)]))
    arena.step(20)
    arena.get(platform, Velocity).y = 120
    arena.step()
    assert grounded == [[(0, -1)]] * 21


def test_a_rider_stays_on_a_descending_platform(arena):
    arena.box(0, 100, 64, 8, (0, 120), kinematic=True)
    arena.box(20, 84, 12, 16, (0, 120), 900)
    started, ended = arena.play(60)
    assert (len(started), ended) == (1, [])


@pytest.mark.parametrize(("step", "total"), [(1.5, 90), (-1.5, -90), (0.4, 24)])
def test_fractions_of_a_pixel_add_up(arena, step, total):
    ball = arena.ball(200, 0, 4, (step * 60, 0))
    places = [200]
    for _ in range(60):
        arena.step()
        places.append(arena.at(ball)[0])
    assert [after - before for before, after in pairwise(places)] == approx([step] * 60)
    assert places[-1] == approx(200 + total)


def test_a_box_in_negative_cells_is_found_once(arena):
    box = arena.box(-10, -10, 4, 4)
    assert entities_in(arena, Box(-8, -8, 20, 20)) == [box]


def test_two_balls_on_one_brick_score_once(arena):
    @dataclass
    class Brick:
        points: int

    scored = []

    def break_bricks(world, dt):
        for hit in collisions(world, Velocity, Brick):
            scored.append(world.get(hit.b, Brick).points)
            world.despawn(hit.b)

    brick = arena.box(0, 0, 40, 20)
    arena.add(brick, Brick(10))
    for x in (10, 30):
        arena.ball(x, 28, 5, (0, -300))
    arena.add_system(break_bricks, Stage.REACT)
    started, ended = arena.play(2)
    arena.despawn(brick)
    arena.step()
    assert (scored, len(started), len(ended)) == ([10], 2, 2)


@pytest.mark.parametrize("seed", range(40))
def test_a_box_one_tile_wide_moves_alike_whichever_wall_was_made_first(new_arena, seed):
    dice = random.Random(seed)
    cells = [cell for cell in product(range(-2, 3), repeat=2) if cell != (0, 0) and dice.random() < 0.45]
    velocity = dice.choice([60, -240, 960]), dice.choice([120, -960, 960])
    height, gravity, friction = dice.choice([8, 16]), dice.choice([0, 900]), dice.choice([0, 0.5, 0.5])
    ends = []
    for order in (cells, cells[::-1]):
        world = new_arena()
        box = world.box(0, 0, 16, height, velocity, gravity, bounce=1, friction=friction)
        for column, row in order:
            world.box(16 * column, 16 * row, 16, 16)
        world.step(10)
        ends.append(world.at(box))
    assert ends[0] == approx(ends[1])
