from dataclasses import dataclass

import pytest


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
