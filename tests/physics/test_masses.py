"""Heavy loads on light bodies, where impulse solvers are weakest."""

from random import Random

import pytest
from arenas import energy
from pytest import approx

from ecs_game.components import Collider


@pytest.mark.parametrize("mass", [10, 1000, 1e6])
@pytest.mark.parametrize("bounce", [0, 0.3])
@pytest.mark.parametrize("order", [1, -1])
def test_a_heavy_box_dropped_on_light_ones_does_not_sink_in(arena, mass, bounce, order):
    arena.box(-100, 0, 200, 10)
    stack = [(-20, 1), (-40, 1), (-100, mass)][::order]
    boxes = [arena.box(0, top, 20, 20, (0, 0), 900, mass=each, bounce=bounce) for top, each in stack][::order]
    for _ in range(120):
        arena.step()
        assert arena.at(boxes[2])[1] < -49
    assert arena.play(20) == ([], [])
    assert [arena.at(box)[1] for box in boxes] == approx([-10, -30, -50], abs=0.1)
    assert arena.velocity(boxes[2]) == approx((0, 0), abs=0.1)


@pytest.mark.parametrize("mass", [8, 200, 1e6])
def test_a_heavy_box_that_rams_a_light_one_into_a_wall_stops_there(arena, mass):
    arena.box(100, -50, 10, 100)
    arena.box(50, 0, 20, 20, (0, 0))
    ram = arena.box(0, 0, 20, 20, (2000, 0), mass=mass)
    for _ in range(20):
        arena.step()
        assert arena.at(ram)[0] < 70.6
    assert arena.velocity(ram) == approx((0, 0), abs=2)


def test_a_heavy_box_still_shoves_a_light_one_along_the_floor(arena):
    arena.box(-100, 20, 1000, 10)
    light = arena.box(30, 0, 20, 20, (0, 0), 900)
    heavy = arena.box(0, 0, 20, 20, (100, 0), 900, mass=99)
    arena.step(60)
    assert (arena.velocity(light), arena.velocity(heavy)) == (approx((99, 0)), approx((99, 0)))


@pytest.mark.parametrize("sunk", [0, 0.3])
@pytest.mark.parametrize("mass", [1, 3])
def test_two_loads_on_one_plank_do_not_take_turns_to_land(arena, sunk, mass):
    arena.box(-100, 0, 200, 10)
    arena.box(0, -20, 60, 20, (0, 0), 900)
    arena.box(0, sunk - 30, 60, 10, (0, 0), 900)
    arena.box(0, sunk - 40, 10, 10, (0, 0), 900, mass=mass)
    arena.box(40, sunk - 40.12, 10, 10, (0, 0), 900, mass=mass)
    arena.step(30)
    assert arena.play(20) == ([], [])


@pytest.mark.parametrize("seed", range(16))
def test_collisions_add_no_energy_whatever_the_masses(arena, seed):
    random = Random(seed)
    arena.room(120)
    speed = random.choice([600, 6000])
    for number in range(9):
        size, mass = random.uniform(10, 38), 10 ** random.uniform(-3, 3)
        collider = Collider.circle(size / 2, mass=mass) if number % 3 == 0 else Collider.box(size, size, mass=mass)
        velocity = random.uniform(-speed, speed), random.uniform(-speed, speed)
        arena.body(20 + number % 3 * 40, 20 + number // 3 * 40, collider, velocity)
    first = before = energy(arena)
    for _ in range(30):
        arena.step()
        assert energy(arena) <= before * 1.02 + first * 1e-6
        before = energy(arena)
