"""Keeps the schedule and esper's own list of processors in step. Call these with the world's context current."""

import esper

from .schedule import Schedule
from .system import System


class Processors:
    """The scheduled processors that `esper.get_processor` finds: at most one of each class."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._known: dict[type[esper.Processor], esper.Processor] = {}

    def register(self, system: System) -> None:
        if isinstance(system, esper.Processor) and type(system) not in self._known:
            esper.add_processor(system, system.priority)
            self._known[type(system)] = system

    def unregister(self, system: System) -> None:
        if isinstance(system, esper.Processor) and self._known.get(type(system)) is system:
            del self._known[type(system)]
            esper.remove_processor(type(system))
            for entry in self._schedule.entries:  # another of its class may be waiting for the place
                self.register(entry.system)

    def follow_esper(self) -> None:
        """Mirror plain `esper.add_processor` and `esper.remove_processor` calls in the schedule."""
        registered = _registered()
        if not (registered or self._known):
            return
        for kind, processor in self._known.items():
            if registered.get(kind) is not processor:
                self._schedule.remove(self._schedule.require(processor))
        self._known = {kind: processor for kind, processor in self._known.items() if registered.get(kind) is processor}
        for kind, processor in registered.items():
            if kind not in self._known and self._schedule.find(processor) is None:
                self._schedule.add(processor, None, (), ())
            self._known[kind] = processor


def _registered() -> dict[type[esper.Processor], esper.Processor]:
    """esper has no call that lists its processors, so ask it for each class."""
    kinds = esper.Processor.__subclasses__()
    if not kinds:
        return {}
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind: processor for kind in kinds if (processor := esper.get_processor(kind)) is not None}
