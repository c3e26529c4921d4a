"""Base types for components whose fields the compiled loops read."""

import math
from collections.abc import Iterator
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

COMPILED: Final = not __file__.endswith(".py")


@mypyc_attr(allow_interpreted_subclasses=True)
class MutableVector:
    """Two floats, `x` and `y`, that unpack like a pair."""

    __slots__ = ("x", "y")

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        # As compiled code does by itself: turn a number into a float, and refuse anything else.
        self.x = math.copysign(x, x)
        self.y = math.copysign(y, y)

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

    def _set_and_stamp(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)
        try:
            if self._revision != 0:
                EDITS.count += 1
                object.__setattr__(self, "_revision", EDITS.count)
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
