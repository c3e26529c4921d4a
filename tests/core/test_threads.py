"""Worlds in several threads, although esper has one current context for the whole process."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import esper
import pytest

from ecs_game import World
from ecs_game.components import Collider, Position, Velocity
from ecs_game.core import locking
from ecs_game.systems import add_standard_systems, entities_at


@dataclass
class Owner:
    seed: int


@pytest.fixture
def pool():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(3) as pool:
        yield pool
    sys.setswitchinterval(interval)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(locking, "LONGEST_WAIT_SECONDS", 0.01)


def spawn_by_plain_esper(world, dt):
    time.sleep(0)  # lets another thread run in the middle of the tick
    esper.create_entity(Owner(world.seed))


def simulate(seed):
    world = World(seed)
    add_standard_systems(world)
    world.add_system(spawn_by_plain_esper)
    seen = []
    for number in range(40):
        ball = world.spawn(Position(number, seed), Velocity(world.random.random(), 0), Collider.circle(1))
        world.add(ball, Owner(seed))
        world.step(2)
        seen += [world.get(ball, Owner), len(list(world.query(Owner))), entities_at(world, (number, seed))]
        world.remove(ball, Owner)
        world.despawn(ball - 6)
        if number % 10 == 0:
            world.restore(world.snapshot())
    return seen, world.state_hash()


def test_worlds_in_threads_end_as_they_do_alone(pool):
    assert list(pool.map(simulate, range(3))) == [simulate(seed) for seed in range(3)]
    assert esper.current_world == "default"


def test_a_long_step_lets_another_thread_in_between_its_ticks(world, pool):
    started, done = threading.Event(), threading.Event()

    def run_until_done(world, dt):
        started.set()
        if done.is_set():
            raise InterruptedError

    world.add_system(run_until_done)
    stepping = pool.submit(world.step, 10**12)
    started.wait()
    try:
        World().step(3)
    finally:
        done.set()
    assert isinstance(stepping.exception(), InterruptedError)


def test_a_system_may_have_workers_read_its_own_world(world, pool, impatient):
    entity, read = world.spawn(Owner(4)), []
    world.run_system(lambda world, dt: read.append(pool.submit(world.get, entity, Owner).result()))
    assert read == [Owner(4)]


def test_a_system_that_waits_for_another_world_is_refused_instead_of_hanging(world, pool, impatient):
    other = World()
    message = "Another thread has been inside a World for 0.01 seconds.* must not wait for a thread that uses another"
    with pytest.raises(RuntimeError, match=message):
        world.run_system(lambda world, dt: pool.submit(other.step).result())
    pool.submit(other.step).result()
    assert other.tick == 1


def closed(world):
    world.close()
    return world


@pytest.mark.parametrize(
    "fail",
    [
        lambda world: world.run_system(lambda world, dt: 1 / 0),
        lambda world: world.run_system(lambda world, dt: (esper.switch_world("default"), 1 / 0)),
        lambda world: world.alive([]),
        lambda world: closed(world).spawn(),
    ],
    ids=["a system", "a system that left the context", "a bad id", "a closed world"],
)
def test_a_call_that_fails_does_not_keep_other_threads_out(world, pool, impatient, fail):
    with pytest.raises((ZeroDivisionError, TypeError, RuntimeError)):
        fail(world)
    assert pool.submit(World().spawn).result() == 1
