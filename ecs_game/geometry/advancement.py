"""When two moving, turning hulls meet, by conservative advancement.

Each step finds a line that parts the two, and goes on for as long as no corner can have crossed it. The line is
fixed to the hull whose face it is, so two that turn together take few steps. With no turning this is Newton's method.
"""

from math import sqrt
from typing import Final

from mypy_extensions import i64

from .hulls import CORNER, FACE_OF_A, Hull, lowest, separation_of
from .rounded import LEAST_APPROACH, NEVER
from .trig import RADIANS

Motion = tuple[float, float, float, float, float, float]  # x, y and degrees at the start, and the change of each

MOST_STEPS: Final[i64] = 1000  # after which it counts as a hit. Only many turns in one move need so many.


def sweep_hulls(a: Hull, of_a: Motion, b: Hull, of_b: Motion, skin: float) -> tuple[float, float, float, float]:
    """When they would get deeper than `skin`: the fraction of the move or NEVER, the normal, and the fraction before
    that at which they touch. From inside, going deeper is a hit."""
    turn_a, turn_b = turn_of(a, of_a), turn_of(b, of_b)
    move_x, move_y = of_a[3] - of_b[3], of_a[4] - of_b[4]
    is_straight = turn_a == 0.0 and turn_b == 0.0
    skin = min(skin, (a.thickness + b.thickness) / 2.0)  # any deeper, and the nearest way out is the far side
    target, precision, time = -skin, max(skin / 16.0, 1e-7), 0.0
    normal_x, normal_y = 0.0, -1.0
    for step in range(MOST_STEPS):
        a.put(of_a[0] + of_a[3] * time, of_a[1] + of_a[4] * time, of_a[2] + of_a[5] * time)
        b.put(of_b[0] + of_b[3] * time, of_b[1] + of_b[4] * time, of_b[2] + of_b[5] * time)
        gap, new_x, new_y, kind, _of_a, _of_b = separation_of(a, b)
        if step == 0 or a.thickness + b.thickness + gap > precision:  # two lines have no sides where they meet
            normal_x, normal_y = new_x, new_y
        if not is_straight:  # what starts too deep may not lose ground that it has gained, or it would creep through
            allowed = min(-skin, gap - 2.0 * precision)
            target = allowed if step == 0 else max(target, allowed)
        if kind == FACE_OF_A:
            span, closing = safe_span(a, turn_a, b, turn_b, (-move_x, -move_y), (-normal_x, -normal_y), gap - target)
        else:
            span, closing = safe_span(b, turn_b, a, turn_a, (move_x, move_y), (normal_x, normal_y), gap - target)
        if gap <= target + precision and (closing > LEAST_APPROACH or not is_straight):
            return time, normal_x, normal_y, max(time + min(gap, 0.0) / max(closing, LEAST_APPROACH), 0.0)
        time += span
        if time > 1.0 or gap <= target + precision:
            return NEVER, 0.0, 0.0, NEVER
    return time, normal_x, normal_y, time


def turn_of(hull: Hull, motion: Motion) -> float:
    """In radians. A circle that turns about its middle stays as it is."""
    return 0.0 if hull.reach == 0.0 else motion[5] * RADIANS


def safe_span(
    owner: Hull,
    own_turn: float,
    other: Hull,
    turn: float,
    move: tuple[float, float],
    normal: tuple[float, float],
    room: float,
) -> tuple[float, float]:
    """How long the other takes to use up its room before a line that the owner carries, and how fast it closes."""
    points, x, y = other.points, other.x - owner.x, other.y - owner.y
    normal_x, normal_y = normal
    closing = own_turn * (x * normal_y - y * normal_x) - move[0] * normal_x - move[1] * normal_y
    if own_turn == 0.0 and turn == 0.0:
        return max(room, 0.0) / closing if closing > 1e-100 else NEVER, closing
    speed, turn = sqrt(move[0] * move[0] + move[1] * move[1]), turn - own_turn
    swerve = abs(own_turn) * (abs(own_turn) * (sqrt(x * x + y * y) + speed) + 2.0 * speed) + turn * turn * other.reach
    least, span, fastest = lowest(points, normal_x, normal_y), NEVER, 0.0
    for at in range(0, len(points), CORNER):  # each closes by at most `rate * t + swerve * t * t / 2`
        own_room = max(room, 0.0) + points[at] * normal_x + points[at + 1] * normal_y - least
        rate = closing - turn * (points[at] * normal_y - points[at + 1] * normal_x)
        divisor = rate + sqrt(rate * rate + 2.0 * swerve * max(own_room, 0.0))
        if divisor > 1e-100 and 2.0 * own_room / divisor < span:
            span, fastest = 2.0 * own_room / divisor, rate
    return span, fastest
