"""Seeded rooms of turning bodies, polygons and joints: nothing escapes, and every copy of the state goes on alike."""

import math
from itertools import combinations
from random import Random

import pytest

from ecs_game import Saves
from ecs_game.components import (
    AngularVelocity,
    Collider,
    Damping,
    DistanceJoint,
    HingeJoint,
    Position,
    Rotation,
    SliderJoint,
    Velocity,
    WeldJoint,
    WheelJoint,
)
from ecs_game.geometry import Vector
from ecs_game.physics.dynamics.cache import ContactCache
from ecs_game.runtime.seats import seat_of
from ecs_game.systems import CandidatePairs, Contacts, broad_phase, movement, narrow_phase, sweep_test, touching
from ecs_game.systems._physics import physics_of

PINNED_HASH = "7dcb09b96becdc3f"

SIZE = 200
GRAVITY = 900
ELL = [(-8, -8), (0, -8), (0, 2), (8, 2), (8, 8), (-8, 8)]


def any_collider(dice, **options):
    return dice.choice(
        [
            Collider.box(dice.uniform(4, 26), dice.uniform(4, 10), **options),
            Collider.circle(dice.uniform(3, 10), **options),
            Collider.capsule(dice.uniform(1, 20), 3, **options),
            Collider.polygon(ELL, **options),
            Collider.polygon([(0, -9), (8, 6), (-7, 4)], **options),
            Collider.compound(
                [Collider.circle(4, offset=(-6, 0)), Collider.box(14, 3), Collider.circle(12, sensor=True)], **options
            ),
        ]
    )


def walls(world, kind):
    corners = [(0, 0), (SIZE, 0), (SIZE, SIZE), (SIZE / 2, SIZE - 20), (0, SIZE), (0, 0)]
    if kind == 0:
        world.body(0, 0, Collider.chain(corners))
    elif kind == 1:
        world.room(SIZE, wall=0.5)
    else:
        world.tiles("#" * 14, *["#" + "." * 12 + "#"] * 11, "#`...../`.../#", "#" * 14, at=(-12, -12))


def fill(world, seed, speed=300, bounces=(0,), joints=0, count=10):
    dice = Random(seed)
    walls(world, seed % 3)
    places, bodies = (
        dice.sample([(40 + 40 * across, 30 + 35 * down) for across in range(4) for down in range(4)], count),
        [],
    )
    for place in places:
        collider = any_collider(
            dice, mass=dice.uniform(0.5, 4), friction=dice.choice([0.3, 0.8]), bounce=dice.choice(bounces)
        )
        velocity = dice.uniform(-speed, speed), dice.uniform(-speed, speed)
        if dice.random() < 0.8:
            bodies.append(
                world.turning(
                    *place, collider, velocity, GRAVITY, dice.uniform(0, 360), dice.uniform(-speed, speed) * 3
                )
            )
        else:
            bodies.append(world.body(*place, collider, velocity, GRAVITY))
    turning = [body for body in bodies if world.has(body, AngularVelocity)]
    kinds = [
        lambda a, b: HingeJoint(a, b, limits=(-40, 40), motor_torque=50),
        lambda a, b: DistanceJoint(a, b, rope=True, collide=True),
        lambda a, b: DistanceJoint(a, b, frequency=3, damping_ratio=1),
        lambda a, b: SliderJoint(a, b, limits=(-9, 9)),
        lambda a, b: WeldJoint(a, b, break_force=40_000),
        WheelJoint,
    ]
    for number in range(joints):
        world.spawn(kinds[(seed + number) % 6](turning[number], turning[number + 1]))
    return bodies


def test_the_state_hash_is_the_same_on_every_build(arena):
    fill(arena, 2, bounces=(0, 0.5), joints=6, count=12)
    arena.fixed(100, 150, Collider.box(60, 4), spin=200)
    arena.step(90)
    assert arena.state_hash() == PINNED_HASH


@pytest.mark.parametrize("seed", [*range(18), 105, 147, 161, 168, 258])  # in these, a sharp tip flies into a corner
def test_a_thin_fast_spinning_body_passes_through_no_wall(arena, seed):
    dice = Random(seed)
    walls(arena, seed % 3)
    collider = dice.choice(
        [Collider.box(60, 0.5), Collider.capsule(60, 0.25), Collider.polygon([(-20, 0), (40, -0.5), (-20, 1)])]
    )
    collider.bounce, collider.friction = dice.choice([0, 0.5, 1]), dice.choice([0, 0.5])
    needle = arena.turning(100, 100, collider, gravity=GRAVITY)
    tips = (
        [(0, -30), (0, 30)] if collider.width == 0 and not hasattr(collider.shape, "points") else [(-20, 0), (30, -0.2)]
    )
    for tick in range(60):
        if tick % 6 == 0:
            arena.add(needle, Velocity(*Vector.from_angle(dice.uniform(0, 360), 10 ** dice.uniform(2, 5))))
            arena.get(needle, AngularVelocity).degrees = dice.choice([-1, 1]) * 10 ** dice.uniform(2, 5)
        arena.step()
        assert all(-0.3 < part < SIZE + 0.3 for tip in tips for part in arena.point(needle, *tip))


@pytest.mark.parametrize("aside", [0, 0.0005, -0.0005, 0.01])
@pytest.mark.parametrize(("degrees", "course"), [(45, 20), (80, 20), (90, 90), (90, 110)])
def test_a_tip_that_flies_at_a_seam_is_stopped(arena, degrees, course, aside):
    arena.tiles("#" * 60)
    heading = Vector.from_angle(course, 1)
    start = Vector(496 + aside, 0) - heading * 100 - Vector.from_angle(degrees, 25)
    arrow = arena.turning(*start, Collider.polygon([(-10, -3), (25, 0), (-10, 3)]), heading * 20_000, degrees=degrees)
    arena.step()
    assert arena.point(arrow, 25, 0).y < 1


@pytest.mark.parametrize("seed", [*range(8), 1212])  # in the last, a small ball rides on the wall
@pytest.mark.parametrize("turns", [False, True])
def test_no_body_gets_out_of_a_drum_however_it_moves(arena, seed, turns):
    dice = Random(seed)
    rim = [Vector.from_angle(72 * step, 60) for step in (0, 1, 2, 3, 4, 0)]
    motion = Velocity(dice.uniform(-2000, 2000), dice.uniform(-500, 500)), AngularVelocity(dice.uniform(-1500, 1500))
    drum = arena.spawn(Position(), Collider.chain(rim, kinematic=True), *motion)
    collider = dice.choice([Collider.box(30, 1), Collider.circle(1), Collider.circle(6, bounce=0.8, friction=1)])
    body = (arena.turning if turns else arena.body)(0, 0, collider, (0, 0), GRAVITY)
    for _ in range(60):
        arena.step()
        assert math.dist(arena.at(body), arena.at(drum)) < 60


@pytest.mark.parametrize("seed", range(9))
def test_nothing_escapes_and_events_pair(arena, seed):
    bodies, open_events = fill(arena, seed, [300, 10_000][seed % 2], (0, 0, 0.6, 1), joints=seed % 4), []
    arena.fixed(100, 160, Collider.box(90, 3), spin=400)
    for tick in range(71):
        for body in bodies if tick == 70 else ():
            arena.remove(body, Collider)
        started, ended = arena.play()
        open_events += [(hit.a, hit.b, hit.cell, hit.part_a, hit.part_b) for hit in started]
        for end in ended:
            open_events.remove((end.a, end.b, end.cell, end.part_a, end.part_b))
        assert tick == 70 or all(-3 < part < SIZE + 3 for body in bodies for part in arena.at(body))
    assert all(a not in bodies and b not in bodies for a, b, *_ in open_events)


@pytest.mark.parametrize("seed", range(6))
def test_no_energy_comes_from_nowhere(arena, seed):
    bodies = fill(arena, seed, [100, 1000][seed % 2], (0, 0, 0.5))
    arena.step()

    def energy():
        total = 0
        for body in map(physics_of(arena).space.bodies.get, bodies):
            speed_x, speed_y = arena.velocity(body.entity)
            total += (
                speed_x**2 + speed_y * (speed_y + GRAVITY / 60) - 2 * GRAVITY * body.placement()[1]
            ) / body.inverse_mass
            total += body.spin() ** 2 / body.inverse_inertia() if body.turns else 0
        return total / 2

    lift, least = GRAVITY * sum(arena.get(body, Collider).mass for body in bodies), energy()
    for _ in range(120):
        arena.step()
        assert energy() < least + lift
        least = min(least, energy())


@pytest.mark.parametrize("seed", [0, 1, 2, 4, 5, 7])  # in 3, round parts rock on for longer than the test
def test_a_restored_or_loaded_world_goes_on_alike_asleep_or_awake(new_arena, seed):
    world, restored, loaded, saves = new_arena(), new_arena(), new_arena(), Saves("test")
    seat_of(loaded).files = seat_of(world).files
    bodies = fill(world, seed, speed=50, joints=seed % 4, count=6)
    for body in bodies:
        world.add(body, Damping(1, 4))
    slept = 0
    for ticks in (25, 30, 190, 3):
        world.step(ticks)
        slept += len(world.resource(ContactCache).islands)
        if ticks == 3:
            world.add(bodies[0], Rotation(17))
        restored.restore(world.snapshot())
        saves.save_world(world, "slot")
        saves.load_world(loaded, "slot")
        assert touching(restored, bodies[1]) == touching(world, bodies[1])
        for _ in range(3):
            assert restored.play(2) == loaded.play(2) == world.play(2)
            assert restored.state_hash() == loaded.state_hash() == world.state_hash()
    assert slept


def own_movement(world, dt):
    for _, position, velocity in world.query(Position, Velocity):
        position.x, position.y = position.x + velocity.x * dt, position.y + velocity.y * dt
    for _, rotation, spin in world.query(Rotation, AngularVelocity):
        rotation.degrees += spin.degrees * dt


def all_pairs(world, dt):
    world.add_resource(CandidatePairs(combinations([entity for entity, _ in world.query(Collider)], 2)))


def each_pair(world, dt):
    world.add_resource(Contacts(hit for a, b in world.resource(CandidatePairs) for hit in sweep_test(world, a, b)))


@pytest.mark.parametrize("stage, own", [(movement, own_movement), (broad_phase, all_pairs), (narrow_phase, each_pair)])
def test_a_stage_can_be_replaced_among_turning_and_compound_bodies(new_arena, stage, own):
    ours, theirs = new_arena(), new_arena()
    theirs.replace_system(stage, own)
    for world in ours, theirs:
        world.fixed(0, 0, Collider.compound([Collider.circle(2), Collider.box(80, 4, offset=(50, 0))]), spin=-900)
        world.turning(60, -40, Collider.polygon(ELL, bounce=0.5))
        world.step(5)
    assert ours.velocity(2)[1] < -500
    assert theirs.velocity(2) == pytest.approx(ours.velocity(2), rel=0.01)
