"""The loops that read, check and write one field of many objects.

A column is a list with a value for each object. A list of one value stands for that very value in all of them.
"""

import math
import struct
import sys
from collections.abc import Callable
from enum import Enum
from pathlib import PurePath
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .scalars import from_numpy


class _Gap(Enum):  # unlike a bare object, it is still itself in a pickled snapshot
    UNSET = 0


UNSET: Final[object] = _Gap.UNSET  # in a column, for an object that lacks the field
DEEPEST: Final = 6  # compiled recursion has no limit of its own, and a list may hold itself
LARGEST_EXACT: Final = 1 << 53  # up to here a float holds every whole number
_SHARED_AS_THEY_ARE: Final = (Enum, type, PurePath)


@final
class _Group:
    def __init__(self) -> None:
        self.owners: Final[list[Any]] = []
        self.values: Final[list[Any]] = []


def group_by_type(entities: dict[Any, dict[Any, Any]]) -> dict[type, tuple[list[Any], list[Any]]]:
    """For each type, the entities that have it and their components."""
    groups: dict[Any, _Group] = {}
    for entity, components in entities.items():
        for kind, component in components.items():
            group = groups.get(kind)
            if group is None:
                group = groups[kind] = _Group()
            group.owners.append(entity)
            group.values.append(component)
    return {kind: (group.owners, group.values) for kind, group in groups.items()}


def outlines_of(entities: dict[Any, dict[Any, Any]]) -> list[dict[Any, Any]]:
    """For each entity, its component types in order, as the keys of a dict that all such entities share."""
    known: dict[Any, dict[Any, Any]] = {}
    outlines: list[dict[Any, Any]] = []
    kinds: list[Any] = []
    outline: dict[Any, Any] = {}
    for components in entities.values():
        if not _has_keys(components, kinds):  # most are like the one before
            kinds = list(components)
            outline = known.setdefault(tuple(kinds), dict.fromkeys(kinds))
        outlines.append(outline)
    return outlines


def _has_keys(mapping: dict[Any, Any], keys: list[Any]) -> bool:
    if len(mapping) != len(keys):
        return False
    place: i64 = 0
    for key in mapping:
        if key is not keys[place]:
            return False
        place += 1  # noqa: SIM113
    return True


def met_twice(values: list[Any], met: list[int]) -> list[Any]:
    """Those that are in the list more than once, or whose `id` is in `met`. A `set` would box each id."""
    size: i64 = 16
    while size < 2 * (len(values) + len(met)):
        size *= 2
    places = vec[i64]([0] * size)
    for identity in met:
        _is_new(places, identity)
    return [value for value in values if not _is_new(places, id(value))]


def _is_new(places: vec[i64], identity: i64) -> bool:
    """Add to a hash set with open addressing."""
    mask: i64 = len(places) - 1
    place: i64 = (((identity >> 4) & 0x7FFFFFFF) * 2654435761 >> 20) & mask
    while places[place] != 0:
        if places[place] == identity:
            return False
        place = (place + 1) & mask
    places[place] = identity
    return True


def pack_numbers(column: list[Any], with_bools: bool, one_nan: bool) -> bytes | None:
    """As little-endian doubles, or None unless all are floats or small whole numbers.

    1 and 1.0 give the same, and 0.0 and -0.0, as compiled and interpreted code must agree. With `one_nan` so do all
    NaNs, whose sign differs between processors.
    """
    numbers = vec[float]([0.0] * len(column))
    row: i64 = 0
    for value in column:
        if type(value) is float:
            number: float = value
            numbers[row] = math.nan if one_nan and number != number else number + 0.0
        elif type(value) is int or (with_bools and type(value) is bool):
            whole: int = int(value)
            if not -LARGEST_EXACT <= whole <= LARGEST_EXACT:
                return None
            numbers[row] = float(whole)
        else:
            return None
        row += 1
    buffer: Any = numbers
    return bytes(memoryview(buffer)) if sys.byteorder == "little" else struct.pack(f"<{row}d", *memoryview(buffer))


def hand_out(entities: dict[Any, dict[Any, Any]], kind: object, owners: list[Any], values: list[Any]) -> None:
    for row in range(len(owners)):
        entities[owners[row]][kind] = values[row]


def are_all(values: list[Any], kind: object) -> bool:
    """Whether each has exactly this type."""
    for value in values:  # noqa: SIM110  (interpreted, a generator takes twice as long)
        if type(value) is not kind:
            return False
    return True


def read_column(objects: list[Any], name: str, missing: object) -> list[Any]:
    first = getattr(objects[0], name, missing)
    for each in objects:
        if getattr(each, name, missing) is not first:
            return [getattr(other, name, missing) for other in objects]
    return [first]


def write_column(objects: list[Any], name: str, column: list[Any]) -> None:
    """It passes by `__setattr__`, and so fills frozen dataclasses too."""
    unset = UNSET
    step: i64 = 1 if len(column) > 1 else 0
    row: i64 = 0
    for each in objects:
        value = column[row]
        if value is not unset:
            object.__setattr__(each, name, value)
        row += step


def map_once(function: Callable[[Any], Any], column: list[Any]) -> list[Any]:
    """As `map`, with one call for each distinct object. Many components share one colour."""
    known: dict[int, Any] = {}
    results: list[Any] = []
    previous: object = known  # which is in no column
    result: object = None
    for value in column:
        if value is not previous:
            identity, previous = id(value), value
            if identity not in known:
                known[identity] = function(value)
            result = known[identity]
        results.append(result)
    return results


def are_constant(values: list[Any]) -> bool:
    """Whether nothing in these can change, so that a copy may share them."""
    for value in values:  # noqa: SIM110
        if type(value) is not float and not _is_plain(value, False, DEEPEST):
            return False
    return True


def is_constant(value: object) -> bool:
    return _is_plain(value, False, DEEPEST)


def is_plain(value: object) -> bool:
    """Whether it is made of constants and lists alone, with no cycle."""
    return _is_plain(value, True, DEEPEST)


def is_bare_tuple(kind: Any) -> bool:
    """Whether its items are all that there is to it."""
    return kind is tuple or (issubclass(kind, tuple) and hasattr(kind, "_fields") and not kind.__dictoffset__)


def _is_plain(value: Any, with_lists: bool, depth: i64) -> bool:
    kind = type(value)
    if kind is float or kind is int or value is None or kind is bool or kind is str:
        return True
    if (with_lists and kind is list) or (isinstance(value, tuple) and is_bare_tuple(kind)):
        if depth == 0:
            return False
        for item in value:  # noqa: SIM110
            if not _is_plain(item, with_lists, depth - 1):
                return False
        return True
    return kind is bytes or kind is object or isinstance(value, _SHARED_AS_THEY_ARE) or from_numpy(value) is not value
