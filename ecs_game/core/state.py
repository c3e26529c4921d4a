"""A world's whole state as one value: what snapshots, hashes, replay checks and saves read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any

from .bulk import group_by_type
from .events import EventLog
from .tables import Table
from .values import UncapturableError, describe, sha256_of

_TOO_DEEP = (
    "is nested too deeply to capture. Link long chains and graphs by index or entity id, "
    "or declare the field `transient()`."
)


@dataclass
class State:
    """The objects themselves, not copies. Entities come by ascending id."""

    tick: int
    next_entity: int
    entities: dict[int, dict[type, Any]]
    resources: dict[type, Any]
    random: Random
    events: EventLog
    paused: list[str]

    def component_tables(self) -> list[Table]:
        return [Table(kind, values, owners) for kind, (owners, values) in group_by_type(self.entities).items()]

    def resource_tables(self) -> list[Table]:
        return [Table(kind, [resource]) for kind, resource in self.resources.items()]

    def event_tables(self) -> list[Table]:
        """Of the pending events. Older ones are forgotten before any system runs again."""
        return [Table(kind, events) for kind in self.events.batches if (events := self.events.pending(kind))]


@contextmanager
def naming_the_culprit(state: State, walk: Callable[[Any], object]) -> Iterator[None]:
    """A column does not know whose values it holds. So if one cannot be captured, `walk` each value to find it."""
    try:
        yield
    except (UncapturableError, RecursionError) as error:
        owned = [(f"Entity {entity}", [*components.values()]) for entity, components in state.entities.items()]
        owned += [("Resource", [*state.resources.values()]), *(("Event", each.values) for each in state.event_tables())]
        for owner, values in owned:
            for value in values:
                _of(owner, walk, value)
        if isinstance(error, RecursionError):
            raise TypeError(f"The world {_TOO_DEEP}") from None
        raise


def parts(state: State) -> Iterator[tuple[str, Any]]:
    """The state as labelled plain data, in an order that does not depend on its history. For finding a difference."""
    for entity, components in state.entities.items():
        yield f"entity {entity}", _describe_all(f"Entity {entity}", components)
    yield "resource", _describe_all("Resource", state.resources)
    for table in sorted(state.event_tables(), key=lambda table: table.kind.__name__):
        yield f"pending {table.kind.__name__} events", [_of("Event", describe, event) for event in table.values]
    yield from lesser_parts(state)


def lesser_parts(state: State) -> Iterator[tuple[str, Any]]:
    """All that is in no table."""
    yield "world.random", sha256_of([repr(state.random.getstate()).encode()])[:16]
    yield "the next entity id", state.next_entity
    yield "the paused systems", sorted(state.paused)
    yield "the tick", state.tick


def _describe_all(owner: str, values: dict[type, Any]) -> dict[str, Any]:
    """Components or resources as plain data, by class name."""
    described: dict[str, Any] = {}
    for kind in sorted(values, key=lambda kind: kind.__name__):
        name = kind.__name__
        while name in described:  # two classes of one name
            name += "'"
        described[name] = _of(owner, describe, values[kind])
    return described


def _of(owner: str, walk: Callable[[Any], Any], value: object) -> Any:
    try:
        return walk(value)
    except UncapturableError as error:
        error.path = f"{owner}: {type(value).__name__}{error.path}"
        raise error.with_traceback(None) from None
    except RecursionError:
        raise TypeError(f"{owner}: {type(value).__name__} {_TOO_DEEP}") from None
