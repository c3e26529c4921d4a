"""A world's esper context as a whole: making, refilling and freeing it."""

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


def refill_context(entities: dict[int, dict[type, Any]], next_entity: int) -> None:
    """Put these entities, under their own ids, in place of all in the current context."""
    esper.clear_database()
    for entity, components in entities.items():
        set_next_entity_id(entity)
        esper.create_entity()
        for kind, component in components.items():
            esper.add_component(entity, component, kind)
    set_next_entity_id(next_entity)


def free_context(store: Store) -> None:
    store.closed = True
    if esper.current_world == store.name:
        esper.switch_world("default")
    if store.name in esper.list_worlds():
        esper.delete_world(store.name)
