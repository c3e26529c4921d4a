"""The edges of thick lines. A line is cut at its sharp bends, and each gentle run is one polygon with round ends."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .contours import Corner, arc_steps

_SHARP = math.radians(25)  # a bend of more than this is rounded, not mitred
_MOST_TURNING = math.radians(90)  # of a run, so that it cannot cross itself: pygame would leave a hole there
_LONGEST_RUN = 32  # segments, so that those off the screen are still skipped

Spoke = tuple[float, float, float, float]  # a point of the line, and the way from there to the edge at a radius of 1


def runs_of(corners: Sequence[Corner], radius: float) -> Iterator[list[Spoke]]:
    """The edge of each run, clockwise."""
    run: list[Spoke] = []
    heading = turning = last_length = 0.0
    for (x, y), (end_x, end_y) in pairwise(corners):
        length, angle = math.hypot(end_x - x, end_y - y), math.atan2(end_y - y, end_x - x)
        if not length:
            continue
        bend = math.remainder(angle - heading, math.tau)
        turning += abs(bend)
        folds = abs(bend) * radius > min(length, last_length)  # its inner edge would run backwards
        if run and (abs(bend) > _SHARP or turning > _MOST_TURNING or folds or len(run) > _LONGEST_RUN):
            yield _around(run, radius)
            run = []
        across, down = math.sin(angle), -math.cos(angle)
        if run:
            mitre = 1 + math.cos(bend)
            run[-1] = (x, y, (run[-1][2] + across) / mitre, (run[-1][3] + down) / mitre)
        else:
            run, turning = [(x, y, across, down)], 0.0
        run.append((end_x, end_y, across, down))
        heading, last_length = angle, length
    if run:
        yield _around(run, radius)


def edge_at(spokes: list[Spoke], radius: float) -> list[Corner]:
    return [(x + across * radius, y + down * radius) for x, y, across, down in spokes]


def _around(side: list[Spoke], radius: float) -> list[Spoke]:
    other = [(x, y, -across, -down) for x, y, across, down in reversed(side)]
    return [*side, *_cap(*side[-1], radius), *other, *_cap(*other[-1], radius)]


def _cap(x: float, y: float, across: float, down: float, radius: float) -> Iterator[Spoke]:
    steps, start = arc_steps(math.pi, radius), math.atan2(down, across)
    for step in range(1, steps):
        yield x, y, math.cos(start + math.pi * step / steps), math.sin(start + math.pi * step / steps)
