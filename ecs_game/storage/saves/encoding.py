"""From game values to JSON values."""

import base64
import math
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Collection, Iterable
from enum import Enum, Flag
from itertools import chain, repeat
from pathlib import Path, PurePath
from random import Random
from typing import Any

from ...core.bulk import are_all
from ...core.scalars import from_numpy, is_surface
from ...core.transience import ADVICE, transient_names
from ...core.values import fields_of, layout_of
from .built_in import adapter_of, is_built_in
from .catalog import EXTRA, TAG, Catalog, is_named_tuple, is_storable, stored_fields
from .paths import encode_text
from .surfaces import MOST_PIXELS, SURFACE, encode_surface

SEQUENCES: dict[str, type] = {kind.__name__: kind for kind in (tuple, set, frozenset, deque)}
MAPPINGS: dict[str, type] = {kind.__name__: kind for kind in (dict, defaultdict, Counter, OrderedDict)}
FACTORIES: dict[str, type] = {kind.__name__: kind for kind in (int, float, str, bool, list, set, dict)}

_AS_THEY_ARE = frozenset({type(None), bool, int})
_NUMBERS = _AS_THEY_ARE | {float}


class UnsavableError(TypeError):
    """A mistake in the game's code. `path` grows, from the inside out, as the error rises."""

    def __init__(self, problem: str) -> None:
        super().__init__()
        self.path, self.problem = "", problem

    def __str__(self) -> str:
        return f"{self.path} {self.problem}"


class Encoder:
    """With `exact`, a dict keeps its order however the file is rewritten, and `repeated` notes the shared objects.

    A second encoder that is given those puts each once in `shared`, and refers to it there.
    """

    def __init__(
        self, catalog: Catalog, folder: Path, *, exact: bool = False, sharing: frozenset[int] = frozenset()
    ) -> None:
        self.catalog, self.folder, self.exact, self.sharing = catalog, folder, exact, sharing
        self.world_random: Random | None = None
        self.shared: list[Any] = []
        self.repeated: set[int] = set()
        self._met: dict[int, tuple[int, object]] = {}  # its place in `shared`, and the object, to keep the id taken

    def whole(self, owner: str, value: object) -> Any:
        """Encode a component or the like, which errors call `owner`."""
        try:
            return self._within(owner, value)
        except UnsavableError as error:
            raise error.with_traceback(None) from None
        except RecursionError:
            raise TypeError(f"{owner} is nested too deeply to save. Link long chains by index or entity id.") from None

    def value(self, value: Any) -> Any:
        kind = type(value)
        if kind in _AS_THEY_ARE:
            return value
        if kind is str:
            return encode_text(value, self.folder)
        if kind is float:
            return value if math.isfinite(value) else {TAG: "float", "value": repr(value)}
        if (plain := from_numpy(value)) is not value:
            return self.value(plain)
        if value is self.world_random:
            return {TAG: "world.random"}
        if not self.exact or isinstance(value, tuple | frozenset | bytes | Enum | PurePath | type):
            return self._contents(value, kind)
        identity = id(value)
        if identity in self._met:
            self.repeated.add(identity)
            return {TAG: "shared", "index": self._met[identity][0]}
        index = len(self.shared)
        self._met[identity] = (index, value)
        if identity not in self.sharing:
            return self._contents(value, kind)
        self.shared.append(None)
        self.shared[index] = self._contents(value, kind)
        return {TAG: "shared", "index": index}

    def name_of(self, kind: type) -> str:
        if kind in self.catalog.names:
            return self.catalog.names[kind]
        if is_storable(kind) and not is_built_in(kind):
            raise UnsavableError(f"has the type {kind.__name__}, which is not declared. Add it to Saves(types=[...]).")
        raise UnsavableError(
            f"has the type {kind.__name__}, which cannot be saved. Keep plain data there, or {ADVICE} to leave it out."
        )

    def meet(self, values: list[Any]) -> None:
        """Note objects that are stored a field at a time, so that any other place that holds one shows."""
        met = dict(zip(map(id, values), zip(repeat(0), values), strict=True))
        if len(met) < len(values):
            self.repeated.update(key for key, uses in Counter(map(id, values)).items() if uses > 1)
        self.repeated.update(met.keys() & self._met.keys())
        self._met.update(met)

    @staticmethod
    def by_stored_name(kind: type, attributes: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        """The fields that are stored, and what a dataclass holds beside them."""
        held = {name: item for name, item in attributes.items() if name not in transient_names(kind)}
        declared = stored_fields(kind)
        if declared is None:
            return held, {}
        return {name: held.pop(field.attribute) for name, field in declared.items() if field.attribute in held}, held

    @staticmethod
    def private_field(kind: type, names: Iterable[str]) -> str | None:
        return next((name for name in names if name.startswith("_")), None) if is_built_in(kind) else None

    def _within(self, step: str, value: object) -> Any:
        try:
            return self.value(value)
        except UnsavableError as error:
            error.path = step + error.path
            raise

    def _contents(self, value: Any, kind: type) -> Any:
        if kind in self.catalog.names:
            return {TAG: self.catalog.names[kind], **self._fields(value, kind)}
        if kind is list:
            return self._items(value)
        if SEQUENCES.get(kind.__name__) is kind:
            items = sorted(self._items(value), key=repr) if isinstance(value, set | frozenset) else self._items(value)
            return {TAG: kind.__name__, "items": items} | ({"most": value.maxlen} if kind is deque else {})
        if MAPPINGS.get(kind.__name__) is kind:
            return self._mapping(value, kind)
        if kind in (bytes, bytearray):
            return {TAG: kind.__name__, "base64": base64.b64encode(value).decode()}
        if isinstance(value, Path):
            inside = value.is_absolute() and value.is_relative_to(self.folder)  # the game may be moved
            path = value.relative_to(self.folder) if inside else value
            return {TAG: "game path" if inside else "path", "value": path.as_posix()}
        if kind is Random:
            return encode_random(value)
        if is_surface(value):
            if value.get_width() * value.get_height() > MOST_PIXELS:
                raise UnsavableError(f"is a Surface of over {MOST_PIXELS:,} pixels. Use an image file, or {ADVICE}.")
            return {TAG: SURFACE, **encode_surface(value)}
        if isinstance(value, type):
            return {TAG: "class", "name": self.name_of(value)}
        return self.name_of(kind)  # raises

    def _items(self, value: Any) -> list[Any]:
        if are_json_numbers(value):
            return list(value)
        if self._are_unshared_rows(items := list(value)):
            self.meet(items)
            return items
        return [self._within(f"[{index}]", item) for index, item in enumerate(value)]

    def _are_unshared_rows(self, items: list[Any]) -> bool:
        """Lists of numbers, as in a grid or the contact cache, need no walk."""
        if not (self.exact and are_all(items, list) and self.sharing.isdisjoint(map(id, items))):
            return False
        return are_json_numbers(list(chain.from_iterable(items)))

    def _mapping(self, value: Any, kind: type) -> dict[str, Any]:
        if kind is dict and not self.exact and all(map(self._is_plain_key, value)):
            return {key: self._within(f"[{key!r}]", item) for key, item in value.items()}
        pairs = [[self._within(" key", key), self._within(f"[{key!r}]", item)] for key, item in value.items()]
        if kind is not defaultdict:
            return {TAG: kind.__name__, "items": pairs}
        if value.default_factory not in FACTORIES.values():
            raise UnsavableError(f"is a defaultdict whose factory is none of {', '.join(FACTORIES)}. Use a dict.")
        return {TAG: kind.__name__, "items": pairs, "factory": value.default_factory.__name__}

    def _is_plain_key(self, key: object) -> bool:
        return type(key) is str and key[:1] != TAG and encode_text(key, self.folder) is key

    def _fields(self, value: Any, kind: type) -> dict[str, Any]:
        if isinstance(value, Enum):
            return {"value": value.value} if isinstance(value, Flag) else {"name": value.name}
        if adapter := adapter_of(kind):
            return self._named(adapter.fields(value))
        if is_named_tuple(kind):
            return self._named(value._asdict())
        layout = layout_of(kind)
        assert layout is not None
        fields, held = self.by_stored_name(kind, fields_of(value, layout))
        if private := self.private_field(kind, (*fields, *held)):
            raise UnsavableError(f"has the private field {private}. Name it in ecs_game/storage/saves/built_in.py.")
        return self._named(fields) | ({EXTRA: self._named(held)} if held else {})

    def _named(self, fields: dict[str, Any]) -> dict[str, Any]:
        return {
            name: item if type(item) in _AS_THEY_ARE else self._within(f".{name}", item)
            for name, item in fields.items()
        }


def are_json_numbers(values: Collection[Any]) -> bool:
    """Whether JSON takes them as they are. None counts as one."""
    try:
        return _NUMBERS.issuperset(map(type, values)) and math.isfinite(sum(filter(None, values), 0.0))
    except OverflowError:  # a whole number that no float holds
        return False


def encode_random(generator: Random) -> dict[str, Any]:
    _, words, gauss = generator.getstate()
    return {TAG: "random", "words": "".join(f"{word:08x}" for word in words), "gauss": gauss}
