"""Any collision stage can be a game's own, written with public names alone."""

from itertools import combinations

import pytest
from pytest import approx

from ecs_game import Stage
from ecs_game.components import Acceleration, Collider, Position, Velocity
from ecs_game.systems import (
    CandidatePairs,
    Collision,
    CollisionEnded,
    Contacts,
    broad_phase,
    movement,
    narrow_phase,
    report_contacts,
    response,
    sweep_test,
    swept_path,
    touching,
)
from ecs_game.systems._physics import physics_of


def own_movement(world, dt):
    for _, position, velocity, acceleration in world.query(Position, Velocity, Acceleration):
        velocity.y += acceleration.y * dt
        position.x += velocity.x * dt
        position.y += velocity.y * dt


def move_first(world, dt):
    for _, position, velocity in world.query(Position, Velocity):
        position.x += velocity.x * dt
        velocity.x *= 0.5


def all_pairs(world, dt):
    world.add_resource(CandidatePairs(combinations([entity for entity, _ in world.query(Collider)], 2)))


def own_narrow_phase(world, dt):
    world.add_resource(Contacts(hit for pair in world.resource(CandidatePairs) for hit in sweep_test(world, *pair)))


def busy_room(world):
    world.tiles("#......#", "#......#", "#.../###", "########")
    world.box(60, 0, 4, 12)
    world.ball(30, 10, 3, (2500, 300), 900, bounce=0.7)
    world.box(20, 20, 8, 8, (90, 0), 900, friction=0.1, layer=2, mask=1)
    world.add(world.walker(24, 48, move=1)[0], Collider.box(12, 14, layer=2, mask=1))
    world.get(3, Collider).layer = 4
    return world


@pytest.mark.parametrize(
    ("ours", "own"), [(movement, own_movement), (broad_phase, all_pairs), (narrow_phase, own_narrow_phase)]
)
def test_a_replacement_plays_as_the_built_in_stage_does_tiles_and_all(new_arena, ours, own):
    plain, replaced = busy_room(new_arena()), busy_room(new_arena())
    replaced.replace_system(ours, own)
    for _ in range(50):
        assert [(hit.a, hit.cell) for hit in replaced.play()[0]] == [(hit.a, hit.cell) for hit in plain.play()[0]]
        assert [replaced.at(entity) for entity in (3, 4, 5)] == [
            approx(plain.at(entity), abs=0.11) for entity in (3, 4, 5)
        ]


@pytest.mark.parametrize("own", [own_movement, move_first])
@pytest.mark.parametrize("how", ["replace", "remove", "pause"])
def test_a_replacement_for_movement_is_swept_from_where_the_game_left_it(arena, own, how):
    arena.box(120, 0, 2, 100)
    ball = arena.ball(-500, 50, 4, (3000, 0), bounce=0)
    if how == "replace":
        arena.replace_system(movement, own)
    else:
        getattr(arena, f"{how}_system")(movement)
        arena.add_system(own, Stage.MOVEMENT)
    arena.add_system(lambda world, dt: setattr(world.get(ball, Position), "x", 100))
    arena.step()
    assert arena.at(ball) == approx((116, 50))


def test_any_other_jump_in_a_replacement_is_a_teleport(arena):
    arena.box(120, 0, 2, 100)
    ball = arena.ball(100, 50, 4, (3000, 0))
    arena.replace_system(movement, lambda world, dt: setattr(world.get(ball, Position), "x", 151))
    assert (arena.play(), arena.at(ball)) == (([], []), (151, 50))


def test_the_built_in_hash_is_not_built_for_a_replacement_that_needs_none(arena):
    arena.replace_system(broad_phase, all_pairs)
    for x in (0, 50):
        arena.ball(x, 0, 4, (10, 0))
    arena.step()
    assert physics_of(arena).broad.moving is None


def test_a_path_is_open_only_between_movement_and_response(arena):
    ball, jumper, wall = arena.ball(0, 0, 1, (600, 0)), arena.ball(0, 50, 1, (600, 0)), arena.box(0, 90, 2, 2)
    seen = []
    arena.add_system(lambda world, dt: setattr(world.get(jumper, Position), "x", 70), Stage.MOVEMENT)
    arena.add_system(
        lambda world, dt: seen.extend(swept_path(world, each) for each in (ball, jumper, wall)), Stage.BROAD_PHASE
    )
    arena.step()
    assert seen == [((0, 0), (10, 0)), ((70, 50), (70, 50)), ((1, 91), (1, 91))]
    assert swept_path(arena, ball) == ((10, 0), (10, 0))


def test_a_sweep_test_outside_a_tick_is_of_where_things_stand(arena):
    layer, ball = arena.tiles("##"), arena.ball(16, -50, 5, (0, 0))
    arena.step()
    assert sweep_test(arena, layer, ball) == []
    arena.get(ball, Position).y = -3
    assert [(hit.a, hit.cell, hit.depth) for hit in sweep_test(arena, layer, ball)] == [
        (ball, (0, 0), 2),
        (ball, (1, 0), 2),
    ]


def test_a_replacement_for_response_decides_the_events_and_what_is_touching(arena):
    floor, ball, other = arena.box(-50, 5, 100, 10), arena.ball(0, 0, 5, (0, 0)), arena.ball(90, 0, 5, (0, 0))
    resting = Collision(floor, ball, (0, 1), (0, 5), speed=7, impulse=3)
    reports = iter([([resting], [Collision(ball, other, point=(4, 2))]), ([resting], []), ([], [])])
    arena.replace_system(response, lambda world, dt: report_contacts(world, *next(reports)))
    started, ended = arena.play()
    assert [(hit.a, hit.b, hit.normal, hit.point, hit.speed) for hit in started] == [
        (ball, floor, (0, -1), (0, 5), 7),
        (ball, other, (0, -1), (4, 2), 0),
    ]
    assert ended == [CollisionEnded(ball, other)]
    arena.restore(arena.snapshot())
    assert [(hit.b, hit.impulse) for hit in touching(arena, ball)] == [(floor, 3)]
    assert arena.play(2) == ([], [CollisionEnded(ball, floor)])
    assert touching(arena, ball) == []
