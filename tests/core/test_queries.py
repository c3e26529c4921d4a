from dataclasses import dataclass

import esper
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from ecs_game import World


@dataclass(frozen=True)
class A:
    value: int = 0


class B(A):
    pass


class C(A):
    pass


def ids(rows):
    return [row[0] for row in rows]


def test_rows_come_by_ascending_id_whatever_the_history(world):
    entities = [world.spawn(A()) for _ in range(20)]
    assert ids(world.query(A, B)) == []
    for entity in reversed(entities):
        world.add(entity, B(entity))
    assert list(world.query(B, A)) == [(entity, B(entity), A()) for entity in entities]
    assert ids(world.query(A, B)) == entities


def test_without_takes_one_type_or_several(world):
    plain, with_b, _ = world.spawn(A()), world.spawn(A(), B()), world.spawn(A(), C())
    assert ids(world.query(A, without=C)) == [plain, with_b]
    assert ids(world.query(A, without=(B, C))) == ids(world.query(A, without=[B, C])) == [plain]


def test_a_loop_skips_what_left_misses_what_joined_and_sees_replacements(world):
    first, despawned, stripped, replaced = (world.spawn(A()) for _ in range(4))
    seen = []
    for row in world.query(A):
        seen.append(row)
        if row[0] == first:
            world.despawn(despawned)
            world.remove(stripped, A)
            world.add(replaced, A(5))
            spawned = world.spawn(A())
    assert seen == [(first, A()), (replaced, A(5))]
    assert ids(world.query(A)) == [first, replaced, spawned]


def test_loops_nest(world):
    for _ in range(2):
        world.spawn(A())
    assert [(a, b) for a, _ in world.query(A) for b, _ in world.query(A)] == [(1, 1), (1, 2), (2, 1), (2, 2)]


KINDS = st.sampled_from([A, B, C])
COMPONENTS = st.builds(lambda kind, value: kind(value), KINDS, st.integers(0, 3))
IDS = st.integers(1, 6)
QUERIES = st.sampled_from([((A,), ()), ((B, A), ()), ((A, B, C), ()), ((A,), (B,)), ((C,), (A, B))])


class WorldAgainstDictionaries(RuleBasedStateMachine):
    """The World and plain esper calls, in any mixture, must agree with a dictionary of dictionaries."""

    def __init__(self):
        super().__init__()
        self.world = World()
        self.model = {}
        self.doomed = set()
        self.next_id = 1
        self.saved = None

    def teardown(self):
        self.world.close()

    def living(self):
        return sorted(self.model.keys() - self.doomed)

    def rows(self, kinds, without):
        return [
            (entity, *(held[kind] for kind in kinds))
            for entity, held in sorted(self.model.items())
            if held.keys() >= set(kinds) and held.keys().isdisjoint(without)
        ]

    @rule(components=st.lists(COMPONENTS, unique_by=type), raw=st.booleans())
    def spawn(self, components, raw):
        with self.world:
            assert (esper.create_entity if raw else self.world.spawn)(*components) == self.next_id
        self.model[self.next_id] = {type(component): component for component in components}
        self.next_id += 1

    @rule(entity=IDS, raw=st.booleans())
    def despawn(self, entity, raw):
        if raw and entity in self.model:
            with self.world:
                esper.delete_entity(entity, immediate=True)
        else:
            self.world.despawn(entity)
        self.model.pop(entity, None)

    @rule(entity=IDS)
    def delete_later(self, entity):
        if entity < self.next_id:
            with self.world:
                esper.delete_entity(entity)
            self.doomed.add(entity)

    @rule(entity=IDS, component=COMPONENTS, raw=st.booleans())
    def add(self, entity, component, raw):
        if entity in self.living():
            with self.world:
                (esper.add_component if raw else self.world.add)(entity, component)
            self.model[entity][type(component)] = component

    @rule(entity=IDS, kind=KINDS, raw=st.booleans())
    def remove(self, entity, kind, raw):
        if kind in self.model.get(entity, ()):
            with self.world:
                removed = (esper.remove_component if raw else self.world.remove)(entity, kind)
            assert removed == self.model[entity].pop(kind)

    @rule()
    def step(self):
        self.world.step()
        self.model = {entity: self.model[entity] for entity in self.living()}
        self.doomed.clear()

    @rule(query=QUERIES)
    def query(self, query):
        kinds, without = query
        assert list(self.world.query(*kinds, without=without)) == self.rows(kinds, without)

    @rule(query=QUERIES, victim=IDS, newcomer=st.lists(COMPONENTS, unique_by=type))
    def change_during_a_query(self, query, victim, newcomer):
        kinds, without = query
        rows, expected = self.world.query(*kinds, without=without), self.rows(kinds, without)
        assert next(rows, None) == next(iter(expected), None)
        self.despawn(victim, raw=False)
        self.spawn(newcomer, raw=False)
        assert list(rows) == [row for row in expected[1:] if row[0] != victim]

    @rule()
    def save(self):
        model = {entity: dict(self.model[entity]) for entity in self.living()}
        self.saved = (self.world.snapshot(), self.world.state_hash(), model, self.next_id)

    @precondition(lambda self: self.saved)
    @rule()
    def restore(self):
        snapshot, digest, model, self.next_id = self.saved
        self.world.restore(snapshot)
        self.model = {entity: dict(held) for entity, held in model.items()}
        self.doomed.clear()
        assert self.world.state_hash() == digest

    @invariant()
    def holds_the_same_entities(self):
        assert self.world.entities() == self.living()
        for entity in self.living():
            assert all(self.world.try_get(entity, kind) == self.model[entity].get(kind) for kind in (A, B, C))


TestWorldAgainstDictionaries = WorldAgainstDictionaries.TestCase
TestWorldAgainstDictionaries.settings = settings(
    max_examples=60, stateful_step_count=40, derandomize=True, deadline=None, database=None
)
