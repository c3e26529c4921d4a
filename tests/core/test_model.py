"""The World against a model that is one dict, under any mix of its own calls, plain esper calls and restores."""

import copy
from dataclasses import dataclass, field
from random import Random

import esper
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from ecs_game import World


@dataclass
class A:
    value: int


@dataclass
class B:
    value: int


@dataclass
class C:
    value: int


KINDS = (A, B, C)
QUERIES = [((A,), ()), ((A, B), ()), ((B,), (C,)), ((C, A), (B,)), ((C, B, A), ()), ((B, A), ())]
IDS = range(1, 9)  # few, so that calls meet the living, the dead and the unborn

kinds, ids, queries = st.sampled_from(KINDS), st.sampled_from(IDS), st.sampled_from(QUERIES)
components = st.builds(lambda kind, value: kind(value), kinds, st.integers(0, 9))
bundles = st.sampled_from([KINDS, (A, B), (A, C), (B, C), (A,), (B,), (C,), ()])
changes = st.one_of(
    st.tuples(st.just("spawn"), bundles),
    st.tuples(st.just("despawn"), ids),
    st.tuples(st.just("add"), ids, components),
    st.tuples(st.just("remove"), ids, kinds),
    st.tuples(st.just("edit"), ids, components),
)


@dataclass
class Model:
    entities: dict = field(default_factory=dict)
    doomed: set = field(default_factory=set)  # by esper's deferred delete: dead, but in queries until the tick ends
    next_id: int = 1
    tick: int = 0
    random: Random = field(default_factory=lambda: Random(0))

    def alive(self, entity):
        return entity in self.entities and entity not in self.doomed

    def rows(self, wanted, without):
        return [
            (entity, *map(held.get, wanted))
            for entity, held in sorted(self.entities.items())
            if held.keys() >= set(wanted) and held.keys().isdisjoint(without)
        ]

    def flush(self):
        self.entities = {entity: held for entity, held in self.entities.items() if entity not in self.doomed}
        self.doomed = set()


class WorldAndModel(RuleBasedStateMachine):
    """Reading a query mends it, so queries are read by a rule, and any number of changes can come between."""

    def __init__(self):
        super().__init__()
        self.world, self.model, self.saved = World(), Model(), []
        self.neighbour = World()
        self.neighbour.spawn(A(-1))
        for bundle in (KINDS, (A, B), (B,), (A, C)):
            self.spawn(False, bundle)
        for query in QUERIES[:3]:
            self.read(query)

    def teardown(self):
        try:
            self.read_all()
        finally:
            self.world.close()
            self.neighbour.close()

    def spawn(self, raw, bundle):
        made = [kind(self.model.next_id) for kind in bundle]
        assert (esper.create_entity if raw else self.world.spawn)(*made) == self.model.next_id
        self.model.entities[self.model.next_id] = {type(each): copy.copy(each) for each in made}
        self.model.next_id += 1

    def despawn(self, raw, entity):
        if not raw:
            self.world.despawn(entity)
        elif self.model.alive(entity):
            esper.delete_entity(entity, immediate=True)
        else:
            return
        self.model.entities.pop(entity, None)

    def add(self, raw, entity, component):
        if self.model.alive(entity):
            (esper.add_component if raw else self.world.add)(entity, copy.copy(component))
            self.model.entities[entity][type(component)] = copy.copy(component)
        else:
            with pytest.raises(KeyError, match="does not exist"):
                self.world.add(entity, component)

    def remove(self, raw, entity, kind):
        if kind in self.model.entities.get(entity, ()):
            removed = (esper.remove_component if raw else self.world.remove)(entity, kind)
            assert removed == self.model.entities[entity].pop(kind)
        else:
            with pytest.raises(KeyError):
                self.world.remove(entity, kind)

    def edit(self, raw, entity, component):
        kind = type(component)
        if kind in self.model.entities.get(entity, ()):
            (esper.component_for_entity if raw else self.world.get)(entity, kind).value = component.value
            self.model.entities[entity][kind].value = component.value

    @rule(change=changes)
    def change(self, change):
        getattr(self, change[0])(False, *change[1:])

    @rule(change=changes)
    def change_through_esper(self, change):
        with self.world:
            getattr(self, change[0])(True, *change[1:])

    @rule(entity=ids)
    def delete_later(self, entity):
        """Also one that is gone, after which esper alone would raise for ever."""
        if entity < self.model.next_id:
            with self.world:
                esper.delete_entity(entity)
            self.model.doomed.add(entity)

    @rule(query=queries)
    def read(self, query):
        assert list(self.world.query(*query[0], without=query[1])) == self.model.rows(*query)

    @rule()
    def read_all(self):
        for query in QUERIES:
            self.read(query)

    @rule(query=queries, plan=st.lists(st.tuples(changes, st.none() | queries), min_size=1, max_size=5))
    def change_during_a_query(self, query, plan):
        """What has left is skipped, what has joined waits, and a row has the components of the moment."""
        rows, plan = self.world.query(*query[0], without=query[1]), list(plan)
        for entity, *_ in self.model.rows(*query):
            for expected in [row for row in self.model.rows(*query) if row[0] == entity]:
                assert next(rows) == expected
                if plan:
                    change, inner = plan.pop()
                    self.change(change)
                    if inner:
                        self.read(inner)
        assert list(rows) == []

    @rule(plan=st.lists(st.tuples(changes, st.booleans()), max_size=3), doomed=st.none() | ids)
    def tick(self, plan, doomed):
        def system(world, dt):
            for change, raw in plan:
                (self.change_through_esper if raw else self.change)(change)
            if doomed:
                self.delete_later(doomed)
            assert world.random.random() == self.model.random.random()

        self.model.flush()
        self.world.run_system(system)
        self.model.flush()
        self.model.tick += 1

    @rule()
    def snapshot(self):
        model = copy.deepcopy(self.model)
        model.flush()
        self.saved.append((self.world.snapshot(), self.world.state_hash(), model))

    @precondition(lambda self: self.saved)
    @rule(which=st.integers(0, 5), elsewhere=st.booleans())
    def restore(self, which, elsewhere):
        snapshot, digest, model = self.saved[which % len(self.saved)]
        if elsewhere:
            self.world.close()
            self.world = World()
        self.world.restore(snapshot)
        self.model = copy.deepcopy(model)
        assert self.world.state_hash() == digest

    @rule()
    def compare_hashes(self):
        now = copy.deepcopy(self.model)
        now.flush()
        for _, digest, then in self.saved:
            same = (now.entities, now.next_id, now.tick) == (then.entities, then.next_id, then.tick)
            assert (self.world.state_hash() == digest) == same

    @invariant()
    def entities_agree(self):
        world, model = self.world, self.model
        assert world.tick == model.tick
        assert world.entities() == sorted(filter(model.alive, model.entities))
        for entity in {*IDS, *model.entities}:
            assert world.alive(entity) == model.alive(entity)
            for kind in KINDS:
                expected = model.entities.get(entity, {}).get(kind)
                assert (world.try_get(entity, kind), world.has(entity, kind)) == (expected, expected is not None)

    @invariant()
    def esper_agrees(self):
        with self.world:
            for kind in KINDS:
                assert sorted(esper.get_component(kind)) == self.model.rows([kind], ())

    @invariant()
    def other_contexts_are_left_alone(self):
        assert esper.current_world == "default"
        assert list(self.neighbour.query(A)) == [(1, A(-1))]


TestWorldAndModel = WorldAndModel.TestCase
TestWorldAndModel.settings = settings(
    max_examples=50,
    stateful_step_count=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
