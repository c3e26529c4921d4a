"""Runs each side of a workload in a process of its own, and times them in turns.

Apart, no side pays for another's garbage or memory. In turns, a slow spell of the machine falls on all of them.
"""

import gc
import multiprocessing
import sys
import traceback
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from multiprocessing.connection import Connection
from statistics import median
from time import process_time
from typing import Any, NamedTuple

from .workload import INTERPRETED, OURS, Reading, Side, Trial, Workload, require


class Effort(NamedTuple):
    rounds: int
    seconds: float  # of one side's turn
    all_sides: bool


FULL = Effort(rounds=9, seconds=0.12, all_sides=True)
QUICK = Effort(rounds=5, seconds=0.08, all_sides=False)
SLOW_TURNS = 8  # a fresh trial is slow if building and timing it take as long as this many turns


class Turn(NamedTuple):
    milliseconds: float  # a step
    slow: bool  # it could not be kept short


class SideFailed(Exception):
    """A side crashed, or did not do the work."""


def measure(workload: Workload, effort: Effort) -> dict[str, Reading]:
    sides = dict(workload.sides)
    if workload.interpreted:
        sides[INTERPRETED] = sides[OURS]
    labels = list(sides) if effort.all_sides else [OURS, *workload.peers]
    workers = {label: Worker(f"{workload.name}, {label}", label == INTERPRETED) for label in labels}
    try:
        for label, worker in workers.items():
            worker.pipe.send((sides[label], workload.steps))
        for worker in workers.values():
            worker.answer()  # all are built before any is timed
        turns: dict[str, list[Turn]] = {label: [] for label in labels}
        for _ in range(effort.rounds if workload.unit == "ms" else 0):
            for label, worker in workers.items():
                if len(turns[label]) < 3 or not all(turn.slow for turn in turns[label]):  # a slow side takes three
                    turns[label].append(worker.ask(effort.seconds))
        readings = {}
        for label, worker in workers.items():
            counts = worker.ask(None)
            times = [turn.milliseconds for turn in turns[label]]
            readings[label] = Reading(median(times) if times else counts.pop(workload.unit), counts)
        return readings
    finally:
        for worker in workers.values():
            worker.process.kill()
            worker.process.join()


class Worker:
    def __init__(self, name: str, interpreted: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=serve, args=(far_end, interpreted), name=name, daemon=True)
        self.process.start()
        far_end.close()

    def ask(self, seconds: float | None) -> Any:
        """A `Turn` of about this length; for None, the counts of the final check."""
        self.pipe.send(seconds)
        return self.answer()

    def answer(self) -> Any:
        try:
            answer = self.pipe.recv()
        except (EOFError, ConnectionError):
            answer = SideFailed("Its process died.")
        if isinstance(answer, SideFailed):
            raise SideFailed(f"{self.process.name}: {answer}")
        return answer


def serve(pipe: Connection, interpreted: bool) -> None:
    try:
        if interpreted:
            sys.meta_path.insert(0, SourceOnly())
        side, steps = pipe.recv()
        timer = FreshTimer(side, steps) if steps else RunningTimer(side)
        gc.collect()
        pipe.send("built")
        while (seconds := pipe.recv()) is not None:
            pipe.send(timer.turn(seconds))
        if interpreted:
            require(not sys.modules["ecs_game.core.fields"].COMPILED, "the interpreted side ran compiled code")
        pipe.send(timer.trial.check())
    except Exception:
        pipe.send(SideFailed(traceback.format_exc()))


class RunningTimer:
    """Builds one trial, and steps it on for as long as each turn lasts."""

    def __init__(self, side: Side) -> None:
        self.trial = side()

    def turn(self, seconds: float) -> Turn:
        trial = self.trial
        steps, spent, start = 0, 0.0, trial.clock()
        while spent < seconds:
            trial.step()
            steps += 1
            spent = trial.clock() - start
        return Turn(1000 * spent / steps, slow=steps == 1)


class FreshTimer:
    """Builds a new trial for each turn, and times only its first steps."""

    trial: Trial

    def __init__(self, side: Side, steps: int) -> None:
        self.side = side
        self.steps = steps

    def turn(self, seconds: float) -> Turn:
        before_building = process_time()
        self.trial = trial = self.side()
        gc.collect()  # the trial before is not this one's garbage
        start = trial.clock()
        for _ in range(self.steps):
            trial.step()
        spent = trial.clock() - start
        return Turn(1000 * spent / self.steps, slow=process_time() - before_building > SLOW_TURNS * seconds)


class SourceOnly:
    """Imports the framework from its .py files, as a machine with no compiler does."""

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        if not name.startswith("ecs_game."):
            return None
        return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)
