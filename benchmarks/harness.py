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
from typing import Any, NamedTuple

from .workload import INTERPRETED, OURS, Reading, Workload, require


class Effort(NamedTuple):
    rounds: int
    seconds: float  # of one side's turn
    all_sides: bool


FULL = Effort(rounds=9, seconds=0.12, all_sides=True)
QUICK = Effort(rounds=5, seconds=0.08, all_sides=False)


class SideFailed(Exception):
    """A side crashed, or did not do the work."""


def measure(workload: Workload, effort: Effort) -> dict[str, Reading]:
    sides = {**workload.sides, INTERPRETED: workload.sides[OURS]}
    labels = list(sides) if effort.all_sides else [OURS, *workload.peers]
    workers = {label: Worker(f"{workload.name}, {label}", label == INTERPRETED) for label in labels}
    try:
        for label, worker in workers.items():
            worker.pipe.send(sides[label])
        for worker in workers.values():
            worker.answer()  # all are built before any is timed
        times: dict[str, list[float]] = {label: [] for label in labels}
        for _ in range(effort.rounds if workload.unit == "ms" else 0):
            for label, worker in workers.items():
                if len(times[label]) < 3 or min(times[label]) < 1000 * effort.seconds:  # a slow side takes three turns
                    times[label].append(worker.ask(effort.seconds))
        readings = {}
        for label, worker in workers.items():
            counts = worker.ask(None)
            readings[label] = Reading(median(times[label]) if times[label] else counts.pop(workload.unit), counts)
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
        """The milliseconds a step over a turn this long; for None, the counts of the final check."""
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
        trial = pipe.recv()()
        if interpreted:
            require(not sys.modules["ecs_game.core.fields"].COMPILED, "the interpreted side ran compiled code")
        gc.collect()
        pipe.send("built")
        while (seconds := pipe.recv()) is not None:
            steps, spent, start = 0, 0.0, trial.clock()
            while spent < seconds:
                trial.step()
                steps += 1
                spent = trial.clock() - start
            pipe.send(1000 * spent / steps)
        pipe.send(trial.check())
    except Exception:
        pipe.send(SideFailed(traceback.format_exc()))


class SourceOnly:
    """Imports the framework from its .py files, as a machine with no compiler does."""

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        if not name.startswith("ecs_game."):
            return None
        return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)
