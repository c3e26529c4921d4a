"""Entities and components, stored in an esper context, with queries that are kept up to date.

esper drops every cached query on any structural change. The store keeps its own, patches them on each
of its writes, and rebuilds them only when plain esper calls have changed the context behind its back.
"""

import itertools
from typing import Any, Final, final

import esper
from mypy_extensions import i64

from .checks import entity_id
from .locking import CONTEXT_LOCK, WAITING_THREADS, wait_for_lock, yield_to_waiters

Row = tuple[Any, ...]

# A watcher that nobody reads must not grow for ever: past this it asks for a full reload instead.
MOST_WATCHED_CHANGES: Final = 50_000

ACQUIRE_LOCK: Final = CONTEXT_LOCK.acquire
RELEASE_LOCK: Final = CONTEXT_LOCK.release


class _Unused:
    """No entity has this. esper's cached list for it is replaced exactly when esper drops its caches."""


@final
class View:
    """The rows of one query."""

    def __init__(self, types: tuple[type, ...], without: tuple[type, ...]) -> None:
        self.types = types
        self.without = without
        self.rows: dict[int, Any] = {}
        self.ordered: list[Any] | None = None
        self.highest = 0
        self.ascending = True
        self.stale = True
        self.version: i64 = 0

    def rebuild(self) -> None:
        self.rows = {}
        self.highest = 0
        self.ascending = True
        self.stale = False
        self.changed()
        for entity in sorted(entities_with(self.types[0])):
            self.refresh(entity)

    def refresh(self, entity: int) -> None:
        if self.stale:
            return
        row: list[Any] = [entity]
        for kind in self.types:
            if not esper.has_component(entity, kind):
                self.discard(entity)
                return
            row.append(esper.component_for_entity(entity, kind))
        for kind in self.without:
            if esper.has_component(entity, kind):
                self.discard(entity)
                return
        if entity > self.highest:
            self.highest = entity
        elif entity not in self.rows:
            self.ascending = False
        self.rows[entity] = tuple(row)
        self.changed()

    def discard(self, entity: int) -> None:
        if self.rows.pop(entity, None) is not None:
            self.changed()

    def changed(self) -> None:
        self.ordered = None  # replaced, never edited: loops under way keep the old list
        self.version += 1

    def in_order(self) -> list[Any]:
        if self.ordered is None:
            if not self.ascending:
                self.rows = {entity: self.rows[entity] for entity in sorted(self.rows)}
                self.ascending = True
            self.ordered = list(self.rows.values())
        return self.ordered


@final
class Watcher:
    """Collects the entities that gained or lost one of some component types."""

    def __init__(self) -> None:
        self.changed: dict[int, None] = {}
        self.everything = True

    def note(self, entity: int) -> None:
        if len(self.changed) >= MOST_WATCHED_CHANGES:
            self.everything = True
        else:
            self.changed[entity] = None

    def has_news(self) -> bool:
        return self.everything or len(self.changed) > 0


NO_VIEWS: Final[list[View]] = []
NO_WATCHERS: Final[list[Watcher]] = []


@final
class Store:
    """One esper context. `enter` and `leave` bracket every use of it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.closed = False
        self.views: dict[tuple[Any, Any], View] = {}
        self.views_by_type: dict[type, list[View]] = {}
        self.watchers_by_type: dict[type, list[Watcher]] = {}
        self.token: object = None
        self.counts: dict[type, int] = {}  # of entities, for the types that `has_any` was asked about

    def enter(self) -> str:
        """Make this esper's current context, and return the name of the one before."""
        if esper.current_world == self.name:  # so the lock is held already
            return self.name
        if self.closed:
            raise RuntimeError("This World is closed. Make a new one.")
        if not ACQUIRE_LOCK(False):
            wait_for_lock()
        previous = esper.current_world
        esper.switch_world(self.name)
        return previous

    def leave(self, previous: str) -> None:
        if previous != esper.current_world:
            esper.switch_world(previous)
        if previous != self.name:
            RELEASE_LOCK()
            if WAITING_THREADS:
                yield_to_waiters()

    def switch_back(self) -> None:
        """Between `enter` and `leave`: undo a plain `esper.switch_world`."""
        if esper.current_world != self.name:
            esper.switch_world(self.name)

    def spawn(self, components: tuple[Any, ...]) -> int:
        previous = self.begin_write()
        try:
            entity = esper.create_entity(*components)
            for component in components:
                kind = type(component)
                self.recount(kind, 1)
                for view in self.views_by_type.get(kind, NO_VIEWS):
                    if view.types[0] is kind:
                        view.refresh(entity)
                self.tell_watchers(entity, kind)
        finally:
            self.end_write(previous)
        return entity

    def despawn(self, entity: int) -> None:
        previous = self.begin_write()
        try:
            components = stored_components(entity)
            if components is not None:
                for component in components:
                    kind = stored_type(entity, component)
                    self.recount(kind, -1)
                    for view in self.views_by_type.get(kind, NO_VIEWS):
                        view.discard(entity)
                    self.tell_watchers(entity, kind)
                esper.delete_entity(entity, immediate=True)
        finally:
            self.end_write(previous)

    def add(self, entity: int, component: object) -> None:
        previous = self.begin_write()
        try:
            if type(component) in self.counts and not esper.has_component(entity, type(component)):
                self.recount(type(component), 1)
            esper.add_component(entity, component)
            self.refresh(entity, type(component))
        finally:
            self.end_write(previous)

    def remove(self, entity: int, kind: type) -> None:
        previous = self.begin_write()
        try:
            esper.remove_component(entity, kind)
            self.recount(kind, -1)
            self.refresh(entity, kind)
        finally:
            self.end_write(previous)

    def alive(self, entity: Any) -> bool:
        previous = self.enter()
        try:
            return esper.entity_exists(entity)
        except TypeError:
            entity_id(entity)  # which says what is wrong
            raise
        finally:
            self.leave(previous)

    def try_get(self, entity: Any, kind: type) -> Any:
        previous = self.enter()
        try:
            return esper.try_component(entity, kind)
        except TypeError:
            entity_id(entity)  # which says what is wrong
            raise
        finally:
            self.leave(previous)

    def view(self, types: tuple[type, ...], without: tuple[type, ...]) -> View:
        view = self.views.get((types, without))
        if view is None:
            view = self.views[types, without] = View(types, without)
            for kind in types + without:
                self.views_by_type.setdefault(kind, []).append(view)
        previous = self.begin_write()
        if view.stale:
            view.rebuild()
        self.leave(previous)
        return view

    def catch_up(self) -> None:
        """Between `enter` and `leave`: undo a plain `esper.switch_world`, and notice other plain esper calls."""
        self.switch_back()
        self.follow_esper()

    def has_any(self, kinds: tuple[type, ...]) -> bool:
        """Whether some entity has one of these types. Call `catch_up` first."""
        for kind in kinds:
            count = self.counts.get(kind)
            if count is None:
                count = self.counts[kind] = len(entities_with(kind))
            if count > 0:
                return True
        return False

    def recount(self, kind: type, change: int) -> None:
        count = self.counts.get(kind)
        if count is not None:
            self.counts[kind] = count + change

    def watch(self, types: tuple[type, ...]) -> Watcher:
        watcher = Watcher()
        for kind in types:
            self.watchers_by_type.setdefault(kind, []).append(watcher)
        return watcher

    def take_changes(self, watcher: Watcher, known: dict[int, Any], kind: type) -> list[int]:
        """The entities to read again. After a plain esper change: all `known`, and all that have `kind`."""
        previous = self.begin_write()
        if watcher.everything:  # not by `entities_with`, for which esper would keep a tuple an entity
            every: Any = esper.get_entities()  # as compiled `int`s, a cache's keys would each be a new object
            entities = [each for each in every if each not in known and esper.has_component(each, kind)]
            entities.extend(known)
            entities.sort()
        else:
            entities = list(watcher.changed)
        watcher.changed.clear()
        watcher.everything = False
        self.leave(previous)
        return entities

    def begin_write(self) -> str:
        previous = self.enter()
        self.follow_esper()
        return previous

    def follow_esper(self) -> None:
        token = esper.get_component(_Unused)
        if token is not self.token:
            self.token = token
            self.counts.clear()
            for view in self.views.values():
                view.stale = True
                view.changed()
            for watchers in self.watchers_by_type.values():
                for watcher in watchers:
                    watcher.everything = True

    def end_write(self, previous: str) -> None:
        self.token = esper.get_component(_Unused)
        self.leave(previous)

    def refresh(self, entity: int, kind: type) -> None:
        for view in self.views_by_type.get(kind, NO_VIEWS):
            view.refresh(entity)
        self.tell_watchers(entity, kind)

    def tell_watchers(self, entity: int, kind: type) -> None:
        for watcher in self.watchers_by_type.get(kind, NO_WATCHERS):
            watcher.note(entity)


def stored_components(entity: int) -> tuple[Any, ...] | None:
    """None if the entity is gone. One that awaits esper's deferred delete is not gone yet."""
    try:
        return components_of(entity)
    except KeyError:
        return None


def entities_with(kind: type[Any]) -> list[int]:
    return [pair[0] for pair in esper.get_component(kind)]


def components_of(entity: int) -> tuple[Any, ...]:
    return esper.components_for_entity(entity)


def stored_type(entity: int, component: object) -> type:
    """The type that esper files a component under: its own, or a base given as `type_alias`."""
    for kind in type(component).__mro__:
        stored: Any = esper.try_component(entity, kind)
        if stored is component:
            return kind
    return type(component)


def flush_deferred_deletes() -> None:
    """Carry out the current context's plain `esper.delete_entity` calls.

    esper raises, for ever, if one of them names an entity that is already gone. Such ids are
    brought back empty, so that it can delete them.
    """
    missing: list[int] = []
    while True:
        try:
            esper.clear_dead_entities()
        except KeyError as error:
            missing.append(error.args[0])
        else:
            return
        following = next_entity_id()
        stored = set(esper.get_entities())
        for entity in missing:
            if entity not in stored:
                set_next_entity_id(entity)
                esper.create_entity()
        set_next_entity_id(following)


# The id counter has no public way in.


def next_entity_id() -> int:
    entity = next(esper._entity_count)
    set_next_entity_id(entity)
    return entity


def set_next_entity_id(entity: int) -> None:
    esper._entity_count = itertools.count(entity)
