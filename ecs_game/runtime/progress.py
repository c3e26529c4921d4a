"""A line on the terminal that shows how far a long unseen run has come."""

import sys
from time import monotonic

QUIET_SECONDS = 1.0  # a run shorter than this shows nothing
REFRESH_SECONDS = 0.2


class Progress:
    """Writes to standard error, and only if that is a terminal. `close` wipes the line."""

    def __init__(self, total: float) -> None:
        self.total = total
        self._started = monotonic()
        self._due = self._started + QUIET_SECONDS if sys.stderr and sys.stderr.isatty() else float("inf")
        self._width = 0

    def show(self, ticks: int) -> None:
        now = monotonic()
        if now >= self._due and ticks:
            self._due = now + REFRESH_SECONDS
            left = (now - self._started) * (self.total - ticks) / ticks
            self._write(f"tick {ticks:,} of {self.total:,} ({100 * ticks // self.total}%), {left:,.0f} s left")

    def close(self) -> None:
        if self._width:
            self._write("")

    def _write(self, line: str) -> None:
        # The cursor goes back to the start, so that what the game prints overwrites the line and does not trail it.
        print(line.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(line)
