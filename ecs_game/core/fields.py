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
        self.count: i64 = 0


EDITS: Final = _EditCounter()


@mypyc_attr(allow_interpreted_subclasses=True)
class Stamped:
    """The part of `Tracked` that compiled code reads: the value of `EDITS.count` at its latest edit."""

    __slots__ = ("_revision",)
    _revision: i64
