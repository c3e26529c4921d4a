"""The same seed gives the same state, however and wherever it is run."""

import inspect
import os
import subprocess
import sys
from random import Random

import pytest

from ecs_game import Stage
from ecs_game.components import Collider, Position, Velocity
from ecs_game.systems import CandidatePairs, touching

# The suite runs compiled and interpreted, on pygame and pygame-ce, so this one value holds them all equal.
# It changes with the fields of Input, and with the physics' arithmetic. After the second, recorded games differ.
PINNED_HASH = "5e285bdf837b1d7d"


def mixed_scene(seed=1):
    from ecs_game import World
    from ecs_game.components import Acceleration, Collider, Position, Velocity
    from ecs_game.systems import add_standard_systems

    world = World(seed)
    add_standard_systems(world)
    uniform = world.random.uniform
    for column in range(8):
        world.spawn(Position(column * 20 + 10, 170), Collider.box(20, 20, friction=0.3))
    for x in (-1, 161):
        world.spawn(Position(x, 0), Collider.box(2, 2000))
    world.spawn(Position(40, 90), Collider.box(50, 4, one_way=True))
    world.spawn(Position(110, 120), Collider.circle(20, sensor=True))
    world.spawn(Position(0, 150), Velocity(70, 0), Collider.box(30, 20, kinematic=True))
    for number in range(24):
        options = {"bounce": number % 3 / 2, "mass": uniform(0.5, 4)}
        collider = Collider.circle(uniform(3, 9), **options) if number % 2 else Collider.box(12, 9, **options)
        velocity = Velocity(uniform(-900, 900), uniform(-200, 200))
        world.spawn(Position(uniform(10, 150), uniform(10, 130)), velocity, Acceleration(0, 900), collider)
    return world


def hashes(world, ticks):
    found = []
    for _ in range(ticks):
        world.step()
        found.append(world.state_hash())
    return found


def test_the_state_hash_is_the_same_on_every_build():
    world = mixed_scene()
    world.step(120)
    assert world.state_hash() == PINNED_HASH


@pytest.mark.parametrize("hash_seed", ["1", "4242"])
def test_the_state_hash_is_the_same_in_another_process(hash_seed, tmp_path):
    script = inspect.getsource(mixed_scene) + "world = mixed_scene()\nworld.step(120)\nprint(world.state_hash())"
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=tmp_path, text=True)
    assert printed.strip() == PINNED_HASH


@pytest.mark.parametrize("tick", [1, 20, 70])
def test_a_snapshot_taken_in_mid_collision_plays_on_the_same(tick):
    world = mixed_scene()
    world.step(tick)
    snapshot, touches = world.snapshot(), [touching(world, entity) for entity in world.entities()]
    expected = hashes(world, 12)
    assert any(touches)
    for target in (world, mixed_scene(seed=2)):
        target.restore(snapshot)
        assert [touching(target, entity) for entity in target.entities()] == touches
        assert hashes(target, 12) == expected


@pytest.mark.parametrize("seed", range(3))
def test_the_order_and_number_of_candidate_pairs_do_not_matter(seed):
    def every_pair(world, dt):
        entities = world.entities()
        pairs = [(a, b) for a in entities for b in entities]
        Random(world.tick).shuffle(pairs)
        world.add_resource(CandidatePairs(pairs))

    plain, exhaustive = mixed_scene(seed), mixed_scene(seed)
    exhaustive.add_system(every_pair, Stage.BROAD_PHASE)
    plain.step(60)
    exhaustive.step(60)
    assert plain.state_hash() == exhaustive.state_hash()


@pytest.mark.parametrize("stage", [Stage.UPDATE, Stage.MOVEMENT, Stage.BROAD_PHASE, Stage.NARROW_PHASE, Stage.REACT])
def test_a_snapshot_plays_on_the_same_while_the_game_edits_contacts(stage):
    def meddle(world, dt):
        random = world.random
        entity = random.choice([entity for entity, _ in world.query(Velocity)])
        world.get(entity, Position).x += 0.5 + len(touching(world, entity))
        world.get(entity, Collider).mass = random.uniform(0.1, 10)
        if world.tick % 3 == 0:
            world.add(entity, Collider.box(random.uniform(5, 15), 9))
        elif world.tick % 7 == 0:
            world.despawn(entity)

    def touches(world):
        return [touching(world, entity) for entity in world.entities()]

    world, copy = mixed_scene(), mixed_scene(seed=2)
    for each in (world, copy):
        each.add_system(meddle, stage)
    world.step(30)
    for _ in range(4):
        copy.restore(world.snapshot())
        assert touches(copy) == touches(world)
        assert hashes(copy, 3) == hashes(world, 3)


@pytest.mark.parametrize("seed", range(8))
def test_the_order_in_which_tiles_are_made_does_not_matter(new_arena, seed):
    random = Random(seed)
    cells = [(column, row) for column in range(7) for row in range(7) if (column, row) != (3, 3)]
    tiles = [cell for cell in cells if {0, 6} & set(cell) or random.random() < 0.15]
    velocity = random.randrange(1, 9) * 60, random.randrange(-8, 9) * 60  # whole pixels, to meet exact corners
    paths = []
    for _ in range(2):
        arena = new_arena()
        random.shuffle(tiles)
        for column, row in tiles:
            arena.box(column * 20, row * 20, 20, 20)
        collider = Collider.circle(5, bounce=1) if seed % 2 else Collider.box(10, 10, bounce=1)
        body = arena.body(70, 70, collider, velocity)
        assert arena.play(50)[0]
        paths.append(arena.at(body))
    assert paths[0] == pytest.approx(paths[1])
