"""Which pairs report, and that each start has one end."""

from random import Random

import pytest
from pytest import approx

from ecs_game import Stage
from ecs_game.components import Collider, Position, Velocity
from ecs_game.systems import CollisionStarted, touching

KINDS = {
    "static": {},
    "dynamic": {"velocity": (0, 0)},
    "kinematic": {"velocity": (0, 0), "kinematic": True},
    "sensor": {"sensor": True},
    "moving sensor": {"velocity": (0, 0), "sensor": True},
}


@pytest.mark.parametrize("first", KINDS)
@pytest.mark.parametrize("second", KINDS)
def test_what_each_pair_of_kinds_does(arena, first, second):
    a, b = arena.box(0, 0, 10, 10, **KINDS[first]), arena.box(8, 0, 10, 10, **KINDS[second])
    started, _ = arena.play()
    assert len(started) == ("velocity" in KINDS[first] | KINDS[second])
    solid = "sensor" not in first + second
    assert (arena.at(a) != (5, 5)) == (solid and first == "dynamic")
    assert (arena.at(b) != (13, 5)) == (solid and second == "dynamic")


@pytest.mark.parametrize(("ball_mask", "wall_mask", "hits"), [(2, 1, 1), (4, 1, 0), (2, 4, 0), (-1, -1, 1)])
def test_each_of_a_pair_must_accept_the_other(arena, ball_mask, wall_mask, hits):
    ball = arena.ball(0, 0, 2, (6000, 0), layer=1, mask=ball_mask)
    arena.box(50, -10, 2, 20, layer=2, mask=wall_mask)
    assert len(arena.play()[0]) == hits
    assert (arena.at(ball)[0] < 50) == hits


def test_a_sensor_that_is_only_touched_does_not_report(arena):
    arena.box(0, 10, 100, 10, sensor=True)
    arena.box(-20, 0, 10, 10, (120, 0))
    assert arena.play(30) == ([], [])


@pytest.mark.parametrize("whose", [0, 1])
@pytest.mark.parametrize("lost", [None, Collider, Position])
def test_a_contact_ends_once_when_one_of_the_pair_goes(arena, whose, lost):
    pair = arena.box(0, 0, 10, 10, (0, 0), 900), arena.box(-50, 10, 100, 10)
    started, ended = arena.play(30)
    assert (len(started), ended) == (1, [])
    if lost is None:
        arena.despawn(pair[whose])
    else:
        arena.remove(pair[whose], lost)
    assert touching(arena, pair[0]) == touching(arena, pair[1]) == []
    started, [end] = arena.play(5)
    assert (started, (end.a, end.b)) == ([], pair)


def test_replacing_a_collider_does_not_interrupt_a_contact(arena):
    box = arena.box(0, 0, 10, 10, (0, 0), 900)
    arena.box(-50, 10, 100, 10)
    arena.step(5)
    arena.add(box, Collider.circle(5))
    assert arena.play(5) == ([], [])


@pytest.mark.parametrize("seed", range(20))
def test_every_start_has_exactly_one_end_whatever_the_game_does(arena, seed):
    random = Random(seed)
    arena.room(80)

    def collider():
        options = {name: random.random() < 0.15 for name in ("sensor", "kinematic")}
        options["bounce"] = random.choice([0, 1])
        return random.choice([Collider.circle(8, **options), Collider.box(14, 18, **options)])

    def velocity():
        return random.uniform(-500, 500), random.uniform(-500, 500)

    def spawn():
        return arena.body(random.uniform(10, 70), random.uniform(10, 70), collider(), velocity(), 900)

    def meddle(world, dt):
        entity, action = random.choice(bodies), random.randrange(6)
        if action == 0:
            world.despawn(entity)
            bodies[bodies.index(entity)] = spawn()
        elif action == 1:
            world.add(entity, collider())
        elif action == 2:
            world.add(entity, Velocity(*velocity()))
        elif action == 3:
            world.get(entity, Position).x = random.uniform(10, 70)
        elif world.has(entity, lost := Collider if action == 4 else Velocity):
            world.remove(entity, lost)

    bodies = [spawn() for _ in range(10)]
    stages = [Stage.UPDATE, Stage.MOVEMENT, Stage.BROAD_PHASE, Stage.NARROW_PHASE, Stage.REACT]
    arena.add_system(meddle, stages[seed % 5])
    open_pairs, starts = set(), 0
    for tick in range(61):
        if tick == 60:
            arena.remove_system(meddle)
            for body in bodies:
                arena.despawn(body)
        started, ended = arena.play()
        starts += len(started)
        for hit in started:
            assert not {(hit.a, hit.b), (hit.b, hit.a)} & open_pairs
            open_pairs.add((hit.a, hit.b))
        for end in ended:
            open_pairs.remove((end.a, end.b))
    assert starts > 10
    assert not open_pairs


@pytest.mark.parametrize(("speed", "bounce"), [(90, 0), (90, 0.5), (6000, 0), (6000, 1)])
@pytest.mark.parametrize("other_mass", [None, 6])
def test_a_collision_reports_its_closing_speed_and_impulse(arena, speed, bounce, other_mass):
    ball = arena.ball(0, 0, 5, (speed, 20), bounce=bounce, mass=3)
    arena.box(9, -50, 10, 100, *[(0, 0)] * bool(other_mass), mass=other_mass or 1)
    hit = next(hit for _ in range(5) for hit in arena.play()[0])
    assert (hit.speed, hit.impulse) == approx((speed, 3 * (speed - arena.velocity(ball)[0])))
    assert hit.impulse == approx((1 + bounce) * speed * (2 if other_mass else 3))


def test_a_sensor_reports_a_speed_and_no_impulse(arena):
    arena.ball(0, 0, 5, (600, 0))
    arena.box(9, -50, 100, 100, sensor=True)
    [hit], _ = arena.play()
    assert (hit.speed, hit.impulse) == (600, 0)


def test_a_resting_body_presses_with_its_weight_in_each_tick_seen_from_either_side(arena):
    floor, crate = arena.box(-50, 10, 100, 10), arena.box(0, 0, 10, 10, (0, 0), 900, mass=4)
    arena.step(10)
    assert [hit.impulse for entity in (floor, crate) for hit in touching(arena, entity)] == approx([4 * 900 / 60] * 2)


def test_speed_and_impulse_survive_a_snapshot(arena):
    arena.ball(0, 0, 5, (600, 0))
    arena.box(9, -50, 100, 100)
    arena.step()
    arena.restore(arena.snapshot())
    assert [(hit.speed, hit.impulse) for hit in arena.events(CollisionStarted)] == [(600, 1200)]
