"""Reading and copying any game value: the ground under snapshots, hashes and comparisons."""

import copy
import copyreg
import dataclasses
import functools
from collections import deque
from collections.abc import Callable
from enum import Enum
from pathlib import PurePath
from types import BuiltinFunctionType, FunctionType, GetSetDescriptorType, MemberDescriptorType, MethodType
from typing import Any, NamedTuple, TypeVar

from .fields import MutableVector, Stamped

T = TypeVar("T")

_ATOMS = frozenset({type(None), bool, int, float, str, bytes})
_NAMED = (type, FunctionType, BuiltinFunctionType)
_CONTAINERS = (list, tuple, deque, set, frozenset, dict)
_HEAP_TYPE = 1 << 9
_IMMUTABLE_TYPE = 1 << 8


class UncapturableError(TypeError):
    """A value is not data. `path` grows, from the inside out, as the error rises."""

    def __init__(self, value: object) -> None:
        super().__init__()
        self.kind = {FunctionType: "closure", MethodType: "bound method"}.get(type(value), type(value).__name__)
        self.path = ""

    def __str__(self) -> str:
        return (
            f"{self.path} holds a {self.kind}, which cannot be captured. Keep plain data there, "
            "or declare the dataclass field as `name: Type = transient()` to leave it out of the state."
        )


def transient(default: Any = None, *, default_factory: Callable[[], Any] | None = None) -> Any:
    """Declare a dataclass field that is not game state, such as a `Surface` or a cache.

    Hashes ignore it, and a snapshot keeps the very object instead of a copy.
    """
    metadata = {"transient": True}
    if default_factory is not None:
        return dataclasses.field(default_factory=default_factory, metadata=metadata, compare=False, repr=False)
    return dataclasses.field(default=default, metadata=metadata, compare=False, repr=False)


@dataclasses.dataclass(frozen=True)
class Layout:
    """Where the instances of a class keep their fields, beside `__dict__`."""

    slots: tuple[str, ...]
    transient: frozenset[str]
    frozen: bool


@functools.lru_cache(maxsize=1024)
def layout_of(kind: type) -> Layout | None:
    """The layout of a class written in Python, or None if part of it is hidden in C or it copies itself."""
    slots: list[str] = []
    for base in reversed(kind.__mro__[:-1]):
        if base is MutableVector:
            slots += ["x", "y"]
        elif base is not Stamped:
            if _written_in_c(base) or "__reduce__" in vars(base) or "__reduce_ex__" in vars(base):
                return None
            slots += [name for name, member in vars(base).items() if isinstance(member, MemberDescriptorType)]
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    left_out = frozenset(field.name for field in fields if field.metadata.get("transient"))
    frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    return Layout(tuple(slots), left_out, frozen)


def _written_in_c(kind: type) -> bool:
    if not kind.__flags__ & _HEAP_TYPE or kind.__flags__ & _IMMUTABLE_TYPE:
        return True
    return any(isinstance(member, GetSetDescriptorType) and name[:2] != "__" for name, member in vars(kind).items())


def fields_of(value: object, layout: Layout) -> dict[str, Any]:
    found = {name: getattr(value, name) for name in layout.slots if hasattr(value, name)}
    found.update(getattr(value, "__dict__", ()))
    return found


class _Trail(NamedTuple):
    """Where `describe` has been. Without `met`, a graph would be walked along every one of its paths."""

    parents: tuple[int, ...]
    met: dict[int, tuple[int, object]]  # the number of each mutable object, and the object, to keep its id taken


def describe(value: Any, trail: _Trail | None = None) -> Any:
    """Plain data that is equal for equal values, in any process, compiled or not.

    An object becomes a dict of its fields, with its class name under the key "".
    """
    kind: type = type(value)
    if kind is float:
        # Compiled fields turn 1 into 1.0, and 0 has no sign in interpreted ones.
        return int(value) if value.is_integer() else value
    if kind in _ATOMS:
        return value
    if isinstance(value, Enum):
        return int(value) if isinstance(value, int) else f"{kind.__name__}.{value.name}"
    if isinstance(value, _NAMED):
        return _qualified_name(value)
    if isinstance(value, PurePath):
        return value.name  # the folder differs from machine to machine
    parents, met = trail or ((), {})
    if id(value) in parents:
        return f"<{len(parents) - parents.index(id(value))} up>"
    if id(value) in met:
        return f"<object {met[id(value)][0]} again>"
    layout = layout_of(kind)
    if isinstance(value, list | deque | set | dict) or (layout is not None and not layout.frozen):
        met[id(value)] = (len(met), value)
    trail = _Trail((*parents, id(value)), met)
    if isinstance(value, _CONTAINERS):
        items = _describe_items(value, trail)
        attributes = getattr(value, "__dict__", None)  # of a subclass
        return {"": kind.__name__, "items": items, "fields": describe(attributes, trail)} if attributes else items
    if layout is None:
        return {"": kind.__name__, "value": describe(_reduced(value)[1:], trail)}
    described = {"": kind.__name__}
    fields = fields_of(value, layout)
    for name in sorted(fields.keys() - layout.transient):  # the order in which they were first set is not state
        described[name] = _within(f".{name}", describe, fields[name], trail)
    return described


def _describe_items(value: Any, trail: _Trail) -> list[Any]:
    if isinstance(value, dict):
        return [[describe(key, trail), _within(f"[{key!r}]", describe, item, trail)] for key, item in value.items()]
    if isinstance(value, set | frozenset):  # each from the same start, because their order differs from run to run
        return sorted((describe(item, _Trail(trail.parents, dict(trail.met))) for item in value), key=repr)
    return [_within(f"[{index}]", describe, item, trail) for index, item in enumerate(value)]


def duplicate(value: T, copies: dict[int, Any]) -> T:
    """A deep copy that shares transient fields. `copies` keeps shared objects shared."""
    kind: Any = type(value)
    if kind in _ATOMS or kind is object or isinstance(value, Enum | PurePath):  # a bare object is a sentinel
        return value
    if isinstance(value, _NAMED):
        _qualified_name(value)
        return value
    if id(value) not in copies:
        copies.setdefault(id(value), _duplicate_new(value, kind, copies))  # a cycle may have copied a tuple already
    result: T = copies[id(value)]
    return result


def _duplicate_new(value: Any, kind: Any, copies: dict[int, Any]) -> Any:
    if kind in (tuple, frozenset) or (isinstance(value, tuple) and hasattr(kind, "_fields")):
        items = [_within(f"[{index}]", duplicate, item, copies) for index, item in enumerate(value)]
        return tuple.__new__(kind, items) if isinstance(value, tuple) else kind(items)
    if isinstance(value, list | deque | set | dict):
        twin: Any = copy.copy(value)  # keeps a subclass, a maxlen, a default factory
        twin.clear()
        copies[id(value)] = twin
        for name, item in getattr(value, "__dict__", {}).items():
            setattr(twin, name, _within(f".{name}", duplicate, item, copies))
        if isinstance(value, dict):
            for key, item in value.items():
                twin[duplicate(key, copies)] = _within(f"[{key!r}]", duplicate, item, copies)
        else:
            items = [_within(f"[{index}]", duplicate, item, copies) for index, item in enumerate(value)]
            twin.update(items) if isinstance(value, set) else twin.extend(items)
        return twin
    layout = layout_of(kind)
    if layout is None:
        _reduced(value)
        try:
            return copy.deepcopy(value, copies)
        except TypeError:
            raise UncapturableError(value) from None
    twin = copies[id(value)] = kind.__new__(kind)
    assign = setattr if isinstance(value, Stamped) else object.__setattr__  # the latter fills frozen dataclasses
    for name, item in fields_of(value, layout).items():
        assign(twin, name, item if name in layout.transient else _within(f".{name}", duplicate, item, copies))
    return twin


def _within(step: str, function: Callable[[Any, Any], Any], value: object, context: object) -> Any:
    try:
        return function(value, context)
    except UncapturableError as error:
        error.path = step + error.path
        raise


def _qualified_name(value: Any) -> str:
    if getattr(value, "__closure__", None):  # what it closed over is state that nothing else can see
        raise UncapturableError(value)
    return str(value.__qualname__)


def _reduced(value: object) -> tuple[Any, ...]:
    """What the copy protocol gives for a type written in C: a generator, an array, a `pygame.Rect`."""
    if isinstance(value, MethodType):
        raise UncapturableError(value)
    try:
        registered = copyreg.dispatch_table.get(type(value))
        parts = registered(value) if registered else value.__reduce_ex__(4)
    except (TypeError, NotImplementedError):
        raise UncapturableError(value) from None
    if isinstance(parts, str):
        return (None, parts)
    return tuple(list(part) if index > 2 and part is not None else part for index, part in enumerate(parts))
