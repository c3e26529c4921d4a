"""Edits need no call to remember, bad values are named, and extremes cost nothing extra."""

import math

import pytest
from pytest import approx

from ecs_game.components import Acceleration, Collider, Position, Velocity
from ecs_game.systems import CandidatePairs, touching


@pytest.mark.parametrize(
    ("kind", "field", "value", "stops_at"),
    [
        (Position, "x", 60, 50),
        (Collider, "width", 110, 40),
        (Collider, "sensor", True, 200),
        (Collider, "one_way", True, 200),
        (Collider, "layer", 0, 200),
        (Collider, "mask", 2, 200),
        (Collider, "bounce", 1, -20),
    ],
)
def test_an_edit_to_a_static_wall_counts_on_the_next_tick(arena, kind, field, value, stops_at):
    wall = arena.box(95, -50, 10, 100)
    ball = arena.ball(0, 0, 5, (0, 0), bounce=0)
    arena.step(2)
    setattr(arena.get(wall, kind), field, value)
    arena.get(ball, Velocity).x = 12_000
    arena.step()
    assert arena.at(ball) == approx((stops_at, 0))


def test_a_ball_that_grows_is_lifted_out_of_the_floor(arena):
    arena.box(-50, 5, 100, 10)
    ball = arena.ball(0, 0, 5, (0, 0), 900, bounce=0)
    arena.step(5)
    arena.get(ball, Collider).radius = 9
    arena.step()
    assert arena.at(ball) == approx((0, -4))


def test_a_body_falls_when_its_floor_is_moved_away(arena):
    floor = arena.box(-50, 10, 100, 10)
    box = arena.box(0, 0, 10, 10, (0, 0), 900)
    arena.step(30)
    arena.get(floor, Position).x = 500
    _, ended = arena.play()
    assert (len(ended), touching(arena, box), arena.velocity(box)) == (1, [], approx((0, 15)))


def test_a_velocity_makes_a_static_body_dynamic_and_back(arena):
    crate = arena.box(20, -5, 10, 10)
    ball = arena.ball(0, 0, 5, (0, 0))
    arena.step()
    arena.add(crate, Velocity(-600, 0))
    arena.step(2)
    arena.remove(crate, Velocity)
    arena.step()
    assert (arena.velocity(ball), arena.at(crate)) == (approx((-600, 0)), approx((10, 0)))


@pytest.mark.parametrize("value", [math.nan, math.inf, -math.inf, 1e15])
@pytest.mark.parametrize("ticks_before", [0, 1])
@pytest.mark.parametrize(
    ("kind", "field"),
    [(Position, "x"), (Velocity, "y"), (Acceleration, "x"), (Collider, "radius"), (Collider, "mass")],
)
def test_a_bad_number_is_named_and_mending_it_is_enough(arena, kind, field, value, ticks_before):
    ball = arena.ball(0, 0, 5, (0, 0))
    arena.step(ticks_before)
    setattr(arena.get(ball, kind), field, value)
    with pytest.raises(ValueError, match=rf"Entity {ball}: {kind.__name__}\.{field} is .*finite"):
        arena.step()
    setattr(arena.get(ball, kind), field, 1)
    arena.step()
    assert math.isfinite(sum(arena.at(ball)))


def test_a_bad_static_position_is_named(arena):
    wall = arena.box(0, 0, 5, 5)
    arena.step()
    arena.get(wall, Position).y = math.nan
    with pytest.raises(ValueError, match=rf"Entity {wall}: Position\.y is nan"):
        arena.step()


@pytest.mark.parametrize(
    ("collider", "message"),
    [
        (Collider.circle(5, mass=0), "mass above 0, or kinematic=True"),
        (Collider.circle(5, friction="rough"), "Collider.friction is 'rough'"),
        (Collider.circle(5, layer="ball"), "Collider.layer is 'ball'. Give integer flags"),
        (Collider.circle(5, mask=1 << 70), "at most 63 bits"),
        (
            Collider.circle(5, one_way=True, kinematic=True),
            "one_way Collider must be static or kinematic, and not a circle",
        ),
        (Collider.box(5, 5, one_way=True), "Add kinematic=True"),
        (Collider(5, 5, 5), "both a radius and a width"),
    ],
)
def test_a_collider_that_makes_no_sense_is_refused(arena, collider, message):
    body = arena.body(0, 0, collider, (0, 0))
    with pytest.raises(ValueError, match=f"Entity {body}: .*{message}"):
        arena.step()


def test_a_negative_size_is_refused_when_made():
    with pytest.raises(ValueError, match=r"height is -2\. A size cannot be negative"):
        Collider.box(1, -2)
    with pytest.raises(ValueError, match="radius is -1"):
        Collider.circle(-1)


@pytest.mark.parametrize("velocity", [None, (0, 0)])
def test_a_huge_collider_and_a_far_body_add_only_their_own_pairs(arena, velocity):
    for number in range(400):
        arena.ball(number % 20 * 20, -4 - number // 20 * 20, 4, (0, 0))
    arena.box(-4e6, 0, 8e6, 8e6, velocity, kinematic=True)
    arena.ball(1e9, -1e9, 4, (0, 0))
    arena.step()
    assert len(arena.resource(CandidatePairs)) == 20


def test_a_bounce_at_a_billion_is_as_exact_as_at_the_origin(arena):
    ball = arena.ball(1e9 + 100, -1e9, 4, (3000, 0))
    arena.box(1e9 + 120, -1e9 - 50, 2, 100)
    arena.step()
    assert arena.at(ball) == approx((1e9 + 82, -1e9), abs=1e-5, rel=0)
