"""Warnings about what is legal but probably a mistake. Each is printed once, and kept for the inspector.

They are no part of a world's state. They bypass Python's `warnings`, under whose `-W error` a game would stop running.
"""

import sys
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import esper

if TYPE_CHECKING:
    from .world import World


@dataclass
class WarningLog:
    messages: dict[str, str] = field(default_factory=dict)  # by kind
    printed: set[str] = field(default_factory=set)  # the worlds of one game share it, so a restart repeats nothing


_logs: "WeakKeyDictionary[World, WarningLog]" = WeakKeyDictionary()
OUTSIDE_WORLDS = WarningLog()


def warn(world: "World | None", kind: str, message: str) -> None:
    """Give a warning, unless the world has had one of this `kind`. The message names the thing, cause and way out.

    Code that has no world at hand passes None. The warning then goes to the game's world that is running, if any.
    """
    log = _current_log() if world is None else log_of(world)
    log.messages.setdefault(kind, message)
    if kind not in log.printed:
        log.printed.add(kind)
        if sys.stderr is not None:  # a windowed program has none
            print(f"ecs-game: warning: {message}", file=sys.stderr)


def warnings_of(world: "World") -> list[str]:
    """Oldest first, after those given outside any world, as when the game's modules were imported."""
    return list((OUTSIDE_WORLDS.messages | log_of(world).messages).values())


def log_of(world: "World") -> WarningLog:
    return _logs.setdefault(world, WarningLog())


def _current_log() -> WarningLog:
    current = (log for world, log in list(_logs.items()) if world._store.name == esper.current_world)
    return next(current, OUTSIDE_WORLDS)
