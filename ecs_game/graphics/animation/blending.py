"""The values between two numbers, tuples or colours."""

import math
from functools import lru_cache
from typing import Any

from ...core.checks import is_number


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
    from ..pictures.images import rgba  # here, so that importing the package loads no pygame

    return rgba(color)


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
