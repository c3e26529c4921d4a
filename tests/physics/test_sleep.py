"""Bodies at rest sleep, and a game cannot tell."""

import pytest
from pytest import approx

from ecs_game import Stage, Tile
from ecs_game.components import Acceleration, Character, Collider, Position, TileLayer, Velocity
from ecs_game.physics.dynamics.cache import ContactCache
from ecs_game.systems import CandidatePairs, entities_at, response, touching


def sleepers(world):
    return set(world.resource(ContactCache).islands)


def stack(arena, left=0):
    return [arena.box(left, -20 * level, 20, 20, (0, 0), 900, friction=0.5) for level in (1, 2, 3)]


@pytest.fixture
def scene(arena):
    """A floor, a stack asleep on it, and another well away."""
    floor = arena.box(-100, 0, 400, 10)
    near, far = stack(arena), stack(arena, 200)
    arena.step(70)
    assert sleepers(arena) == {*near, *far}
    return floor, near, set(far)


def test_sleeping_bodies_are_in_no_pairs_and_yet_touch_and_are_found(arena, scene):
    floor, boxes, _ = scene
    assert arena.play(40) == ([], [])
    assert len(arena.resource(CandidatePairs)) == 0
    assert {hit.b: hit.impulse for hit in touching(arena, boxes[0])} == approx({floor: 45, boxes[1]: 30})
    assert len(touching(arena, floor)) == 2
    assert entities_at(arena, (10, -30)) == [boxes[1]]


EDITS = {
    "velocity": lambda world, box: setattr(world.get(box, Velocity), "x", 5),
    "new velocity": lambda world, box: world.add(box, Velocity(5, 0)),
    "acceleration": lambda world, box: setattr(world.get(box, Acceleration), "y", 800),
    "no acceleration": lambda world, box: world.remove(box, Acceleration),
    "position": lambda world, box: setattr(world.get(box, Position), "x", 11),
    "mass": lambda world, box: setattr(world.get(box, Collider), "mass", 2),
    "kinematic": lambda world, box: setattr(world.get(box, Collider), "kinematic", True),
    "static": lambda world, box: world.remove(box, Velocity),
    "despawn": lambda world, box: world.despawn(box),
    "character": lambda world, box: world.add(box, Character()),
    "new wall": lambda world, box: world.box(19, -30, 5, 5),
    "new sensor": lambda world, box: world.box(5, -30, 5, 5, sensor=True),
    "new tiles": lambda world, box: world.tiles("#", at=(19, -30)),
    "new body": lambda world, box: world.ball(10, -65, 5, (0, 0), 900, bounce=0),
    "bullet": lambda world, box: world.ball(-50, -30, 2, (6000, 0), bounce=0),
    "pusher": lambda world, box: world.box(-10.5, -35, 10, 10, (60, 0), kinematic=True),
}


@pytest.mark.parametrize("stage", [Stage.UPDATE, Stage.MOVEMENT])
@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edit_or_a_touch_wakes_its_island_and_no_other(arena, scene, edit, stage):
    _, boxes, far = scene
    arena.add_system(lambda world, dt: world.tick == 70 and edit(world, boxes[1]), stage)
    arena.step(1 if stage is Stage.UPDATE else 2)
    assert sleepers(arena) == far


def test_writing_what_is_there_already_wakes_nothing(arena, scene):
    _, boxes, _ = scene
    before = sleepers(arena)
    arena.get(boxes[0], Velocity).x = 0
    arena.add(boxes[1], Position(*arena.at(boxes[1])))
    arena.get(boxes[2], Collider).mass = 1
    assert (arena.play(2), sleepers(arena)) == (([], []), before)


@pytest.mark.parametrize(
    "edit",
    [
        lambda world, floor: world.despawn(floor),
        EDITS["position"],
        lambda world, floor: setattr(world.get(floor, Collider), "mask", 0),
    ],
)
def test_a_stack_falls_in_the_tick_that_its_floor_goes(arena, edit):
    floor = arena.box(-500, 0, 1000, 10) if edit is not EDITS["position"] else arena.box(300, 0, 20, 10)
    boxes = stack(arena, 300)
    arena.step(70)
    assert sleepers(arena) == set(boxes)
    edit(arena, floor)
    _, [end] = arena.play()
    assert (end.a, end.b) == (boxes[0], floor)
    assert [arena.velocity(box)[1] for box in boxes] == approx([15] * 3)


def test_only_the_tile_under_a_body_wakes_it(arena):
    layer = arena.get(arena.tiles("####"), TileLayer)
    box = arena.box(2, -10, 10, 10, (0, 0), 900)
    arena.step(70)
    layer[3, 0] = Tile(color="red", solid=True)
    arena.step()
    assert sleepers(arena) == {box}
    layer[0, 0] = None
    arena.step()
    assert arena.velocity(box) == (0, 15)


def test_a_shared_acceleration_is_watched_for_all_who_share_it(arena):
    gravity = Acceleration(0, 900)
    arena.box(-100, 0, 400, 10)
    boxes = [arena.spawn(Position(x, -5), Velocity(), gravity, Collider.box(10, 10)) for x in (0, 50)]
    arena.step(70)
    assert sleepers(arena) == set(boxes)
    gravity.y = -900
    arena.step()
    assert [arena.velocity(box) for box in boxes] == [(0, -15)] * 2


def test_a_sensor_passes_over_a_sleeping_body_and_reports_it(arena, scene):
    _, boxes, far = scene
    sensor = arena.ball(-50, -30, 2, (600, 0), sensor=True)
    started, ended = arena.play(12)
    assert [(hit.a, hit.b) for hit in started + ended] == [(boxes[1], sensor)] * 2
    assert sleepers(arena) == {*boxes, *far}


@pytest.mark.parametrize("speed", [40, 300, 3000])
def test_a_lone_body_takes_a_hit_alike_asleep_and_awake(new_arena, speed):
    results = []
    for wait in (5, 70):
        world = new_arena()
        world.box(-500, 0, 1000, 10, friction=0.2)
        crate = world.box(0, -20, 20, 20, (0, 0), 900, bounce=0.5)
        world.step(wait)
        assert bool(sleepers(world)) == (wait == 70)
        ball = world.ball(-20, -10, 4, (speed, 0), bounce=0.5)
        results.append((world.play(40), world.at(crate), world.at(ball)))
    assert results[0] == results[1]


def test_a_slow_drift_never_stops(arena):
    first, second = arena.box(0, 0, 10, 10, (0.001, 0)), arena.box(10, 0, 10, 10, (0.001, 0))
    arena.get(first, Acceleration).x = 0.001
    arena.step(120)
    assert (sleepers(arena), arena.velocity(second)[0]) == (set(), approx(0.002))


def test_what_rests_on_a_kinematic_platform_stays_awake(arena):
    arena.box(-100, 0, 400, 10, (0, 0), kinematic=True)
    stack(arena)
    arena.step(100)
    assert not sleepers(arena)


def test_bodies_fall_once_the_response_is_paused(arena, scene):
    arena.pause_system(response)
    arena.step(5)
    assert arena.velocity(scene[1][0])[1] > 0
