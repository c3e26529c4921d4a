"""What a failing test's report says of its worlds."""

from collections.abc import Iterable, Iterator

from ..core.state import is_derived
from ..core.world import World
from .driver import Driver

MOST_ENTITIES = 30
MOST_EVENTS = 10
MOST_CHARACTERS = 200  # of one value


def sections(values: Iterable[object], everything: bool) -> Iterator[tuple[str, str]]:
    """A title and a text for each world and driver among the values."""
    found = {id(value): value for value in values if type(value) is Driver or issubclass(type(value), World)}
    driven = [layer.world for value in found.values() if isinstance(value, Driver) for layer in value._game.stack]
    for value in found.values():
        if isinstance(value, Driver):
            game = value._game
            for layer in reversed(game.stack):
                lines = list(_lines(layer.world, everything))
                if layer is game.top:
                    lines.insert(0, f"played for {game.ticks} ticks from seed {game.seed}; status: {_status(value)}")
                yield f"{_shown(layer.scene)} {_when(layer.world)}", "\n".join(lines)
        elif isinstance(value, World) and value not in driven:
            yield f"World {_when(value)}", "\n".join(_lines(value, everything))


def _when(world: World) -> str:
    return f"at tick {world.tick}, seed {world.seed}"


def _lines(world: World, everything: bool) -> Iterator[str]:
    if world._store.closed:
        yield "closed"
        return
    entities = world.entities()
    shown = entities if everything else entities[:MOST_ENTITIES]
    for entity in shown:
        yield f"entity {entity}: {', '.join(map(_shown, world._components(entity).values())) or 'no components'}"
    if not entities:
        yield "no entities"
    yield from _rest(len(entities) - len(shown), "entities")
    for kind, resource in world._resources.items():
        if not is_derived(kind) and not kind.__module__.startswith("ecs_game.physics"):
            yield f"resource: {_shown(resource)}"
    events = [event for kind in world._events.batches for event in world._events.pending(kind)]
    listed = events if everything else events[:MOST_EVENTS]
    for event in listed:
        yield f"event: {_shown(event)}"
    yield from _rest(len(events) - len(listed), "events")


def _rest(count: int, things: str) -> Iterator[str]:
    if count:
        yield f"... and {count} more {things}; pytest -vv shows them all"


def _status(driver: Driver) -> str:
    try:
        return _shown(driver.status)
    except Exception as error:  # the game is in a state that its author did not expect
        return f"<it raised {type(error).__name__}>"


def _shown(value: object) -> str:
    kind = type(value)
    try:
        if kind.__repr__ is object.__repr__:  # an address says nothing
            fields = ", ".join(f"{name}={item!r}" for name, item in getattr(value, "__dict__", {}).items())
            text = f"{kind.__name__}({fields})"
        else:
            text = repr(value)
    except Exception as error:  # a broken repr must not hide the failure that is being reported
        return f"<{kind.__name__}, whose repr raised {type(error).__name__}>"
    return text if len(text) <= MOST_CHARACTERS else f"{text[:MOST_CHARACTERS]}..."
