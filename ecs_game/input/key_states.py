"""How far each key, stick and trigger is pushed, and which of them count as down."""

from .events import InputEvent
from .keys import PAD_AXES

# The strengths at which a stick or trigger goes down, and comes up again. A hand's tremor must not span the gap.
_PRESS_AT = 0.4
_RELEASE_BELOW = 0.25


class KeyStates:
    def __init__(self, dead_zone: float) -> None:
        self.dead_zone = dead_zone
        self.travels: dict[tuple[str, int], float] = {}  # by key and pad
        self.furthest: dict[str, float] = {}  # of several pads, the one that is pushed furthest counts
        self.down: set[str] = set()  # the keys that are pushed far enough
        self.carried: set[str] = set()  # those of `down` that went down in another scene

    def strength(self, key: str) -> float:
        travel = self.furthest.get(key, 0.0)
        return max(travel - self.dead_zone, 0.0) / (1 - self.dead_zone) if key in PAD_AXES else travel

    def move(self, event: InputEvent) -> bool:
        """Follow a "key" or a "held" event. Gives whether it is a press."""
        key = event.name
        self._note_travel(key, event.player, event.x)
        was_down = key in self.down
        may_press = event.kind == "key" and not was_down
        if self.strength(key) < (_PRESS_AT if may_press else _RELEASE_BELOW):
            self.down.discard(key)
            self.carried.discard(key)
            return False
        self.down.add(key)
        if not (was_down or may_press):
            self.carried.add(key)
        return may_press

    def _note_travel(self, key: str, pad: int, travel: float) -> None:
        if travel:
            self.travels[key, pad] = travel
        else:
            self.travels.pop((key, pad), None)
        if travels := [travel for (other, _), travel in self.travels.items() if other == key]:
            self.furthest[key] = max(travels)
        else:
            self.furthest.pop(key, None)
