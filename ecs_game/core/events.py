"""Events as data, stamped with the turn in which they were emitted."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class EventLog:
    """The events of this tick and the one before, and how far each system has read.

    The `Ticker` raises `turn` as each system starts. A system sees the turns from its own previous one up to, but not
    including, the present one: so each event falls in exactly one of its windows.
    """

    turn: int = 0
    latest_tick: int = 0  # the first turn of the running tick or, between ticks, of the one that ended
    next_tick: int = 0  # events emitted between ticks belong to the coming one
    cursors: dict[str, int] = field(default_factory=dict)
    batches: dict[type, list[tuple[int, list[Any]]]] = field(default_factory=dict)
    window_start: int | None = None

    def batch(self, kind: type) -> list[Any]:
        """The list that takes this turn's events of one type."""
        batches = self.batches.setdefault(kind, [])
        if not batches or batches[-1][0] != self.turn:
            batches.append((self.turn, []))
        return batches[-1][1]

    def read(self, kind: type) -> list[Any]:
        if self.window_start is None:
            return self.pending(kind)
        return self._between(kind, self.window_start, self.turn)

    def pending(self, kind: type) -> list[Any]:
        """The events of the running or latest tick, and any emitted since."""
        return self._between(kind, self.latest_tick, self.turn + 1)

    def upcoming(self, kind: type) -> list[Any]:
        """Between ticks: the events emitted since the latest one ended."""
        return self._between(kind, self.next_tick, self.turn + 1)

    def hand_over(self, system: str, successor: str) -> None:
        """Let a successor read on from where a system stopped."""
        if system in self.cursors:
            self.cursors[successor] = self.cursors.pop(system)

    def _between(self, kind: type, start: int, stop: int) -> list[Any]:
        found: list[Any] = []
        for turn, events in self.batches.get(kind, ()):
            if start <= turn < stop:
                found += events
        return found

    def begin_tick(self) -> int:
        """Forget what every system has met. Gives the turn from which events are kept, for `abandon_tick`."""
        oldest = self.latest_tick
        if self.batches:
            self.batches = {
                kind: kept
                for kind, batches in self.batches.items()
                if (kept := [batch for batch in batches if batch[0] >= oldest])
            }
        if self.cursors and min(self.cursors.values()) < oldest:
            self.cursors = {name: turn for name, turn in self.cursors.items() if turn >= oldest}
        self.latest_tick = self.next_tick
        return oldest

    def end_tick(self) -> None:
        self.turn += 1
        self.next_tick = self.turn
        self.window_start = None

    def abandon_tick(self, oldest: int) -> None:
        """A system raised, so those after it had no turn. Events grow no older until a tick completes."""
        self.turn += 1
        self.latest_tick = oldest
        self.window_start = None
