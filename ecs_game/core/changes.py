"""Which entities have gained or lost a component since a system last asked.

What each system knows is state, so the answers are the same after a restore or a load. The store's watchers only save
the work of comparing every entity.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import esper

from .checks import refuse_kind
from .store import Watcher, entities_with

if TYPE_CHECKING:
    from .world import World


@dataclass(repr=False)
class KnownEntities:
    """A resource: by system and by component name, the entities that had the component when the system last asked."""

    by_system: dict[str, dict[str, set[int]]] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<KnownEntities of {', '.join(self.by_system) or 'no system'}>"


@dataclass
class ChangeReader:
    """One system's latest answer for one type."""

    kind: type
    watcher: Watcher
    known: set[int] | None = None
    turn: int = -1
    gained: list[int] = field(default_factory=list)
    lost: list[int] = field(default_factory=list)

    def read(self, known: set[int]) -> None:
        if self.watcher.everything or known is not self.known:
            holders = set(entities_with(self.kind))
            self.gained, self.lost = sorted(holders - known), sorted(known - holders)
        else:
            changed = self.watcher.changed.keys()
            holders = {entity for entity in changed if esper.try_component(entity, self.kind) is not None}
            self.gained, self.lost = sorted(holders - known), sorted(known.intersection(changed) - holders)
        known.update(self.gained)
        known.difference_update(self.lost)
        self.known, self.watcher.everything = known, False
        self.watcher.changed.clear()


def changes_of(world: "World", kind: type, call: str) -> ChangeReader:
    if not isinstance(kind, type):
        refuse_kind(kind)
    system = world._ticker.running
    if system is None:
        raise RuntimeError(
            f"{call}() reports to the system that is running, so it works only in a tick, and not while drawing. "
            "In a test, run the system with world.run_system(my_system)."
        )
    name, readers = _stored_name(kind), world.cache(_new_readers)
    reader = readers.get((system, name))
    if reader is None:
        reader = readers[system, name] = ChangeReader(kind, world._store.watch((kind,)))
    if reader.kind is not kind:
        raise TypeError(f"System {system} asks {call}() about two classes named {name}. Rename one of them.")
    if reader.turn != world._events.turn:
        reader.turn = world._events.turn
        if world.try_resource(KnownEntities) is None:
            world.add_resource(KnownEntities())
        world._store.catch_up()
        reader.read(world.resource(KnownEntities).by_system.setdefault(system, {}).setdefault(name, set()))
    return reader


def hand_over_changes(world: "World", system: str, successor: str | None) -> None:
    """Give what a system knows to the one that replaces it, or with None forget it."""
    resource = world.try_resource(KnownEntities)
    known = None if resource is None else resource.by_system.pop(system, None)
    if resource is not None and known is not None and successor is not None:
        resource.by_system[successor] = known


def _new_readers(world: "World") -> dict[tuple[str, str], ChangeReader]:
    return {}


def _stored_name(kind: type) -> str:
    """With no module, which may move. A game's own `Timer` stays apart from ours."""
    return "ecs_game." * kind.__module__.startswith("ecs_game.components") + kind.__name__
