"""Which system last changed each field, found by comparing the components after every system."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from ..core.checks import entity_id, refuse_kind
from ..core.internals import components_of, is_mid_tick, observers_of, store_of
from ..core.values import describe, duplicate, fields_of, layout_of
from ..core.world import World
from ..errors import MissingError, unknown


@dataclass(frozen=True)
class Change:
    """One change of a field, from `Trace.last_change`.

    `system` is the system's name, or None for code outside any system. `tick` is what `world.tick` was then.
    `before` is None if the component was added, and `after` if it was removed.
    """

    system: str | None
    tick: int
    before: Any
    after: Any


class _Reading(NamedTuple):
    value: Any  # a copy, which later edits leave alone
    mark: object  # equal for equal values


_ABSENT = _Reading(None, object())
_Readings = dict[str | None, _Reading]  # by field; under None, that the component is there


class Trace:
    """Notes which system changes each field of each component, for as long as its `with` block lasts.

    It reads every entity after every system. In a large world, name the ones that matter: `Trace(world, ball)`.
    """

    def __init__(self, world: World, *entities: int) -> None:
        for entity in entities:
            entity_id(entity)
        self._world = world
        self._only = entities
        self._seen: dict[tuple[int, type], _Readings] | None = None
        self._changes: dict[tuple[int, type], dict[str | None, Change]] = {}

    def __enter__(self) -> Self:
        self._start()
        observers_of(self._world).append(self._observe)
        return self

    def __exit__(self, *exception: object) -> None:
        if exception[0] is None:
            self._catch_up()
        observers_of(self._world).remove(self._observe)

    def last_change(self, entity: int, kind: type, field: str | None = None) -> Change | None:
        """The latest change of a field, or None if it has not changed. With no field: of any of the component's."""
        if not isinstance(kind, type):
            refuse_kind(kind)
        if self._seen is None:
            raise RuntimeError("This trace has not started. Step the world inside `with Trace(world) as trace:`.")
        if self._only and entity not in self._only:
            raise MissingError(f"Entity {entity} is not traced. Name it too: Trace(world, {entity}).")
        self._catch_up()
        changes = self._changes.get((entity, kind), {})
        known = {**self._seen.get((entity, kind), {}), **changes}
        if not known:
            raise MissingError(f"Entity {entity} had no {kind.__name__} while it was traced. Check the id and type.")
        if field not in known:
            raise MissingError(unknown(f"{kind.__name__} field", str(field), filter(None, known)))
        return changes.get(field)

    def _start(self) -> None:
        """Take the world as it is now. If it has been rewound, what was noted of its future goes."""
        self._seen = self._read()
        self._changes = {
            key: {field: change for field, change in changes.items() if change.tick < self._world.tick}
            for key, changes in self._changes.items()
        }

    def _catch_up(self) -> None:
        world = self._world
        if self._observe in observers_of(world) and not is_mid_tick(world) and not store_of(world).closed:
            self._observe(world, "")

    def _observe(self, world: World, system: str) -> None:
        former, self._seen = self._seen or {}, self._read()
        for key in {**former, **self._seen}:
            old, new = former.get(key, {}), self._seen.get(key, {})
            for field in {**old, **new}:
                before, after = old.get(field, _ABSENT), new.get(field, _ABSENT)
                if before.mark != after.mark:
                    changes = self._changes.setdefault(key, {})
                    changes[field] = changes[None] = Change(system or None, world.tick, before.value, after.value)

    def _read(self) -> dict[tuple[int, type], _Readings]:
        world = self._world
        with world:
            return {
                (entity, kind): {None: _Reading(None, True)}
                | {field: _reading(value) for field, value in fields_in(component).items()}
                for entity in (filter(world.alive, self._only) if self._only else world.entities())
                for kind, component in components_of(world, entity).items()
            }


def fields_in(component: object) -> dict[str, Any]:
    """A component's fields, less the transient ones. One that has no fields to show, such as a list, is `value`."""
    kind: type = type(component)
    layout = layout_of(kind)
    if layout is None:
        return dict(component._asdict()) if hasattr(component, "_asdict") else {"value": component}
    fields = fields_of(component, layout)
    names = (*getattr(component, "__match_args__", ()), *fields)  # as its constructor takes them, then the rest
    return {name: fields[name] for name in names if name in fields and name not in layout.transient}


def _reading(value: Any) -> _Reading:
    if value is None or type(value) in (float, int, bool, str, bytes):
        return _Reading(value, value if value == value else ("not a number",))
    try:
        return _Reading(duplicate(value, {}), (repr(describe(value)),))
    except (TypeError, RecursionError):  # not data: all that shows is its being replaced
        return _Reading(value, (id(value),))
