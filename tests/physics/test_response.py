"""Mass, bounce, friction and coming to rest."""

import math
from itertools import combinations

import pytest
from arenas import energy
from pytest import approx

from ecs_game.components import Collider, Velocity
from ecs_game.systems import touching


def momentum(world):
    bodies = [(collider.mass, velocity) for _, collider, velocity in world.query(Collider, Velocity)]
    return sum(mass * velocity.x for mass, velocity in bodies), sum(mass * velocity.y for mass, velocity in bodies)


@pytest.mark.parametrize(("bounce", "speeds"), [(1, (-60, 60)), (0.5, (-15, 45)), (0, (30, 30))])
def test_mass_and_the_larger_bounce_decide_the_rebound(arena, bounce, speeds):
    light = arena.ball(0, 0, 5, (120, 0), bounce=0)
    heavy = arena.ball(15, 0, 5, (0, 0), bounce=bounce, mass=3)
    arena.step(10)
    assert (arena.velocity(light)[0], arena.velocity(heavy)[0]) == approx(speeds)


@pytest.mark.parametrize("bounce", [0, 0.5, 1])
def test_momentum_is_conserved(arena, bounce):
    uniform = arena.random.uniform
    for number in range(30):
        x, y = uniform(-100, 100), uniform(-100, 100)
        options = {"bounce": bounce, "friction": 0.4, "mass": uniform(0.2, 9)}
        collider = Collider.circle(8, **options) if number % 2 else Collider.box(14, 10, **options)
        arena.body(x, y, collider, (-3 * x, -3 * y))
    before = momentum(arena)
    assert len(arena.play(60)[0]) > 25
    assert momentum(arena) == approx(before)


def test_an_elastic_gas_keeps_its_energy(arena):
    arena.room(55)
    uniform = arena.random.uniform
    for number in range(9):
        velocity = (uniform(-120, 120), uniform(-120, 120))
        arena.ball(10 + number % 3 * 17, 10 + number // 3 * 17, 4, velocity, mass=1 + number % 2)
    before = energy(arena)
    assert len(arena.play(10_000)[0]) > 5000
    assert energy(arena) == approx(before, rel=1e-6)


@pytest.mark.parametrize(("on_floor", "on_box"), [(0.5, 0), (0, 0.5), (0.5, 0.2)])
def test_the_larger_friction_stops_a_sliding_box(arena, on_floor, on_box):
    arena.box(-100, 10, 1000, 10, friction=on_floor)
    box = arena.box(-5, 0, 10, 10, (300, 0), 900, friction=on_box)
    arena.step(60)
    assert arena.velocity(box) == approx((0, 0))
    assert arena.at(box)[0] == approx(300**2 / (2 * 0.5 * 900), rel=0.03)


def test_friction_carries_a_box_on_a_moving_platform(arena):
    arena.box(-100, 10, 200, 10, (60, 0), kinematic=True, friction=1)
    box = arena.box(0, 0, 10, 10, (0, 0), 900)
    arena.step(30)
    assert arena.velocity(box) == approx((60, 0))


def test_a_bouncing_ball_comes_to_rest(arena):
    floor = arena.box(-50, 100, 100, 10)
    ball = arena.ball(0, 0, 5, (0, 0), 900, bounce=0.6)
    arena.step(240)
    assert arena.play(60) == ([], [])
    assert arena.at(ball) == approx((0, 95))
    assert [hit.b for hit in touching(arena, ball)] == [floor]


@pytest.mark.parametrize("gap", [0, 3])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("bounce", "friction"), [(0, 0), (0, 0.5), (0.3, 0.5)])
def test_a_stack_of_ten_rests_without_sinking_jitter_or_flicker(arena, gap, order, bounce, friction):
    arena.box(-100, 0, 200, 10)
    boxes = [
        arena.box(0, -(20 + gap) * level, 20, 20, (0, 0), 900, bounce=bounce, friction=friction)
        for level in range(1, 11)[::order]
    ][::order]
    arena.step(180)
    rested = [arena.at(box)[1] for box in boxes]
    assert rested[-1] == approx(-190, abs=1)
    for _ in range(60):
        assert arena.play() == ([], [])
        assert [arena.at(box)[1] for box in boxes] == approx(rested, abs=0.001)
    assert max(abs(arena.velocity(box)[1]) for box in boxes) < 0.01


def test_a_deep_heap_of_circles_comes_to_rest(arena):
    arena.box(-40, 0, 164, 40)
    for left in (-40, 84):
        arena.box(left, -400, 40, 400)
    balls = []
    for number in range(150):
        row, column = divmod(number, 6)
        x, y = (column + 0.75 + row % 2 / 2) * 12, -(row + 0.5) * 12
        balls.append(arena.ball(x, y, arena.random.uniform(4, 5.6), (0, 0), gravity=500, bounce=0, friction=0.3))
    arena.step(120)
    assert sum(math.hypot(*arena.velocity(ball)) for ball in balls) / len(balls) < 0.5


def test_a_pile_settles_inside_its_container(arena):
    arena.room(100)
    bodies = []
    for number in range(42):
        collider = Collider.circle(6, friction=0.3) if number % 3 else Collider.box(11, 11, friction=0.3)
        x = 8 + number % 7 * 14 + arena.random.uniform(-1, 1)
        bodies.append(arena.body(x, 8 + number // 7 * 14, collider, (0, 0), 900))
    for _ in range(200):
        arena.step()
        assert max(arena.beyond_room(body, 100) for body in bodies) < 0.01
    assert max(math.hypot(*arena.velocity(body)) for body in bodies) < 1
    assert min(math.dist(arena.at(a), arena.at(b)) for a, b in combinations(bodies, 2)) > 10.5


def test_a_box_slides_over_a_row_of_crates(arena):
    arena.box(-100, 20, 1000, 10)
    for column in range(10):
        arena.box(column * 20, 0, 20, 20, (0, 0), 900)
    slider = arena.box(0, -10, 10, 10, (90, 0), 900)
    arena.step(100)
    assert arena.at(slider) == approx((155, -5), abs=0.1)
