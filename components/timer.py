"""Counting down."""

from dataclasses import KW_ONLY, dataclass, field

from ecs_game.core.checks import require, require_seconds

SHORTEST_REPEAT = 1e-4  # seconds. Each ring is an event, so a repeat of next to nothing would hang the game.


@dataclass(slots=True)
class Timer:
    """`count_down` emits `TimerRang` after `seconds`. Without `repeat`, the timer then stops but is not removed."""

    seconds: float
    name: str = ""
    """It is copied into the event, to tell timers apart."""
    _: KW_ONLY
    repeat: bool = False
    running: bool = True
    """False once it has rung. Set it to pause or resume the timer."""
    left: float = field(init=False)
    """The seconds until it rings."""

    def __post_init__(self) -> None:
        require("Timer name", self.name, isinstance(self.name, str), "a text. To repeat, write repeat=True")
        check_timer(self, "Timer")
        self.left = self.seconds

    def restart(self) -> None:
        """Start again, from the full `seconds`."""
        check_timer(self, "Timer")
        self.left, self.running = self.seconds, True


def check_timer(timer: Timer, owner: str) -> None:
    require_seconds(f"{owner} seconds", timer.seconds)
    if timer.repeat:
        wanted = f"at least {SHORTEST_REPEAT} for a timer that repeats"
        require(f"{owner} seconds", timer.seconds, timer.seconds >= SHORTEST_REPEAT, wanted)


@dataclass(slots=True)
class Lifetime:
    """`count_down` despawns the entity when `seconds` has run down to 0."""

    seconds: float

    def __post_init__(self) -> None:
        require_seconds("Lifetime seconds", self.seconds)
