"""The built-in systems that also run once when a scene's set-up ends, so that its first frame is right."""

from collections.abc import Callable

from .internals import schedule_of
from .world import World

_systems: list[Callable[[World, float], None]] = []


def also_after_setup(system: Callable[[World, float], None]) -> None:
    """It is called with a `dt` of 0, and only where it is scheduled."""
    _systems.append(system)


def finish_setup(world: World) -> None:
    for entry in schedule_of(world).entries:
        if entry.system in _systems and not entry.paused:
            entry.run(world, 0.0)
