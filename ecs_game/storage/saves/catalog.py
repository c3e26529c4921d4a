"""The types that a save may hold, by their stored names, and what is known of their fields."""

import dataclasses
import functools
import typing
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from enum import Enum
from itertools import count, repeat
from pathlib import PurePath
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar

from ...core.fields import float_fields_of
from ...core.values import layout_of
from .built_in import FORMER_NAMES, PREFIX, PRIVATE_FIELDS, adapter_of, engine_types, is_built_in

T = TypeVar("T")

TAG = "$"  # the key that says what an object is. No Python name can clash with it.
EXTRA = "$attributes"  # what a dataclass holds beside its fields

_SORTS: list[tuple[Any, str]] = [
    (NoneType, "null"),
    (bool, "true or false"),
    (int | float, "a number"),
    (str | PurePath, "text"),
    (Mapping, "a dict"),
    (Collection, "a list"),
]


def _remembered(function: Callable[[type], T]) -> Callable[[type], T]:
    return functools.lru_cache(maxsize=1024)(function)


class Field(NamedTuple):
    attribute: str
    default: Callable[[], Any] | None
    sorts: frozenset[str]  # roughly what its annotation allows; empty for anything


class Catalog:
    """The built-in types, the declared ones, and those that their annotations name."""

    def __init__(self, declared: Iterable[type]) -> None:
        self.by_name: dict[str, type] = {}
        waiting = [*declared, *engine_types()]
        while waiting:
            kind = waiting.pop()
            name = stored_name(kind)
            if not is_storable(kind) or self.by_name.get(name) is kind:
                continue
            if (other := self.by_name.setdefault(name, kind)) is not kind:
                raise ValueError(
                    f"Two saved types are named {name}, in {kind.__module__} and {other.__module__}. Rename one."
                )
            waiting += [named for hint in _hints(kind).values() for named in _classes_in(hint)]
        self.names = {kind: name for name, kind in self.by_name.items()}


def stored_name(kind: type) -> str:
    return PREFIX + FORMER_NAMES.get(kind, kind.__name__) if is_built_in(kind) else kind.__name__


def is_named_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and hasattr(kind, "_fields")


def is_storable(kind: Any) -> bool:
    if issubclass(kind, Enum) or is_named_tuple(kind) or adapter_of(kind):
        return True
    return kind is not object and kind is not Any and not issubclass(kind, PurePath) and layout_of(kind) is not None


@_remembered
def stored_fields(kind: type) -> dict[str, Field] | None:
    """By stored name. None for a plain class, which says nothing of its attributes."""
    hints = _hints(kind)
    if is_named_tuple(kind):
        named: Any = kind
        defaults = {name: _constant(value) for name, value in named._field_defaults.items()}
        return {name: Field(name, defaults.get(name), _sorts_of(hints.get(name))) for name in named._fields}
    if dataclasses.is_dataclass(kind):
        renamed = PRIVATE_FIELDS.get(kind.__name__, {}) if is_built_in(kind) else {}
        return {
            renamed.get(field.name, field.name): Field(field.name, default_of(field), _sorts_of_field(field, hints))
            for field in dataclasses.fields(kind)
            if not field.metadata.get("transient")
        }
    if is_built_in(kind) and float_fields_of(kind):
        return {name: Field(name, None, _sorts_of(float)) for name in float_fields_of(kind)}
    return None


@_remembered
def transient_defaults(kind: type) -> dict[str, Callable[[], Any]]:
    """Of a dataclass. A plain class gives its own, when the field is first read."""
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return {field.name: make for field in fields if field.metadata.get("transient") and (make := default_of(field))}


def default_of(field: dataclasses.Field[Any]) -> Callable[[], Any] | None:
    if field.default is not dataclasses.MISSING:
        return _constant(field.default)
    return None if field.default_factory is dataclasses.MISSING else field.default_factory


@_remembered
def sort_of(kind: type) -> str:
    return next((sort for bases, sort in _SORTS if issubclass(kind, bases)), "an object")


def fits(value: object, sorts: frozenset[str]) -> bool:
    """Only as strict as it takes to tell a damaged file: code that has a tuple for a list, or 1 for True, is right."""
    found = {"a number", "true or false"} if isinstance(value, int | float) else {sort_of(type(value))}
    return not sorts or isinstance(value, Enum) or not sorts.isdisjoint(found)


def misfits_in(kind: type, attribute: str, value: object) -> Iterator[tuple[str, object, frozenset[str]]]:
    """What a field's containers hold against its annotation: the subscripts of each, its value and what it may be."""
    return _misfits("", value, _hints(kind).get(attribute))


def _misfits(place: str, value: Any, hint: Any) -> Iterator[tuple[str, object, frozenset[str]]]:
    if typing.get_origin(hint) in (typing.Union, UnionType):
        fitting = [part for part in typing.get_args(hint) if fits(value, _sorts_of(part))]
        hint = fitting[0] if len(fitting) == 1 else None
    for key, item, wanted in _contents(value, hint):
        if fits(item, sorts := _sorts_of(wanted)):
            yield from _misfits(f"{place}[{key!r:.40}]", item, wanted)
        else:
            yield f"{place}[{key!r:.40}]", item, sorts


def _contents(value: Any, hint: Any) -> Iterable[tuple[object, object, Any]]:
    """The key or index, the value and the annotation of each thing in a container."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if not isinstance(origin, type) or not sort_of(origin) == sort_of(type(value)) in ("a list", "a dict"):
        return ()
    if isinstance(value, Mapping):
        return ((key, item, arguments[1]) for key, item in value.items()) if len(arguments) == 2 else ()
    hints = repeat(arguments[0]) if arguments and (origin is not tuple or ... in arguments) else arguments
    return zip(count(), value, hints)


def _sorts_of_field(field: dataclasses.Field[Any], hints: dict[str, Any]) -> frozenset[str]:
    sorts = _sorts_of(hints.get(field.name))
    return sorts | {sort_of(type(field.default))} if sorts and field.default is not dataclasses.MISSING else sorts


def _sorts_of(hint: Any) -> frozenset[str]:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Literal:
        return frozenset(sort_of(type(value)) for value in arguments)
    if origin in (typing.Union, UnionType):
        parts = [_sorts_of(argument) for argument in arguments]
        return frozenset().union(*parts) if all(parts) else frozenset()
    kind = origin or hint
    if not isinstance(kind, type) or kind in (Any, object):
        return frozenset()
    sort = sort_of(kind)
    if sort == "a list":
        return frozenset({sort, "an object"})  # as a pygame colour stands for a tuple
    is_exact = sort != "an object" or dataclasses.is_dataclass(kind) or issubclass(kind, Enum)
    return frozenset({sort}) if is_exact else frozenset()


@_remembered
def _hints(kind: type) -> dict[str, Any]:
    if dataclasses.is_dataclass(kind):
        written = {field.name: field.type for field in dataclasses.fields(kind) if not field.metadata.get("transient")}
    elif is_named_tuple(kind):
        written = getattr(kind, "__annotations__", {})
    else:
        return {}
    try:
        return {name: hint for name, hint in typing.get_type_hints(kind).items() if name in written}
    except (NameError, TypeError, AttributeError):  # one in quotes names what only a type checker imports
        return {name: hint for name, hint in written.items() if not isinstance(hint, str)}


def _classes_in(hint: Any) -> Iterator[type]:
    if isinstance(hint, type):
        yield hint
    for argument in typing.get_args(hint):
        yield from _classes_in(argument)


def _constant(value: Any) -> Callable[[], Any]:
    return lambda: value
