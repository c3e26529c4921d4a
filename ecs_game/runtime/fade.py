"""The fade through black between two scenes. It runs on real time, so no game state depends on it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..core.world import World

if TYPE_CHECKING:
    from .game import RunningScene

_LONGEST_FRAME = 0.05  # seconds. A slow set-up of the new scene must not use the fade up.


@dataclass
class Fade:
    """The scenes have changed already. The first half still shows the former ones, and the second the new ones."""

    seconds: float = 0.0
    leaving: list["RunningScene"] = field(default_factory=list)  # empty in the second half
    ended: list[World] = field(default_factory=list)  # kept open for as long as they are shown
    brightness: float = 1.0

    def advance(self, seconds: float) -> None:
        if not self.seconds:
            return
        change = min(seconds, _LONGEST_FRAME) / (self.seconds / 2)
        self.brightness = max(self.brightness - change, 0.0) if self.leaving else min(self.brightness + change, 1.0)
        if not self.brightness:
            self.let_go()

    def let_go(self) -> None:
        """Stop showing the former scenes."""
        for world in self.ended:
            world.close()
        self.leaving, self.ended = [], []
