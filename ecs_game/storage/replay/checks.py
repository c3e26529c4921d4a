"""Short digests of a world, one for each component type, resource and event type.

Replays store them, so what goes into a digest is part of the file format. `World.state_hash` is free to change.
"""

import struct
import zlib
from collections.abc import Iterator
from typing import Any

from ...core.bulk import LARGEST_EXACT, are_all, map_once, pack_numbers, read_column
from ...core.internals import state_of
from ...core.scalars import portable
from ...core.state import State, naming_the_culprit
from ...core.tables import Table
from ...core.values import Simplify, describe, describe_briefly
from ...core.world import World
from ...input.state import Input
from ...physics.dynamics.cache import ContactCache
from ...physics.events import Collision, CollisionEnded

Checks = dict[str, str]

# Their insides change from release to release, and whatever matters in them soon shows in the components.
_ENGINES_OWN = (Input, ContactCache)
_PLAIN = frozenset({type(None), bool, int, float})


def checks_of(world: World, *, everything: bool = False, simplify: Simplify = portable) -> tuple[Checks, int]:
    """The digests by name, and the number of components. Only `everything` covers the engine's own workings."""
    state = state_of(world)
    totals: dict[str, int] = {}
    with naming_the_culprit(state, describe):
        for name, entities, table in _groups(state, everything):
            total = zlib.crc32(_packed(entities))
            for field, packed in _columns(table, simplify) if table else ():
                total = zlib.crc32(packed, zlib.crc32(field.encode(), total))
            totals[name] = (totals.get(name, 0) + total) % 2**32  # two classes may share a name, in either order
    generator = world.random.getstate()[1]
    totals["world.random"] = zlib.crc32(struct.pack(f"<{len(generator)}I", *generator))
    return {name: f"{total:08x}" for name, total in totals.items()}, sum(map(len, state.entities.values()))


def differing(one: Checks, other: Checks) -> set[str]:
    """The names of the checks that differ. One that is absent equals one that is empty."""
    return {name for name in one.keys() | other.keys() if one.get(name, "") != other.get(name, "")}


def _groups(state: State, everything: bool) -> Iterator[tuple[str, list[Any], Table | None]]:
    """The name of each check, with the entities and the values that it covers."""
    yield "entities", [*state.entities, state.next_entity], None
    for table in state.component_tables():
        yield table.kind.__name__, table.entities, table
    for table in state.resource_tables():
        if everything or table.kind not in _ENGINES_OWN:
            yield f"resource {table.kind.__name__}", [], table
    for table in state.event_tables():
        name = f"event {table.kind.__name__}"
        if issubclass(table.kind, Collision) and not everything:
            yield name, [entity for event in table.values for entity in (event.a, event.b)], None
        else:
            yield name, [len(table.values)], table
    if state.paused:
        yield "paused systems", sorted(state.paused), None


def _columns(table: Table, simplify: Simplify) -> Iterator[tuple[str, bytes]]:
    """Each field's values. A field that is at its default throughout is left out, so that a class can gain one."""
    layout, values = table.layout, table.values
    if layout is None:
        yield (
            "",
            _partings(values, simplify) if table.exact is CollisionEnded else _packed(_described(values, simplify)),
        )
        return
    for name in sorted({*layout.slots, *table.attributes()} - layout.transient - layout.unchecked):
        column = _described(read_column(values, name, None), simplify)
        defaults = column.count(describe_briefly(layout.defaults[name], simplify)) if name in layout.defaults else 0
        if defaults < len(column):
            yield name, _packed(column, len(values) // len(column))


def _partings(events: list[CollisionEnded], simplify: Simplify) -> bytes:
    """As `_packed` gives for their descriptions. A busy tick has hundreds, and most are two ids and no more."""
    texts = []
    for event in events:
        parts = event.__reduce__()
        if len(parts) == len(ids := parts[1]) == 2 and are_all([*ids], int):
            texts.append(f"{{'': 'CollisionEnded', 'value': [[{ids[0]}, {ids[1]}]]}}")
        else:
            texts.append(ascii(describe_briefly(event, simplify)))
    return f"[{', '.join(texts)}]".encode()


def _described(column: list[Any], simplify: Simplify) -> list[Any]:
    if are_all(column, float) or _PLAIN.issuperset(map(type, column)):
        return column
    return map_once(lambda value: describe_briefly(value, simplify), column)


def _packed(column: list[Any], times: int = 1) -> bytes:
    """Of the column, repeated so many times."""
    packed = pack_numbers(column, True, False)
    if packed is not None and not _is_too_large(column):
        return packed * times
    texts = map_once(lambda value: ascii(describe_briefly(value) if type(value) is float else value), column)
    return f"[{', '.join(texts * times)}]".encode()


def _is_too_large(numbers: list[Any]) -> bool:
    """Whole numbers that stand beside a huge float are checked as text."""
    if are_all(numbers, float) or are_all(numbers, int) or int not in map(type, numbers):
        return False
    return not max(map(abs, numbers)) <= LARGEST_EXACT
