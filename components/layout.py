"""Placing things beside each other, and at the screen's edges. The `arrange_layouts` system sets their `Position`."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal, get_args

from ecs_game.core.checks import is_number, is_pair, require

Edge = Literal["top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"]


@dataclass(slots=True)
class Row:
    """Keeps `entities` side by side, from left to right, centred on this entity's `Position`."""

    entities: list[int]
    """Change it at any time. Those that are gone take no room."""
    _: KW_ONLY
    gap: float = 12
    """Pixels between two neighbours."""

    def __post_init__(self) -> None:
        _check_line("Row", self.entities, self.gap)


@dataclass(slots=True)
class Column:
    """Keeps `entities` one below the other, centred on this entity's `Position`."""

    entities: list[int]
    """Change it at any time. Those that are gone take no room."""
    _: KW_ONLY
    gap: float = 12
    """Pixels between two neighbours."""
    align: Literal["left", "center", "right"] = "center"
    """Which of their edges are in line."""

    def __post_init__(self) -> None:
        _check_line("Column", self.entities, self.gap)
        require("Column align", self.align, self.align in ("left", "center", "right"), "'left', 'center' or 'right'")


@dataclass(slots=True)
class ScreenAnchor:
    """Keeps the entity, with its `Row` or `Column`, at an edge or a corner of the screen. Give its looks `hud=True`."""

    edge: Edge
    """Where it goes."""
    margin: tuple[float, float] = (16, 16)
    """Pixels between it and the screen's side, and between it and the top or bottom."""

    def __post_init__(self) -> None:
        require("ScreenAnchor edge", self.edge, self.edge in get_args(Edge), f"one of {', '.join(get_args(Edge))}")
        require("ScreenAnchor margin", self.margin, is_pair(self.margin), "two numbers, as in (16, 16)")


def _check_line(owner: str, entities: object, gap: object) -> None:
    are_ids = isinstance(entities, list | tuple) and all(isinstance(entity, int) for entity in entities)
    require(f"{owner} entities", entities, are_ids, "a list of the ids that spawn() returned")
    require(f"{owner} gap", gap, is_number(gap), "a number of pixels")
