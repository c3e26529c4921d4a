"""Correctly rounded sines and lengths, from whole numbers. They are slow, and are for what is worked out once.

Version 0.1.0 placed the shapes of Tiled maps with `math.sin` and `math.hypot`, and its replays hold those digits.
Nearly all were the correctly rounded ones, so these give them again, on every platform.
"""

import math
from functools import lru_cache

_BITS = 192
_ONE = 1 << _BITS


@lru_cache(maxsize=256)
def rounded_cos_sin(degrees: float) -> tuple[float, float]:
    """Of `math.radians(degrees)`, by Taylor's series in fixed point. Quarter turns are exact."""
    if degrees % 90 == 0:
        return ((1, 0), (0, 1), (-1, 0), (0, -1))[int(degrees % 360) // 90]
    top, bottom = math.radians(degrees if abs(degrees) <= 720 else math.fmod(degrees, 360)).as_integer_ratio()
    angle = abs(top) * _ONE // bottom
    sums, term, order = [0, 0, 0, 0], _ONE, 0
    while term:
        sums[order % 4] += term
        order += 1
        term = (term * angle >> _BITS) // order
    sine = (sums[1] - sums[3]) / _ONE
    return (sums[0] - sums[2]) / _ONE, sine if top > 0 else -sine


def rounded_length(x: float, y: float) -> float:
    if not (x and y and math.isfinite(x + y)):
        return abs(x) + abs(y) + 0.0
    (a, b), (c, d) = float(x).as_integer_ratio(), float(y).as_integer_ratio()
    across, down = a * d * _ONE, c * b * _ONE
    return math.isqrt(across * across + down * down) / (b * d * _ONE)
