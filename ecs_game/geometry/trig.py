"""Sine, cosine and arc tangent in degrees, from arithmetic and `sqrt` alone.

The last digit of `math.sin` differs between platforms, which would make replays differ. These are the same everywhere,
are exact at right angles, and are within a few units of the last place elsewhere.
"""

from math import sqrt
from typing import Final

RADIANS: Final = 0.017453292519943295  # in a degree. Written out, it is compiled as a constant.


def cos_sin(degrees: float) -> tuple[float, float]:
    """The unit vector at an angle, which runs clockwise on the screen from the x axis."""
    if not abs(degrees) <= 180.0:
        degrees %= 360.0  # exact at this size, as are the differences below
        degrees -= 360.0 if degrees > 180.0 else 0.0
    size = abs(degrees)
    if size <= 45.0:
        cosine, sine = _series(size)
    elif size <= 135.0:
        sine, cosine = _series(90.0 - size)
    else:
        cosine, sine = _series(180.0 - size)
        cosine = -cosine
    return cosine, 0.0 - sine if degrees < 0.0 else sine


def _series(degrees: float) -> tuple[float, float]:
    """Taylor's, up to 45 degrees."""
    x = degrees * RADIANS
    square = x * x
    fourth = square * square
    cosine = (1 / 479001600 - square * (1 / 87178291200)) + fourth * (1 / 20922789888000)
    cosine = (1 / 24 - square * (1 / 720)) + fourth * ((1 / 40320 - square * (1 / 3628800)) + fourth * cosine)
    sine = (1 / 6227020800 - square * (1 / 1307674368000)) + fourth * (1 / 355687428096000)
    sine = (1 / 120 - square * (1 / 5040)) + fourth * ((1 / 362880 - square * (1 / 39916800)) + fourth * sine)
    return 1.0 - (square * 0.5 - fourth * cosine), x - x * (square * (1 / 6) - fourth * sine)


def angle_of(x: float, y: float) -> float:
    """The degrees of a direction, above -180 and up to 180. That of (0, 0) is 0."""
    across, down = abs(x), abs(y)
    if across == down:
        degrees = 0.0 if across == 0.0 else 45.0
    else:
        degrees = _arc_tangent(down / across) if down < across else 90.0 - _arc_tangent(across / down)
    if x < 0.0:
        degrees = 180.0 - degrees
    return 0.0 - degrees if y < 0.0 and degrees != 180.0 else degrees


def _arc_tangent(slope: float) -> float:
    """Of a slope from 0 to 1. The angle is halved twice, after which a short series is enough."""
    slope /= 1.0 + sqrt(1.0 + slope * slope)
    slope /= 1.0 + sqrt(1.0 + slope * slope)
    total, odd = 0.0, 23.0
    while odd > 0.0:
        total, odd = 1.0 / odd - slope * slope * total, odd - 2.0
    return 4.0 * slope * total / RADIANS
