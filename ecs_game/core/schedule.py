"""The order in which systems run."""

from collections.abc import Iterable
from enum import StrEnum
from graphlib import CycleError, TopologicalSorter
from typing import TypeAlias

import esper

from ..errors import MissingError, unknown
from .system import Condition, System, as_function, checked_condition, is_processor, is_same, name_of
from .ticking import Turn

SystemOrName: TypeAlias = System | type[esper.Processor] | str
Anchors: TypeAlias = SystemOrName | Iterable[SystemOrName]


class Stage(StrEnum):
    """The parts of a tick, in order. `DRAW` runs once a frame instead, and must not change the world."""

    INPUT = "input"
    """Steering, buttons, timers, tweens and particles."""
    UPDATE = "update"
    """The default stage for your systems."""
    MOVEMENT = "movement"
    """Velocities change positions."""
    BROAD_PHASE = "broad_phase"
    """Finds the `CandidatePairs`."""
    NARROW_PHASE = "narrow_phase"
    """Finds the `Contacts`."""
    RESPONSE = "response"
    """Bounces and stops bodies, and emits the collision events."""
    REACT = "react"
    """For rules that react to this tick's collisions."""
    FINISH = "finish"
    """Updates children, animation and the camera, after the rules have run."""
    DRAW = "draw"
    """Paints the `Canvas`."""


STAGES = list(Stage)


class Entry(Turn):
    """One scheduled system."""

    def __init__(
        self, system: System, name: str, stage: Stage | None, before: Anchors, after: Anchors, when: Condition | None
    ) -> None:
        super().__init__(name, as_function(system), None if when is None else checked_condition(when, name))
        self.system = system
        self.asked_stage = stage
        self.before, self.after = _listed(before), _listed(after)
        self.stage = Stage.UPDATE

    @property
    def priority(self) -> int:
        return getattr(self.system, "priority", 0) if is_processor(self.system) else 0

    def answers_to(self, wanted: SystemOrName) -> bool:
        if isinstance(wanted, str):
            return wanted == self.name
        return is_same(wanted, self.system) or (isinstance(wanted, type) and type(self.system) is wanted)


class Schedule:
    """Systems by stage. Within one: `before` and `after`, then processor priority, then order of adding."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        # Names that are still valid as anchors: of replaced systems, and (None) of removed ones.
        self._former: dict[str, Entry | None] = {}
        self._order: list[Entry] | None = None
        self._ticking: list[Turn] = []  # `_order`, without the systems that draw
        self._by_system: dict[int, Entry] = {}  # `_order` again, by each system's `id`

    def add(
        self, system: System, stage: Stage | str | None, before: Anchors, after: Anchors, when: Condition | None = None
    ) -> Entry:
        if stage is not None and not isinstance(stage, str):
            raise TypeError(f"{name_of(stage)} is not a stage. Add one system a call: add_system(system, stage).")
        if stage is not None and stage not in STAGES:
            raise ValueError(unknown("stage", str(stage), map(str, STAGES)))
        entry = Entry(system, self._free_name(system), None if stage is None else Stage(stage), before, after, when)
        self.entries.append(entry)
        self._order = None
        named = (entry.answers_to(anchor) for other in self.entries for anchor in other.before + other.after)
        if not (entry.before or entry.after or any(named)):  # then it can close no cycle
            return entry
        try:
            self._arrange(forgive_unknown=True)  # an anchor may yet be added
        except ValueError:
            self.entries.pop()
            raise
        return entry

    def remove(self, entry: Entry) -> None:
        self.entries.remove(entry)
        entry.removed = True
        self._former = {name: None if heir is entry else heir for name, heir in self._former.items()}
        self._former[entry.name] = None
        self._former.setdefault(name_of(entry.system), None)
        self._order = None

    def replace(self, entry: Entry, system: System) -> None:
        run = as_function(system)
        name = self._free_name(system, ignoring=entry)
        self._former[entry.name] = entry
        for other in self.entries:  # its name alone may not tell it from another lambda
            for anchors in (other.before, other.after):
                anchors[:] = [system if is_same(anchor, entry.system) else anchor for anchor in anchors]
        entry.system, entry.name, entry.run, entry.when = system, name, run, None
        self._order = None

    def find(self, wanted: SystemOrName) -> Entry | None:
        return next((entry for entry in self.entries if entry.answers_to(wanted)), None)

    def is_running(self, function: System) -> bool:
        """Whether this very function is scheduled, and not paused. It is quick enough to ask in every tick."""
        if self._order is None:
            self.in_order()
        entry = self._by_system.get(id(function))
        return entry is not None and not entry.paused

    def require(self, wanted: SystemOrName) -> Entry:
        entry = self.find(wanted)
        if entry is None:
            raise MissingError(self._unknown(wanted))
        return entry

    def in_order(self) -> list[Entry]:
        if self._order is None:
            self._order = self._arrange(forgive_unknown=False)
            self._ticking = [entry for entry in self._order if entry.stage is not Stage.DRAW]
            self._by_system = {id(entry.system): entry for entry in self._order}
        return self._order

    def of_a_tick(self) -> list[Turn]:
        if self._order is None:
            self.in_order()
        return self._ticking

    def __str__(self) -> str:
        lines = []
        for stage in STAGES:
            names = [entry.name + " (paused)" * entry.paused for entry in self.in_order() if entry.stage is stage]
            lines.append(f"{stage:<14}{', '.join(names) or '-'}")
        return "\n".join(lines)

    def _free_name(self, system: System, ignoring: Entry | None = None) -> str:
        others = [entry for entry in self.entries if entry is not ignoring]
        name = base = name_of(system)
        if any(is_same(entry.system, system) for entry in others):
            raise ValueError(f"System {name} is already scheduled. Add it once; remove_system() lets you move it.")
        number = 1
        while any(entry.name == name for entry in others):
            number += 1
            name = f"{base}#{number}"
        return name

    def _unknown(self, wanted: SystemOrName) -> str:
        name, names = _name(wanted), [entry.name for entry in self.entries]
        if name in names:
            return f"The scheduled system {name} is another object of that name. Pass that one, or the text {name!r}."
        return unknown("system", name, names)

    def _anchors(self, entry: Entry, word: str, forgive_unknown: bool) -> list[Entry]:
        found = []
        for wanted in entry.before if word == "before" else entry.after:
            anchor = self.find(wanted) or self._former.get(_name(wanted))
            if anchor is None and _name(wanted) not in self._former and not forgive_unknown:
                raise ValueError(
                    f"System {entry.name} is to run {word} one that was never added. {self._unknown(wanted)}"
                )
            if anchor is not None:
                found.append(anchor)
        return found

    def _arrange(self, forgive_unknown: bool) -> list[Entry]:
        earlier = {entry: self._anchors(entry, "after", forgive_unknown) for entry in self.entries}
        for entry in self.entries:
            for later in self._anchors(entry, "before", forgive_unknown):
                earlier[later].append(entry)
        try:
            chain = list(TopologicalSorter(earlier).static_order())
        except CycleError as error:
            cycle = " -> ".join(entry.name for entry in error.args[1])
            raise ValueError(f"Systems wait for each other in a cycle: {cycle}. Drop one before= or after=.") from None
        _assign_stages(chain, earlier)

        ranked = sorted(self.entries, key=lambda entry: (STAGES.index(entry.stage), -entry.priority))
        placed: dict[Entry, None] = {}
        for entry in ranked:
            _place(entry, ranked, earlier, placed)
        return list(placed)


def _place(entry: Entry, ranked: list[Entry], earlier: dict[Entry, list[Entry]], placed: dict[Entry, None]) -> None:
    """Put a system next, after first placing all that it waits for."""
    if entry not in placed:
        for other in sorted(earlier[entry], key=ranked.index):
            _place(other, ranked, earlier, placed)
        placed[entry] = None


def _assign_stages(chain: list[Entry], earlier: dict[Entry, list[Entry]]) -> None:
    """Put each system that named no stage in UPDATE, or in the nearest stage that its anchors allow."""
    for entry in chain:
        entry.stage = entry.asked_stage or Stage.UPDATE
    for entry in reversed(chain):
        for other in earlier[entry]:
            if other.asked_stage is None:
                other.stage = min(other.stage, entry.stage, key=STAGES.index)
    for entry in chain:
        for other in earlier[entry]:
            if STAGES.index(other.stage) <= STAGES.index(entry.stage):
                continue
            if entry.asked_stage is not None:
                raise ValueError(
                    f"System {other.name} (stage {other.stage}) cannot run before {entry.name} "
                    f"(stage {entry.stage}). Change a stage, or drop the before= or after=."
                )
            entry.stage = other.stage


def _name(wanted: SystemOrName) -> str:
    return wanted if isinstance(wanted, str) else name_of(wanted)


def _listed(anchors: Anchors) -> list[SystemOrName]:
    return list(anchors) if isinstance(anchors, Iterable) and not isinstance(anchors, str) else [anchors]
