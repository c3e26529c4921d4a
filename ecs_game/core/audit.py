"""Runs the checks that look for a doubtful world: at start-up, and then only on what was spawned or added.

The engine cannot import the components, so they register their checks here. A check reads, and calls `warn`.
Of entities that have the same types of component, only the first is checked.
"""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any, TypeAlias

import esper

from ..errors import did_you_mean
from .context import components_by_type
from .diagnostics import log_of, warn
from .resources import is_declared
from .store import Watcher, components_of, next_entity_id
from .world import World

EntityCheck: TypeAlias = Callable[[World, int, dict[type, Any]], None]

INTERVAL = 30  # ticks from one look for edits to the next
# Of more edited entities, an even sample is read, so that a shower of particles does not stall that one tick.
MOST_AT_START, MOST_LATER = 100_000, 300

CHECKS: list[EntityCheck] = []
WATCHED: list[type] = []


def entity_check(*kinds: type) -> Callable[[EntityCheck], EntityCheck]:
    """Decorates a check `(world, entity, components by type)` of new entities, and those that gain one of `kinds`."""

    def register(check: EntityCheck) -> EntityCheck:
        CHECKS.append(check)
        WATCHED.extend(kind for kind in kinds if kind not in WATCHED)
        return check

    return register


class Audit:
    """Follows one world from the end of its set-up. An entity is read a tick late, so that systems can complete it."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._wait = 0
        self._first_new = 1
        self._log = world._events  # each restore brings another
        self._due = self._edited(MOST_AT_START)
        if world.tick:  # a save was loaded, in which a system may have taken a component away on purpose
            self._due = []

    def after_tick(self) -> None:
        if self._due:
            self._check_due()
        if self._wait == 0:
            _check_attributes(self._world)
        self._wait += 1
        if self._wait == INTERVAL:
            self._wait = 0
            self._due = self._edited(MOST_LATER)

    def _check_due(self) -> None:
        due, self._due = self._due, []
        with self._world as world:
            living = filter(esper.entity_exists, reversed(due))
            first_of_each_kind = {tuple(map(type, components_of(entity))): entity for entity in living}
            for entity in sorted(first_of_each_kind.values()):
                components = components_by_type(entity)
                for check in CHECKS:
                    check(world, entity, components)

    def _edited(self, most: int) -> list[int]:
        with self._world as world:
            first, self._first_new = self._first_new, next_entity_id()
            watcher = world.cache(_new_watcher)
            older = [entity for entity in watcher.changed if entity < first]
            watcher.changed.clear()
            if self._log is not world._events:  # as for a save, above
                self._log = world._events
                return []
            edited = list(filter(esper.entity_exists, [*older, *range(first, self._first_new)]))
        return edited[:: len(edited) // (most + 1) + 1]


def _check_attributes(world: World) -> None:
    """Those of the engine's resources that have no slots accept a misspelt field."""
    for kind, resource in world._resources.items():
        if is_declared(kind) and is_dataclass(kind):
            known = {field.name for field in fields(kind)}
            for name in getattr(resource, "__dict__", ()):
                if name not in known and not name.startswith("_"):
                    _warn_of_attribute(world, kind, name, known)


def _warn_of_attribute(world: World, kind: type, name: str, known: set[str]) -> None:
    mistake = f"{kind.__name__} has no field {name!r}"
    if mistake not in log_of(world).messages:
        settable = known | {other for other, member in vars(kind).items() if getattr(member, "fset", None)}
        hint = did_you_mean(name, sorted(other for other in settable if not other.startswith("_")))
        warn(world, mistake, f"{mistake}, so setting it does nothing.{hint} Keep your own data in your own resource.")


def _new_watcher(world: World) -> Watcher:
    return world._store.watch(tuple(WATCHED))
