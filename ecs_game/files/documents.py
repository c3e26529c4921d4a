"""Reads and checks JSON from a file, which may be damaged, huge or of a later version."""

import json
import re
from collections.abc import Iterator
from itertools import chain, compress
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from ..errors import GameFileError

T = TypeVar("T")

MOST_DEPTH = 64  # far below the recursion limit, so that code may walk a document recursively

_NOT_SPACE = re.compile(r"\S")
_KINDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}


class CutShortError(GameFileError):
    """The text stops in the middle of its last line, as when its writer was killed."""


def parse_json(text: str, path: str | Path) -> Any:
    """The one JSON value in a file's text."""
    values = parse_json_values(text, path)
    first = next(values, None)
    if first is None:
        raise GameFileError(f"{path} is empty. Is it the right file?")
    if (second := next(values, None)) is not None:
        raise GameFileError(f"{second[0]}: more follows the end of the JSON value. Remove it.")
    return first[1]


def parse_json_values(text: str, path: str | Path) -> Iterator[tuple[str, Any]]:
    """Yield the place, as "FILE, line N", and the value of each JSON value in a series."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=_refuse_constant)
    line, start, end = 1, 0, 0
    while following := _NOT_SPACE.search(text, end):
        line += text.count("\n", start, following.start())
        start, place = following.start(), f"{path}, line {line}"
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            kind = CutShortError if text.find("\n", start) < 0 else GameFileError
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            raise kind(
                f"{path}, line {error.lineno}, column {error.colno}: this is not JSON ({cause}). "
                "Repair it, or use an undamaged copy."
            ) from None
        except ValueError as error:
            raise GameFileError(
                f"{place}: {str(error).partition(';')[0]}. Repair it, or use an undamaged copy."
            ) from None
        except RecursionError:
            refuse_depth(place)
        if text.count("[", start, end) + text.count("{", start, end) > MOST_DEPTH and _is_too_deep(value):
            refuse_depth(place)
        yield place, value


def require_format(document: Any, name: str, newest: int, path: str | Path) -> int:
    """The version of a document that must say `"format": name`, with a version that this release can read."""
    if not isinstance(document, dict) or document.get("format") != name:
        raise GameFileError(f"{path} is not an {name}. Is it the right file?")
    version = member(document, "version", int, str(path))
    if version > newest:
        raise GameFileError(
            f"{path} is an {name} of version {version}, and this release reads up to version {newest}. "
            "Upgrade ecs-game-framework."
        )
    if version < 1:
        raise GameFileError(f"{path}: there is no version {version}. Versions start at 1.")
    return version


def member(document: dict[str, Any], key: str, kind: type[T], place: str, default: T | None = None) -> T:
    """A value of an object, which must be of this type. With a `default` it may be absent or null."""
    value = document.get(key)
    if value is None and default is not None:
        return default
    if kind is int and type(value) is float and value.is_integer():  # some writers have only one kind of number
        value = int(value)
    if type(value) is not kind:
        found = f"is {json.dumps(value)[:40]}" if key in document else "is missing"
        raise GameFileError(f"{place}: {key[:40]!r} {found}. It must be {_KINDS[kind]}.")
    return value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {key[:40]!r} is given twice")
        found[key] = value
    return found


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON number")


def refuse_depth(place: str) -> NoReturn:
    raise GameFileError(f"{place}: this is nested more than {MOST_DEPTH} deep. Is it the right file?") from None


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MOST_DEPTH):
        level = list(chain.from_iterable(each.values() if type(each) is dict else each for each in _containers(level)))
    return any(True for _ in _containers(level))


def _containers(values: list[Any]) -> Iterator[Any]:
    return compress(values, map({dict, list}.__contains__, map(type, values)))
