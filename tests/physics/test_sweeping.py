"""Nothing passes through anything, at any speed."""

import math
from random import Random

import pytest
from pytest import approx

from ecs_game import Stage
from ecs_game.components import Collider, Position, Velocity
from ecs_game.physics.tolerances import BOUNCE_LIMIT


@pytest.mark.parametrize("kinematic", [False, True])
def test_none_of_a_thousand_bodies_passes_a_thin_wall(arena, kinematic):
    arena.box(500, -1e5, 1, 2e5, (-30, 0) if kinematic else None, kinematic=kinematic, layer=2)
    shots = []
    for number in range(1000):
        speed = 600 * 100 ** (number / 999)
        collider = Collider.circle(4, bounce=1, mask=2) if number % 2 else Collider.box(8, 8, bounce=1, mask=2)
        shots.append(arena.body(arena.random.uniform(400, 490), number * 20, collider, (speed, speed / 50)))
    started, _ = arena.play(12)
    assert sorted(hit.a for hit in started) == shots
    assert all(arena.at(shot)[0] < 496 and arena.velocity(shot)[0] < 0 for shot in shots)


def test_two_fast_balls_meet_head_on(arena):
    left, right = arena.ball(0, 0, 2, (30_000, 0)), arena.ball(404, 0, 2, (-30_000, 0))
    arena.step()
    assert (arena.at(left)[0], arena.at(right)[0]) == approx((-100, 504))


@pytest.mark.parametrize(("start_y", "hits"), [(-500, 1), (-300, 0)])
def test_crossing_paths_collide_only_if_both_are_there_at_once(arena, start_y, hits):
    arena.ball(-500, 0, 2, (60_000, 0))
    arena.ball(0, start_y, 2, (0, 60_000))
    assert len(arena.play()[0]) == hits


def test_a_fast_kinematic_bat_does_not_miss_a_still_ball(arena):
    bat = arena.box(0, -20, 2, 40, (60_000, 0), kinematic=True)
    ball = arena.ball(500, 0, 2, (0, 0), bounce=0)
    arena.step()
    assert (arena.at(bat)[0], arena.at(ball)[0]) == approx((1001, 1004))


def test_a_knock_is_passed_on_within_the_tick(arena):
    balls = [arena.ball(0, 0, 5, (60_000, 0))] + [arena.ball(x, 0, 5, (0, 0)) for x in (100, 200, 300)]
    arena.step()
    assert [arena.at(ball)[0] for ball in balls] == approx([90, 190, 290, 1030])


def test_a_sensor_crossed_within_a_tick_reports_and_does_not_deflect(arena):
    ball = arena.ball(0, 0, 2, (60_000, 0))
    sensor = arena.box(500, -10, 1, 20, sensor=True)
    [hit], [end] = arena.play()
    assert (hit.a, hit.b) == (end.a, end.b) == (ball, sensor)
    assert arena.at(ball) == (1000, 0)


def test_sensors_report_along_the_bounced_path_only(arena):
    arena.ball(0, 0, 2, (60_000, 0))
    wall = arena.box(100, -10, 1, 20)
    arena.box(500, -10, 1, 20, sensor=True)
    arena.box(100, -10, 50, 20, sensor=True)  # flush with the wall's face: touched, never entered
    behind = arena.box(-500, -10, 1, 20, sensor=True)
    assert [hit.b for hit in arena.play()[0]] == [wall, behind]


def test_several_bounces_in_a_tick_come_in_time_order(arena):
    left, right = arena.box(-1, -50, 1, 100), arena.box(100, -50, 1, 100)
    ball = arena.ball(50, 0, 5, (60 * 250, 0))
    started, _ = arena.play()
    assert [(hit.b, hit.time) for hit in started] == [(right, approx(45 / 250)), (left, approx(135 / 250))]
    assert arena.at(ball) == approx((70, 0))


def test_at_the_bounce_limit_a_ball_stops_short_and_keeps_its_speed(arena):
    arena.room(100)
    ball = arena.ball(50, 50, 5, (60 * 90 * (BOUNCE_LIMIT + 10), 0))
    speed = arena.velocity(ball)[0]
    arena.step()
    assert arena.at(ball) == approx((5, 50))
    assert arena.velocity(ball) == approx((speed, 0))


@pytest.mark.parametrize("stage", [Stage.UPDATE, Stage.MOVEMENT, Stage.REACT])
def test_setting_a_position_is_a_teleport(arena, stage):
    arena.box(100, -50, 10, 100)
    ball = arena.ball(0, 0, 5, (60, 0))

    def teleport(world, dt):
        world.get(ball, Position).x = 300

    arena.add_system(teleport, stage)
    assert arena.play(2) == ([], [])
    assert arena.at(ball)[0] >= 300


def test_a_body_that_starts_in_the_floor_does_not_pass_the_wall(arena):
    arena.box(0, 100, 200, 50)
    arena.box(200, 0, 2, 150)
    ball = arena.ball(180, 104, 5, (6000, 0), bounce=0)
    arena.step(2)
    assert arena.at(ball) == approx((195, 95))


@pytest.mark.parametrize("seed", range(60))
def test_nothing_leaves_a_closed_room(arena, seed):
    random = Random(seed)

    def shape(smallest, largest, **options):
        width, height = random.uniform(smallest, largest), random.uniform(smallest, largest)
        return (
            Collider.circle(width / 2, **options) if random.random() < 0.5 else Collider.box(width, height, **options)
        )

    def place():
        return random.uniform(16, 184), random.uniform(16, 184)

    def heading(speed):
        return random.uniform(-speed, speed), random.uniform(-speed, speed)

    arena.room(200, wall=random.choice([0, 0.5, 20]))
    for _ in range(random.choice([0, 3])):
        arena.body(*place(), shape(10, 80))
    pushers = [arena.body(*place(), shape(10, 150, kinematic=True), (0, 0)) for _ in range(seed % 4)]
    speed, gravity = random.choice([50, 600, 6000, 1e5, 1e7]), random.choice([0, 900])
    surface = {"bounce": random.choice([0, 0.5, 1]), "friction": random.choice([0, 0.5])}
    bodies = [
        arena.body(*place(), shape(1, 30, mass=10 ** random.uniform(-2, 2), **surface), heading(speed), gravity)
        for _ in range(random.choice([1, 3, 8]))
    ]
    for _ in range(5):
        for pusher in pushers:
            way = [goal - now for goal, now in zip(place(), arena.at(pusher), strict=True)]
            haste = random.choice([0, 600, 5000]) / math.hypot(*way)
            arena.add(pusher, Velocity(way[0] * haste, way[1] * haste))
        for _ in range(6):
            arena.step()
            assert max(arena.beyond_room(body, 200) for body in bodies) < 0.01


@pytest.mark.parametrize("collider", [Collider.circle(0), Collider.box(0, 10)])
def test_a_body_of_no_width_does_not_slip_down_a_seam(arena, collider):
    for left in (-16, 0):
        arena.box(left, 100, 16, 16)
    bullet = arena.body(0, 0, collider, (0, 6000))
    arena.step(3)
    assert arena.at(bullet)[1] < 100


@pytest.mark.parametrize("seed", range(12))
def test_nothing_gets_under_a_rising_platform(arena, seed):
    random = Random(seed)
    rise = random.choice([0, 600, 60_000])
    platform = arena.box(-1e9, 100, 2e9, 0, (0, -rise), kinematic=True, one_way=seed % 2 == 0)
    bodies = []
    for number in range(9):
        options = {"mass": 10 ** random.uniform(-4, 4), "bounce": random.choice([0, 1])}
        collider = Collider.circle(10, **options) if number % 2 else Collider.box(20, 20, **options)
        velocity = random.uniform(-300, 300), 10 ** random.uniform(1, 5)
        bodies.append(arena.body(number % 3 * 25, number // 3 * 25, collider, velocity, 900))
    for _ in range(20):
        arena.step()
        assert max(arena.at(body)[1] for body in bodies) + 10 < arena.at(platform)[1] + 0.01
