"""Base types for components whose fields the compiled loops read."""

import math
from collections.abc import Iterator
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

COMPILED: Final = not __file__.endswith(".py")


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

    Only compiled fields can report, and only to one listener. `is_deaf` says that the cache must look after all.
    """

    def __init__(self, entity: i64, mailbox: Mailbox) -> None:
        self.entity = entity
        self.mailbox = mailbox
        self.is_armed = False  # it reports the next write to a vector, and then no more
        self.is_deaf = not COMPILED
        self.alive = True

    def listen_to(self, vector: "MutableVector | None") -> None:
        if COMPILED and vector is not None:
            vector._listener = self.succeed(vector._listener)  # type: ignore[misc]

    def stop_listening_to(self, vector: "MutableVector | None") -> None:
        if vector is not None and vector._listener is self:
            vector._listener = None  # type: ignore[misc]

    def listen_to_edits(self, stamped: "Stamped | None") -> None:
        if COMPILED and stamped is not None:
            stamped._listener = self.succeed(stamped._listener)  # type: ignore[misc]

    def stop_listening_to_edits(self, stamped: "Stamped | None") -> None:
        if stamped is not None and stamped._listener is self:
            stamped._listener = None  # type: ignore[misc]

    def succeed(self, former: "Listener | None") -> "Listener":
        """Take a component over. If two entities share it, the writes of neither can be heard."""
        if former is None or former is self:
            return self
        self.is_deaf = True
        if not former.is_deaf:
            former.is_deaf = True
            former.mailbox.edited[former.entity] = None
        return SHARED

    def report_move(self) -> None:
        self.is_armed = False
        self.mailbox.moved.append(self.entity)


SHARED: Final = Listener(0, Mailbox())  # stands in for the listeners of a component that has had several at once


@mypyc_attr(allow_interpreted_subclasses=True)
class MutableVector:
    """Two floats, `x` and `y`, that unpack like a pair."""

    __slots__ = ("x", "y")
    _listener: Listener | None = None

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        # As compiled code does by itself: turn a number into a float, and refuse anything else.
        self.x = math.copysign(x, x)
        self.y = math.copysign(y, y)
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


def assign(vector: MutableVector, x: float, y: float) -> None:
    """Write to a vector as Python code does. A plain write in compiled code is not reported."""
    vector.x = x
    vector.y = y
    report_write(vector)


def report_write(vector: MutableVector) -> None:
    if vector._listener is not None:
        vector._listener.mailbox.is_written = True
        if vector._listener.is_armed:
            vector._listener.report_move()


if COMPILED:  # Python then reaches the two fields through the properties, at the same speed. Compiled code does not.
    for _name in "xy":
        setattr(MutableVector, _name, vars(MutableVector)[f"_reported_{_name}"])


@final
class _EditCounter:
    def __init__(self) -> None:
        self.count: i64 = 1


EDITS: Final = _EditCounter()


@mypyc_attr(allow_interpreted_subclasses=True)
class Stamped:
    """The part of `Tracked` that compiled code reads: the value of `EDITS.count` at its latest edit.

    That stays 0 until a cache has read the object, so that making one sends no cache looking for edits.
    """

    __slots__ = ("_revision",)
    _revision: i64
    _listener: Listener | None = None

    def _set_and_stamp(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)
        try:
            if self._revision != 0:
                EDITS.count += 1
                object.__setattr__(self, "_revision", EDITS.count)
                if self._listener is not None:
                    self._listener.mailbox.edited[self._listener.entity] = None
        except AttributeError:  # its first field
            object.__setattr__(self, "_revision", 0)

    def __reduce_ex__(self, protocol: object) -> Any:
        return _reduced(self)

    def __getstate__(self) -> dict[str, Any]:
        return {**_python_fields(self), "_revision": 0}  # no cache has read a copy

    def __setstate__(self, state: dict[str, Any]) -> None:
        _fill(self, state)


def watch(stamped: Stamped) -> i64:
    """An object's revision, which from now on changes with each edit."""
    if stamped._revision == 0:
        object.__setattr__(stamped, "_revision", 1)
    return stamped._revision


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
