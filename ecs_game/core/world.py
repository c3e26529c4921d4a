"""The World: the one object that every system is handed."""

import itertools
import weakref
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, Self, TypeVar, overload

import esper

from ..errors import MissingError
from ..input.state import Input
from .events import EventLog
from .schedule import Anchors, Entry, Schedule, Stage, SystemOrName
from .state import Snapshot, copied, digest, is_derived
from .store import Store, components_of, flush_deferred_deletes, next_entity_id, set_next_entity_id, stored_type
from .system import Run, System, as_function, name_of, registered_processors

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")
Without = type | Iterable[type]

_context_numbers = itertools.count(1)


class World:
    """Entities, resources, events and the systems that work on them.

    Worlds are isolated: any number can live side by side. `world.random` is the generator that `seed` starts,
    `world.tick` counts the ticks that have run, and each tick lasts `1 / tick_rate` seconds.
    """

    def __init__(self, seed: int = 0, tick_rate: float = 60) -> None:
        if not 0 < tick_rate < float("inf"):
            raise ValueError(f"tick_rate is {tick_rate}. Give the ticks per second, above 0, such as 60.")
        self.seed = seed
        self.tick_rate = tick_rate
        self.tick = 0
        self.random = Random(seed)
        self._store = Store(f"ecs_game.World {next(_context_numbers)}")
        self._resources: dict[type, Any] = {}
        self._caches: dict[object, Any] = {}
        self._events = EventLog()
        self._schedule = Schedule()
        self._processors: list[esper.Processor] = []
        self._observers: list[Callable[[World, str], None]] = []  # told as a tick starts, and after each system
        self._outer_contexts: list[str] = []
        self._free = weakref.finalize(self, _free_context, self._store)

    def __enter__(self) -> Self:
        """Make this esper's current context, so that plain `esper.*` calls work on it."""
        self._outer_contexts.append(self._store.enter())
        return self

    def __exit__(self, *exception: object) -> None:
        previous = self._outer_contexts.pop()
        if not (self._store.closed and previous == self._store.name):
            self._store.leave(previous)

    def __repr__(self) -> str:
        contents = "closed" if self._store.closed else f"{len(self.entities())} entities"
        return f"<World at tick {self.tick}, seed {self.seed}, {contents}>"

    def close(self) -> None:
        """Free the esper context now. Dropping the last reference does the same."""
        self._free()

    # Entities and components

    def spawn(self, *components: object) -> int:
        """Make an entity and return its id. Ids are never reused."""
        kinds = set(map(type, components))
        if len(kinds) < len(components) or any(issubclass(kind, type) for kind in kinds):
            _refuse_components(components)
        return self._store.spawn(components)

    def despawn(self, entity: int) -> None:
        """Remove an entity at once. Doing so again does nothing."""
        self._store.despawn(entity)

    def alive(self, entity: int) -> bool:
        """Whether the entity exists."""
        return self._store.alive(entity)

    def entities(self) -> list[int]:
        """Every entity, by ascending id."""
        with self:
            return sorted(filter(esper.entity_exists, esper.get_entities()))

    def add(self, entity: int, component: object) -> None:
        """Give an entity a component, in place of any of the same type."""
        _require_instance(component, "component")
        if not self.alive(entity):
            raise MissingError(self._lacks(entity, type(component)))
        self._store.add(entity, component)

    def remove(self, entity: int, kind: type[A]) -> A:
        """Take a component off an entity, and return it."""
        component = self.get(entity, kind)
        self._store.remove(entity, kind)
        return component

    def get(self, entity: int, kind: type[A]) -> A:
        """An entity's component. Raises `KeyError` if it has none."""
        component: A | None = self._store.try_get(entity, kind)
        if component is None:
            raise MissingError(self._lacks(entity, kind))
        return component

    def try_get(self, entity: int, kind: type[A]) -> A | None:
        """An entity's component, or None if it has none or is gone."""
        component: A | None = self._store.try_get(entity, kind)
        return component

    def has(self, entity: int, kind: type) -> bool:
        """Whether the entity exists and has the component."""
        return self._store.try_get(entity, kind) is not None

    @overload
    def query(self, a: type[A], /, *, without: Without = ()) -> Iterator[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /, *, without: Without = ()) -> Iterator[tuple[int, A, B]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], /, *, without: Without = ()
    ) -> Iterator[tuple[int, A, B, C]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: Without = ()
    ) -> Iterator[tuple[int, A, B, C, D]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], /, *, without: Without = ()
    ) -> Iterator[tuple[int, A, B, C, D, E]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], f: type[F], /, *, without: Without = ()
    ) -> Iterator[tuple[int, A, B, C, D, E, F]]: ...
    def query(self, *kinds: type, without: Without = ()) -> Iterator[tuple[Any, ...]]:
        """Yield `(entity, a, b, ...)` for each entity that has all the types and none of `without`, by ascending id.

        The loop may change the world: what leaves the query is skipped, and what joins waits for the next one.
        """
        return self._store.query(kinds, (without,) if isinstance(without, type) else tuple(without))

    # Resources and events

    def add_resource(self, resource: object) -> None:
        """Share one object with every system, in place of any of the same type."""
        _require_instance(resource, "resource")
        self._resources[type(resource)] = resource

    def resource(self, kind: type[A]) -> A:
        """The shared object of a type. Raises `KeyError` if there is none."""
        resource: A | None = self._resources.get(kind)
        if resource is None:
            name = name_of(kind)
            remedy = getattr(kind, "_when_missing", f"Add one first: world.add_resource({name}(...)).")
            raise MissingError(f"The world has no {name} resource. {remedy}")
        return resource

    def try_resource(self, kind: type[A]) -> A | None:
        """The shared object of a type, or None."""
        return self._resources.get(kind)

    def emit(self, event: object) -> None:
        """Publish an event. Any object is one."""
        _require_instance(event, "event")
        self._events.batch(type(event)).append(event)

    def events(self, kind: type[A]) -> list[A]:
        """The events of a type, oldest first. Reading does not use them up.

        A system gets those emitted since its turn in the previous tick began, so it meets each event in
        exactly one tick. Outside a system: those of the latest tick, and any emitted since.
        """
        return self._events.read(kind)

    # Systems

    def add_system(
        self, system: System, stage: Stage | str | None = None, before: Anchors = (), after: Anchors = ()
    ) -> None:
        """Schedule a function `(world, dt)` or an `esper.Processor`.

        `before` and `after` take a system, its name, or a list of them. With no `stage` it runs in
        `Stage.UPDATE`, or in the nearest stage that they allow.
        """
        self._schedule.add(system, stage, before, after)
        self._register(system)

    def remove_system(self, system: SystemOrName) -> None:
        """Take a system off the schedule."""
        entry = self._schedule.require(system)
        self._schedule.remove(entry)
        self._unregister(entry.system)

    def replace_system(self, system: SystemOrName, replacement: System) -> None:
        """Put another system in exactly this one's place."""
        entry = self._schedule.require(system)
        former = entry.system
        self._schedule.replace(entry, replacement)
        self._unregister(former)
        self._register(replacement)

    def pause_system(self, system: SystemOrName) -> None:
        """Skip a system until it is resumed. It misses the events in between."""
        self._schedule.require(system).paused = True

    def resume_system(self, system: SystemOrName) -> None:
        """Run a paused system again."""
        self._schedule.require(system).paused = False

    def describe_schedule(self) -> str:
        """The systems in running order, one stage a line, to print."""
        return str(self._schedule)

    def step(self, ticks: int = 1) -> None:
        """Run every scheduled system, in order, once for each tick."""
        with self:
            for _ in range(ticks):
                self._follow_esper_processors()
                self._run_tick([entry for entry in self._schedule.in_order() if entry.stage is not Stage.DRAW])

    def run_system(self, system: System, ticks: int = 1) -> None:
        """Run one system alone, scheduled or not, once for each tick."""
        scheduled = self._schedule.find(system)
        entry = Entry(system, scheduled.name if scheduled else name_of(system), as_function(system), None, [], [])
        with self:
            for _ in range(ticks):
                self._run_tick([entry])

    # State

    def snapshot(self) -> Snapshot:
        """Copy the whole state: tick, entities, resources, generator, pending events, pauses and contacts."""
        return copied(self._state())

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot. Components and resources become new objects; the systems stay as they are."""
        if self._events.window_start is not None:
            raise RuntimeError("A world cannot be restored from inside a system. Call restore() between ticks.")
        state = copied(snapshot)
        with self:
            esper.clear_database()
            for entity, components in state._entities.items():
                set_next_entity_id(entity)
                esper.create_entity()
                for kind, component in components.items():
                    esper.add_component(entity, component, kind)
            set_next_entity_id(state._next_entity)
        self.tick = state.tick
        self.random.setstate(state._random.getstate())
        self._resources = state._resources
        self._events = state._events
        self._store.watchers_by_type.clear()
        self._caches.clear()
        for entry in self._schedule.entries:
            entry.paused = entry.name in state._paused

    def state_hash(self) -> str:
        """A digest of all that `snapshot` copies. Equal states give equal digests, in any process."""
        return digest(self._state())

    # For the engine

    def _cache(self, make: Callable[[Self], A]) -> A:
        """What `make` built for this world: an index or the like, which `restore` throws away."""
        if make not in self._caches:
            self._caches[make] = make(self)
        cache: A = self._caches[make]
        return cache

    def _draw(self, seconds: float) -> None:
        with self:
            for entry in self._schedule.in_order():
                if entry.stage is Stage.DRAW and not entry.paused:
                    self._call(entry.name, entry.run, seconds)

    def _state(self) -> Snapshot:
        """The live state, not copied."""
        with self:
            entities = {entity: self._components(entity) for entity in self.entities()}
            following = next_entity_id()
        resources = {kind: value for kind, value in self._resources.items() if not is_derived(kind)}
        paused = [entry.name for entry in self._schedule.entries if entry.paused]
        return Snapshot(self.tick, following, entities, resources, self.random, self._events, paused)

    def _components(self, entity: int) -> dict[type, Any]:
        with self:
            return {stored_type(entity, component): component for component in components_of(entity)}

    def _run_tick(self, entries: list[Entry]) -> None:
        if self._events.window_start is not None:
            raise RuntimeError("A system cannot step its own world. To run another system, call it: other(world, dt).")
        flush_deferred_deletes()
        self._events.begin_tick()
        for observer in self._observers:
            observer(self, "")
        try:
            for entry in entries:
                self._events.begin_turn(entry.name)
                if not (entry.paused or entry.removed):
                    self._call(entry.name, entry.run, 1 / self.tick_rate)
                    for observer in self._observers:
                        observer(self, entry.name)
        finally:
            self._events.end_tick()
        flush_deferred_deletes()
        if Input in self._resources:
            self._resources[Input]._end_tick()
        self.tick += 1

    def _call(self, name: str, run: Run, seconds: float) -> None:
        try:
            run(self, seconds)
        except Exception as error:
            error.add_note(f"In system {name}, at tick {self.tick}.")
            raise
        self._store.enter()  # the system may have switched esper to another context

    def _register(self, system: System) -> None:
        if isinstance(system, esper.Processor):
            with self:
                if esper.get_processor(type(system)) is None:
                    esper.add_processor(system, system.priority)
                if esper.get_processor(type(system)) is system:
                    self._processors.append(system)

    def _unregister(self, system: System) -> None:
        if isinstance(system, esper.Processor) and system in self._processors:
            self._processors.remove(system)
            with self:
                if esper.get_processor(type(system)) is system:
                    esper.remove_processor(type(system))

    def _follow_esper_processors(self) -> None:
        """Mirror plain `esper.add_processor` and `esper.remove_processor` calls in the schedule."""
        registered = registered_processors()
        for processor in [known for known in self._processors if known not in registered]:
            if esper.get_processor(type(processor)) is None:
                self.remove_system(processor)
        for processor in registered:
            if self._schedule.find(processor) is None:
                self.add_system(processor)

    def _lacks(self, entity: int, kind: type) -> str:
        if not self.alive(entity):
            return f"Entity {entity!r} does not exist: it was despawned or never made. Check world.alive() first."
        has = ", ".join(held.__name__ for held in self._components(entity)) or "no components"
        return f"Entity {entity} has no {name_of(kind)} (it has {has}). Use world.try_get() if it is optional."


def _free_context(store: Store) -> None:
    store.closed = True
    if esper.current_world == store.name:
        esper.switch_world("default")
    if store.name in esper.list_worlds():
        esper.delete_world(store.name)


def _require_instance(value: object, role: str) -> None:
    if isinstance(value, type):
        raise TypeError(f"The {role} {value.__name__} is a class. Pass an instance: {value.__name__}().")


def _refuse_components(components: tuple[object, ...]) -> None:
    for component in components:
        _require_instance(component, "component")
    kinds = [type(component) for component in components]
    twice = next(kind for kind in kinds if kinds.count(kind) > 1)
    raise ValueError(f"spawn() was given two {twice.__name__} components. An entity holds one of each type.")
