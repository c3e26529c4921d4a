"""How long each system takes."""

from collections import deque
from time import perf_counter

SAMPLES = 60  # that each figure is the mean of


class Timing:
    """A stopwatch with a named lap for each system."""

    def __init__(self) -> None:
        self._laps: dict[str, deque[float]] = {}
        self._started = perf_counter()

    def start(self) -> None:
        self._started = perf_counter()

    def stop(self, name: str) -> None:
        seconds = perf_counter() - self._started
        self._laps.setdefault(name, deque(maxlen=SAMPLES)).append(seconds)

    def milliseconds(self, name: str) -> float | None:
        """The recent mean, or None if it has not run."""
        laps = self._laps.get(name)
        return 1000 * sum(laps) / len(laps) if laps else None
