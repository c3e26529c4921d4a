"""What the engine's other packages may reach inside a `World`. Games do not: none of this is public."""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .events import EventLog
from .schedule import Schedule, Stage
from .state import State
from .store import Store
from .world import World


def store_of(world: World) -> Store:
    return world._store


def event_log_of(world: World) -> EventLog:
    """`restore` puts another in its place."""
    return world._events


def schedule_of(world: World) -> Schedule:
    return world._schedule


def synced_schedule_of(world: World) -> Schedule:
    """With the processors that were added or removed through esper since the last tick."""
    return world._current_schedule()


def resources_of(world: World) -> dict[type, Any]:
    """The world's own dict. `restore` puts another in its place."""
    return world._resources


@contextmanager
def carrying(world: World, resources: Sequence[object], former_kinds: Iterable[type]) -> Iterator[None]:
    """Add the resources that come from the scene before, which had `former_kinds`. Meanwhile none is replaced."""
    world._carried = {type(resource): resource for resource in resources}
    world._left_behind = frozenset(former_kinds) - world._carried.keys()
    try:
        for resource in resources:
            world.add_resource(resource)
        yield
    finally:
        world._carried = {}


def components_of(world: World, entity: int) -> dict[type, Any]:
    return world._components(entity)


def state_of(world: World) -> State:
    """The live state, not copied."""
    return world._state()


def observers_of(world: World) -> list[Callable[[World, str], None]]:
    """Each is called with "" as a tick starts, and with a system's name after its turn."""
    return world._observers


def is_mid_tick(world: World) -> bool:
    return world._events.window_start is not None


def call_after_tick(world: World, call: Callable[[], None]) -> None:
    """For what a system asks for, and what must wait until the tick has ended."""
    world._after_tick.append(call)


def screen_size_of(world: World) -> tuple[int, int] | None:
    """That of the scene's window, in a running game."""
    return world._screen_size


def set_screen_size(world: World, size: tuple[int, int]) -> None:
    world._screen_size = size


def run_draw_stage(world: World, seconds: float) -> None:
    with world:
        world._store.catch_up()
        for entry in world._schedule.in_order():
            if entry.stage is Stage.DRAW and not entry.paused:
                world._ticker.call(world, entry, seconds)


def require_world(world: object, example: str) -> None:
    if not isinstance(world, World):
        raise TypeError(f"The first argument is {reprlib.repr(world)}. Give the world, as in {example}.")
