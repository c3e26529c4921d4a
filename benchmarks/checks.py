"""Shows that an engine did the work from its positions and velocities alone, so that all are judged alike."""

import math
from collections.abc import Iterator
from itertools import product
from statistics import fmean

from .engines import Engine, State
from .layouts import DT, Layout
from .workload import require

LONGEST_FLIGHT = 160  # pixels between bounces, on average. With only the walls to meet, it is several times this.
TOUCHING = 0.1  # pixels: circles of a pile that are no further apart count as a contact


def check_gas(engine: Engine, layout: Layout, least_speed: float = 40) -> dict[str, float]:
    """Every body is still inside, they have kept moving, and more of them bounce than the walls alone explain."""
    states, bounces = list(engine.states()), 0
    for _ in range(3):
        engine.step()
        before, states = states, list(engine.states())
        bounces += sum(math.dist(old[2:], new[2:]) > 1 for old, new in zip(before, states, strict=True))
    inside, speed = count_inside(states, layout), mean_speed(states)
    require(bounces / 3 > inside * speed * DT / LONGEST_FLIGHT, f"there were {bounces} bounces in three ticks")
    require(least_speed < speed < 160, f"the mean speed is {speed:.1f} px/s")
    return {"inside": inside, "bounces a tick": round(bounces / 3), "px/s": round(speed, 1)}


def check_pile(engine: Engine, layout: Layout) -> dict[str, float]:
    """Every body is still inside, and they have come to rest on each other. One that sleeps is exactly still."""
    before = list(engine.states())
    engine.step()
    states = list(engine.states())
    inside, speed = count_inside(states, layout), mean_speed(states)
    contacts = sum(1 for _ in overlaps(states, layout, TOUCHING))
    still = sum(old == new for old, new in zip(before, states, strict=True))
    require(inside < contacts < 3 * inside, f"{inside} bodies have {contacts} contacts")
    require(speed < 5, f"the mean speed is {speed:.1f} px/s")
    return {"inside": inside, "contacts": contacts, "px/s": round(speed, 1), "exactly still": still}


def count_inside(states: list[State], layout: Layout, margin: float = 10) -> int:
    """Raises unless it is all of them."""
    inside = sum(-margin < x < layout.width + margin and -margin < y < layout.height + margin for x, y, _, _ in states)
    require(inside == len(states) == len(layout.movers), f"{inside} of {len(layout.movers)} bodies are inside")
    return inside


def mean_speed(states: list[State]) -> float:
    return fmean(math.hypot(*state[2:]) for state in states)


def overlaps(states: list[State], layout: Layout, margin: float = 0) -> Iterator[float]:
    """The depth of each pair of circles that overlap or are within the margin."""
    cell = max(piece.width for piece in layout.movers) + margin
    cells: dict[tuple[int, int], list[tuple[float, float, float]]] = {}
    for (x, y, _, _), piece in zip(states, layout.movers, strict=True):
        column, row, radius = int(x // cell), int(y // cell), piece.width / 2
        for near in product(range(column - 1, column + 2), range(row - 1, row + 2)):
            for other_x, other_y, other_radius in cells.get(near, ()):
                depth = radius + other_radius - math.hypot(x - other_x, y - other_y)
                if depth > -margin:
                    yield depth
        cells.setdefault((column, row), []).append((x, y, radius))
