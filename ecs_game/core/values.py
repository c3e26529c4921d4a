"""Reading and copying any game value: the ground under snapshots, hashes and comparisons."""

import copy
import copyreg
import dataclasses
import functools
import threading
from collections import deque
from collections.abc import Callable, Iterable
from enum import Enum
from pathlib import PurePath
from random import Random
from types import (
    BuiltinFunctionType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any, TypeAlias, TypeVar

from .bulk import are_all, are_constant, is_constant
from .fields import FLOAT_FIELDS, Reporter, Stamped, mark_unread
from .scalars import is_surface, portable
from .transience import ADVICE, TransientField, transient_names

T = TypeVar("T")

LONG_BYTES = 256  # from this length on, bytes are described by a digest. Changing it changes state hashes.
MOST_REMEMBERED = 64 * 2**20  # the total length of the bytes that are kept alive for the sake of their digests

_SELF_DESCRIBING = frozenset({type(None), bool, int})
_ATOMS = _SELF_DESCRIBING | {float, str, bytes}
_NAMED = (type, FunctionType, BuiltinFunctionType)
_MUTABLE_CONTAINERS = (list, deque, set, dict)
_CONTAINERS = (*_MUTABLE_CONTAINERS, tuple, frozenset)
_NO_ATTRIBUTES: dict[str, Any] = {}
_UNSET = object()
_set_field = object.__setattr__  # it fills frozen dataclasses too
_HEAP_TYPE = 1 << 9
_IMMUTABLE_TYPE = 1 << 8


class UncapturableError(TypeError):
    """A value is not data. `path` grows, from the inside out, as the error rises."""

    def __init__(self, value: object) -> None:
        super().__init__()
        names = {FunctionType: "closure", MethodType: "bound method", BuiltinFunctionType: "bound method"}
        self.kind = names.get(type(value), type(value).__name__)
        self.is_misplaced = type(value) is TransientField
        self.path = ""

    def __str__(self) -> str:
        if self.is_misplaced:
            return f"{self.path} was set to transient(), which has no effect there. Instead, {ADVICE}."
        return (
            f"{self.path} holds a {self.kind}, which cannot be captured. Keep plain data there, "
            f"or {ADVICE} to leave it out of the state."
        )


@dataclasses.dataclass(frozen=True)
class Layout:
    """Where the instances of a class keep their fields, beside `__dict__`."""

    slots: tuple[str, ...]
    hashed_slots: tuple[str, ...]  # sorted, and without the transient ones
    transient: frozenset[str]
    unchecked: frozenset[str]  # state that a built-in type has gained since replays first stored checks of it
    frozen: bool
    defaults: dict[str, Any]
    allocate: Callable[[Any], Any]  # the built-in `__new__`: the class's own may need arguments


@functools.lru_cache(maxsize=1024)
def layout_of(kind: type) -> Layout | None:
    """The layout of a class written in Python, or None if part of it is hidden in C or it copies itself."""
    if kind is TransientField:
        return None
    slots: list[str] = []
    for base in reversed(kind.__mro__[:-1]):
        if base in FLOAT_FIELDS:
            slots += FLOAT_FIELDS[base]
        elif base not in (Reporter, Stamped):
            if _written_in_c(base) or "__reduce__" in vars(base) or "__reduce_ex__" in vars(base):
                return None
            slots += [name for name, member in vars(base).items() if isinstance(member, MemberDescriptorType)]
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    left_out = transient_names(kind)
    frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    makers: list[Any] = [base.__new__ for base in kind.__mro__]
    allocate = next(maker for maker in makers if not isinstance(maker, FunctionType))
    unchecked = frozenset(field.name for field in fields if field.metadata.get("unchecked"))
    hashed = tuple(sorted(set(slots) - left_out))
    return Layout(tuple(slots), hashed, left_out, unchecked, frozen, _defaults(fields), allocate)


def _defaults(fields: tuple[dataclasses.Field[Any], ...]) -> dict[str, Any]:
    """Of the factories only the built-in containers are called: any other might have an effect, or vary."""
    defaults = {field.name: field.default for field in fields if field.default is not dataclasses.MISSING}
    factories: dict[str, Any] = {field.name: field.default_factory for field in fields}
    return defaults | {name: make() for name, make in factories.items() if make in _CONTAINERS}


def _written_in_c(kind: type) -> bool:
    if not kind.__flags__ & _HEAP_TYPE or kind.__flags__ & _IMMUTABLE_TYPE:
        return True
    return any(isinstance(member, GetSetDescriptorType) and name[:2] != "__" for name, member in vars(kind).items())


def fields_of(value: object, layout: Layout) -> dict[str, Any]:
    try:
        found = {name: getattr(value, name) for name in layout.slots}
    except AttributeError:  # a slot that was never set
        found = {name: getattr(value, name) for name in layout.slots if hasattr(value, name)}
    found.update(getattr(value, "__dict__", ()))
    return found


Simplify: TypeAlias = Callable[[Any], Any]  # gives what is described in a value's place

# Where `describe` has been: the ids of the value's parents, and of each mutable object met, with its number and the
# object itself, to keep the id taken. Without the latter, a graph would be walked along every one of its paths.
# Then whether fields at their defaults are left out, and how values are simplified.
_Trail: TypeAlias = tuple[tuple[int, ...], dict[int, tuple[int, object]], bool, Simplify]


def sha256_of(pieces: Iterable[bytes]) -> str:
    import hashlib  # imported late: it loads OpenSSL, which would slow every start

    total = hashlib.sha256()
    for piece in pieces:
        total.update(piece)
    return total.hexdigest()


class _Digests:
    """Remembers the digests of long bytes, such as a map's tiles, which stay the same object from tick to tick."""

    def __init__(self) -> None:
        self.known: dict[bytes, str] = {}  # bytes keep their own `hash()`, so a look-up does not read them again
        self.length = 0
        self._lock = threading.Lock()

    def of(self, data: bytes) -> str:
        digest = self.known.get(data)  # one look-up, as another thread may empty it at any moment
        if digest is None:
            digest = sha256_of([data])[:32]
            with self._lock:
                if self.length > MOST_REMEMBERED:
                    self.known.clear()
                    self.length = 0
                self.known[data] = digest
                self.length += len(data)
        return digest


DIGESTS = _Digests()


def describe(value: Any, trail: _Trail | None = None) -> Any:
    """Plain data that is equal for equal values, in any process, compiled or not.

    An object becomes a dict of its fields, with its class name under the key "".
    """
    parents, met, brief, simplify = trail or ((), {}, False, portable)
    value = simplify(value)
    kind: type = type(value)
    if kind is float:
        # Compiled fields turn 1 into 1.0, and 0 has no sign in interpreted ones.
        return int(value) if value.is_integer() else value
    if kind is bytes and len(value) >= LONG_BYTES:
        return {"": "bytes", "length": len(value), "digest": DIGESTS.of(value)}
    if kind in _ATOMS:
        return value
    layout = layout_of(kind)
    if layout is None:
        if isinstance(value, Enum):
            return int(value) if isinstance(value, int) else f"{kind.__name__}.{value.name}"
        if isinstance(value, _NAMED):
            return _qualified_name(value)
        if isinstance(value, PurePath):
            return value.name  # the folder differs from machine to machine
        if is_surface(value):
            return {"": "Surface"}  # like an image file's, its pixels are no state: each pygame draws its own way
    identity = id(value)
    if identity in parents:
        return f"<{len(parents) - parents.index(identity)} up>"
    if identity in met:
        return f"<object {met[identity][0]} again>"
    if isinstance(value, _MUTABLE_CONTAINERS) if layout is None else not layout.frozen:
        met[identity] = (len(met), value)
    trail = ((*parents, identity), met, brief, simplify)
    if layout is not None:
        fields = _describe_fields(value, layout, trail)
        return _without_defaults(fields, layout, simplify) if brief else fields
    if isinstance(value, _CONTAINERS):
        items = _describe_items(value, trail)
        held = getattr(value, "__dict__", _NO_ATTRIBUTES)  # of a subclass
        attributes = held and {name: item for name, item in held.items() if name not in transient_names(kind)}
        return {"": kind.__name__, "items": items, "fields": describe(attributes, trail)} if attributes else items
    parts = value.__checked__() if brief and hasattr(kind, "__checked__") else _reduced(value)[1:]
    return {"": kind.__name__, "value": describe(parts, trail)}


def describe_briefly(value: Any, simplify: Simplify = portable) -> Any:
    """As `describe`, less the dataclass fields at their defaults, so that it stays the same as a class gains one."""
    return describe(value, ((), {}, True, simplify))


def _without_defaults(fields: dict[str, Any], layout: Layout, simplify: Simplify) -> dict[str, Any]:
    defaults = layout.defaults
    return {
        name: item
        for name, item in fields.items()
        if name not in layout.unchecked and (name not in defaults or item != describe_briefly(defaults[name], simplify))
    }


def _describe_fields(value: object, layout: Layout, trail: _Trail) -> dict[str, Any]:
    """Most of a state is numbers in fields, so those are settled here, with no call for each."""
    described: dict[str, Any] = {"": type(value).__name__}
    attributes = getattr(value, "__dict__", _NO_ATTRIBUTES)
    # Sorted, because the order in which they were first set is not state.
    names = sorted({*attributes, *layout.slots} - layout.transient) if attributes else layout.hashed_slots
    for name in names:
        item = attributes[name] if name in attributes else getattr(value, name, _UNSET)
        if type(item) is float:
            described[name] = int(item) if item.is_integer() else item
        elif type(item) in _SELF_DESCRIBING:
            described[name] = item
        elif type(item) is str:
            described[name] = trail[3](item)
        elif item is not _UNSET:
            described[name] = _within(".{}", name, describe, item, trail)
    return described


def _describe_items(value: Any, trail: _Trail) -> list[Any]:
    if isinstance(value, dict):
        return [[describe(key, trail), _within("[{!r}]", key, describe, item, trail)] for key, item in value.items()]
    if isinstance(value, set | frozenset):  # each from the same start, because their order differs from run to run
        if are_all([*value], int):
            return sorted(value, key=repr)
        parents, met, brief, simplify = trail
        return sorted((describe(item, (parents, dict(met), brief, simplify)) for item in value), key=repr)
    return [
        item if type(item) in _SELF_DESCRIBING else _within("[{}]", index, describe, item, trail)
        for index, item in enumerate(value)
    ]


def duplicate(value: T, copies: dict[int, Any]) -> T:
    """A deep copy that shares transient fields and surfaces. `copies` keeps shared objects shared."""
    kind: Any = type(value)
    if kind in _ATOMS or kind is object:  # a bare object is a sentinel
        return value
    if id(value) not in copies:
        if (layout := layout_of(kind)) is not None:
            _duplicate_fields(value, layout, copies)
        elif is_constant(value) or is_surface(value):
            return value
        elif isinstance(value, _NAMED):
            _qualified_name(value)
            return value
        else:
            copies.setdefault(id(value), _duplicate_new(value, kind, copies))  # a cycle may have copied a tuple already
    result: T = copies[id(value)]
    return result


def _duplicate_fields(value: object, layout: Layout, copies: dict[int, Any]) -> None:
    twin = copies[id(value)] = layout.allocate(type(value))
    fields = fields_of(value, layout)
    for name, item in fields.items():
        if type(item) not in _ATOMS and name not in layout.transient:
            item = _within(".{}", name, duplicate, item, copies)
        _set_field(twin, name, item)
    if isinstance(twin, Stamped):
        mark_unread(twin)


def _duplicate_items(value: Any, copies: dict[int, Any]) -> list[Any]:
    items = list(value)
    if are_constant(items):
        return items
    return [_within("[{}]", index, duplicate, item, copies) for index, item in enumerate(items)]


def _duplicate_new(value: Any, kind: Any, copies: dict[int, Any]) -> Any:
    if kind in (tuple, frozenset) or (isinstance(value, tuple) and hasattr(kind, "_fields")):
        items = _duplicate_items(value, copies)
        return tuple.__new__(kind, items) if isinstance(value, tuple) else kind(items)
    if isinstance(value, _MUTABLE_CONTAINERS):
        twin: Any = copy.copy(value)  # keeps a subclass, a maxlen, a default factory
        twin.clear()
        copies[id(value)] = twin
        for name, item in getattr(value, "__dict__", {}).items():
            is_shared = name in transient_names(kind)
            setattr(twin, name, item if is_shared else _within(".{}", name, duplicate, item, copies))
        if isinstance(value, dict):
            for key, item in value.items():
                twin[duplicate(key, copies)] = _within("[{!r}]", key, duplicate, item, copies)
        else:
            items = _duplicate_items(value, copies)
            twin.update(items) if isinstance(value, set) else twin.extend(items)
        return twin
    if kind is Random:  # deepcopy would visit each of its 625 numbers
        return copy.copy(value)
    if kind is SimpleNamespace:  # deepcopy knows nothing of the transient fields inside it
        twin = copies[id(value)] = SimpleNamespace()
        vars(twin).update({name: _within(".{}", name, duplicate, item, copies) for name, item in vars(value).items()})
        return twin
    _reduced(value)
    try:
        return copy.deepcopy(value, copies)
    except TypeError:
        raise UncapturableError(value) from None


def _within(step: str, key: object, function: Callable[[Any, Any], Any], value: object, context: object) -> Any:
    """Go one level down. `step` is the format in which an error's path shows the key."""
    try:
        return function(value, context)
    except UncapturableError as error:
        error.path = step.format(key) + error.path
        raise


def _qualified_name(value: Any) -> str:
    if not isinstance(getattr(value, "__self__", None), ModuleType | type | None):  # as `queue.append` is
        raise UncapturableError(value)
    if getattr(value, "__closure__", None):  # what it closed over is state that nothing else can see
        raise UncapturableError(value)
    return str(value.__qualname__)


def _reduced(value: object) -> tuple[Any, ...]:
    """What the copy protocol gives for a type written in C: a generator, an array, a `pygame.Rect`."""
    if isinstance(value, MethodType | TransientField):
        raise UncapturableError(value)
    try:
        registered = copyreg.dispatch_table.get(type(value))
        parts = registered(value) if registered else value.__reduce_ex__(4)
    except (TypeError, NotImplementedError):
        raise UncapturableError(value) from None
    if isinstance(parts, str):
        return (None, parts)
    return tuple(list(part) if index > 2 and part is not None else part for index, part in enumerate(parts))
