"""Base types for components whose fields the compiled loops read."""

import math
from collections.abc import Iterator
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from ..geometry.vector import Point, coordinates_of

COMPILED: Final = not __file__.endswith(".py")

# A look's revision is three counters of 20 bits: the edits that may need a new picture, those of the other fields that
# place it or that change nothing, and those of its rotation.
PLACING_FIELDS: Final = frozenset(("z", "y_sort", "rotation", "opacity"))
PICTURE_EDITS: Final[i64] = 0xFFFFF
PLACING_EDITS: Final[i64] = 0xFFFFF00000


@final
class Mailbox:
    """The entities whose components were written to, for one cache."""

    def __init__(self) -> None:
        self.is_written = False  # some vector has been written to, whether or not its listener was armed
        self.moved: list[int] = []  # by a write to a vector
        self.edited: dict[int, None] = {}  # by a write to a `Stamped` component


@mypyc_attr(acyclic=True)
class Listener:
    """Reports writes to one entity's components, so that a cache need not look at those that nobody touches.

    A `Stamped` component always reports. A vector does so only compiled, and only to one listener: `is_deaf` says that
    the cache must look at the vectors after all.
    """

    def __init__(self, entity: i64, mailbox: Mailbox) -> None:
        self.entity = entity
        self.mailbox = mailbox
        self.is_armed = False  # it reports the next write to a vector, and then no more
        self.is_deaf = not COMPILED
        self.alive = True

    def listen_to(self, vector: "Reporter | None") -> None:
        if not COMPILED or vector is None or vector._listener is self:
            return
        former = vector._listener
        if former is None:
            vector._listener = self  # type: ignore[misc]
            return
        self.is_deaf = True  # two entities share the vector
        if not isinstance(former, ListenerGroup):
            former.is_deaf = True
            former.report_edit()
            vector._listener = ListenerGroup()  # type: ignore[misc]

    def stop_listening_to(self, vector: "Reporter | None") -> None:
        if vector is not None and vector._listener is self:
            vector._listener = None  # type: ignore[misc]

    def subscribe(self, component: "Stamped") -> None:
        """Put this entity in the mailbox at each edit of the component, until `unsubscribe`."""
        watch(component)
        former = component._listener
        if former is None:
            object.__setattr__(component, "_listener", self)
        elif isinstance(former, ListenerGroup):
            former.members[self] = None
        elif former is not self:
            group = ListenerGroup()
            group.members[former] = group.members[self] = None
            object.__setattr__(component, "_listener", group)

    def unsubscribe(self, component: "Stamped") -> None:
        watch(component)
        listener = component._listener
        if listener is self:
            object.__setattr__(component, "_listener", None)
        elif isinstance(listener, ListenerGroup):
            listener.members.pop(self, None)

    def report_move(self) -> None:
        self.is_armed = False
        self.mailbox.moved.append(self.entity)

    def report_edit(self) -> None:
        self.mailbox.edited[self.entity] = None


@final
@mypyc_attr(acyclic=True)
class ListenerGroup(Listener):
    """Stands in for the listeners of a component that has had several at once."""

    def __init__(self) -> None:
        super().__init__(0, Mailbox())
        self.members: Final[dict[Listener, None]] = {}

    def report_edit(self) -> None:
        for member in self.members:
            member.report_edit()


@mypyc_attr(allow_interpreted_subclasses=True)
class Reporter:
    """A component that, compiled, reports writes to its fields."""

    __slots__ = ()
    _listener: Listener | None = None


@mypyc_attr(allow_interpreted_subclasses=True)
class MutableVector(Reporter):
    """Two floats, `x` and `y`, that unpack like a pair. It is made from two numbers, or from one pair."""

    __slots__ = ("x", "y")

    def __init__(self, x: float | Point = 0.0, y: float = 0.0) -> None:
        given: Any = x
        if not isinstance(given, float) and not isinstance(given, int) and y == 0.0:
            given, y = _pair_or_x(given)
        # As compiled code does by itself: turn a number into a float, and refuse anything else.
        across: float = given
        self.x: float = math.copysign(across, across)
        self.y: float = math.copysign(y, y)
        report_write(self)  # a game may call this again, to reset a vector

    @property
    def _reported_x(self) -> float:
        return self.x

    @_reported_x.setter
    def _reported_x(self, x: float) -> None:
        self.x = x
        report_write(self)

    @property
    def _reported_y(self) -> float:
        return self.y

    @_reported_y.setter
    def _reported_y(self, y: float) -> None:
        self.y = y
        report_write(self)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MutableVector) or type(other) is not type(self):
            return False
        return self.x == other.x and self.y == other.y

    def __repr__(self) -> str:
        return f"{type(self).__name__}(x={float(self.x)!r}, y={float(self.y)!r})"

    def __reduce_ex__(self, protocol: object) -> Any:
        return _reduced(self)

    def __getstate__(self) -> dict[str, Any]:
        return {**_python_fields(self), "x": self.x, "y": self.y}

    def __setstate__(self, state: dict[str, Any]) -> None:
        _fill(self, state)


@mypyc_attr(allow_interpreted_subclasses=True)
class MutableAngle(Reporter):
    """One float, `degrees`."""

    __slots__ = ("degrees",)

    def __init__(self, degrees: float = 0.0) -> None:
        self.degrees = math.copysign(degrees, degrees)
        report_write(self)

    @property
    def _reported_degrees(self) -> float:
        return self.degrees

    @_reported_degrees.setter
    def _reported_degrees(self, degrees: float) -> None:
        self.degrees = degrees
        report_write(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MutableAngle) and type(other) is type(self) and self.degrees == other.degrees

    def __repr__(self) -> str:
        return f"{type(self).__name__}(degrees={float(self.degrees)!r})"

    def __reduce_ex__(self, protocol: object) -> Any:
        return _reduced(self)

    def __getstate__(self) -> dict[str, Any]:
        return {**_python_fields(self), "degrees": self.degrees}

    def __setstate__(self, state: dict[str, Any]) -> None:
        _fill(self, state)


FLOAT_FIELDS: Final[dict[type, tuple[str, ...]]] = {MutableVector: ("x", "y"), MutableAngle: ("degrees",)}


def _pair_or_x(given: Any) -> tuple[float, float]:
    is_number = hasattr(given, "__float__") and getattr(given, "ndim", 0) == 0  # as one of NumPy's
    return (float(given), 0.0) if is_number else coordinates_of(given)


def float_fields_of(kind: type) -> tuple[str, ...]:
    """The fields that a class keeps in one of those bases."""
    return next((names for base, names in FLOAT_FIELDS.items() if issubclass(kind, base)), ())


def assign(vector: MutableVector, x: float, y: float) -> None:
    """Write to a vector as Python code does. A plain write in compiled code is not reported."""
    vector.x = x
    vector.y = y
    report_write(vector)


def assign_angle(angle: MutableAngle, degrees: float) -> None:
    angle.degrees = degrees
    report_write(angle)


def report_write(component: Reporter) -> None:
    if component._listener is not None:
        component._listener.mailbox.is_written = True
        if component._listener.is_armed:
            component._listener.report_move()


if COMPILED:  # Python then reaches the fields through the properties, at the same speed. Compiled code does not.
    for _base, _names in FLOAT_FIELDS.items():
        for _name in _names:
            setattr(_base, _name, vars(_base)[f"_reported_{_name}"])


@mypyc_attr(allow_interpreted_subclasses=True)
class Stamped(Reporter):
    """The part of `Tracked` that compiled code reads: a revision, which rises with each edit.

    That stays 0, and `_listener` may be unset, until a cache has read the object.
    """

    __slots__ = ("_listener", "_revision")
    _revision: int  # an i64 would need a word more, to say whether it is set

    def _set_and_stamp(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)
        try:
            if self._revision != 0:
                object.__setattr__(self, "_revision", self._revision + 1)
                if self._listener is not None:
                    self._listener.report_edit()
        except AttributeError:  # its first field
            object.__setattr__(self, "_revision", 0)

    def _set_and_stamp_look(self, name: str, value: object) -> None:
        try:
            revision = self._revision
        except AttributeError:  # its first field
            revision = 0
            object.__setattr__(self, "_revision", 0)
        if revision == 0:
            object.__setattr__(self, name, value)
            return
        if name == "rotation":
            revision = (revision + 0x10000000000) & 0xFFFFFFFFFFFFFFF
        elif name in PLACING_FIELDS or _is_same_constant(getattr(self, name, self), value):
            revision += 0x100000
        else:
            revision += 1
        object.__setattr__(self, name, value)
        if COMPILED:
            self._revision = revision
        else:
            object.__setattr__(self, "_revision", revision)
        if self._listener is not None:
            self._listener.report_edit()

    def __reduce_ex__(self, protocol: object) -> Any:
        return _reduced(self)

    def __getstate__(self) -> dict[str, Any]:
        return {**_python_fields(self), "_revision": 0, "_listener": None}  # no cache has read a copy

    def __setstate__(self, state: dict[str, Any]) -> None:
        _fill(self, state)


def _is_same_constant(former: object, value: object) -> bool:
    return (value is None or isinstance(value, (int, float, str))) and type(former) is type(value) and former == value


def watch(stamped: Stamped) -> i64:
    """An object's revision, which from now on changes with each edit."""
    if stamped._revision == 0:
        object.__setattr__(stamped, "_revision", 1)
        object.__setattr__(stamped, "_listener", None)
    return stamped._revision


def mark_unread(blank: Stamped) -> None:
    """Finish an object that was filled in without `__setattr__`."""
    object.__setattr__(blank, "_revision", 0)


# Left to itself, a compiled class copies and pickles only its own fields, and drops those of a Python subclass.


def _reduced(value: object) -> Any:
    return object.__reduce_ex__(value, 2)  # the older protocols would call the compiled base with the object


def _python_fields(value: object) -> dict[str, Any]:
    state: Any = object.__getstate__(value)
    attributes, slots = state if isinstance(state, tuple) else (state, None)
    return {**(attributes or {}), **(slots or {})}


def _fill(blank: object, state: dict[str, Any]) -> None:
    for name, value in state.items():
        object.__setattr__(blank, name, value)
