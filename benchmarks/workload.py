"""What a row of the table is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from time import process_time
from typing import Literal, NamedTuple

OURS = "ecs-game"
INTERPRETED = "interpreted"  # added to every workload: our side again, from the .py files of the same wheel


class Trial(NamedTuple):
    """One side, built and warmed up. `check` raises unless the work was done, and returns what it counted."""

    step: Callable[[], object]
    check: Callable[[], dict[str, float]]
    clock: Callable[[], float] = process_time  # CPU seconds; another one is for work done in other processes


Side = Callable[[], Trial]  # sent to a process of its own, so a module's function or a `partial` of one


class Reading(NamedTuple):
    """One side's figure, of which less is better, and what its check counted."""

    figure: float
    counts: dict[str, float]


class Goal(NamedTuple):
    """A `speedup` (peer over ours) must reach its marks. A `cost` (ours over peer) or our `figure` stays within."""

    kind: Literal["speedup", "cost", "figure"]
    must: float
    aim: float


@dataclass(frozen=True)
class Workload:
    """`sides` includes `OURS`. It is judged against the best of `peers`; the other sides are only shown."""

    name: str
    title: str
    sides: dict[str, Side]
    peers: tuple[str, ...] = ()
    goal: Goal | None = None
    unit: str = "ms"  # any other unit names the count that is the figure, and nothing is timed
    scale: float = 1.0  # how many times the peer's work our side does

    def best_peer(self, readings: dict[str, Reading]) -> str:
        return min(self.peers, key=lambda peer: readings[peer].figure)

    def score(self, readings: dict[str, Reading], side: str = OURS) -> float:
        if self.goal is None or self.goal.kind == "figure":
            return readings[side].figure
        cost = readings[side].figure / self.scale / readings[self.best_peer(readings)].figure
        return cost if self.goal.kind == "cost" else 1 / cost

    def verdict(self, readings: dict[str, Reading]) -> str:
        if self.goal is None:
            return ""
        sign = 1 if self.goal.kind == "speedup" else -1
        score = sign * self.score(readings)
        return "aim reached" if score >= sign * self.goal.aim else "met" if score >= sign * self.goal.must else "missed"

    def winners(self, readings: dict[str, Reading]) -> list[str]:
        """The other libraries that beat us."""
        others = [side for side in readings if side != INTERPRETED and not side.startswith(OURS)]
        return [side for side in others if readings[side].figure < readings[OURS].figure]


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise AssertionError(f"The work was not done: {otherwise}.")
