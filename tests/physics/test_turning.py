"""Bodies that turn, against closed forms."""

import math

import pytest
from pytest import approx

from ecs_game.components import AngularVelocity, Collider, Damping, Position, Rotation, Velocity
from ecs_game.core.fields import COMPILED
from ecs_game.physics.dynamics.cache import ContactCache
from ecs_game.systems import apply_force, apply_impulse, apply_torque, movement, touching

WEDGE = [(0, 0), (30, 0), (0, 30)]


def test_movement_alone_turns_an_entity_and_gives_it_a_rotation(world):
    entity = world.spawn(Position(), AngularVelocity(90))
    world.run_system(movement, ticks=30)
    assert world.get(entity, Rotation).degrees == approx(45)
    assert not world.has(entity, Velocity)


def test_a_body_with_no_angular_velocity_keeps_its_angle(arena):
    arena.box(-100, 50, 200, 10, friction=1)
    box = arena.body(0, 0, Collider.box(20, 20), (30, 0), 900)
    arena.add(box, Rotation(30))
    arena.step(60)
    assert (arena.angle(box), arena.at(box)[1]) == (30, approx(50 - 10 * (math.cos(math.pi / 6) + 0.5), abs=0.01))


def test_a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed(arena):
    arena.box(-100, 10, 2000, 10)
    disc = arena.turning(0, 0, Collider.circle(10, friction=0.3), (300, 0), 900)
    arena.step(60)
    assert arena.velocity(disc) == approx((200, 0), abs=1e-3)
    assert math.radians(arena.spin(disc)) * 10 == approx(200)


def test_a_disc_rolls_down_a_slope_with_two_thirds_of_the_pull(arena):
    arena.fixed(0, 0, Collider.box(2000, 20), degrees=20)
    disc = arena.turning(*arena.point(1, 0, -20), Collider.circle(10, friction=1), gravity=900)
    arena.step(60)
    assert math.hypot(*arena.velocity(disc)) == approx(600 * math.sin(math.radians(20)), rel=1e-3)


@pytest.mark.parametrize("degrees, slides", [(26, False), (27, True)])
def test_a_box_slides_only_past_the_friction_angle(arena, degrees, slides):
    arena.fixed(0, 0, Collider.box(2000, 20), degrees)
    box = arena.turning(*arena.point(1, 0, -15), Collider.box(40, 10, friction=0.5), gravity=900, degrees=degrees)
    start = arena.at(box)
    arena.step(120)
    pull = 900 * (math.sin(math.radians(degrees)) - 0.5 * math.cos(math.radians(degrees)))
    assert math.dist(start, arena.at(box)) == approx(2 * pull if slides else 0, abs=0.1)
    assert arena.angle(box) == approx(degrees, abs=0.01)


@pytest.mark.parametrize("degrees, tips", [(26, False), (27, True)])
def test_a_box_tips_only_once_its_centre_is_past_its_corner(arena, degrees, tips):
    arena.fixed(0, 0, Collider.box(2000, 20), degrees)
    box = arena.turning(*arena.point(1, 0, -30), Collider.box(20, 40, friction=2), gravity=900, degrees=degrees)
    arena.step(120)
    assert arena.angle(box) - degrees > 80 if tips else arena.angle(box) == approx(degrees, abs=0.01)


@pytest.mark.parametrize("overhang, falls", [(-0.5, False), (0.5, True)])
def test_a_plank_falls_off_a_ledge_only_once_its_centre_is_over_the_edge(arena, overhang, falls):
    arena.box(-100, 3, 100, 50)
    plank = arena.turning(overhang, 0, Collider.box(80, 6, friction=0.5), gravity=900)
    arena.step(150)
    assert arena.at(plank)[1] > 50 if falls else arena.at(plank) == approx((overhang, 0), abs=0.01)


@pytest.mark.parametrize("speed", [100, 700, 5000])
@pytest.mark.parametrize("bounce, friction", [(0, 0), (0, 0.8), (1, 0)])
def test_a_collision_keeps_momentum_and_angular_momentum(arena, speed, bounce, friction):
    plank = arena.turning(0, 0, Collider.box(10, 100, mass=3, bounce=bounce, friction=friction))
    ball = arena.turning(-21, 30, Collider.circle(5), (speed, 0))
    bodies = [(plank, 3, 3 * (10**2 + 100**2) / 12), (ball, 1, 5**2 / 2)]
    while not arena.play()[0]:
        assert arena.tick < 10
    arena.step(2)
    momentum, turning, energy = 0, 0, 0
    for entity, mass, inertia in bodies:
        (x, y), (speed_x, speed_y), spin = arena.at(entity), arena.velocity(entity), math.radians(arena.spin(entity))
        momentum += mass * speed_x
        turning += mass * (x * speed_y - y * speed_x) + inertia * spin
        energy += mass * (speed_x**2 + speed_y**2) + inertia * spin**2
    assert arena.spin(plank) < -speed / 10
    assert (momentum, turning) == approx((speed, -30 * speed), rel=2e-3)
    assert energy == approx(speed**2, rel=0.01) if bounce else energy < speed**2


@pytest.mark.parametrize("collider, bottom", [(Collider.circle(5, bounce=1), 5), (Collider.box(20, 10, bounce=1), 5)])
@pytest.mark.parametrize("height", [30, 47.3, 200])
def test_a_perfect_bounce_returns_to_its_height_and_no_higher(arena, collider, bottom, height):
    arena.box(-100, height + bottom, 200, 10)
    body, heights = arena.turning(0, 0, collider, gravity=900), []
    for _ in range(400):
        arena.step()
        heights.append(-arena.at(body)[1])
    assert -1 < max(heights[-100:]) <= max(heights) < 0.1
    assert arena.angle(body) == approx(0, abs=1e-3)


def test_a_free_body_turns_about_its_centre_of_mass(arena):
    wedge = arena.turning(0, 0, Collider.polygon(WEDGE), spin=200)
    for _ in range(5):
        arena.step(7)
        assert arena.point(wedge, 10, 10) == approx((10, 10))
    assert arena.angle(wedge) == approx(200 * 35 / 60)


@pytest.mark.parametrize(
    "collider, gyration",
    [
        (Collider.circle(10, mass=2), 50),
        (Collider.box(30, 60, mass=2, offset=(7, 8)), (30**2 + 60**2) / 12),
        (Collider.polygon(WEDGE, mass=2), 2 * 30**2 / 18),
        (Collider.capsule(1e-9, 10, mass=2), 50),
        (Collider.capsule(600, 1e-4, mass=2), 600**2 / 12),
        (
            Collider.compound(
                [Collider.circle(10, offset=(x, 0)) for x in (-20, 20)] + [Collider.circle(99, sensor=True)], mass=2
            ),
            450,
        ),
    ],
)
def test_a_torque_works_against_the_inertia_of_the_shapes(arena, collider, gyration):
    body = arena.turning(0, 0, collider)
    for _ in range(60):
        apply_torque(arena, body, 100)
        arena.step()
    assert math.radians(arena.spin(body)) == approx(100 / (2 * gyration), rel=1e-5)


def test_an_impulse_off_the_centre_moves_and_spins(arena):
    disc, upright = arena.turning(5, 5, Collider.circle(10, mass=2)), arena.ball(99, 0, 10, (0, 0))
    apply_impulse(arena, disc, (0, 100), at=(15, 5))
    apply_force(arena, upright, (600, 0), at=(0, 50))
    assert (*arena.velocity(disc), math.radians(arena.spin(disc))) == approx((0, 50, 10))
    assert arena.velocity(upright) == approx((10, 0))


def test_pushing_what_has_no_mass_is_an_error(arena):
    paddle, ball = arena.box(0, 0, 9, 9, (0, 0), kinematic=True), arena.ball(0, 0, 1, (0, 0))
    with pytest.raises(ValueError, match=f"Entity {paddle} has no mass to push.*set its Velocity"):
        apply_impulse(arena, paddle, (1, 0))
    with pytest.raises(KeyError, match=f"Entity {ball} has no AngularVelocity"):
        apply_torque(arena, ball, 1)
    with pytest.raises(ValueError, match="torque is nan"):
        apply_torque(arena, ball, math.nan)


def test_damping_takes_speed_away_at_its_rate(arena):
    entity = arena.spawn(Position(), Velocity(100, 0), AngularVelocity(100), Damping(1, 2))
    arena.step(60)
    assert (arena.velocity(entity)[0], arena.spin(entity)) == approx((100 / math.e, 100 / math.e**2), rel=0.04)
    arena.get(entity, Damping).linear = -1
    with pytest.raises(ValueError, match=f"Entity {entity}: Damping.linear is -1"):
        arena.step()
    with pytest.raises(ValueError, match="Damping angular is -1"):
        Damping(0, -1)


@pytest.mark.parametrize("turns", [False, True])
@pytest.mark.parametrize("spin", [-300, -2500])
def test_a_flipper_strikes_with_the_speed_of_the_point_that_hits(arena, turns, spin):
    arena.fixed(0, 0, Collider.box(100, 8, offset=(50, 0)), degrees=1, spin=spin)
    ball = (arena.turning if turns else arena.body)(80, -10, Collider.circle(5, bounce=0.5), (0, 0))
    (hit,) = arena.play()[0]
    speed = math.radians(-spin) * 80
    assert hit.speed == approx(speed, rel=0.03)
    assert arena.velocity(ball) == approx((0, -1.5 * speed), abs=0.06 * speed)


def test_a_turning_sensor_reports_what_it_sweeps_over(arena):
    blade = arena.fixed(0, 0, Collider.capsule(100, 1, offset=(0, -50), sensor=True), spin=170 * 60)
    targets = [arena.ball(x, y, 2) for x, y in [(60, 60), (60, -60), (-60, 0), (110, 0)]]
    assert [(hit.a, hit.b) for hit in arena.play()[0]] == [(blade, targets[1]), (blade, targets[0])]


def test_a_box_that_has_tumbled_rests_flat_sleeps_and_wakes_when_spun(arena):
    floor = arena.box(-500, 50, 1000, 10)
    box = arena.turning(0, 0, Collider.box(20, 12, friction=0.6), (80, 0), 900, degrees=20, spin=400)
    arena.step(200)
    assert box in arena.resource(ContactCache).islands
    assert (arena.angle(box) + 45) % 90 == approx(45, abs=0.01)
    (touch,) = touching(arena, box)
    assert (touch.b, touch.impulse, touch.point) == (floor, approx(15), approx((arena.at(box)[0], 50), abs=0.01))
    before = arena.angle(box)
    arena.get(box, AngularVelocity).degrees = 900
    arena.step()
    assert arena.angle(box) > before + 2


def test_turning_a_static_collider_wakes_what_rests_on_it(arena):
    ramp = arena.fixed(0, 15, Collider.box(300, 10))
    disc = arena.turning(0, 0, Collider.circle(10, friction=0.5), gravity=900)
    arena.step(70)
    assert disc in arena.resource(ContactCache).islands
    arena.get(ramp, Rotation).degrees = 10
    arena.step(30)
    assert arena.at(disc)[0] > 10


def pyramid(arena, rows):
    arena.box(-2000, 0, 4000, 20)
    return [
        arena.turning((column - (rows - row) / 2) * 21, -10 - 20 * row, Collider.box(20, 20, friction=0.6), gravity=900)
        for row in range(rows)
        for column in range(rows - row)
    ]


@pytest.mark.parametrize(
    "rows", [6, pytest.param(60, marks=pytest.mark.skipif(not COMPILED, reason="needs the wheel"))]
)
def test_a_pyramid_stands_for_a_minute(arena, rows):
    boxes = pyramid(arena, rows)
    starts = [arena.at(box) for box in boxes]
    arena.step(3600)
    assert max(math.dist(start, arena.at(box)) for box, start in zip(boxes, starts, strict=True)) < rows / 4
    assert max(abs(arena.angle(box)) for box in boxes) < 2
    assert len(arena.resource(ContactCache).islands) == len(boxes)


def test_a_tower_of_single_boxes_does_not_lean(arena):
    arena.box(-100, 0, 200, 20)
    boxes = [
        arena.turning(row % 2 * 0.5, -10 - 20 * row, Collider.box(20, 20, friction=0.6), gravity=900)
        for row in range(12)
    ]
    arena.step(300)
    assert arena.at(boxes[-1]) == approx((0.5, -230), abs=2)


def test_bodies_spawned_in_each_other_part_without_speed(arena):
    boxes = [arena.turning(number * 3, number, Collider.box(20, 20), degrees=number * 20) for number in range(4)]
    arena.step(40)
    assert min(math.dist(arena.at(a), arena.at(b)) for a in boxes for b in boxes if a < b) > 19.9
    assert max(math.hypot(*arena.velocity(box)) + abs(arena.spin(box)) for box in boxes) < 1e-6


@pytest.mark.parametrize("kind", [Rotation, AngularVelocity])
def test_a_bad_angle_names_its_entity(arena, kind):
    entity = arena.turning(0, 0, Collider.box(5, 5))
    arena.step()
    arena.get(entity, kind).degrees = math.nan
    with pytest.raises(ValueError, match=f"Entity {entity}: {kind.__name__}.degrees is nan"):
        arena.step()
