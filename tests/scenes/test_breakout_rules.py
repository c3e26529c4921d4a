"""Each rule alone, in a world that holds only what the rule needs."""

import math

import pytest

from ecs_game import Input, Stage
from ecs_game.components import Collider, Position, Velocity
from ecs_game.scenes.breakout import rules
from ecs_game.scenes.breakout.levels import Cell
from ecs_game.scenes.breakout.parts import Ball, Brick, Match, Paddle, Pit
from ecs_game.systems import add_standard_systems


@pytest.fixture
def match(world):
    world.add_resource(Match(levels=(((Cell(2),),), ((Cell(3), Cell(3)),))))
    world.add_resource(Input({"serve": "space", "restart": "r"}))
    return world.resource(Match)


def with_physics(world, rule):
    add_standard_systems(world)
    world.add_system(rule, Stage.REACT)


def spawn_ball(world, x, y, *velocity):
    return world.spawn(Ball(served=True), Position(x, y), Velocity(*velocity), Collider.circle(7, bounce=1))


def spawn_paddle(world):
    return world.spawn(Paddle(), Position(400, 536), Velocity(), Collider.box(100, 14, kinematic=True))


def test_two_balls_on_one_brick_score_once_and_a_late_despawn_does_nothing(world, match):
    with_physics(world, rules.break_bricks)
    brick = world.spawn(Brick(10), Position(100, 100), Collider.box(80, 20))
    balls = [spawn_ball(world, x, 120, 0, -380) for x in (80, 120)]
    world.add_system(lambda world, dt: world.despawn(brick) if world.tick == 5 else None)
    world.step()
    assert [world.get(ball, Velocity).y for ball in balls] == pytest.approx([380, 380])
    assert (match.score, world.alive(brick)) == (10, False)
    world.step(10)
    assert match.score == 10
    assert world.entities() == balls


@pytest.mark.parametrize(("hits", "left", "score"), [(2, 0, 10), (3, 1, 0)])
def test_each_ball_that_strikes_a_tough_brick_counts_as_a_hit(world, match, hits, left, score):
    with_physics(world, rules.break_bricks)
    brick = Brick(10, hits=hits)
    entity = world.spawn(brick, Position(100, 100), Collider.box(80, 20))
    for x in (80, 120):
        spawn_ball(world, x, 120, 0, -380)
    world.step(5)
    assert (brick.hits, match.score, world.alive(entity)) == (left, score, bool(left))


def test_an_idle_ball_is_taken_back_without_ending_the_others_play(world, match):
    spawn_paddle(world)
    idle, busy = spawn_ball(world, 100, 100, 0, 380), spawn_ball(world, 200, 100, 0, 380)
    world.get(idle, Ball).idle = 20
    world.run_system(rules.keep_ball_lively)
    assert [entity for entity, _ in world.query(Ball)] == [busy]


@pytest.mark.parametrize("offset", [-1, -0.5, 0, 0.25, 1])
def test_the_ball_is_aimed_by_where_it_meets_the_paddle(world, match, offset):
    with_physics(world, rules.aim)
    spawn_paddle(world)
    ball = spawn_ball(world, 400 + 50 * offset, 520, 0, 380)
    world.step()
    x, y = world.get(ball, Velocity)
    assert y < 0
    assert (x / -y, math.hypot(x, y)) == pytest.approx((1.7 * offset, 380))


@pytest.mark.parametrize(("pointer", "goal"), [(430, 430), (-90, 50), (2000, 750)])
def test_the_paddle_heads_for_the_pointer_within_the_walls(world, match, pointer, goal):
    paddle = spawn_paddle(world)
    world.resource(Input).move_pointer((pointer, 0))
    world.run_system(rules.steer_paddle)
    assert 400 + world.get(paddle, Velocity).x / 60 == pytest.approx(goal)


@pytest.mark.parametrize("velocity", [(380, 0), (-900, -1), (0, 0), (3, 40)])
def test_a_ball_keeps_its_speed_and_never_flies_flat(world, match, velocity):
    ball = spawn_ball(world, 400, 300, *velocity)
    world.run_system(rules.keep_ball_lively)
    x, y = world.get(ball, Velocity)
    assert math.hypot(x, y) == pytest.approx(380)
    assert abs(y) >= abs(x) * 0.2499


def test_only_the_last_ball_in_play_costs_a_life(world, match):
    with_physics(world, rules.lose_ball)
    world.spawn(Pit(), Position(400, 640), Collider.box(1000, 100, sensor=True))
    first, second = spawn_ball(world, 100, 580, 0, 380), spawn_ball(world, 200, 500, 0, 380)
    world.step(2)
    assert (world.alive(first), world.alive(second), match.lives) == (False, True, 3)
    world.step(20)
    assert (world.alive(second), match.lives) == (False, 2)


def test_a_cleared_level_leads_to_the_next_with_a_faster_ball(world, match):
    spawn_paddle(world)
    world.run_system(rules.finish_level)
    assert (match.level, match.result, len(list(world.query(Brick)))) == (2, None, 2)
    world.resource(Input).press("serve")
    world.run_system(rules.serve)
    [(_, _, velocity)] = world.query(Ball, Velocity)
    assert math.hypot(*velocity) == pytest.approx(405)
