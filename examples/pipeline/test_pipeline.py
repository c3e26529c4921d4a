"""Each plain stage alone, then in place of the built-in one, and then all four in the two demos."""

from collections.abc import Callable
from random import Random

import boxes
import main
import pipeline
import pytest
from pytest import approx

from ecs_game import System, World, scenes
from ecs_game.components import Acceleration, Collider, Position, Velocity
from ecs_game.systems import CandidatePairs, Collision, CollisionStarted, Contacts, add_standard_systems, touching
from ecs_game.testing import Driver

Play = Callable[..., Driver]


def test_movement_accelerates_and_then_moves(world: World) -> None:
    stone = world.spawn(Position(0, 0), Velocity(60, 0), Acceleration(0, 3600))
    world.run_system(pipeline.movement, ticks=2)
    assert tuple(world.get(stone, Position)) == approx((2, 3))


def test_the_broad_phase_pairs_only_what_is_near_and_can_meet(world: World) -> None:
    ball = world.spawn(Position(10, 10), Velocity(), Collider.circle(5))
    wall = world.spawn(Position(30, 10), Collider.box(5, 5))
    world.spawn(Position(30, 30), Collider.box(5, 5, mask=2))
    world.spawn(Position(300, 10), Collider.box(5, 5))
    world.run_system(pipeline.broad_phase)
    assert list(world.resource(CandidatePairs)) == [(ball, wall)]


def test_the_narrow_phase_keeps_the_pairs_that_touch(world: World) -> None:
    box = world.spawn(Position(20, 10), Collider.box(40, 20))
    on_top = world.spawn(Position(10, -3), Velocity(), Collider.circle(5))
    off_the_corner = world.spawn(Position(44, 24), Velocity(), Collider.circle(5))
    world.add_resource(CandidatePairs([(box, on_top), (box, off_the_corner)]))
    world.run_system(pipeline.narrow_phase)
    assert list(world.resource(Contacts)) == [Collision(on_top, box, (0, -1), (10, 0), depth=2)]


def test_the_response_bounces_separates_and_reports(world: World) -> None:
    floor = world.spawn(Position(0, 10), Collider.box(100, 20))
    ball = world.spawn(Position(0, -3), Velocity(10, 0), Collider.circle(5))
    world.add_resource(Contacts([Collision(ball, floor, (0, -1), depth=2)]))
    world.run_system(pipeline.response)
    assert world.get(ball, Position) == Position(0, -5)
    assert [hit.b for hit in world.events(CollisionStarted) + touching(world, ball)] == [floor, floor]


def bounces(seed: int, *replacements: System) -> tuple[set[tuple[int, int]], list[float]]:
    """Who meets whom, and where all end up, as some shapes fly at a few others."""
    world, random = World(), Random(seed)
    add_standard_systems(world)
    for stage in replacements:
        world.replace_system(stage.__name__, stage)  # type: ignore[union-attr]
    for lane in range(0, 4000, 500):
        for x, speed in ((0, random.uniform(200, 900)), (40, random.choice([None, 0, -100]))):
            shape = random.choice([Collider.circle(8, bounce=1), Collider.box(12, 16, bounce=0.5, mass=3)])
            entity = world.spawn(Position(x, lane + random.uniform(-6, 6)), shape)
            if speed is not None:
                world.add(entity, Velocity(speed, 0))
    met = set()
    for _ in range(15):
        world.step()
        met |= {(hit.a, hit.b) for hit in world.events(CollisionStarted)}
    return met, [number for _, position in world.query(Position) for number in position]


@pytest.mark.parametrize("stages", [*([stage] for stage in pipeline.STAGES), pipeline.STAGES])
@pytest.mark.parametrize("seed", range(3))
def test_each_stage_agrees_with_the_built_in_one(stages: list[System], seed: int) -> None:
    (met, places), (expected_met, expected_places) = bounces(seed, *stages), bounces(seed)
    assert met == expected_met
    assert len(met) == 8
    assert places == approx(expected_places, abs=0.01)


def test_the_boxes_demo_plays_as_it_does_on_the_built_in_stages(play: Play) -> None:
    plain, built_in = play(boxes.PlainBoxes(), autoplay=True), play(scenes.Boxes(), autoplay=True)
    seen = set()
    for _ in range(72):
        plain.step(10)
        built_in.step(10)
        assert plain.status == approx(built_in.status)
        seen.add((plain.status["overlapping"], plain.status["blocked"]))
    assert {(True, False), (False, True)} <= seen


def test_breakout_plays(play: Play) -> None:
    game = play(main.PlainBreakout(), autoplay=True)
    bricks = game.status["bricks_left"]
    game.step(900)
    assert game.status["bricks_left"] <= bricks - 5
    assert game.status["lives"] == 3
