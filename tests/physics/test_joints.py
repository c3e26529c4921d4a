"""Joints, against closed forms."""

import math
from itertools import pairwise

import pytest
from pytest import approx

from ecs_game.components import (
    Collider,
    DistanceJoint,
    DragJoint,
    HingeJoint,
    Position,
    Rotation,
    SliderJoint,
    Velocity,
    WeldJoint,
    WheelJoint,
)
from ecs_game.physics.dynamics.cache import ContactCache
from ecs_game.systems import JointBroke, apply_impulse


def period_of(arena, measure, ticks):
    """From the moments at which a measure rises through 0."""
    values = []
    for _ in range(ticks):
        arena.step()
        values.append(measure())
    moments = [tick + a / (a - b) for tick, (a, b) in enumerate(pairwise(values)) if a < 0 <= b]
    return (moments[-1] - moments[0]) / (len(moments) - 1) / 60, max(values[-120:])


def test_a_pendulum_on_a_rod_has_its_period_and_keeps_its_swing(arena):
    bob = arena.body(5, math.sqrt(100**2 - 25), Collider.circle(3), (0, 0), 900)
    arena.spawn(DistanceJoint(bob, to=(0, 0)))
    period, swing = period_of(arena, lambda: arena.at(bob)[0], 600)
    assert (period, swing) == (approx(math.tau * math.sqrt(100 / 900), rel=1e-3), approx(5, rel=0.02))


def test_a_hinged_bar_has_the_period_of_a_compound_pendulum(arena):
    bar = arena.turning(0, 0, Collider.box(2, 120, offset=(0, 60)), gravity=900, degrees=3)
    arena.spawn(HingeJoint(bar))
    period, swing = period_of(arena, lambda: arena.angle(bar), 600)
    assert (period, swing) == (approx(math.tau * math.sqrt(80 / 900), rel=1e-3), approx(3, rel=0.02))
    assert arena.at(bar) == approx((0, 0), abs=0.01)


def test_a_wide_swing_gains_no_height(arena):
    bar = arena.turning(0, 0, Collider.box(2, 120, offset=(0, 60)), gravity=900, degrees=90)
    arena.spawn(HingeJoint(bar))
    assert 80 < period_of(arena, lambda: arena.angle(bar), 600)[1] <= 90


@pytest.mark.parametrize("ratio, swing", [(0, 20), (1, 0)])
def test_a_spring_swings_at_its_frequency(arena, ratio, swing):
    body = arena.body(120, 0, Collider.circle(3, mass=7), (0, 0))
    arena.spawn(DistanceJoint(body, to=(0, 0), length=100, frequency=2, damping_ratio=ratio))
    if swing:
        assert period_of(arena, lambda: arena.at(body)[0] - 100, 300) == approx((0.5, swing), rel=0.01)
    else:
        assert all(arena.step() or arena.at(body)[0] > 99.99 for _ in range(90))
        assert arena.at(body)[0] == approx(100, abs=0.01)


def test_a_rope_is_slack_until_it_is_taut(arena):
    body = arena.body(0, 10, Collider.circle(3), (0, 0), 900)
    arena.spawn(DistanceJoint(body, to=(0, 0), length=100, rope=True))
    arena.step(20)
    assert arena.velocity(body)[1] == approx(300)
    assert all(arena.step() or arena.at(body)[1] < 100.1 for _ in range(40))
    assert arena.at(body) == approx((0, 100), abs=0.01)


def chain(arena, direction, weight):
    """30 links of 20 px from (0, 0), and a weight. Returns the pairs of points that should be together."""
    x, y = direction
    degrees, ends, last = math.degrees(math.atan2(y, x)), [], None
    for number in range(31):
        collider = Collider.box(20, 4, mask=0) if number < 30 else Collider.circle(10, mass=weight, mask=0)
        link = arena.turning(x * (20 * number + 10), y * (20 * number + 10), collider, gravity=900, degrees=degrees)
        arena.spawn(HingeJoint(link, last, at=(x * 20 * number, y * 20 * number)))
        ends.append((link, last))
        last = link
    return ends


def stretch_of(arena, ends):
    gaps = [math.dist(arena.point(link, -10, 0), arena.point(last, 10, 0) if last else (0, 0)) for link, last in ends]
    return sum(gaps) / 600


@pytest.mark.parametrize("direction, weight", [((0, 1), 50), ((1, 0), 50), ((1, 0), 1000)])
def test_a_chain_with_a_heavy_weight_hardly_stretches(arena, direction, weight):
    ends = chain(arena, direction, weight)
    for _ in range(150):
        arena.step()
        assert stretch_of(arena, ends) < 0.02
        assert arena.at(ends[-1][0])[1] > -1


def test_a_bridge_that_is_built_straight_carries_a_load_and_comes_to_rest(arena):
    planks = [
        arena.turning(20 * number + 10, 0, Collider.box(20, 6, friction=0.6), gravity=900) for number in range(12)
    ]
    for number, (plank, last) in enumerate(zip(planks, [None, *planks], strict=False)):
        arena.spawn(HingeJoint(plank, last, at=(20 * number, 0)))
    arena.spawn(HingeJoint(planks[-1], at=(240, 0)))
    crate = arena.turning(120, -60, Collider.box(40, 40, mass=20), gravity=900)
    arena.step(240)
    assert -25 < arena.at(crate)[1] < 0
    assert max(math.hypot(*arena.velocity(each)) for each in [crate, *planks]) < 5


def test_a_hinge_stops_at_its_limits(arena):
    bar = arena.turning(0, 0, Collider.box(60, 4, offset=(30, 0)), gravity=900, degrees=10)
    arena.spawn(HingeJoint(bar, limits=(-20, 30)))
    assert all(arena.step() or arena.angle(bar) < 40.1 for _ in range(60))
    assert arena.angle(bar) == approx(40, abs=0.05)
    apply_impulse(arena, bar, (0, -3000), at=arena.point(bar, 60, 0))
    assert -10.3 < min(arena.step() or arena.angle(bar) for _ in range(20)) < -8


@pytest.mark.parametrize("torque, lifts", [(26_000, False), (28_000, True)])
def test_a_motor_lifts_only_what_its_torque_can(arena, torque, lifts):
    bar = arena.turning(0, 0, Collider.box(60, 4, offset=(30, 0)), gravity=900)
    joint = arena.spawn(HingeJoint(bar, motor_speed=-10, motor_torque=torque))
    arena.step(30)
    assert arena.spin(bar) == approx(-10, rel=0.01) if lifts else arena.angle(bar) > 1
    arena.get(joint, HingeJoint).motor_speed, arena.get(joint, HingeJoint).motor_torque = 200, 1e9
    arena.step(3)
    assert arena.spin(bar) == approx(200, rel=0.01)


def test_a_slider_runs_along_its_axis_to_its_limit_and_its_motor_brings_it_back(arena):
    body = arena.turning(0, 0, Collider.box(10, 10), gravity=900, spin=500)
    joint = arena.spawn(SliderJoint(body, axis=(4, 3), limits=(-25, 100)))
    arena.step(20)
    assert arena.velocity(body) == approx((144, 108), abs=0.1)
    arena.step(40)
    assert (*arena.at(body), arena.angle(body)) == approx((80, 60, 0), abs=0.05)
    arena.get(joint, SliderJoint).motor_speed, arena.get(joint, SliderJoint).motor_force = -100, 5000
    arena.step(30)
    assert arena.velocity(body) == approx((-80, -60), abs=0.1)
    arena.step(90)
    assert arena.at(body) == approx((-20, -15), abs=0.1)


def test_welded_beams_hold_out_straight(arena):
    last = None
    for number in range(8):
        beam = arena.turning(20 * number + 10, 0, Collider.box(20, 6), gravity=900)
        arena.spawn(WeldJoint(beam, last, at=(20 * number, 0)))
        last = beam
    arena.step(60)
    arena.get(last, Rotation).degrees += 360
    arena.step(30)
    assert arena.at(last) == approx((150, 0), abs=0.5)


def test_a_cart_drives_at_the_speed_of_its_wheels_over_a_chain(arena):
    arena.spawn(Position(0, 20), Collider.chain([(x, 0) for x in range(-100, 900, 17)]))
    cart = arena.turning(0, 0, Collider.box(60, 10, mass=4), gravity=900)
    for x in (-20, 20):
        wheel = arena.turning(x, 10, Collider.circle(10, friction=1), gravity=900)
        arena.spawn(WheelJoint(wheel, cart, motor_speed=math.degrees(15), motor_torque=1e4))
    started, _ = arena.play(90)
    for _ in range(30):
        arena.step()
        assert arena.velocity(cart) == approx((150, 0), abs=1)
    assert 1 < arena.at(cart)[1] < 8
    assert len(started) == 2


def test_dragging_brings_the_point_to_the_target_but_not_through_a_wall(arena):
    box = arena.turning(0, 0, Collider.box(20, 20, mass=30), gravity=900)
    arena.box(200, -500, 2, 1000)
    joint = arena.spawn(DragJoint(box, at=(8, 8), target=(100, -50)))
    arena.step(90)
    assert arena.point(box, 8, 8) == approx((100, -50), abs=4)
    arena.get(joint, DragJoint).target = (900, 0)
    assert all(arena.step() or arena.at(box)[0] < 190.6 for _ in range(90))
    assert arena.at(box)[0] > 185


@pytest.mark.parametrize("limit, breaks", [(1790, True), (1810, False)])
def test_a_joint_breaks_above_its_force(arena, limit, breaks):
    body = arena.body(0, 50, Collider.circle(3, mass=2), (0, 0), 900)
    joint = arena.spawn(DistanceJoint(body, to=(0, 0), break_force=limit))
    events = [event for _ in range(20) for event in arena.step() or arena.events(JointBroke)]
    assert events == ([JointBroke(joint, body, None, approx(1800, rel=0.005))] if breaks else [])
    assert arena.alive(joint) == (arena.at(body)[1] < 51) == (not breaks)


@pytest.mark.parametrize("end", [0, 1])
def test_a_joint_goes_with_either_body_and_what_it_held_wakes(arena, end):
    bodies = [arena.box(-5, -5, 10, 10), arena.body(0, 50, Collider.circle(3), (0, 0), 900)]
    joint = arena.spawn(DistanceJoint(*bodies))
    arena.step(70)
    assert bodies[1] in arena.resource(ContactCache).islands
    arena.despawn(bodies[end])
    arena.step(10)
    assert not arena.alive(joint) and not arena.resource(ContactCache).joints
    assert end == 1 or arena.at(bodies[1])[1] > 60


@pytest.mark.parametrize("edit", ["move", "lengthen", "despawn"])
def test_a_hanging_body_wakes_when_its_joint_or_its_anchor_changes(arena, edit):
    hook, body = arena.box(-5, -5, 10, 10), arena.body(0, 50, Collider.circle(3), (0, 0), 900)
    joint = arena.spawn(DistanceJoint(body, hook))
    arena.step(70)
    if edit == "move":
        arena.get(hook, Position).y = 20
    elif edit == "lengthen":
        arena.get(joint, DistanceJoint).length = 70
    else:
        arena.despawn(joint)
    arena.step(20)
    assert arena.at(body)[1] > 69.9


def test_a_joint_follows_an_entity_that_only_moves(arena):
    crane, body = arena.spawn(Position(), Velocity(0, -60)), arena.body(0, 50, Collider.circle(3), (0, 0), 900)
    arena.spawn(DistanceJoint(body, crane))
    arena.step(120)
    assert arena.at(body) == approx((0, -70), abs=0.05)


@pytest.mark.parametrize("collide", [False, True])
def test_jointed_bodies_collide_only_if_asked(arena, collide):
    a, b = arena.ball(0, 0, 5, (100, 0)), arena.ball(30, 0, 5, (0, 0))
    arena.spawn(DistanceJoint(a, b, length=100, rope=True, collide=collide))
    assert len(arena.play(30)[0]) == collide
    assert (arena.at(a)[0] < arena.at(b)[0]) == collide


@pytest.mark.parametrize(
    "make, message",
    [
        (lambda: HingeJoint(99), "HingeJoint.a is 99. Give the id that spawn"),
        (lambda: HingeJoint(1, (3, 4)), r"HingeJoint.b is \(3, 4\). Give the id"),
        (lambda: HingeJoint(1, 1), "has entity 1 at both ends"),
        (lambda: HingeJoint(1, 4), "b is entity 4, which is not a body. Give it a Position and a Collider"),
        (lambda: HingeJoint(2), "lets entity 2 turn, but that has no AngularVelocity"),
        (lambda: WeldJoint(3), "WeldJoint cannot move entity 3. Give that a Velocity"),
        (lambda: HingeJoint(1, limits=(5, -5)), "Give the lower one first"),
        (lambda: HingeJoint(1, limits=5), "limits is 5. Give two finite numbers"),
        (lambda: HingeJoint(1, at=(math.nan, 0)), r"at is \(nan, 0.0\)"),
        (lambda: HingeJoint(1, motor_torque=-1), "motor_torque is -1. Give a finite number, 0 or more"),
        (lambda: DistanceJoint(1), "has no other end"),
        (lambda: DistanceJoint(1, 2, length="far"), "length is 'far'"),
        (lambda: SliderJoint(1, axis=(0, 0)), "Give a direction"),
        (lambda: DragJoint(1, 2), r"Give that as target=\(x, y\)"),
        (lambda: DragJoint(1, frequency=0), "frequency is 0. Give a number above 0"),
    ],
)
def test_a_bad_joint_names_its_entity_and_the_world_goes_on_without_it(arena, make, message):
    arena.turning(0, 0, Collider.circle(3)), arena.ball(50, 0, 3, (0, 0)), arena.ball(99, 0, 3), arena.spawn(Position())
    joint = arena.spawn(make())
    for _ in range(2):
        with pytest.raises(ValueError, match=f"Entity {joint}: .*{message}"):
            arena.step()
    arena.despawn(joint)
    arena.step()


def test_two_joints_on_one_entity_are_refused(arena):
    body = arena.turning(0, 0, Collider.circle(3))
    both = arena.spawn(HingeJoint(body), WeldJoint(body))
    with pytest.raises(ValueError, match=f"Entity {both} has 2 joints. Give each joint an entity of its own"):
        arena.step()
