"""The World: the one object that every system is handed."""

import weakref
from collections.abc import Callable
from random import Random
from typing import Any, NoReturn, Self, TypeVar

import esper

from ..errors import MissingError
from .changes import changes_of, hand_over_changes
from .checks import entity_id, is_number, refuse_components, refuse_kind, require
from .context import components_by_type, free_context, new_context, read_context, refill_context
from .doubts import check_use
from .events import EventLog
from .hashing import digest
from .processors import Processors
from .queries import Queries
from .resources import ON_ADD, is_derived, kept_by_restore, missing_resource
from .schedule import Anchors, Schedule, Stage, SystemOrName
from .snapshots import Snapshot, snapshot_of, state_from
from .state import State
from .store import next_entity_id
from .system import Condition, System, as_function, name_of
from .ticking import Ticker, Turn

A = TypeVar("A")


class World(Queries):
    """Entities, resources, events and the systems that work on them.

    Worlds are independent, and there can be any number. `world.random` gives random numbers from `seed`,
    `world.tick` counts the ticks that have run, and each tick lasts `1 / tick_rate` seconds.
    """

    def __init__(self, seed: int = 0, tick_rate: float = 60) -> None:
        require(
            "tick_rate", tick_rate, is_number(tick_rate) and tick_rate > 0, "the ticks per second, above 0, such as 60"
        )
        self.seed = seed
        self.tick_rate = tick_rate
        self.tick = 0
        self.random = Random(seed)
        self._store = new_context()
        self._selections = {}
        self._checked_kinds: set[type] = set()
        self._checked_events: set[type] = set()
        self._ticker = Ticker(self._store)
        self._resources: dict[type, Any] = {}
        self._carried: dict[type, Any] = {}  # from the scene before, until the set-up ends
        self._left_behind: frozenset[type] = frozenset()  # the types of that scene's other resources
        self._caches: dict[object, Any] = {}
        self._events = EventLog()
        self._schedule = Schedule()
        self._processors = Processors(self._schedule)
        self._observers: list[Callable[[World, str], None]] = []  # told as a tick starts, and after each system
        self._after_tick: list[Callable[[], None]] = []  # what a system asked for, and must wait for the tick's end
        self._screen_size: tuple[int, int] | None = None  # of the scene's window, in a running game
        self._free = weakref.finalize(self, free_context, self._store)

    def __enter__(self) -> Self:
        """Make this esper's current context, so that plain `esper.*` calls work on it."""
        self._ticker.enter()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._ticker.leave(self, error)

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise TypeError("A World cannot be copied or pickled. Use world.snapshot(), and restore() it in another.")

    def __repr__(self) -> str:
        contents = "closed" if self._store.closed else f"{len(self.entities())} entities"
        return f"<World at tick {self.tick}, seed {self.seed}, {contents}>"

    def close(self) -> None:
        """Free the world's storage. Inside `with` or `step`, this happens when that ends."""
        self._ticker.is_closing = True
        if not self._ticker.outer_contexts:
            self._free()

    # Entities and components

    def spawn(self, *components: object) -> int:
        """Make an entity and return its id. Ids are never reused."""
        kinds = set(map(type, components))
        if len(kinds) < len(components):
            refuse_components(components)
        if not kinds <= self._checked_kinds:
            self._check_new_kinds(components)
        return self._store.spawn(components)

    def despawn(self, entity: int) -> None:
        """Remove an entity at once. Doing so again does nothing."""
        self._store.despawn(entity_id(entity))

    def alive(self, entity: int | None) -> bool:
        """Whether the entity exists."""
        return self._store.alive(entity)

    def entities(self) -> list[int]:
        """Every entity, by ascending id."""
        with self:
            return sorted(filter(esper.entity_exists, esper.get_entities()))

    def add(self, entity: int, component: object) -> None:
        """Give an entity a component. It replaces any component of the same type."""
        entity = entity_id(entity)
        if type(component) not in self._checked_kinds:
            self._check_new_kinds((component,))
        if not self.alive(entity):
            raise MissingError(self._lacks(entity, type(component)))
        self._store.add(entity, component)

    def remove(self, entity: int, kind: type[A]) -> A:
        """Take a component off an entity, and return it."""
        entity = entity_id(entity)
        component = self.get(entity, kind)
        self._store.remove(entity, kind)
        return component

    def get(self, entity: int, kind: type[A]) -> A:
        """An entity's component. Raises `KeyError` if it has none."""
        if not isinstance(kind, type):
            refuse_kind(kind)
        component: A | None = self._store.try_get(entity, kind)
        if component is None:
            raise MissingError(self._lacks(entity, kind))
        return component

    def try_get(self, entity: int | None, kind: type[A]) -> A | None:
        """An entity's component, or None if it has none or is gone."""
        if not isinstance(kind, type):
            refuse_kind(kind)
        component: A | None = self._store.try_get(entity, kind)
        return component

    def has(self, entity: int | None, kind: type) -> bool:
        """Whether the entity exists and has the component."""
        if not isinstance(kind, type):
            refuse_kind(kind)
        return self._store.try_get(entity, kind) is not None

    def gained(self, kind: type) -> list[int]:
        """The entities that got a component since the running system last asked. The first time, all that have it."""
        return list(changes_of(self, kind, "gained").gained)

    def lost(self, kind: type) -> list[int]:
        """The entities that lost a component since the running system last asked, including despawned ones."""
        return list(changes_of(self, kind, "lost").lost)

    # Resources and events

    def add_resource(self, resource: object) -> None:
        """Share one object with every system. It replaces any resource of the same type.

        In a scene's `setup`, a resource that was carried there stays, and this one is dropped.
        """
        kind = type(resource)
        if kind not in self._resources:
            check_use(self, resource, "resource")
        self._resources[kind] = resource = self._carried.get(kind, resource)
        for base in kind.__mro__:
            if base in ON_ADD:
                ON_ADD[base](resource, self)

    def resource(self, kind: type[A]) -> A:
        """The shared object of a type. Raises `KeyError` if there is none."""
        if not isinstance(kind, type):
            refuse_kind(kind)
        resource: A | None = self._resources.get(kind)
        if resource is None:
            raise missing_resource(kind, kind in self._left_behind)
        return resource

    def try_resource(self, kind: type[A]) -> A | None:
        """The shared object of a type, or None."""
        if not isinstance(kind, type):
            refuse_kind(kind)
        return self._resources.get(kind)

    def cache(self, make: Callable[[Self], A]) -> A:
        """Call `make(world)` once, and return that result from then on. It is not state, so `restore` drops it."""
        if make not in self._caches:
            self._caches[make] = make(self)
        cache: A = self._caches[make]
        return cache

    def emit(self, event: object) -> None:
        """Publish an event. Any object can be an event."""
        kind = type(event)
        if kind not in self._checked_events:
            check_use(self, event, "event")
            self._checked_events.add(kind)
        self._events.batch(kind).append(event)

    def events(self, kind: type[A]) -> list[A]:
        """The events of a type, oldest first. Reading does not use them up.

        A system gets those emitted since its turn in the previous tick began, so it sees each event in
        exactly one tick. Outside a system: those of the latest tick, and any emitted since.
        """
        if not isinstance(kind, type):
            refuse_kind(kind)
        return self._events.read(kind)

    # Systems

    def add_system(
        self,
        system: System,
        stage: Stage | str | None = None,
        *,
        before: Anchors = (),
        after: Anchors = (),
        when: Condition | None = None,
    ) -> None:
        """Schedule a function `(world, dt)` or an `esper.Processor`.

        `before` and `after` take a system, its name, or a list of them. With no `stage` it runs in
        `Stage.UPDATE`, or in the nearest stage that they allow. With `when` it runs only while `when(world)` is true.
        """
        with self:
            self._current_schedule().add(system, stage, before, after, when)
            self._processors.register(system)

    def remove_system(self, system: SystemOrName) -> None:
        """Remove a system from the schedule."""
        with self:
            entry = self._current_schedule().require(system)
            self._schedule.remove(entry)
            hand_over_changes(self, entry.name, None)
            self._processors.unregister(entry.system)
            del entry  # esper forgets a dying processor's event handlers in whichever context is current

    def replace_system(self, system: SystemOrName, replacement: System) -> None:
        """Put another system in exactly this one's place. The old system's `when` is not kept."""
        with self:
            entry = self._current_schedule().require(system)
            former, name = entry.system, entry.name
            self._schedule.replace(entry, replacement)
            self._events.hand_over(name, entry.name)
            hand_over_changes(self, name, entry.name)
            self._processors.unregister(former)
            self._processors.register(replacement)
            del former  # as in remove_system

    def pause_system(self, system: SystemOrName) -> None:
        """Skip a system until it is resumed. It misses the events in between."""
        self._current_schedule().require(system).paused = True

    def resume_system(self, system: SystemOrName) -> None:
        """Run a paused system again."""
        self._current_schedule().require(system).paused = False

    def describe_schedule(self) -> str:
        """The systems in running order, one stage a line, to print."""
        return str(self._current_schedule())

    def step(self, ticks: int = 1) -> None:
        """Run every scheduled system, in order, once for each tick."""
        self._ticker.step(self, ticks, None)

    def run_system(self, system: System, ticks: int = 1) -> None:
        """Run one system alone, once for each tick. It need not be scheduled, and its `when` is ignored."""
        scheduled = self._schedule.find(system)
        turn = Turn(scheduled.name if scheduled else name_of(system), as_function(system), None)
        self._ticker.step(self, ticks, [turn])

    # State

    def snapshot(self) -> Snapshot:
        """Copy the whole state: tick, entities, resources, generator, pending events, pauses and contacts."""
        self._require_between_ticks("snapshot")
        return snapshot_of(self._state())

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot. Components and resources become new objects; the systems stay as they are."""
        self._require_between_ticks("restore")
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"restore() takes what world.snapshot() returned, not {snapshot!r}.")
        state, owners = state_from(snapshot, self.random)
        with self:
            refill_context(state.entities, owners, state.next_entity)
        self.tick = state.tick
        self._resources = state.resources | kept_by_restore(self._resources)
        self._events = state.events
        self._store.watchers_by_type.clear()
        self._caches.clear()
        for entry in self._current_schedule().entries:
            entry.paused = entry.name in state.paused

    def state_hash(self) -> str:
        """A digest of all that `snapshot` copies. Equal states give equal digests, in any process."""
        return digest(self._state())

    def _state(self) -> State:
        """The live state, not copied."""
        with self:
            entities, following = read_context(), next_entity_id()
        resources = {kind: value for kind, value in self._resources.items() if not is_derived(kind)}
        paused = [entry.name for entry in self._schedule.entries if entry.paused]
        return State(self.tick, following, entities, resources, self.random, self._events, paused)

    def _components(self, entity: int) -> dict[type, Any]:
        with self:
            return components_by_type(entity)

    def _check_new_kinds(self, components: tuple[object, ...]) -> None:
        for component in components:
            check_use(self, component, "component")
            self._checked_kinds.add(type(component))

    def _current_schedule(self) -> Schedule:
        with self:
            self._processors.follow_esper()
        return self._schedule

    def _require_between_ticks(self, call: str) -> None:
        if self._events.window_start is not None:
            raise RuntimeError(f"{call}() cannot work inside a system, with the tick half done. Call it between ticks.")

    def _lacks(self, entity: int, kind: type) -> str:
        if not self.alive(entity):
            return f"Entity {entity!r} does not exist: it was despawned or never made. Check world.alive() first."
        has = ", ".join(held.__name__ for held in self._components(entity)) or "no components"
        return f"Entity {entity} has no {name_of(kind)} (it has {has}). Use world.try_get() if it is optional."
