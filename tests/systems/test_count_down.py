from fractions import Fraction
from math import ceil

import pytest

from ecs_game import Stage, World
from ecs_game.components import Lifetime, Timer
from ecs_game.systems import TimerRang, add_standard_systems, count_down


def ringing_ticks(world, ticks):
    found = []
    for _ in range(ticks):
        world.run_system(count_down)
        found += [world.tick for _ in world.events(TimerRang)]
    return found


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_every_hundredth_of_a_second_ends_on_its_exact_tick(rate):
    world = World(tick_rate=rate)
    due = {world.spawn(Timer(n / 100)): max(ceil(Fraction(n, 100) * rate), 1) for n in range(200)}
    mortal = {world.spawn(Lifetime(n / 100)): tick for n, tick in enumerate(due.values())}
    for tick in range(1, 2 * rate + 1):
        world.run_system(count_down)
        assert [event.entity for event in world.events(TimerRang)] == [e for e in due if due[e] == tick]
        assert [e for e, _ in world.query(Lifetime)] == [e for e in mortal if mortal[e] > tick]


def test_long_timers_do_not_drift(world):
    day, seventh = world.spawn(Timer(86_400)), world.spawn(Timer(1 / 7, repeat=True))
    with world:
        for _ in range(60 * 600):
            count_down(world, 1 / 60)
    assert world.get(day, Timer).left == (86_400 - 600) * 60 * (1 / 60)
    assert len(world.events(TimerRang)) == 4200
    assert world.get(seventh, Timer).left == 1 / 7


@pytest.mark.parametrize(
    ("seconds", "expected"), [(0.05, [3, 6]), (0.025, [2, 3, 5, 6]), (1 / 120, [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6])]
)
def test_a_repeat_keeps_its_rate_between_ticks(world, seconds, expected):
    world.spawn(Timer(seconds, repeat=True))
    assert ringing_ticks(world, 6) == expected


def test_a_timer_pauses_stops_and_restarts(world):
    entity = world.spawn(timer := Timer(0.1, "fuse", running=False))
    assert ringing_ticks(world, 10) == []
    timer.running = True
    world.run_system(count_down, ticks=6)
    assert world.events(TimerRang) == [TimerRang(entity, "fuse")]
    assert (ringing_ticks(world, 10), timer.running, timer.left) == ([], False, 0)
    timer.restart()
    assert ringing_ticks(world, 10) == [32]


@pytest.mark.parametrize("stage", [Stage.UPDATE, Stage.REACT])
def test_a_system_hears_its_timer_six_ticks_later_wherever_it_stands(world, stage):
    heard = []

    def wait(world, dt):
        if world.tick == 2:
            world.spawn(Timer(0.1))
        heard.extend(world.tick for _ in world.events(TimerRang))

    add_standard_systems(world)
    world.add_system(wait, stage)
    world.step(12)
    assert heard == [8]


def test_a_lifetime_that_ends_after_a_despawn_does_nothing(world):
    world.despawn(world.spawn(Lifetime(0.1)))
    other = world.spawn(Lifetime(1))
    world.run_system(count_down, ticks=10)
    assert world.entities() == [other]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Timer(-1), "Timer seconds is -1. Give a finite number of seconds, 0 or more."),
        (lambda: Timer("fuse", 1), "Timer name is 1. Give a text. To repeat, write repeat=True."),
        (lambda: Timer(0, repeat=True), "Timer seconds is 0. Give at least 0.0001 for a timer that repeats."),
        (lambda: Lifetime(float("nan")), "Lifetime seconds is nan."),
    ],
)
def test_bad_settings_are_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_repeat_edited_down_to_nothing_is_an_error_and_no_hang(world):
    world.spawn(timer := Timer(0.01, repeat=True))
    timer.seconds = 0
    with pytest.raises(ValueError, match="Entity 1: Timer seconds is 0"):
        world.run_system(count_down)
