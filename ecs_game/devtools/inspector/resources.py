"""Which system last changed each field of each resource.

A resource may hold a whole level, and is read after every system. So it is compared by a summary of bounded size.
"""

from collections import deque
from collections.abc import Sized
from enum import Enum
from pathlib import PurePath
from typing import Any, NamedTuple, TypeAlias

from ...core.internals import resources_of
from ...core.resources import is_derived
from ...core.values import layout_of
from ...core.world import World
from ...geometry.shapes import Box
from ...input.state import Input
from ...physics.dynamics.cache import ContactCache
from ..trace import Change, fields_in

MOST_VALUES = 200  # in one field. Of a larger one, only its being replaced or changing its length is noticed.
_PLAIN = (int, float, str, bytes, Enum, PurePath, Box, type(None))

Key: TypeAlias = tuple[type, str]  # a resource, and a field


class _Summary(NamedTuple):
    value: object
    parts: list[Any]  # equal for equal values
    is_fixed: bool


class ResourceTrace:
    def __init__(self, world: World) -> None:
        self._world = world
        self.changes: dict[Key, Change] = {}
        self.too_large: set[Key] = set()
        self.start()

    def start(self) -> None:
        """Take the world as it is now. If it has been rewound, what was noted of its future goes."""
        self.changes = {key: change for key, change in self.changes.items() if change.tick < self._world.tick}
        self._seen: dict[Key, _Summary] = {}
        self._shown: dict[type, tuple[object, list[Key]]] = {}
        self.observe(None)

    def observe(self, system: str | None) -> None:
        """Charge what has changed to a system, or with "" to none. With None it is only read."""
        for kind, resource in resources_of(self._world).items():
            # Listing the fields is slow, so it is done once a tick, and for a resource that has just been added.
            if not system or kind not in self._shown or self._shown[kind][0] is not resource:
                self._shown[kind] = resource, [(kind, name) for name in shown_fields(resource) or ()]
            for key in self._shown[kind][1]:
                value, former = getattr(resource, key[1], resource), self._seen.get(key)
                if former is not None and former.is_fixed and former.value is value:
                    continue
                summary = self._seen[key] = self._summary(key, value)
                if system is not None and (former is None or former.parts != summary.parts):
                    self.changes[key] = Change(system or None, self._world.tick, former and former.value, value)

    def _summary(self, key: Key, value: Any) -> _Summary:
        if key not in self.too_large:
            if (parts := _flattened(value)) is not None:
                return _Summary(value, parts, _is_fixed(value))
            self.too_large.add(key)
        return _Summary(value, [id(value), len(value) if isinstance(value, Sized) else 0], isinstance(value, tuple))


def shown_fields(resource: object) -> dict[str, Any] | None:
    """Its public fields, or None if it is the engine's bookkeeping and not the game's state."""
    if is_derived(type(resource)) or isinstance(resource, Input | ContactCache):
        return None
    return {name: value for name, value in fields_in(resource).items() if not name.startswith("_")}


def _is_fixed(value: object) -> bool:
    """Whether it can change only by being replaced."""
    return all(map(_is_fixed, value)) if isinstance(value, tuple) else isinstance(value, _PLAIN)


def _flattened(whole: object) -> list[Any] | None:
    """The plain values in it, with the length of each container. None if they are too many."""
    summary: list[Any] = []
    values = [whole]
    for value in values:  # it grows
        kind: type = type(value)
        if isinstance(value, _PLAIN):
            summary.append(value if value == value else "not a number")
        elif isinstance(value, list | tuple | set | frozenset | deque | dict):
            summary.append(len(value))
            if len(value) > MOST_VALUES:
                return None
            values += [*value, *value.values()] if isinstance(value, dict) else value
        elif not callable(value) and layout_of(kind) is not None:
            values += fields_in(value).values()
        else:
            summary.append(id(value))
        if len(values) > MOST_VALUES:
            return None
    return summary
