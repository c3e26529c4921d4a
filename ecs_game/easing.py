"""Curves, in-between values, and a field's way through them.

The results are game state, so they come from arithmetic alone: the last digit of `math.sin` or `pow` differs
between platforms.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from .core.ticks import is_number, require

Curve = Callable[[float], float]


def heading(degrees: float) -> tuple[float, float]:
    """The unit vector this many degrees clockwise from the right, by the series for the cosine and the sine."""
    quarters, rest = divmod(degrees + 45, 90)
    angle = (rest - 45) * math.pi / 180
    x = y = 1.0
    for order in range(16, 0, -2):
        x = 1 - x * angle * angle / (order * (order - 1))
        y = 1 - y * angle * angle / (order * (order + 1))
    y *= angle
    return ((x, y), (-y, x), (-x, -y), (y, -x))[int(quarters) % 4]


def _bounce(share: float) -> float:
    """Three hops and half a fourth, each twice as long and four times as high as the one before."""
    time, half = share * 11 / 4, 1 / 8
    while time > 2 * half and half < 1:
        time, half = time - 2 * half, half * 2
    return time * (2 * half - time)


def _out(curve: Curve, share: float) -> float:
    return 1 - curve(1 - share)


def _in_out(curve: Curve, share: float) -> float:
    return curve(2 * share) / 2 if share < 0.5 else 1 - curve(2 - 2 * share) / 2


_STARTS: dict[str, Curve] = {
    "": lambda share: share * share,
    "_cubic": lambda share: share * share * share,
    "_back": lambda share: share * share * (2.7 * share - 1.7),  # it draws back by a tenth
    "_elastic": lambda share: share * share * share * share * share * heading(3 * 360 * share)[0],
    "_bounce": _bounce,
}

EASINGS: dict[str, Curve] = {"linear": lambda share: share}
for _family, _curve in _STARTS.items():
    EASINGS[f"in{_family}"] = _curve
    EASINGS[f"out{_family}"] = partial(_out, _curve)
    EASINGS[f"in_out{_family}"] = partial(_in_out, _curve)


@dataclass(slots=True)
class Change:
    """One field on its way. `Tween.to` explains the settings."""

    component: type
    field: str
    end: Any
    seconds: float
    ease: str
    start: Any
    yoyo: bool
    repeat: bool
    whole: bool  # the field is declared an int
    elapsed: float  # below 0 during the delay
    begun: bool = False

    def rivals(self, other: "Change") -> bool:
        return other is not self and other.field == self.field and other.component is self.component

    def check_start(self, owner: str) -> None:
        name, start, end = f"{owner} of {self.component.__name__}.{self.field}: the start", self.start, self.end
        if isinstance(start, str) or isinstance(end, str):
            fits = is_color(start) and is_color(end)
        elif isinstance(start, tuple | list) and isinstance(end, tuple | list):
            fits = is_numeric(start) and (len(start) == len(end) or (is_color(start) and is_color(end)))
        else:
            fits = is_numeric(start)
        require(name, start, fits, f"the field, or start=, a value of the same kind as the end, {end!r}")


def is_color(value: object) -> bool:
    """Whether it has the form of one: a text, or 3 or 4 whole numbers from 0 to 255."""
    if isinstance(value, tuple | list):
        return len(value) in (3, 4) and all(isinstance(part, int) and 0 <= part <= 255 for part in value)
    return isinstance(value, str)


def is_numeric(value: object) -> bool:
    return all(map(is_number, value)) if isinstance(value, tuple | list) else is_number(value)


def channels(color: Any) -> tuple[int, ...]:
    """Red, green, blue and alpha."""
    return _named(color) if isinstance(color, str) else (*color, 255)[:4]


@lru_cache(maxsize=256)
def _named(color: str) -> tuple[int, ...]:
    from .graphics.painter import Painter  # here, so that importing the package loads no pygame

    return Painter().color(color)


def color_between(start: Any, end: Any, share: float) -> tuple[int, ...]:
    mixed = (round(a + (b - a) * share) for a, b in zip(channels(start), channels(end), strict=True))
    return tuple(min(max(part, 0), 255) for part in mixed)


def between(start: Any, end: Any, share: float, least: float = -math.inf) -> Any:
    """Of two numbers, or part by part of two tuples. A number beside a tuple stands for each of its parts."""
    if isinstance(start, tuple | list):
        ends = end if isinstance(end, tuple | list) else [end] * len(start)
        return tuple(between(a, b, share, least) for a, b in zip(start, ends, strict=True))
    if isinstance(end, tuple | list):
        return tuple(between(start, b, share, least) for b in end)
    return max(start + (end - start) * share, min(least, start, end))
