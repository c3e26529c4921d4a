"""Hands the devices' events to the top scene, and remembers what is down for the next one."""

from collections.abc import Iterable

from .backlog import Backlog
from .events import InputEvent
from .state import Input


class Router:
    def __init__(self) -> None:
        self.backlog = Backlog()
        self._travels: dict[tuple[str, int], float] = {}  # by key and pad
        self._pointer: tuple[float, float] | None = None

    def deliver(self, controls: Input) -> None:
        """Feed the waiting events that fit into the coming tick."""
        for event in self.backlog.take(controls):
            if event.kind in ("pointer", "rest"):
                self._pointer = (event.x, event.y)
            elif event.kind in ("key", "held") and event.x:
                self._travels[event.name, event.player] = event.x
            elif event.kind in ("key", "held"):
                self._travels.pop((event.name, event.player), None)
            controls._feed(event)

    def releases(self) -> list[InputEvent]:
        """The events that let go of everything."""
        waiting = [(event.name, event.player) for event in self.backlog if event.kind == "key"]
        return [InputEvent("key", key, player=pad) for key, pad in dict.fromkeys([*self._travels, *waiting])]

    def catch_up(self, controls: Input, players: Iterable[int]) -> None:
        """Tell a scene that has come to the top what happened while it was not, and who is in the game."""
        let_go = [held for held in controls._key_states.travels if held not in self._travels]
        events = [InputEvent("key", key, player=pad) for key, pad in let_go]
        events += [InputEvent("held", key, travel, player=pad) for (key, pad), travel in self._travels.items()]
        if self._pointer is not None:
            events.append(InputEvent("rest", "", *self._pointer))
        if controls.composing:
            events.append(InputEvent("composing"))
        for number in sorted(set(players) ^ set(controls.players)):
            events.append(InputEvent("leave" if number in controls.players else "join", player=number))
        for event in events:
            controls._feed(event)
