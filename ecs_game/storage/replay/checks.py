"""Short digests of a world, one for each component type, resource and event type.

Replays store them, so what goes into a digest is part of the file format. They are taken a field at a time,
over all the components of a type, which is far quicker than `World.state_hash`.
"""

import struct
import zlib
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from typing import Any

from ...core.scalars import portable
from ...core.state import Snapshot
from ...core.values import Simplify, UncapturableError, describe_briefly, layout_of
from ...core.world import World
from ...input.state import Input
from ...physics.dynamics.cache import ContactCache
from ...physics.events import Collision

Checks = dict[str, str]

# Their insides change from release to release, and whatever matters in them soon shows in the components.
_ENGINES_OWN = (Input, ContactCache)
_NUMBERS = frozenset({bool, int, float})
_PLAIN = _NUMBERS | {type(None)}
_LARGEST_EXACT = 2**53


def checks_of(world: World, *, everything: bool = False, simplify: Simplify = portable) -> tuple[Checks, int]:
    """The digests by name, and the number of components. Only `everything` covers the engine's own workings."""
    state = world._state()
    totals: dict[str, int] = {}
    try:
        for name, entities, values in _groups(state, everything):
            total = zlib.crc32(_packed(entities))
            for field, column in _columns(values, simplify):
                total = zlib.crc32(_packed(column), zlib.crc32(field.encode(), total))
            totals[name] = (totals.get(name, 0) + total) % 2**32  # two classes may share a name, in either order
    except (UncapturableError, RecursionError):
        world.state_hash()  # fails too, and names the entity and the field
        raise
    generator = world.random.getstate()[1]
    totals["world.random"] = zlib.crc32(struct.pack(f"<{len(generator)}I", *generator))
    return {name: f"{total:08x}" for name, total in totals.items()}, sum(map(len, state._entities.values()))


def differing(one: Checks, other: Checks) -> set[str]:
    """The names of the checks that differ. One that is absent equals one that is empty."""
    return {name for name in one.keys() | other.keys() if one.get(name, "") != other.get(name, "")}


def _groups(state: Snapshot, everything: bool) -> Iterator[tuple[str, list[Any], list[Any]]]:
    """The name of each check, with the entities and the values that it covers."""
    by_type: dict[type, dict[int, Any]] = defaultdict(dict)
    for entity, components in state._entities.items():
        for kind, component in components.items():
            by_type[kind][entity] = component
    yield "entities", [*state._entities, state._next_entity], []
    for kind, owned in by_type.items():
        yield kind.__name__, list(owned), list(owned.values())
    for kind, resource in state._resources.items():
        if everything or kind not in _ENGINES_OWN:
            yield f"resource {kind.__name__}", [], [resource]
    for kind in state._events.batches:
        events = state._events.pending(kind)
        if events and issubclass(kind, Collision) and not everything:
            yield f"event {kind.__name__}", [entity for event in events for entity in (event.a, event.b)], []
        elif events:
            yield f"event {kind.__name__}", [len(events)], events
    if state._paused:
        yield "paused systems", sorted(state._paused), []


def _columns(values: list[Any], simplify: Simplify) -> Iterator[tuple[str, list[Any]]]:
    """Each field's values. A field that is at its default throughout is left out, so that a class can gain one."""
    kinds = set(map(type, values))
    layout = layout_of(*kinds) if len(kinds) == 1 and not isinstance(values[0], Enum) else None
    if layout is None:
        yield "", _described(values, simplify)
        return
    names = set(layout.slots)
    if hasattr(values[0], "__dict__"):
        names.update(*map(vars, values))
    for name in sorted(names - layout.transient - layout.unchecked):
        column = _described([getattr(value, name, None) for value in values], simplify)
        defaults = column.count(describe_briefly(layout.defaults[name], simplify)) if name in layout.defaults else 0
        if defaults < len(column):
            yield name, column


def _described(column: list[Any], simplify: Simplify) -> list[Any]:
    if _PLAIN.issuperset(map(type, column)):
        return column
    distinct = {id(value): value for value in column}  # many components share one colour
    described = {key: describe_briefly(value, simplify) for key, value in distinct.items()}
    return [described[id(value)] for value in column]


def _packed(column: list[Any]) -> bytes:
    """Bytes that are the same for 1 and 1.0, and for 0.0 and -0.0, as compiled and interpreted code must agree."""
    kinds = set(map(type, column))
    if kinds <= _NUMBERS and (int not in kinds or max(map(abs, column)) <= _LARGEST_EXACT):
        return struct.pack(f"<{len(column)}d", *[number + 0.0 for number in column])
    if float in kinds:
        column = [describe_briefly(value) if type(value) is float else value for value in column]
    return ascii(column).encode()
