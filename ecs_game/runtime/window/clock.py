"""Turns real time into whole ticks."""

# Ticks in one frame. After a longer stall the rest is dropped: catching up would make the next frame slower still.
MOST_TICKS_A_FRAME = 5
# Of a tick. A frame this near to a whole number of ticks counts as exactly that, so that timing noise does not
# give one frame two ticks and the next none.
_NOISE = 1e-6


class TickClock:
    def __init__(self) -> None:
        self.blend = 0.0  # the part of a tick that has passed and is not yet run

    def advance(self, seconds: float, tick_rate: float) -> int:
        """How many ticks to run for a frame that took this long."""
        owed = self.blend + seconds * tick_rate
        ticks = int(owed + _NOISE)
        self.blend = max(owed - ticks, 0.0)
        return min(ticks, max(MOST_TICKS_A_FRAME, round(MOST_TICKS_A_FRAME * tick_rate / 60)))
