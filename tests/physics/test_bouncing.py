"""A bounce under gravity gives back no more height than the fall had."""

from random import Random

import pytest
from pytest import approx

from ecs_game import World
from ecs_game.components import Acceleration, Collider, Position, Velocity
from ecs_game.systems import add_standard_systems


def heights(drop, gravity, bounce, ticks, tick_rate=60):
    world = World(tick_rate=tick_rate)
    add_standard_systems(world)
    world.spawn(Position(0, 10), Collider.box(100, 20))
    world.spawn(
        place := Position(0, -5 - drop), Velocity(), Acceleration(0, gravity), Collider.circle(5, bounce=bounce)
    )
    for _ in range(ticks):
        world.step()
        yield -5 - place.y


def test_a_ball_that_lands_exactly_as_a_tick_ends_keeps_its_height_for_a_minute():
    found = list(heights(30, 900, 1, 3600))
    assert max(found) <= 30 + 1e-6
    assert max(found[-60:]) == approx(30, abs=0.01)


@pytest.mark.parametrize("seed", range(30))
def test_a_ball_never_rises_above_where_it_started(seed):
    random = Random(seed)
    drop, gravity = random.choice([random.uniform(0.2, 5), random.uniform(5, 200)]), 10 ** random.uniform(2.5, 4)
    bounce, tick_rate = random.choice([1, 1, 0.999, 0.95]), random.choice([20, 60, 144])
    assert max(heights(drop, gravity, bounce, 400, tick_rate)) <= drop + 1e-6


def test_a_ball_between_a_floor_and_a_ceiling_keeps_its_energy(arena):
    arena.room(60)
    ball = arena.ball(30, 30, 5, (70, -400), 900)

    def energy():
        speed_x, speed_y = arena.velocity(ball)
        return (speed_x**2 + speed_y * (speed_y + 15)) / 2 - 900 * arena.at(ball)[1]

    before = energy()
    assert len(arena.play(1200)[0]) > 100
    assert energy() == approx(before, rel=0.01)
