"""Keeps the schedule and esper's own list of processors in step. Call these with the world's context current."""

from typing import TYPE_CHECKING

import esper

from .diagnostics import warn
from .schedule import Schedule
from .system import System, is_processor

if TYPE_CHECKING:
    from .world import World


class Processors:
    """The scheduled processors that `esper.get_processor` finds: at most one of each class."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._known: dict[type[esper.Processor], esper.Processor] = {}

    def register(self, system: System) -> None:
        if is_processor(system) and type(system) not in self._known:
            esper.add_processor(system, getattr(system, "priority", 0))
            self._known[type(system)] = system

    def unregister(self, system: System) -> None:
        if is_processor(system) and self._known.get(type(system)) is system:
            del self._known[type(system)]
            esper.remove_processor(type(system))
            for entry in self._schedule.entries:  # another of its class may be waiting for the place
                self.register(entry.system)

    def before_tick(self, world: "World") -> None:
        if not (esper._processors_dict or self._known):
            return
        self.follow_esper()
        for kind in esper._processors_dict:
            if kind not in self._known:
                name = kind.__name__
                warn(
                    world,
                    f"processor {name}",
                    f"{name} was given to esper.add_processor(), but does not extend esper.Processor, so the World "
                    f"does not run it. Write `class {name}(esper.Processor):`, or add it with world.add_system().",
                )

    def follow_esper(self) -> None:
        """Mirror plain `esper.add_processor` and `esper.remove_processor` calls in the schedule."""
        registered = esper._processors_dict  # esper has no call that lists its processors
        for kind, processor in self._known.items():
            if registered.get(kind) is not processor:
                self._schedule.remove(self._schedule.require(processor))
        self._known = {kind: processor for kind, processor in self._known.items() if registered.get(kind) is processor}
        if len(self._known) == len(registered):
            return
        for kind in _processor_classes():
            if kind in registered and kind not in self._known:
                if self._schedule.find(registered[kind]) is None:
                    self._schedule.add(registered[kind], None, (), ())
                self._known[kind] = registered[kind]


def _processor_classes() -> list[type[esper.Processor]]:
    """Processors of equal priority run in this order, and released replays depend on it."""
    kinds = esper.Processor.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    return kinds
