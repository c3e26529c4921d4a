"""From JSON values to game values. The file only ever chooses among the types of the catalog."""

import base64
import inspect
import json
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, Flag
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any, NoReturn, TypeAlias

from ...core.bulk import are_all
from ...core.fields import Stamped, float_fields_of, mark_unread
from ...core.values import layout_of
from ...errors import GameFileError, did_you_mean
from ...files.documents import member
from .built_in import FORMER_NAMES, PREFIX, adapter_of, is_built_in
from .catalog import EXTRA, TAG, Catalog, fits, is_named_tuple, misfits_in, sort_of, stored_fields, transient_defaults
from .encoding import FACTORIES, MAPPINGS, SEQUENCES
from .paths import GAME_TEXT, decode_text
from .surfaces import SURFACE, decode_surface

Migration: TypeAlias = Callable[[str, dict[str, Any]], tuple[str, dict[str, Any]] | None]

_UNFINISHED = object()
_NUMBERS = frozenset({type(None), bool, int, float})


class Decoder:
    """`place` starts each error's message. `lenient` is for settings, whose unknown fields are passed over."""

    def __init__(self, catalog: Catalog, folder: Path, place: str, migrate: Migration | None, lenient: bool) -> None:
        self.catalog, self.folder, self.place, self.migrate, self.lenient = catalog, folder, place, migrate, lenient
        self.world_random: Random | None = None
        self.shared: list[Any] = []
        self.text: Callable[[str], str] = str  # what becomes of each text
        self._built: dict[int, Any] = {}

    def refuse(self, problem: str) -> NoReturn:
        raise GameFileError(f"{self.place}: {problem}") from None

    def value(self, node: Any, index: int | None = None) -> Any:
        """`index` is the node's place in `shared`. It is noted there before it is filled, so that cycles close."""
        if type(node) is list:
            items: list[Any] = self._note(index, [])
            is_grid = are_all(node, list) and _NUMBERS.issuperset(map(type, chain.from_iterable(node)))
            items += node if is_grid or _NUMBERS.issuperset(map(type, node)) else map(self.value, node)
            return items
        if type(node) is not dict:
            return self.text(node) if type(node) is str else node
        if TAG not in node:
            return self.named(node)
        tag = member(node, TAG, str, self.place)
        if tag.startswith(PREFIX):
            return self._object(tag, node, index)
        if tag == "shared":
            return self._shared(member(node, "index", int, self.place))
        if tag in SEQUENCES or tag in MAPPINGS:
            return self._container(tag, node, index)
        if tag == GAME_TEXT:
            rest = member(node, "value", str, self.place)
            return decode_text(rest, member(node, "backslashes", bool, self.place, False), self.folder)
        with self._building(tag):
            if tag == SURFACE:
                width, height = (member(node, side, int, self.place) for side in ("width", "height"))
                return decode_surface(width, height, member(node, "rgba", str, self.place))
            match tag:
                case "float":
                    return float(member(node, "value", str, self.place))
                case "bytes" | "bytearray":
                    data = base64.b64decode(member(node, "base64", str, self.place), validate=True)
                    return data if tag == "bytes" else bytearray(data)
                case "path" | "game path":
                    return (Path() if tag == "path" else self.folder) / member(node, "value", str, self.place)
                case "random":
                    return self._random(node)
                case "world.random" if self.world_random:
                    return self.world_random
                case "class":
                    return self.kind(member(node, "name", str, self.place))
        return self._object(tag, node, index)

    def named(self, node: dict[str, Any]) -> dict[str, Any]:
        return {
            name: item if type(item) in _NUMBERS else self.value(item) for name, item in node.items() if name != TAG
        }

    def kind(self, name: str) -> Any:
        if name not in self.catalog.by_name:
            if name.startswith(PREFIX):
                self.refuse(
                    f"the built-in type {name[:80]!r} is unknown. "
                    "Upgrade ecs-game-framework, or import ecs_game.systems before loading."
                )
            hint = did_you_mean(name[:80], self.catalog.by_name)
            self.refuse(f"the type {name[:80]!r} is not declared.{hint} Add it to Saves(types=[...]), or migrate it.")
        return self.catalog.by_name[name]

    def migrates(self, name: str) -> bool:
        return self.migrate is not None and not name.startswith(PREFIX)

    def finish(self, name: str, fields: dict[str, Any], blank: Any = None) -> Any:
        """The object that a stored name and its decoded fields stand for, or None if a migration drops it."""
        if self.migrate and self.migrates(name):
            if (migrated := self.migrate(name, fields)) is None:
                return None
            name, fields = migrated
        kind = self.kind(name)
        return self.build(kind, fields, blank if type(blank) is kind else None)

    def build(self, kind: Any, fields: dict[str, Any], blank: Any = None) -> Any:
        """An object with these fields. As in a snapshot, neither `__init__` nor `__post_init__` runs."""
        if issubclass(kind, Enum):
            with self._building(kind.__name__):
                return kind(fields["value"]) if issubclass(kind, Flag) else self._member(kind, fields["name"])
        if adapter := adapter_of(kind):
            with self._building(FORMER_NAMES.get(kind, kind.__name__)):
                return adapter.build(kind, **fields)
        extra = fields.pop(EXTRA, {})
        attributes = self._completed(kind, fields)
        with self._building(kind.__name__):
            if is_named_tuple(kind):
                return tuple.__new__(kind, attributes.values())
            return self._filled(_blank(kind) if blank is None else blank, {**extra, **attributes})

    def _note(self, index: int | None, value: Any) -> Any:
        if index is not None:
            self._built[index] = value
        return value

    def _shared(self, index: int) -> Any:
        if not 0 <= index < len(self.shared):
            self.refuse(f"there is no shared value {index}.")
        if index not in self._built:
            self._built[index] = _UNFINISHED
            self._built[index] = self.value(self.shared[index], index)
        if self._built[index] is _UNFINISHED:
            self.refuse(f"shared value {index} holds itself.")
        return self._built[index]

    def _container(self, tag: str, node: dict[str, Any], index: int | None) -> Any:
        with self._building(tag):
            if tag == "defaultdict":
                empty: Any = defaultdict(FACTORIES[node["factory"]])
            else:
                empty = deque(maxlen=node.get("most")) if tag == "deque" else (SEQUENCES | MAPPINGS)[tag]()
        mutable = tag not in ("tuple", "frozenset")
        self._note(index if mutable else None, empty)
        items = self.value(member(node, "items", list, self.place))
        with self._building(tag):
            if not mutable:
                return type(empty)(items)
            if tag in MAPPINGS:
                for key, item in items:
                    empty[key] = item
            else:
                empty.extend(items) if tag == "deque" else empty.update(items)
        return empty

    def _object(self, name: str, node: dict[str, Any], index: int | None) -> Any:
        known = self.catalog.by_name.get(name)
        is_filled_in_place = index is not None and known and layout_of(known) and not adapter_of(known)
        blank = self._note(index, _blank(known)) if is_filled_in_place else None
        return self.finish(name, self.named(node), blank)

    def _completed(self, kind: type, fields: dict[str, Any]) -> dict[str, Any]:
        """The value of each attribute: the stored one, or its default."""
        declared = stored_fields(kind)
        if declared is None:
            return fields
        if not self.lenient and (unknown := sorted(fields.keys() - declared.keys())):
            name = unknown[0][:80]
            self.refuse(f"{kind.__name__} has no field {name!r}.{did_you_mean(name, declared)} Migrate it.")
        checked = self.lenient or is_built_in(kind)  # a component of the game may hold what it likes
        attributes = {}
        for name, field in declared.items():
            if name in fields:
                value = attributes[field.attribute] = fields[name]
                if checked and not fits(value, field.sorts):
                    self.refuse_sort(f"{kind.__name__}.{name}", value, field.sorts)
                for place, item, sorts in misfits_in(kind, name, value) if checked and not is_built_in(kind) else ():
                    self.refuse_sort(f"{kind.__name__}.{name}{place}", item, sorts)
            elif field.default is None:
                self.refuse(f"{kind.__name__} lacks the field {name!r}. Give the field a default, or migrate it.")
            else:
                attributes[field.attribute] = field.default()
        return attributes

    def refuse_sort(self, name: str, value: object, sorts: frozenset[str]) -> NoReturn:
        shown = json.dumps(value)[:40] if isinstance(value, str | int | float | None) else sort_of(type(value))
        self.refuse(f"{name} is {shown}. It must be {' or '.join(sorted(sorts))}.")

    def _filled(self, blank: Any, attributes: dict[str, Any]) -> Any:
        kind: Any = type(blank)
        layout = layout_of(kind)
        assert layout is not None
        attributes |= {name: default() for name, default in transient_defaults(kind).items()}
        attributes |= {name: float(attributes[name]) for name in float_fields_of(kind)}
        for name, value in attributes.items():
            if name in layout.slots:
                object.__setattr__(blank, name, value)
            elif hasattr(blank, "__dict__") and not _is_property(kind, name):
                vars(blank)[name] = value  # never a property: setting one would run code that the file chose
            else:
                raise ValueError(f"it has no attribute {name[:80]!r}")
        if isinstance(blank, Stamped):
            mark_unread(blank)
        return blank

    def _member(self, kind: type[Enum], name: str) -> Enum:
        if name not in kind.__members__:
            self.refuse(f"{kind.__name__} has no member {name!r:.80}.{did_you_mean(name, kind.__members__)}")
        return kind[name]

    def _random(self, node: dict[str, Any]) -> Random:
        text, generator = member(node, "words", str, self.place), Random(0)
        words = tuple(int(text[start : start + 8], 16) for start in range(0, len(text), 8))
        generator.setstate((3, words, None if node.get("gauss") is None else float(node["gauss"])))
        return generator

    @contextmanager
    def _building(self, name: str) -> Iterator[None]:
        try:
            yield
        except (TypeError, ValueError, LookupError, AttributeError, OverflowError) as error:
            cause = f"no {error}" if isinstance(error, KeyError) else str(error).rpartition("() ")[2].rstrip(".")
            self.refuse(f"this {name} is damaged ({cause[:120]}).")


def _is_property(kind: type, name: str) -> bool:
    return any(inspect.isdatadescriptor(vars(base).get(name)) for base in kind.__mro__)


def _blank(kind: Any) -> Any:
    layout = layout_of(kind)
    assert layout is not None
    return layout.allocate(kind)
