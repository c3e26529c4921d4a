"""Rows and stacks, along which an iterative solver passes an impulse slowly."""

import math
from itertools import product
from random import Random

import pytest
from librt.vecs import vec
from mypy_extensions import i32
from pytest import approx

from ecs_game.components import Collider, Velocity
from ecs_game.physics.dynamics.stacks import pooled_means

WAYS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def row(arena, way, count, gap=0, order=1, collider=lambda: Collider.box(20, 20), **options):
    places = [((20 + gap) * number * way[0], (20 + gap) * number * way[1]) for number in range(1, count + 1)]
    return [arena.body(*place, collider(), (0, 0), **options) for place in places[::order]][::order]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("gap", "order", "is_round"), [(0, 1, False), (0, -1, False), (0.4, 1, False), (0, 1, True)])
def test_a_pushed_row_goes_at_the_speed_of_the_pusher(arena, way, gap, order, is_round):
    arena.body(-2.5 * way[0], -2.5 * way[1], Collider.box(20, 20, kinematic=True), (60 * way[0], 60 * way[1]))
    boxes = row(arena, way, 20, gap, order, lambda: Collider.circle(10) if is_round else Collider.box(20, 20))
    for _ in range(40):
        arena.step()
        assert max(math.hypot(*arena.velocity(box)) for box in boxes) < 60.01
    assert [arena.velocity(box) for box in boxes] == [approx((60 * way[0], 60 * way[1]), abs=0.01)] * 20


@pytest.mark.parametrize("way", WAYS)
def test_a_row_that_a_loose_body_runs_into_shares_its_momentum(arena, way):
    ram = arena.body(-3 * way[0], -3 * way[1], Collider.box(20, 20, mass=20), (120 * way[0], 120 * way[1]))
    boxes = row(arena, way, 20)
    arena.step(10)
    assert [arena.velocity(box) for box in (ram, *boxes)] == [approx((60 * way[0], 60 * way[1]), abs=0.01)] * 21


@pytest.mark.parametrize(("count", "gap", "order"), [(30, 0, 1), (30, 0, -1), (30, 1, 1), (100, 0, -1)])
def test_a_tall_stack_is_still_within_a_second_and_hardly_sags(arena, count, gap, order):
    arena.box(-100, -10, 200, 20)
    boxes = row(arena, (0, -1), count, gap, order, gravity=900)
    arena.step(60)
    assert max(abs(arena.velocity(box)[1]) for box in boxes) < 0.01
    assert arena.at(boxes[-1])[1] == approx(-20 * count, abs=3)


def test_two_heavy_loads_stand_on_one_light_plank(arena):
    arena.box(-100, 0, 200, 10)
    arena.box(0, -10, 60, 10, (0, 0), 900)
    loads = [arena.box(left, -30, 20, 20, (0, 0), 900, mass=1e6) for left in (0, 40)]
    arena.step(25)
    assert [arena.at(load)[1] for load in loads] == approx([-20, -20], abs=0.1)


def test_a_stack_does_not_spring_up_when_its_load_is_taken_off(arena):
    arena.box(-100, -10, 200, 20)
    boxes = row(arena, (0, -1), 3, gravity=900)
    load = arena.body(0, -80, Collider.box(20, 20, mass=1e6), (0, 0), 900)
    arena.step(20)
    arena.despawn(load)
    arena.step()
    assert [arena.velocity(box) for box in boxes] == [approx((0, 0), abs=0.01)] * 3


def test_the_floor_grips_a_light_box_with_the_weight_of_its_load(arena):
    arena.box(-100, 0, 2000, 10, friction=0.5)
    boxes = [arena.box(0, top, 20, 20, (150, 0), 900, mass=mass, friction=0.5) for top, mass in ((-20, 1), (-40, 9))]
    arena.step(10)
    assert sum(arena.get(box, Velocity).x * arena.get(box, Collider).mass for box in boxes) / 10 == approx(75, abs=3)


@pytest.mark.parametrize("seed", range(30))
def test_pooling_finds_the_least_change_that_keeps_each_node_above_its_parent(seed):
    random = Random(seed)
    parents = [-1] + [random.randrange(node) for node in range(1, 8)]
    values, masses = [random.uniform(-9, 9) for _ in parents], [random.uniform(0.1, 9) for _ in parents]

    def cost(results):
        return sum(mass * (result - value) ** 2 for mass, result, value in zip(masses, results, values, strict=True))

    def pooled(joined):
        pools = [0]
        for node in range(1, 8):
            pools.append(pools[parents[node]] if joined[node - 1] else node)
        members = [[each for each in range(8) if pools[each] == pool] for pool in pools]
        return [
            sum(masses[each] * values[each] for each in pool) / sum(masses[each] for each in pool) for pool in members
        ]

    every_way = map(pooled, product([False, True], repeat=7))
    best = min((way for way in every_way if all(way[node] >= way[parents[node]] for node in range(1, 8))), key=cost)
    found = list(pooled_means(vec[float](values), vec[float](masses), vec[i32](parents)))
    for node in range(1, 8):
        found[node] = max(found[node], found[parents[node]])
    assert found == approx(best)
