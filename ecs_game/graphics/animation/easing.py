"""The curves that a tween follows.

The results are game state, so they come from arithmetic alone: the last digit of `math.sin` or `pow` differs
between platforms.
"""

import math
from collections.abc import Callable
from functools import partial

Curve = Callable[[float], float]


def heading(degrees: float) -> tuple[float, float]:
    """The unit vector this many degrees clockwise from the right, by the series for the cosine and the sine.

    Its last digit is not always that of `geometry.trig`, and released replays hold it, in particles and tweens.
    """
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
