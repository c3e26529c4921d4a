"""Snapshots. They keep columns, not objects, and share with the world whatever cannot change."""

from dataclasses import dataclass, field, replace
from itertools import chain, islice
from random import Random
from typing import Any

from .bulk import are_constant, hand_out, met_twice, outlines_of
from .events import EventLog
from .state import State, naming_the_culprit
from .tables import Columns, Form, Table, collector_paused, put_together
from .values import duplicate

Copies = dict[int, Any]  # by the id of the original, so that shared objects stay shared


@dataclass
class _KeptTable:
    kind: type
    exact: type
    entities: list[int]
    count: int
    form: Form
    columns: Columns
    mutable: list[str]  # the columns that must be copied again for each restore
    linked: dict[int, Any] = field(default_factory=dict)  # whole copies of the values that are held elsewhere too

    def values(self, copies: Copies) -> list[Any]:
        columns = self.columns | {name: _copied(self.columns[name], copies) for name in self.mutable}
        values = put_together(self.exact, self.form, columns, self.count)
        for row, value in self.linked.items():
            values[row] = duplicate(value, copies)
        return values


@dataclass
class Snapshot:
    """A world at one tick, from `World.snapshot`. It can be restored any number of times."""

    tick: int
    """The value of `world.tick` when the snapshot was taken."""
    _next_entity: int
    _entities: list[int]
    _outlines: list[dict[type, Any]]  # the types of each entity, in the order in which it gained them
    _components: list[_KeptTable]
    _resources: list[_KeptTable]
    _events: list[_KeptTable]
    _turns: dict[type, list[tuple[int, int]]]  # each turn in which such events were emitted, and how many
    _log: EventLog  # without its events
    _random: Random
    _paused: list[str]

    def __repr__(self) -> str:
        return f"<Snapshot of tick {self.tick}, {len(self._entities)} entities>"


@collector_paused()
def snapshot_of(state: State) -> Snapshot:
    copies: Copies = {}
    retried: Copies = {}
    log = state.events
    with naming_the_culprit(state, lambda value: duplicate(value, retried)):
        groups = state.component_tables(), state.resource_tables(), state.event_tables()
        # All are taken apart first and kept, or a new object could take an id that is in `copies`.
        apart = [[(table, *table.take_apart()) for table in tables] for tables in groups]
        components, resources, events = ([_keep(*each, copies) for each in group] for group in apart)
        _link(list(zip(chain(*groups), chain(components, resources, events), strict=True)), copies)
    turns = {
        kind: [(turn, len(batch)) for turn, batch in batches if log.latest_tick <= turn <= log.turn]
        for kind, batches in log.batches.items()
    }
    return Snapshot(
        state.tick,
        state.next_entity,
        list(state.entities),
        outlines_of(state.entities),
        components,
        resources,
        events,
        turns,
        replace(log, cursors=dict(log.cursors), batches={}),
        duplicate(state.random, copies),
        list(state.paused),
    )


@collector_paused()
def state_from(snapshot: Snapshot, generator: Random) -> tuple[State, dict[type, list[int]]]:
    """New objects, and the entities that have each type. `generator` is set to the snapshot's, and takes its place."""
    copies: Copies = {id(snapshot._random): generator}
    entities = dict(zip(snapshot._entities, map(dict.copy, snapshot._outlines), strict=True))
    for table in snapshot._components:
        hand_out(entities, table.kind, table.entities, table.values(copies))
    resources = {table.kind: table.values(copies)[0] for table in snapshot._resources}
    log = replace(snapshot._log, cursors=dict(snapshot._log.cursors), batches={})
    for table in snapshot._events:
        events = iter(table.values(copies))
        log.batches[table.kind] = [(turn, list(islice(events, count))) for turn, count in snapshot._turns[table.kind]]
    generator.setstate(snapshot._random.getstate())
    state = State(snapshot.tick, snapshot._next_entity, entities, resources, generator, log, list(snapshot._paused))
    return state, {table.kind: table.entities for table in snapshot._components}


def _keep(table: Table, form: Form, columns: Columns, copies: Copies) -> _KeptTable:
    transient = table.layout.transient if table.layout else ()
    mutable = [name for name, column in columns.items() if name not in transient and not are_constant(column)]
    kept = columns | {name: _copied(columns[name], copies) for name in mutable}
    return _KeptTable(table.kind, table.exact, table.entities, len(table.values), form, kept, mutable)


def _copied(column: list[Any], copies: Copies) -> list[Any]:
    return [duplicate(value, copies) for value in column]


def _link(pairs: list[tuple[Table, _KeptTable]], copies: Copies) -> None:
    """Columns lose an object's identity. So one that is in two rows, or that a field leads to, is also copied whole."""
    pairs = [(table, kept) for table, kept in pairs if kept.form is not Form.WHOLE]
    shared = met_twice(list(chain.from_iterable(table.values for table, _ in pairs)), list(copies))
    if shared:
        _copied(shared, copies)
        for table, kept in pairs:
            kept.linked = {row: copies[id(value)] for row, value in enumerate(table.values) if id(value) in copies}
