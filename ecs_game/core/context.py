"""A world's esper context as a whole: making, reading, refilling and freeing it.

Reading and refilling use esper's tables directly. Its API takes several calls for each component, and keeps a tuple
for each one that it lists.
"""

import itertools
from typing import Any

import esper

from .store import Store, components_of, set_next_entity_id, stored_type

_numbers = itertools.count(1)


def new_context() -> Store:
    return Store(f"ecs_game.World {next(_numbers)}")


def components_by_type(entity: int) -> dict[type, Any]:
    """Of an entity of the current context."""
    return {stored_type(entity, component): component for component in components_of(entity)}


def peek_components(store: Store, entity: int) -> dict[type, Any]:
    """esper's own dict for an entity, only to be read. It is quicker than asking for several types one by one."""
    previous = store.enter()
    found: dict[type, Any] = esper._entities.get(entity) or {}
    store.leave(previous)
    return found


def read_context() -> dict[int, dict[type, Any]]:
    """The entities of the current context by ascending id, each with esper's own dict of its components."""
    entities, dead = esper._entities, esper._dead_entities
    if not dead and list(entities) == sorted(entities):
        return entities.copy()
    return {entity: entities[entity] for entity in sorted(entities.keys() - dead)}


def refill_context(entities: dict[int, dict[type, Any]], owners: dict[type, list[int]], next_entity: int) -> None:
    """Put these entities in place of all in the current context. `owners` lists those that have each type."""
    esper.clear_database()
    esper._entities.update(entities)
    esper._components.update({kind: set(listed) for kind, listed in owners.items()})
    set_next_entity_id(next_entity)


def free_context(store: Store) -> None:
    store.closed = True
    if esper.current_world == store.name:
        esper.switch_world("default")
    if store.name in esper.list_worlds():
        esper.delete_world(store.name)
