"""The packed arrays that stand in for lists and dicts of bodies."""

from random import Random

from librt.vecs import vec
from mypy_extensions import i64

from ecs_game.components import Collider, Position, Velocity
from ecs_game.physics.keys import KeyTable
from ecs_game.systems import CandidatePairs, Contacts, add_standard_systems, broad_phase


def test_a_key_table_numbers_keys_as_a_list_does():
    random, table, kept = Random(1), KeyTable(), []
    keys = [high << 32 | low for high in range(40) for low in range(4)]  # they crowd into four buckets
    for _ in range(20):
        for key in random.choices(keys, k=40):
            assert table.add(key) == (key not in kept)
            if key not in kept:
                kept.append(key)
        del kept[random.randrange(len(kept)) :]
        table.keep_first(len(kept))
        expected = [kept.index(key) if key in kept else -1 for key in keys]
        assert list(table.numbers_of(vec[i64](keys))) == expected


def test_the_pairs_of_an_earlier_tick_outlive_a_despawn(world):
    add_standard_systems(world)
    first, *others = [world.spawn(Position(x, 0), Velocity(), Collider.circle(5)) for x in (0, 10, 20)]
    world.step()
    world.pause_system(broad_phase)
    world.despawn(first)
    world.step()
    assert list(world.resource(CandidatePairs)) == [(first, others[0]), tuple(others)]
    assert [[contact.a, contact.b] for contact in world.resource(Contacts)] == [others]
