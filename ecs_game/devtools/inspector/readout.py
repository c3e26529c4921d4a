"""What the two cards say, as rows of text."""

import reprlib
from collections import Counter
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from ...core.schedule import Stage
from ...core.world import World
from ...graphics.pictures.shapes import RGBA
from ..trace import Trace, fields_in
from .probe import Outline, candidate_pairs
from .theme import ACCENT, CONTACT, FAINT, ROLES, TEXT
from .timing import Timing

DRAWING = "all drawing"  # no system's name has a space


class Row(NamedTuple):
    name: str
    value: str = ""
    note: str = ""
    color: RGBA = FAINT
    share: float = 0.0  # of the row's width that a bar fills
    heading: bool = False


def world_rows(world: World, colliders: list[Outline], contacts: int, timing: Timing) -> list[Row]:
    """The counts, in the colours that the overlay gives them, and the systems in running order."""
    roles = Counter(shape.role for shape in colliders)
    systems = [entry for entry in world._schedule.in_order() if entry.stage is not Stage.DRAW]
    times = {entry.name: None if entry.paused else timing.milliseconds(entry.name) for entry in systems}
    total = sum(filter(None, times.values()))
    paused = {entry.name for entry in systems if entry.paused}
    return [
        Row("entities", f"{len(world.entities()):,}"),
        *(Row(f"{role} colliders", f"{roles[role]:,}", color=color) for role, color in ROLES.items() if roles[role]),
        Row("candidate pairs", f"{candidate_pairs(world):,}"),
        Row("contacts", f"{contacts:,}", color=CONTACT),
        Row("Systems, ms a tick", f"{total:.2f}", color=ACCENT, heading=True),
        *(
            Row(name, "paused" if name in paused else _time(time), share=time / total if time else 0.0)
            for name, time in times.items()
        ),
        Row("Drawing, ms a frame", _time(timing.milliseconds(DRAWING)), color=ACCENT, heading=True),
    ]


def entity_rows(world: World, entity: int, trace: Trace) -> list[Row]:
    """Each field of each component, and who changed it last. What has just changed is lit."""
    if not world.alive(entity):
        ends = [changes[None] for changes in trace._changes.values() if None in changes]
        end = max(ends, key=lambda change: change.tick, default=None)
        return [Row(f"Despawned by {end.system}, tick {end.tick}" if end else "It does not exist at this tick")]
    rows = []
    for kind, component in sorted(world._components(entity).items(), key=_shortest_first):
        rows.append(Row(kind.__name__, color=ACCENT, heading=True))
        changes = trace._changes.get((entity, kind), {})
        for field, value in fields_in(component).items():
            change = changes.get(field)
            note = f"{change.system or 'no system'} @{change.tick}" if change else ""
            rows.append(Row(field, shown(value), note, TEXT if change and change.tick >= world.tick - 1 else FAINT))
    return rows


def warning_rows(warnings: list[str], fits: Callable[[str], bool]) -> list[Row]:
    """Each warning under a rule, wrapped at spaces."""
    rows = []
    for warning in warnings:
        lines: list[str] = []
        for word in warning.split():
            if lines and fits(f"{lines[-1]} {word}"):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        rows += [Row(line, color=TEXT, heading=number == 0) for number, line in enumerate(lines)]
    return rows


def shown(value: object) -> str:
    """A value in a few letters."""
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".") if 0.1 <= abs(value) < 1e6 else f"{value + 0.0:.3g}"
    if isinstance(value, Enum):
        return str(value.name)
    return " ".join(reprlib.repr(value).split())


def _time(milliseconds: float | None) -> str:
    return "-" if milliseconds is None else f"{milliseconds:.2f}"


def _shortest_first(item: tuple[type, object]) -> tuple[int, str]:
    """Short components lead, so that the long ones do not push a position or a game's own off the card."""
    kind, component = item
    return len(fields_in(component)), kind.__name__
