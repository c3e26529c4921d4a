"""Components that many entities have are saved a field at a time, which is shorter and far quicker."""

import struct
from collections.abc import Iterator
from enum import Enum
from itertools import compress
from typing import Any

from ...core.bulk import UNSET, are_all, is_constant
from ...core.fields import float_fields_of
from ...core.tables import Columns, Form, Table, put_together
from ...core.values import layout_of
from ...files.documents import member
from .built_in import adapter_of
from .catalog import EXTRA, stored_fields, transient_defaults
from .decoding import Decoder
from .encoding import Encoder, are_json_numbers

FEWEST_ROWS = 50  # fewer are saved with their entities, where they are easier to read


def encode_table(table: Table, encoder: Encoder) -> dict[str, Any] | None:
    """None if these must be saved one by one. Those that are shared always are, and are left out of its `entities`."""
    kind, layout = table.kind, table.layout
    if len(table.values) < FEWEST_ROWS or layout is None or table.exact is not kind:
        return None
    if kind not in encoder.catalog.names or adapter_of(kind):
        return None
    if encoder.sharing:
        alone = [id(value) not in encoder.sharing for value in table.values]
        if not any(alone):
            return None
        table = Table(kind, list(compress(table.values, alone)), list(compress(table.entities, alone)))
    columns, extra = encoder.by_stored_name(kind, table.take_apart()[1])
    if extra or encoder.private_field(kind, columns) or any(map(_has_gap, columns.values())):
        return None
    encoder.meet(table.values)
    node: dict[str, Any] = {"type": encoder.name_of(kind), "entities": table.entities, "same": {}, "columns": {}}
    for name, column in columns.items():
        if len(column) == 1 or _is_one_value(column):
            node["same"][name] = encoder.whole(f"Entity {table.entities[0]}: {kind.__name__}.{name}", column[0])
        else:
            node["columns"][name] = column if are_json_numbers(column) else list(_nodes(table, name, column, encoder))
    return node


def _has_gap(column: list[Any]) -> bool:
    return type(UNSET) in set(map(type, column))


def _is_one_value(column: list[Any]) -> bool:
    kind = type(column[0])
    if kind not in (float, int, bool, str, type(None)) or not are_all(column, kind):
        return False
    if column.count(column[0]) < len(column):
        return False
    return kind is not float or column[0] != 0 or len({struct.pack("d", zero) for zero in column}) == 1  # -0.0


def _nodes(table: Table, name: str, column: list[Any], encoder: Encoder) -> Iterator[Any]:
    constants: dict[int, Any] = {}
    for entity, value in zip(table.entities, column, strict=True):
        node = constants.get(id(value))
        if node is None:
            node = encoder.whole(f"Entity {entity}: {table.kind.__name__}.{name}", value)
            if is_constant(value):
                constants[id(value)] = node
        yield node


def decode_table(record: dict[str, Any], following: int, decoder: Decoder) -> tuple[list[int], list[Any]]:
    """The entities and their components. One that a migration dropped is None."""
    file = decoder.place
    name = member(record, "type", str, f"{file}, tables")
    decoder.place = place = f"{file}, table of {name[:80]}"
    entities = member(record, "entities", list, place)
    if not are_all(entities, int):
        entities = [member({"entities": each}, "entities", int, place) for each in entities]
    if not entities or len(set(entities)) < len(entities) or min(entities) < 1 or max(entities) >= following:
        decoder.refuse(f"'entities' must list each id once, and they must be from 1 to {following - 1}.")
    columns = {field: [decoder.value(node)] for field, node in member(record, "same", dict, place).items()}
    listed = member(record, "columns", dict, place)
    for field in listed:
        decoder.place = place
        nodes = member(listed, field, list, place)
        if field in columns:
            decoder.refuse(f"{field[:80]!r} is in both 'same' and 'columns'.")
        if len(nodes) != len(entities):
            decoder.refuse(f"{field[:80]!r} has {len(nodes)} values. It needs {len(entities)}, one for each entity.")
        columns[field] = nodes if {list, dict}.isdisjoint(map(type, nodes)) else _values(nodes, entities, file, decoder)

    def one(row: int) -> Any:
        decoder.place = f"{file}, entity {entities[row]}"
        return decoder.finish(name, {field: column[row % len(column)] for field, column in columns.items()})

    values = None
    if not decoder.migrates(name) and EXTRA not in columns:
        for row in _one_of_each_type(columns):  # a field is checked by the type of its value alone
            one(row)
        values = _all_at_once(decoder.kind(name), columns, len(entities))
    return entities, values or list(map(one, range(len(entities))))


def _values(nodes: list[Any], entities: list[int], file: str, decoder: Decoder) -> list[Any]:
    values = []
    for entity, node in zip(entities, nodes, strict=True):
        decoder.place = f"{file}, entity {entity}"
        values.append(decoder.value(node))
    return values


def _one_of_each_type(columns: Columns) -> list[int]:
    rows = {0}
    for column in columns.values():
        if not are_all(column, type(column[0])):
            kinds = list(map(type, column))
            rows.update(map(kinds.index, set(kinds)))
    return sorted(rows)


def _all_at_once(kind: Any, stored: Columns, count: int) -> list[Any] | None:
    """None if they must be built one by one, which also tells what is wrong."""
    if layout_of(kind) is None or adapter_of(kind) or issubclass(kind, Enum):
        return None
    declared = stored_fields(kind)
    columns = dict(stored) if declared is None else {}
    defaults = transient_defaults(kind)
    for name, field in (declared or {}).items():
        if name in stored:
            columns[field.attribute] = stored[name]
        elif field.default is not None:
            defaults = defaults | {field.attribute: field.default}
    columns |= {name: [default() for _ in range(count)] for name, default in defaults.items()}
    try:
        columns |= {name: list(map(float, columns[name])) for name in float_fields_of(kind)}
    except (ValueError, OverflowError):
        return None
    return put_together(kind, Form.FIELDS, columns, count)
