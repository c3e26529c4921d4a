"""What all drawn components share."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from .tracked import Tracked

Color: TypeAlias = str | tuple[int, int, int] | tuple[int, int, int, int]
"""A name, "#rrggbb", or 3 or 4 numbers from 0 to 255."""


@dataclass(slots=True, kw_only=True)
class Look(Tracked):
    """What `Renderable`, `Label` and `TileLayer` share. Use one of those: it is no component itself."""

    z: float = 0
    """Higher is drawn later, on top. At equal `z`, the newer entity is on top."""
    visible: bool = True
    """If false it is not drawn. Collisions are not affected."""
    opacity: float = 1
    """From 0, unseen, to 1."""
    parallax: float | tuple[float, float] = 1
    """How fast it scrolls with the `Camera`, or across and down: 0.5 is far away, and 0 stands still."""
    hud: bool = False
    """Ignore the `Camera`: the position is in the screen's pixels, and it is drawn over all that is not."""


@dataclass(slots=True, kw_only=True)
class SpriteLook(Look):
    """What `Renderable` and `Label` share. Each is drawn as one sprite."""

    y_sort: bool = False
    """At equal `z`, the one whose position is lower on the screen is in front."""
    blend: Literal["normal", "add"] = "normal"
    """With "add" its colours are added to what is behind it, as light is."""
    flash: Color | None = None
    """Draw all of it in this colour, with its own shape. A translucent colour is mixed with its own colours."""

    if not TYPE_CHECKING:  # or type checkers would accept any misspelt field
        __setattr__ = Tracked._set_and_stamp_look


@dataclass(slots=True, kw_only=True)
class TextLook(SpriteLook):
    """The base of `Label`, by which the engine knows one."""


def pair_of(value: object, name: str) -> tuple[float, float]:
    """Across and down, from a field that holds one number for both, or two."""
    match value:
        case int() | float() if math.isfinite(value):
            return value, value
        case (int() | float() as across, int() | float() as down) if math.isfinite(across + down):
            return across, down
    raise ValueError(f"{name} is {value!r}. Give a number, or two: (across, down).")
