"""Base types for components whose fields the compiled loops read."""

import math
from collections.abc import Iterator
from typing import Final, final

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
            watched = self._revision != 0
        except AttributeError:  # its first field
            watched = False
        if watched:
            EDITS.count += 1
        object.__setattr__(self, "_revision", EDITS.count if watched else 0)


def watch(stamped: Stamped) -> i64:
    """An object's revision, which from now on changes with each edit."""
    if stamped._revision == 0:
        object.__setattr__(stamped, "_revision", 1)
    return stamped._revision
