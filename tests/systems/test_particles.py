import math

import pytest
from pytest import approx

from ecs_game import Canvas, World
from ecs_game.components import Emitter, Lifetime, Particle, Position, Renderable, Velocity
from ecs_game.systems import add_standard_systems, emit_particles, render

SPARK = Renderable("gold", radius=6)


@pytest.fixture
def game(world):
    add_standard_systems(world)
    return world


def count(world):
    return len(list(world.query(Particle)))


def test_a_burst_comes_once_outlives_its_emitter_and_shows_for_its_exact_ticks(game):
    game.spawn(Position(), Emitter(SPARK, burst=20, lifetime=0.1), Lifetime(0))
    assert [game.step() or count(game) for _ in range(7)] == [20] * 6 + [0]
    assert game.entities() == []


@pytest.mark.parametrize("rate", [1, 7, 60, 100])
def test_a_stream_gives_exactly_its_rate(game, rate):
    game.spawn(Position(), Emitter(SPARK, rate=rate, lifetime=9), Lifetime(1))
    game.step(70)
    assert count(game) == rate


def test_they_start_within_the_fan_the_area_and_the_ranges(world):
    looks = [SPARK, Renderable("red", size=(2, 2))]
    options = {"direction": -90, "spread": 40, "speed": (50, 60), "area": (20, 0), "lifetime": (1, 2)}
    world.spawn(Position(100, 50), Emitter(looks, burst=300, **options))
    world.run_system(emit_particles)
    _, particles, places, velocities, shown = zip(*world.query(Particle, Position, Velocity, Renderable), strict=True)
    for values, least, most in [
        ([math.degrees(math.atan2(v.y, v.x)) for v in velocities], -110, -70),
        ([math.hypot(*v) for v in velocities], 50, 60),
        ([place.x for place in places], 90, 110),
        ([particle.lifetime for particle in particles], 1, 2),
    ]:
        margin = (most - least) / 20
        assert least <= min(values) < least + margin and most - margin < max(values) <= most
    assert {look.color for look in shown} == {"gold", "red"}


def test_they_fall_slow_fade_shrink_and_change_colour(game):
    ends = {"end_scale": 0, "end_color": (0, 0, 200), "lifetime": 1, "speed": 100, "spread": 0}
    pattern = Renderable((200, 0, 0), radius=4, opacity=0.8, scale=2)
    game.spawn(Position(), Emitter(pattern, burst=1, drag=1, acceleration=(0, 60), **ends))
    game.step(31)
    [(_, look, velocity)] = game.query(Renderable, Velocity)
    assert (look.opacity, look.scale, look.color) == (0.4, 1, (100, 0, 100, 255))
    assert tuple(velocity) == approx((100 * math.exp(-0.5), 60 * (1 - math.exp(-0.5))), abs=1)
    assert (pattern.opacity, pattern.scale) == (0.8, 2)


def test_they_leave_the_games_random_numbers_alone_and_differ_from_each_other(game):
    before = game.random.getstate()
    for _ in range(2):
        game.spawn(Position(), Emitter(SPARK, rate=60))
    game.step(10)
    assert game.random.getstate() == before
    assert len({tuple(velocity) for _, velocity in game.query(Velocity)}) == 20


def test_another_world_goes_on_alike_from_a_snapshot(game):
    game.spawn(Position(), Emitter(SPARK, rate=45, end_color="red", lifetime=(0.1, 0.4)))
    game.step(10)
    twin = World(seed=5)
    add_standard_systems(twin)
    twin.restore(game.snapshot())
    game.step(30)
    twin.step(30)
    assert twin.state_hash() == game.state_hash()


def test_fading_particles_share_a_few_pictures(game):
    game.add_resource(canvas := Canvas((100, 100)))
    game.spawn(Position(50, 50), Emitter(SPARK, rate=200, lifetime=(0.2, 0.7), end_color="red", end_scale=0.2))
    styles = set()
    for _ in range(60):
        game.step()
        render(game, 0)
        styles |= {(look.color, look.opacity, look.scale) for _, look in game.query(Renderable)}
    assert len(styles) == 12
    assert canvas.surface.get_at((50, 50))[:3] == (255, 215, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"look": "red"}, "Emitter look is 'red'. Give a Renderable with a size, radius, points or image"),
        ({"look": Renderable()}, "Emitter look is Renderable"),
        ({"look": []}, "Emitter look is"),
        ({"burst": 2.5}, "Emitter burst is 2.5. Give a whole number"),
        ({"rate": 1e9}, "Give 0 to 100000 a second"),
        ({"speed": (1, 2, 3)}, r"or two: \(least, most\)"),
        ({"drag": -1}, "Emitter drag is -1"),
        ({"direction": "up"}, "Give degrees clockwise"),
        ({"area": 5}, "Give a width and a height"),
        ({"acceleration": 900}, "Give two numbers"),
        ({"end_color": 5}, "Emitter end_color is 5"),
        ({"end_color": "tomatoe"}, "Emitter end_color 'tomatoe' is unknown. Did you mean 'tomato'"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        Emitter(**{"look": SPARK} | options)


def test_a_bad_edit_names_the_entity(world):
    world.get(world.spawn(Position(), Emitter(SPARK)), Emitter).rate = -1
    with pytest.raises(ValueError, match="Entity 1: Emitter rate is -1"):
        world.run_system(emit_particles)


def test_particles_share_no_list_with_their_emitter_or_each_other(game):
    look = Renderable([255, 0, 0], points=[(0, 0), (4, 0), (0, 4)])
    game.spawn(Position(), Emitter(look, burst=40, lifetime=1, end_color=[0, 0, 255]))
    game.step(31)
    copies = [each for _, each in game.query(Renderable)]
    assert len({id(each.points) for each in [look, *copies]}) == 41
    assert {each.color for each in copies} == {(128, 0, 128, 255)}
