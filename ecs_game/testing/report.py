"""What a failing test's report says of its worlds."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from ..core.internals import components_of, event_log_of, resources_of, store_of
from ..core.resources import is_derived
from ..core.world import World
from ..physics.dynamics.cache import ContactCache
from .driver import Driver

MOST_ENTITIES = 30
MOST_EVENTS = 10
MOST_CHARACTERS = 200  # of one value
_GAP = object()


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
    if store_of(world).closed:
        yield "closed"
        return
    entities = world.entities()
    if not entities:
        yield "no entities"
    for entity in _abridged(entities, MOST_ENTITIES, everything):
        if entity is _GAP:
            yield f"... {len(entities) - MOST_ENTITIES} more entities; pytest -vv shows them all"
        else:
            yield f"entity {entity}: {', '.join(map(_shown, components_of(world, entity).values())) or 'no components'}"
    for kind, resource in resources_of(world).items():
        if not is_derived(kind) and kind is not ContactCache:
            yield f"resource: {_shown(resource)}"
    events = [event for kind in event_log_of(world).batches for event in event_log_of(world).pending(kind)]
    for event in _abridged(events, MOST_EVENTS, everything):
        yield f"... {len(events) - MOST_EVENTS} more events" if event is _GAP else f"event: {_shown(event)}"


def _abridged(items: list[Any], most: int, everything: bool) -> list[Any]:
    """Both ends of a long list: a scene's fittings are spawned first, and what has just happened comes last."""
    return items if everything or len(items) <= most else [*items[: most // 2], _GAP, *items[-most // 2 :]]


def _status(driver: Driver) -> str:
    try:
        return _shown(driver.status)
    except Exception as error:  # the game is in a state that its author did not expect
        return f"<it raised {type(error).__name__}>"


def _shown(value: object) -> str:
    kind = type(value)
    try:
        if kind.__repr__ is object.__repr__:  # an address says nothing
            text = _as_call(kind, getattr(value, "__dict__", {}))
        elif is_dataclass(kind) and kind.__module__.startswith("ecs_game.components."):  # they have many defaults
            given = [each.name for each in fields(kind) if each.repr and getattr(value, each.name) != each.default]
            text = _as_call(kind, {name: getattr(value, name) for name in given})
        else:
            text = repr(value)
    except Exception as error:  # a broken repr must not hide the failure that is being reported
        return f"<{kind.__name__}, whose repr raised {type(error).__name__}>"
    return text if len(text) <= MOST_CHARACTERS else f"{text[:MOST_CHARACTERS]}..."


def _as_call(kind: type, arguments: dict[str, Any]) -> str:
    return f"{kind.__name__}({', '.join(f'{name}={item!r}' for name, item in arguments.items())})"
