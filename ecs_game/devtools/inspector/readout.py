"""What the cards say, as rows of text."""

import dataclasses
import reprlib
from collections import Counter
from collections.abc import Callable, Mapping, Sized
from enum import Enum
from typing import Any, NamedTuple

from ...core.internals import components_of, resources_of, schedule_of
from ...core.schedule import Stage
from ...core.world import World
from ...graphics.pictures.shapes import RGBA
from ..trace import Change, Trace, fields_in
from .probe import candidate_pairs, count_entities
from .resources import ResourceTrace, shown_fields
from .theme import ACCENT, CONTACT, FAINT, ROLES, TEXT
from .timing import Timing

DRAWING = "all drawing"  # no system's name has a space
MOST_LETTERS = 60  # of a value; no card is wider


class ReadoutRow(NamedTuple):
    name: str
    value: str = ""
    note: str = ""
    color: RGBA = FAINT
    share: float = 0.0  # of the row's width that a bar fills
    heading: bool = False
    expands: type | None = None  # a click shows or hides this type's fields that are at their defaults


def world_rows(world: World, roles: Counter[str], contacts: int, timing: Timing) -> list[ReadoutRow]:
    """The counts, in the colours that the overlay gives them, and the systems in running order."""
    systems = [entry for entry in schedule_of(world).in_order() if entry.stage is not Stage.DRAW]
    times = {entry.name: None if entry.paused else timing.milliseconds(entry.name) for entry in systems}
    total = sum(filter(None, times.values()))
    paused = {entry.name for entry in systems if entry.paused}
    return [
        ReadoutRow("entities", f"{count_entities(world):,}"),
        *(
            ReadoutRow(f"{role} colliders", f"{roles[role]:,}", color=color)
            for role, color in ROLES.items()
            if roles[role]
        ),
        ReadoutRow("candidate pairs", f"{candidate_pairs(world):,}"),
        ReadoutRow("contacts", f"{contacts:,}", color=CONTACT),
        ReadoutRow("Systems, ms a tick", f"{total:.2f}", color=ACCENT, heading=True),
        *(
            ReadoutRow(name, "paused" if name in paused else _time(time), share=time / total if time else 0.0)
            for name, time in times.items()
        ),
        ReadoutRow("Drawing, ms a frame", _time(timing.milliseconds(DRAWING)), color=ACCENT, heading=True),
    ]


def entity_rows(world: World, entity: int, trace: Trace, expanded: set[type]) -> list[ReadoutRow]:
    """Each field of each component, and who changed it last. What has just changed is lit."""
    if not world.alive(entity):
        ends = [changes[None] for changes in trace._changes.values() if None in changes]
        end = max(ends, key=lambda change: change.tick, default=None)
        return [ReadoutRow(f"Despawned by {end.system}, tick {end.tick}" if end else "It does not exist at this tick")]
    rows = []
    for kind, component in sorted(components_of(world, entity).items(), key=_shortest_first):
        changes = trace._changes.get((entity, kind), {})
        rows += _rows_of(world, kind, fields_in(component), changes, kind in expanded)
    return rows


def resource_rows(world: World, trace: ResourceTrace, expanded: set[type]) -> list[ReadoutRow]:
    """As `entity_rows`. A game's own resource hides nothing, as a score of 0 is worth seeing."""
    rows = []
    for kind in sorted(resources_of(world), key=_is_built_in):
        if (fields := shown_fields(resources_of(world)[kind])) is None:
            continue
        changes: dict[str | None, Change] = {key[1]: change for key, change in trace.changes.items() if key[0] is kind}
        sizes = {name: _Text(_size_of(value)) for name, value in fields.items() if (kind, name) in trace.too_large}
        rows += _rows_of(world, kind, fields | sizes, changes, kind in expanded, may_hide=_is_built_in(kind))
    return rows


def _is_built_in(kind: type) -> bool:
    return kind.__module__.startswith("ecs_game.") and not kind.__module__.startswith("ecs_game.scenes")


class _Text(str):
    """Shown with no quotes."""


def _size_of(value: object) -> str:
    return f"{type(value).__name__} of {len(value):,}" if isinstance(value, Sized) else type(value).__name__


def _rows_of(
    world: World,
    kind: type,
    fields: dict[str, Any],
    changes: Mapping[str | None, Change],
    expanded: bool,
    may_hide: bool = True,
) -> list[ReadoutRow]:
    """A heading, and the fields. One that has changed stays, even if it is back at its default."""
    edited = {name for name, change in changes.items() if change.before is not None}  # not just added
    plain = [name for name in _at_defaults(kind, fields) if name not in edited] if may_hide else []
    note = f"{'-' if expanded else '+'} {len(plain)} at default" if plain else ""
    rows = [ReadoutRow(kind.__name__, "", note, ACCENT, heading=True, expands=kind if plain else None)]
    for name, value in fields.items():
        if expanded or name not in plain:
            change = changes.get(name)
            note = f"{change.system or 'no system'} @{change.tick}" if change else ""
            rows.append(
                ReadoutRow(name, shown(value), note, TEXT if change and change.tick >= world.tick - 1 else FAINT)
            )
    return rows


def _at_defaults(kind: type, fields: dict[str, Any]) -> list[str]:
    defaults = dict(getattr(kind, "_field_defaults", {}))
    for field in dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ():
        # Any other factory is the game's code, which may count or draw lots.
        make: Any = field.default_factory
        defaults[field.name] = make() if make in (list, dict, set) else field.default
    return [name for name, value in fields.items() if name in defaults and _is_same(value, defaults[name])]


def _is_same(value: object, default: object) -> bool:
    try:
        return value is default or (value == default) is True  # an array compares part by part
    except (TypeError, ValueError):
        return False


def warning_rows(warnings: list[str], fits: Callable[[str], bool]) -> list[ReadoutRow]:
    """Each warning under a rule, wrapped at spaces."""
    rows = []
    for warning in warnings:
        lines: list[str] = []
        for word in warning.split():
            if lines and fits(f"{lines[-1]} {word}"):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        rows += [ReadoutRow(line, color=TEXT, heading=number == 0) for number, line in enumerate(lines)]
    return rows


def shown(value: object) -> str:
    """A value in a few letters."""
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".") if 0.1 <= abs(value) < 1e6 else f"{value + 0.0:.3g}"
    if isinstance(value, _Text):
        return value
    if isinstance(value, Enum):
        return str(value.name)
    return " ".join(reprlib.repr(value).split())[:MOST_LETTERS]


def _time(milliseconds: float | None) -> str:
    return "-" if milliseconds is None else f"{milliseconds:.2f}"


def _shortest_first(item: tuple[type, object]) -> tuple[int, str]:
    """Short components lead, so that the long ones do not push a position or a game's own off the card."""
    kind, component = item
    return len(fields_in(component)), kind.__name__
