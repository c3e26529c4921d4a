"""A world's whole state as one value: for snapshots, hashes and comparisons."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from .events import EventLog
from .values import UncapturableError, describe, duplicate, sha256_of


@dataclass
class Snapshot:
    """A world at one tick, from `World.snapshot`. It can be restored any number of times."""

    tick: int
    """What `world.tick` was."""
    _next_entity: int
    _entities: dict[int, dict[type, Any]]
    _resources: dict[type, Any]
    _random: Random
    _events: EventLog
    _paused: list[str]

    def __repr__(self) -> str:
        return f"<Snapshot of tick {self.tick}, {len(self._entities)} entities>"


def copied(state: Snapshot, generator: Random | None = None) -> Snapshot:
    """A snapshot that shares nothing mutable with `state`. What held its generator holds `generator`, if given."""
    copies: dict[int, Any] = {} if generator is None else {id(state._random): generator}
    for batches in state._events.batches.values():  # first, so that an error names the event and not the log
        for _, events in batches:
            for event in events:
                _of("Event", duplicate, event, copies)

    def copy_all(owner: str, values: dict[type, Any]) -> dict[type, Any]:
        return {kind: _of(owner, duplicate, value, copies) for kind, value in values.items()}

    return Snapshot(
        state.tick,
        state._next_entity,
        {entity: copy_all(f"Entity {entity}", components) for entity, components in state._entities.items()},
        copy_all("Resource", state._resources),
        duplicate(state._random, copies),
        duplicate(state._events, copies),
        list(state._paused),
    )


def parts(state: Snapshot) -> Iterator[tuple[str, Any]]:
    """The state as labelled plain data, in an order that does not depend on its history."""
    for entity, components in state._entities.items():
        yield f"entity {entity}", describe_all(f"Entity {entity}", components)
    yield "resource", describe_all("Resource", state._resources)
    for kind in sorted(state._events.batches, key=lambda kind: kind.__name__):
        if events := state._events.pending(kind):
            yield f"pending {kind.__name__} events", [_of("Event", describe, event, None) for event in events]
    yield "world.random", sha256_of([repr(state._random.getstate()).encode()])[:16]
    yield "the next entity id", state._next_entity
    yield "the paused systems", sorted(state._paused)
    yield "the tick", state.tick


def describe_all(owner: str, values: dict[type, Any]) -> dict[str, Any]:
    """Components or resources as plain data, by class name."""
    described: dict[str, Any] = {}
    for kind in sorted(values, key=lambda kind: kind.__name__):
        name = kind.__name__
        while name in described:  # two classes of one name
            name += "'"
        described[name] = _of(owner, describe, values[kind], None)
    return described


def digest(state: Snapshot) -> str:
    return sha256_of(ascii(part).encode() for part in parts(state))[:16]


def _of(owner: str, function: Callable[[Any, Any], Any], value: object, context: object) -> Any:
    try:
        return function(value, context)
    except UncapturableError as error:
        error.path = f"{owner}: {type(value).__name__}{error.path}"
        raise error.with_traceback(None) from None
    except RecursionError:
        raise TypeError(
            f"{owner}: {type(value).__name__} is nested too deeply to capture. "
            "Link long chains and graphs by index or entity id, or declare the field `transient()`."
        ) from None
