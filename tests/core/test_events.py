from dataclasses import dataclass
from itertools import permutations

import pytest

from ecs_game import Stage
from ecs_game.components import Collider, Position, Velocity
from ecs_game.systems import CollisionEnded, CollisionStarted, add_standard_systems


@dataclass(frozen=True)
class Ping:
    tick: int


def ping(world, dt):
    world.emit(Ping(world.tick))


class Listener:
    def __init__(self):
        self.heard = []

    def __call__(self, world, dt):
        assert world.events(Ping) == world.events(Ping)
        self.heard += [(event.tick, world.tick) for event in world.events(Ping)]


def test_each_system_meets_each_event_once_wherever_it_stands(world):
    early, late = Listener(), Listener()
    for system in (early, ping, late):
        world.add_system(system)
    world.step(3)
    assert early.heard == [(0, 1), (1, 2)]
    assert late.heard == [(0, 0), (1, 1), (2, 2)]


def test_a_system_meets_its_own_events_in_the_next_tick(world):
    listener = Listener()
    world.run_system(lambda world, dt: (ping(world, dt), listener(world, dt)), ticks=3)
    assert listener.heard == [(0, 1), (1, 2)]


def test_an_event_from_between_ticks_is_met_once(world):
    listener = Listener()
    world.add_system(listener)
    world.step()
    world.emit(Ping(-1))
    world.step(3)
    assert listener.heard == [(-1, 1)]


def test_outside_a_system_the_events_are_those_of_the_latest_tick(world):
    world.add_system(ping)
    world.step(3)
    world.emit(Ping(-1))
    assert world.events(Ping) == [Ping(2), Ping(-1)]
    world.remove_system(ping)
    world.step(2)
    assert world.events(Ping) == []


def test_a_paused_system_misses_events(world):
    listener = Listener()
    world.add_system(ping)
    world.add_system(listener)
    world.pause_system(listener)
    world.step(2)
    world.resume_system(listener)
    world.step()
    assert listener.heard == [(2, 2)]


def test_a_replacement_does_not_meet_what_its_predecessor_met(world):
    listener = Listener()
    world.add_system(ping)
    world.add_system(lambda world, dt: None)
    world.step()
    world.replace_system("<lambda>", listener)
    world.step()
    assert listener.heard == [(1, 1)]


def test_systems_run_alone_hand_events_on(world):
    listener = Listener()
    world.run_system(ping)
    world.run_system(listener, ticks=2)
    assert listener.heard == [(0, 1)]


@pytest.mark.parametrize("ticks", [1, 3])
def test_restoring_brings_back_events_that_a_system_has_yet_to_meet(world, ticks):
    listener = Listener()
    world.add_system(listener)
    world.add_system(ping)
    world.step()
    snapshot = world.snapshot()
    world.step(ticks)
    listener.heard.clear()
    world.restore(snapshot)
    world.step()
    assert listener.heard == [(0, 1)]


class Fail:
    def __init__(self):
        self.armed = False

    def __call__(self, world, dt):
        if self.armed:
            raise ZeroDivisionError

    def in_ticks(self, world, ticks):
        self.armed = True
        for _ in range(ticks):
            with pytest.raises(ZeroDivisionError):
                world.step()
        self.armed = False


@pytest.mark.parametrize("restored", [False, True])
@pytest.mark.parametrize("failures", [1, 2, 5])
@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_ticks_that_raise_neither_lose_nor_repeat_an_event(world, order, failures, restored):
    sent, listener, fail = [], Listener(), Fail()

    def send(world, dt):
        sent.append(len(sent))
        world.emit(Ping(sent[-1]))

    for place in order:
        world.add_system((send, fail, listener)[place])
    world.step(2)
    fail.in_ticks(world, failures)
    if restored:
        world.restore(world.snapshot())
    world.step()
    world.remove_system(send)
    world.step(2)
    assert [number for number, _ in listener.heard] == sent


def test_outside_a_system_the_events_of_a_failed_tick_count_for_the_next(world):
    fail = Fail()
    world.add_system(ping)
    world.add_system(fail)
    world.step()
    fail.in_ticks(world, 2)
    world.step()
    assert world.events(Ping) == [Ping(1)] * 3
    world.step()
    assert world.events(Ping) == [Ping(2)]


def test_a_collision_that_starts_in_a_failed_tick_is_heard_before_its_end(world):
    heard, fail = [], Fail()

    def listen(world, dt):
        heard.extend(type(event) for kind in (CollisionStarted, CollisionEnded) for event in world.events(kind))

    add_standard_systems(world)
    world.add_system(fail, Stage.REACT)
    world.add_system(listen, Stage.REACT)
    world.spawn(Position(0, 0), Collider.box(10, 10, sensor=True))
    ball = world.spawn(Position(0, 0), Velocity(), Collider.circle(2))
    fail.in_ticks(world, 2)
    world.get(ball, Position).x = 100
    world.step(3)
    assert heard == [CollisionStarted, CollisionEnded]
