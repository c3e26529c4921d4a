"""Turns `--set KEY=VALUE` into the fields of a scene."""

import dataclasses
import math
import types
import typing
from enum import Enum
from pathlib import Path
from typing import Any

from ..errors import UsageError, unknown
from ..runtime.scene import Scene

_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_DESCRIPTIONS = {int: "a whole number", float: "a finite number", bool: "true or false", Path: "a path"}


def fields_of(kind: type[Scene]) -> dict[str, dataclasses.Field[Any]]:
    fields: tuple[dataclasses.Field[Any], ...] = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return {field.name: field for field in fields if field.init and not field.name.startswith("_")}


def defaults_of(kind: type[Scene]) -> dict[str, str]:
    """Each option's default as it would be typed, or a word for what to type."""
    return {
        name: name.upper() if field.default in (None, dataclasses.MISSING) else str(_plain(field.default))
        for name, field in fields_of(kind).items()
    }


def with_options(scene: Scene | type[Scene], settings: list[str]) -> Scene:
    """An instance of a scene, with some fields set from `KEY=VALUE` texts."""
    kind = scene if isinstance(scene, type) else type(scene)
    fields = fields_of(kind)
    values = dict(_parse_setting(kind, setting) for setting in settings)
    missing = dataclasses.MISSING
    needed = [name for name, field in fields.items() if field.default is missing and field.default_factory is missing]
    if isinstance(scene, type) and (name := next((name for name in needed if name not in values), None)):
        raise UsageError(f"{kind.__name__} has no default for its option {name}. Add --set {name}=VALUE.")
    if not values:
        return scene() if isinstance(scene, type) else scene
    try:
        return scene(**values) if isinstance(scene, type) else dataclasses.replace(scene, **values)  # type: ignore[type-var]
    except ValueError as error:  # a scene checks its options in __post_init__
        raise UsageError(f"--set {' '.join(settings)}: {error}") from None


def split_setting(setting: str) -> tuple[str, str]:
    """The field's name and the text of its value."""
    name, equals, text = setting.partition("=")
    if not equals:
        raise UsageError(f"--set {setting} has no value. Write --set {setting}=VALUE.")
    return name.strip().replace("-", "_"), text


def _parse_setting(kind: type[Scene], setting: str) -> tuple[str, Any]:
    (name, text), fields = split_setting(setting), fields_of(kind)
    if name not in fields:
        remedy = "" if fields else f" The options of {kind.__name__} would be its @dataclass fields."
        raise UsageError(unknown("option", name, fields) + remedy)
    annotation = fields[name].type
    try:
        return name, _parse(typing.get_type_hints(kind)[name] if isinstance(annotation, str) else annotation, text)
    except ValueError as error:
        raise UsageError(f"--set {setting}: {error}") from None


def _parse(annotation: Any, text: str) -> Any:
    origin, members = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (typing.Union, types.UnionType):
        return _parse_union(members, text)
    if origin is typing.Literal or (isinstance(annotation, type) and issubclass(annotation, Enum)):
        choices = {str(_plain(choice)): choice for choice in members or annotation}
        if text not in choices:
            raise ValueError(unknown("value", text, choices))
        return choices[text]
    if origin in (tuple, list):
        items = [item.strip() for item in text.split(",")]
        kinds = members if origin is tuple and ... not in members else members[:1] * len(items)
        if len(kinds) != len(items):
            raise ValueError(f"give {len(kinds)} values, with commas between them.")
        return origin(map(_parse, kinds, items))
    if annotation in (str, Any):
        return text
    if annotation not in _DESCRIPTIONS:
        raise ValueError(
            "an option of this type cannot be set here. Use str, int, float, bool, Path, Literal or an Enum."
        )
    return _parse_simple(annotation, text)


def _parse_simple(kind: type, text: str) -> Any:
    try:
        if kind is Path and text:
            return Path(text).expanduser().absolute()  # a typed path starts from the working folder, not the game's
        if kind is bool:
            return _TRUTHS[text.lower()]
        if kind in (int, float) and math.isfinite(number := kind(text)):
            return number
    except (ValueError, KeyError, OverflowError, RuntimeError):
        pass
    raise ValueError(f"{text!r} is not {_DESCRIPTIONS[kind]}.")


def _parse_union(members: tuple[Any, ...], text: str) -> Any:
    if types.NoneType in members and text.lower() == "none":
        return None
    errors = []
    for member in sorted(members, key=lambda member: (member is str, member is Path)):  # these two accept anything
        if member is not types.NoneType:
            try:
                return _parse(member, text)
            except ValueError as error:
                errors.append(error)
    raise errors[0]


def _plain(value: object) -> object:
    return value.name.lower() if isinstance(value, Enum) else str(value).lower() if isinstance(value, bool) else value
