"""What a row of the table is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import process_time
from typing import Literal, NamedTuple

OURS = "ecs-game"
INTERPRETED = "interpreted"  # added to a workload: our side again, from the .py files of the same wheel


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
    """How a row is scored: as a `speedup` (peer over ours), a `cost` (ours over peer) or our own `figure`.

    The command reports a row that falls short of `must`. A row without one is only published.
    """

    kind: Literal["speedup", "cost", "figure"]
    must: float | None = None
    aim: float | None = None


class Condition(NamedTuple):
    """What a row asks for besides speed, judged from the counts of its sides."""

    otherwise: str
    holds: Callable[[dict[str, Reading]], bool]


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
    steps: int = 0  # if given, each turn builds the side anew, untimed, and times exactly this many steps
    condition: Condition | None = None
    interpreted: bool = True  # False leaves that side out, where it would take minutes

    def best_peer(self, readings: dict[str, Reading]) -> str:
        return min(self.peers, key=lambda peer: readings[peer].figure)

    def score(self, readings: dict[str, Reading], side: str = OURS) -> float:
        if self.goal is None or self.goal.kind == "figure":
            return readings[side].figure
        cost = readings[side].figure / self.scale / readings[self.best_peer(readings)].figure
        return cost if self.goal.kind == "cost" else 1 / cost

    def flaw(self, readings: dict[str, Reading]) -> str:
        """What our side does worse besides speed, if anything."""
        return "" if self.condition is None or self.condition.holds(readings) else self.condition.otherwise

    def verdict(self, readings: dict[str, Reading]) -> str:
        if self.goal is None or self.goal.must is None:
            return ""
        if flaw := self.flaw(readings):
            return f"missed: {flaw}"
        sign = 1 if self.goal.kind == "speedup" else -1
        score = sign * self.score(readings)
        if self.goal.aim is not None and score >= sign * self.goal.aim:
            return "aim reached"
        return "met" if score >= sign * self.goal.must else "missed"

    def winners(self, readings: dict[str, Reading]) -> list[str]:
        """The other libraries that beat us."""
        others = [side for side in readings if side != INTERPRETED and not side.startswith(OURS)]
        return [side for side in others if readings[side].figure < readings[OURS].figure]


def each(names: tuple[str, ...], build: Callable[..., Trial], *arguments: object, **options: int) -> dict[str, Side]:
    """The same trial for each of several sides. `build` is given the side's name first."""
    return {name: partial(build, name, *arguments, **options) for name in names}


def against_itself(
    name: str, title: str, ours: Side, baseline: tuple[str, Side], at_most: float, steps: int = 0
) -> Workload:
    """A row that limits our time as a multiple of our own time in an easier case."""
    peer = f"{OURS}, {baseline[0]}"
    sides = {OURS: ours, peer: baseline[1]}
    return Workload(name, title, sides, (peer,), Goal("cost", at_most), steps=steps, interpreted=False)


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise AssertionError(f"The work was not done: {otherwise}.")
