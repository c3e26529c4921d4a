"""A body that walls stop, and other bodies cannot push."""

import pytest
from pytest import approx

from ecs_game.components import Velocity


@pytest.mark.parametrize("speed", [60, 60_000])
def test_a_wall_stops_it(arena, speed):
    arena.box(30, -50, 1, 100)
    paddle = arena.box(0, 0, 10, 10, (speed, 0), pushable=False)
    [hit], _ = arena.play(30)
    assert (hit.a, arena.at(paddle), arena.velocity(paddle)) == (paddle, approx((25, 5)), approx((0, 0)))


@pytest.mark.parametrize(("bounce", "speed"), [(0, 30), (0, 3000), (1, 30), (1, 3000)])
def test_the_heaviest_body_does_not_move_it(arena, bounce, speed):
    paddle = arena.box(10, -5, 10, 10, (0, 0), pushable=False)
    ball = arena.ball(0, 0, 5, (speed, 0), bounce=bounce, mass=1e6)
    [hit], _ = arena.play(20)
    assert (hit.a, hit.b, arena.at(paddle)) == (ball, paddle, (15, 0))
    assert arena.velocity(ball) == approx((-speed * bounce, 0))


def test_it_pushes_at_its_own_speed(arena):
    paddle = arena.box(0, 0, 10, 10, (60, 0), pushable=False)
    crates = [arena.box(left, 0, 10, 10, (0, 0), mass=500) for left in (15, 25)]
    arena.step(30)
    assert [arena.velocity(body) for body in (paddle, *crates)] == [approx((60, 0))] * 3


@pytest.mark.parametrize("other_speed", [0, -90])
def test_two_of_them_block_each_other_and_neither_is_pushed(arena, other_speed):
    left, right = (arena.box(x, 0, 10, 10, (0, 0), pushable=False) for x in (0, 25))
    for _ in range(40):
        arena.get(left, Velocity).x, arena.get(right, Velocity).x = 60, other_speed
        arena.step()
    meeting = 10 + 15 * 60 / (60 - other_speed)
    assert (arena.at(left)[0], arena.at(right)[0]) == approx((meeting - 5, meeting + 5), abs=0.05)


def test_it_stands_on_another_and_a_platform_lifts_both(arena):
    arena.box(-50, 0, 100, 10, (0, -60), kinematic=True)
    lower, upper = (arena.box(0, top, 10, 10, (0, 0), 900, pushable=False) for top in (-10, -20))
    arena.step(60)
    assert (arena.at(lower)[1], arena.at(upper)[1]) == approx((-65, -75), abs=0.1)
