"""Each built-in system alone, fed by the test."""

from itertools import combinations
from random import Random

import pytest
from pytest import approx

from ecs_game import Input
from ecs_game.components import Acceleration, Collider, PlayerControlled, Position, Velocity
from ecs_game.geometry import Box, Side, overlaps
from ecs_game.systems import (
    CandidatePairs,
    Collision,
    CollisionEnded,
    CollisionStarted,
    Contacts,
    broad_phase,
    collisions,
    movement,
    narrow_phase,
    player_input,
    response,
)


def test_player_input_steers_only_the_axes_that_it_is_given(world):
    world.add_resource(Input())
    walker = world.spawn(PlayerControlled(120, y_axis=None), Velocity(0, 33))
    flyer = world.spawn(PlayerControlled(50), Velocity(0, 33))
    world.resource(Input).press("left")
    world.run_system(player_input)
    assert (world.get(walker, Velocity), world.get(flyer, Velocity)) == (Velocity(-120, 33), Velocity(-50, 0))


def test_movement_accelerates_and_then_moves(world):
    stone = world.spawn(Position(0, 0), Velocity(60, 0), Acceleration(0, 3600))
    fixed = world.spawn(Position(5, 5), Acceleration(0, 3600))
    world.run_system(movement, ticks=2)
    assert tuple(world.get(stone, Position)) == approx((2, 3))
    assert world.get(fixed, Position) == Position(5, 5)


@pytest.mark.parametrize("seed", range(20))
def test_broad_phase_agrees_with_testing_all_pairs(world, seed):
    random = Random(seed)
    origin, spread, variety = random.choice([0, -1e5, 1e9]), random.choice([40, 150]), random.choice([1, 30, 1e6])
    tight, loose, moving = {}, {}, set()
    for number in range(80):
        x, y = origin + random.uniform(-spread, spread), origin + random.uniform(-spread, spread)
        width, height = 12 * variety ** random.random() ** 4, 12 * variety ** random.random() ** 4
        entity = world.spawn(Position(x + width / 2, y + height / 2), Collider.box(width, height))
        move_x = move_y = 0
        if number % 3:
            move_x, move_y = random.uniform(-20, 20), random.uniform(-20, 20)
            world.add(entity, Velocity(move_x * 60, move_y * 60))
            moving.add(entity)
        path = tight[entity] = Box(x + min(move_x, 0), y + min(move_y, 0), width + abs(move_x), height + abs(move_y))
        loose[entity] = Box(path.left - 1, path.top - 1, path.width + 2, path.height + 2)

    def all_pairs(boxes):
        return {(a, b) for a, b in combinations(boxes, 2) if {a, b} & moving and overlaps(boxes[a], boxes[b])}

    world.run_system(movement)
    world.run_system(broad_phase)
    found = list(world.resource(CandidatePairs))
    assert len(found) == len(set(found)) > 0
    assert all_pairs(tight) <= set(found) <= all_pairs(loose)


def test_narrow_phase_keeps_the_given_pairs_that_really_touch(world):
    box = world.spawn(Position(20, 10), Collider.box(40, 20))
    on_top = world.spawn(Position(10, -3), Velocity(), Collider.circle(5))
    off_the_corner = world.spawn(Position(44, 24), Velocity(), Collider.circle(5))
    world.spawn(Position(30, 0), Velocity(), Collider.circle(5))  # overlaps, but is in no pair
    world.add_resource(CandidatePairs([(box, on_top), (box, off_the_corner)]))
    world.run_system(narrow_phase)
    assert list(world.resource(Contacts)) == [Collision(on_top, box, (0, -1), (10, 0), depth=2, side=Side.TOP)]


@pytest.mark.parametrize("turned", [False, True])
def test_response_bounces_and_separates_a_given_contact(world, turned):
    floor = world.spawn(Position(0, 10), Collider.box(100, 20))
    ball = world.spawn(Position(0, -3), Velocity(10, 100), Collider.circle(5, bounce=0.5))
    given = Collision(floor, ball, (0, 1), depth=2) if turned else Collision(ball, floor, (0, -1), depth=2)
    world.add_resource(Contacts([given]))
    world.run_system(response)
    assert tuple(world.get(ball, Velocity)) == approx((10, -50))
    assert tuple(world.get(ball, Position)) == approx((0, -5))
    assert [(hit.a, hit.b) for hit in world.events(CollisionStarted)] == [(ball, floor)]


def test_response_leaves_alone_what_is_in_no_contact(world):
    world.spawn(Position(0, 10), Collider.box(100, 20))
    ball = world.spawn(Position(0, -3), Velocity(0, 100), Collider.circle(5))
    world.add_resource(Contacts())
    world.run_system(response)
    assert (world.get(ball, Position), world.get(ball, Velocity)) == (Position(0, -3), Velocity(0, 100))


@pytest.mark.parametrize(("system", "advice"), [(narrow_phase, "Run broad_phase"), (response, "Run narrow_phase")])
def test_a_stage_with_no_input_says_how_to_give_it_one(world, system, advice):
    with pytest.raises(KeyError, match=advice):
        world.run_system(system)


def test_a_pair_without_colliders_is_refused(world):
    bare = world.spawn(Position())
    world.add_resource(CandidatePairs([(bare, world.spawn(Position(), Collider.circle(1)))]))
    with pytest.raises(KeyError, match=f"Entity {bare} is in a pair or contact, but lacks"):
        world.run_system(narrow_phase)


def test_collisions_turns_each_event_the_way_that_was_asked(world):
    class Ball: ...

    class Brick: ...

    ball, brick, other = world.spawn(Ball()), world.spawn(Brick()), world.spawn(Position())
    seen = []

    def watch(world, dt):
        seen.extend((hit.a, hit.b, hit.normal, hit.side) for hit in collisions(world, Ball, Brick))
        seen.extend((end.a, end.b) for end in collisions(world, Ball, Brick, CollisionEnded))

    for event in (CollisionStarted(brick, ball, (1, 0)), CollisionStarted(ball, other), CollisionEnded(brick, ball)):
        world.emit(event)
    world.run_system(watch)
    assert seen == [(ball, brick, (-1, 0), Side.LEFT), (ball, brick)]
