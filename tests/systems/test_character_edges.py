"""Characters in wedges, on steep slopes and at corners. The hero is 20 x 28, under a gravity of 1800."""

import math

import pytest
from arenas import LEGEND
from pytest import approx

from ecs_game.components import Character, Collider, Position, TileLayer, Velocity


def level(world, *rows, size=32):
    return world.spawn(Position(0, 0), TileLayer(size, [[LEGEND[mark] for mark in row] for row in rows]))


def hero(world, x, y, is_round=False, **settings):
    entity = world.body(x, y, Collider.circle(10) if is_round else Collider.box(20, 28), (0, 0), 1800)
    world.add(entity, character := Character(**settings))
    return entity, character


def highest(world, entity, ticks):
    return min(world.step() or world.at(entity)[1] for _ in range(ticks))


@pytest.mark.parametrize("is_round", [False, True])
@pytest.mark.parametrize(
    ("x", "y", "roof"),
    [
        (88, 20, Collider.box(32, 16)),
        (110, 12, Collider.box(32, 16)),
        (110, 8, Collider.circle(14)),
        (112, 24, Collider.circle(3)),
    ],
)
def test_a_run_into_a_wedge_stops(arena, is_round, x, y, roof):
    level(arena, "......", ".../##", "######")
    arena.body(x, y, roof)
    entity, character = hero(arena, 16, 50, is_round, move=1)
    for _ in range(90):
        arena.step()
        assert math.hypot(*arena.velocity(entity)) <= 200 * math.sqrt(2) + 0.01
    stopped = arena.at(entity)
    arena.step(30)
    assert (arena.at(entity), character.on_floor) == (approx(stopped, abs=0.01), True)
    assert stopped[0] < 128


@pytest.mark.parametrize("is_round", [False, True])
@pytest.mark.parametrize("rows", [["`/", "##"], ["#/", "##"]])
def test_what_holds_it_up_is_a_floor_to_jump_from(arena, rows, is_round):
    level(arena, *rows, size=(32, 64))
    entity, character = hero(arena, 32 if rows[0] == "`/" else 42, -10, is_round)
    arena.step(60)
    rested = arena.at(entity)[1]
    for character.move in (0, 1, -1):
        for _ in range(10):
            arena.step()
            assert (character.on_floor, arena.at(entity)[1]) == (True, approx(rested, abs=0.01))
    character.move, character.jump = 0, True
    assert rested - highest(arena, entity, 30) == approx(80, abs=0.5)


@pytest.mark.parametrize("is_round", [False, True])
@pytest.mark.parametrize("acceleration", [2400, math.inf])
def test_a_steep_slope_is_a_wall(arena, is_round, acceleration):
    level(arena, "..../", ".../#", "#####", size=(32, 64))
    entity, character = hero(arena, 16, 114, is_round, move=1, acceleration=acceleration, air_acceleration=acceleration)
    arena.step(10)
    standing = arena.at(entity)[1]
    for _ in range(60):
        arena.step()
        assert (character.on_floor, arena.at(entity)[1]) == (True, approx(standing))
    assert character.on_wall == 1
    character.jump = True
    assert standing - highest(arena, entity, 100) == approx(80, abs=0.5)
    assert (character.on_floor, arena.at(entity)[1]) == (True, approx(standing))


@pytest.mark.parametrize("lift", [0, 3, 7])
@pytest.mark.parametrize("restored", [False, True])
@pytest.mark.parametrize("platform", ["-", "~"])
def test_it_stays_on_a_one_way_platform_as_it_grows(arena, platform, lift, restored):
    level(arena, platform)
    entity, _ = hero(arena, 12, -20)
    arena.get(entity, Collider).height = 14
    arena.step(30)
    arena.get(entity, Collider).height = 28
    arena.get(entity, Position).y -= lift
    if restored:
        arena.restore(arena.snapshot())
    arena.step(10)
    x, y = arena.at(entity)
    assert (y + 14, arena.get(entity, Character).on_floor) == (approx(0 if platform == "-" else 22 - x), True)


def test_letting_go_of_jump_does_not_cut_a_spring(arena):
    level(arena, "##")
    entity, character = hero(arena, 16, -14)
    arena.step(2)
    character.jump = True
    arena.step(6)
    sprung_at = arena.at(entity)[1]
    arena.get(entity, Velocity).y, character.jump = -900, False
    assert sprung_at - highest(arena, entity, 40) == approx(217.5)


@pytest.mark.parametrize(("x", "correction", "ends_at"), [(39, 0, 39), (39, 4, 42), (57, 4, 54), (37, 4, 37)])
def test_corner_correction_slips_past_the_edge_of_a_ceiling(arena, x, correction, ends_at):
    level(arena, "#.#", "...", "...", "###")
    entity, character = hero(arena, x, 82, corner_correction=correction)
    arena.step(2)
    character.jump = True
    top = highest(arena, entity, 20)
    assert (arena.at(entity)[0], top) == (approx(ends_at), approx(46 if ends_at == x else 2, abs=0.5))


@pytest.mark.parametrize("is_round", [False, True])
@pytest.mark.parametrize("start", range(-200, -20, 37))
def test_corner_correction_takes_it_into_an_opening_of_its_own_size(new_arena, start, is_round):
    ends = []
    for correction in (0, 5):
        world = new_arena()
        world.box(10, -300, 400, 300)
        world.box(10, 20 if is_round else 28, 400, 300)
        entity, _ = hero(world, 0, start, is_round, move=1, corner_correction=correction)
        world.step(60)
        ends.append(world.at(entity))
    assert ends[0][1] > 40 or is_round
    assert ends[1][0] > 20
    assert ends[1][1] == approx(10 if is_round else 14, abs=0.01)


def test_corner_correction_never_shifts_it_into_a_wall(arena):
    arena.box(-50, 14, 100, 10)
    arena.box(-50, -40, 42, 10)
    arena.box(11, -100, 10, 200)
    entity, character = hero(arena, 0, 0, corner_correction=4)
    arena.step(2)
    character.jump = True
    assert (highest(arena, entity, 20), arena.at(entity)[0]) == approx((-16, 0))


def test_a_bad_corner_correction_is_named(arena):
    hero(arena, 0, 0, corner_correction=-1)
    with pytest.raises(ValueError, match=r"Entity 1: Character.corner_correction is -1. Give a number, 0 or more"):
        arena.step()
