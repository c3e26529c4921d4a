"""`World.state_hash`, taken a column at a time.

A column is split by the sort of its values, and tuples and lists are split into their items, until numbers can be
packed together. What is left is described value by value. Each step goes by the values alone, never by how they are
spelt or shared. A column of equal constants has the digest of one of them, so a uniform one costs nothing.
"""

import sys
from collections.abc import Iterator
from enum import Enum
from itertools import chain, compress
from typing import Any

from .bulk import DEEPEST, is_bare_tuple, is_constant, is_plain, map_once, pack_numbers
from .scalars import from_numpy, is_numpy_scalar
from .state import State, lesser_parts, naming_the_culprit
from .tables import Table, collector_paused
from .values import describe, sha256_of

_WIDEST = 16  # a longer tuple is data in bulk, not a record
_NUMBER, _TUPLE, _LIST, _OTHER = "n", "t", "l", "o"


@collector_paused()
def digest(state: State) -> str:
    with naming_the_culprit(state, describe):
        groups = state.component_tables(), state.resource_tables(), state.event_tables()
        tables = [sorted(sha256_of(_table(table)) for table in tables) for tables in groups]
    return sha256_of([ascii([tables, *lesser_parts(state)]).encode(), _numbers(list(state.entities))])[:16]


def _table(table: Table) -> Iterator[bytes]:
    _, columns = table.take_apart()
    names = sorted(columns.keys() - (table.layout.transient if table.layout else ()))
    classes = [type(value).__name__ for value in table.values] if table.is_mixed else [table.exact.__name__]
    yield _sized(ascii([table.kind.__name__, classes, names, len(table.values)]).encode())
    yield _sized(_numbers(table.entities))
    for name in names:
        column = columns[name]
        if len(column) == 1 and not is_constant(column[0]):
            column = column * len(table.values)
        yield from map(_sized, _column(column, DEEPEST))


def _sized(piece: bytes) -> bytes:
    return b"%d:%b" % (len(piece), piece)


def _column(column: list[Any], depth: int) -> Iterator[bytes]:
    if packed := pack_numbers(column, False, True):  # as below, without a look at the types first
        yield from (_NUMBER.encode(), _collapsed(packed))
        return
    kinds = set(map(type, column))
    if any(_is_whole_enum(kind) or is_numpy_scalar(kind) for kind in kinds):
        column = [int(value) if _is_whole_enum(type(value)) else from_numpy(value) for value in column]
        kinds = set(map(type, column))
    sorts = {kind: _sort_of(kind) for kind in kinds}
    present = sorted(set(sorts.values()))
    marks = "".join(map(sorts.__getitem__, map(type, column))) if len(present) > 1 else "".join(present)
    yield marks.encode()
    for sort in present:
        part = list(compress(column, map(sort.__eq__, marks))) if len(present) > 1 else column
        if sort == _NUMBER:
            yield _numbers(part)
        elif sort == _TUPLE and depth and max(map(len, part)) <= _WIDEST:
            yield from _tuples(part, depth - 1)
        elif sort == _LIST and depth and is_plain(part):
            yield _numbers(list(map(len, part)))
            yield from _column(list(chain.from_iterable(part)), depth - 1)
        else:
            yield _described(part)


def _is_whole_enum(kind: type) -> bool:
    return issubclass(kind, int) and issubclass(kind, Enum)


def _sort_of(kind: type) -> str:
    return _NUMBER if kind in (int, float) else _LIST if kind is list else _TUPLE if is_bare_tuple(kind) else _OTHER


def _numbers(numbers: list[Any]) -> bytes:
    packed = pack_numbers(numbers, False, True)
    if packed is None and all(map(_fits_a_float, numbers)):  # 2**60 must hash as the float that equals it
        packed = pack_numbers(list(map(float, numbers)), False, True)
    return _described(numbers) if packed is None else _collapsed(packed)


def _fits_a_float(number: float) -> bool:
    return isinstance(number, float) or (abs(number) <= sys.float_info.max and float(number) == number)


def _collapsed(packed: bytes) -> bytes:
    return b"=" + (packed[:8] if packed == packed[:8] * (len(packed) // 8) else packed)


def _tuples(tuples: list[Any], depth: int) -> Iterator[bytes]:
    lengths = list(map(len, tuples))
    yield _numbers(lengths)
    for length in sorted(set(lengths)):
        for items in zip(*compress(tuples, map(length.__eq__, lengths)), strict=True):
            yield from _column(list(items), depth)


def _described(values: list[Any]) -> bytes:
    texts = map_once(lambda value: ascii(describe(value)), values)
    return ("~" + "\n".join(texts[:1] if texts.count(texts[0]) == len(texts) else texts)).encode()
