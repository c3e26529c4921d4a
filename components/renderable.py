"""How an entity looks."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from ecs_game.graphics.look import Color, Look


@dataclass(slots=True)
class Renderable(Look):
    """A box, a circle or an image, centred on the entity's `Position`.

    With no `size`, `radius` or `image` of its own it takes the shape of the entity's collider.
    """

    color: Color = "white"
    _: KW_ONLY
    size: tuple[float, float] | None = None
    """The width and height of a box, or what to stretch the image to."""
    radius: float | None = None
    image: str | Path | None = None
    """An image file. A relative path starts from the game's folder."""
    outline: float = 0
    """Draw only a rim this many pixels wide."""
    rounding: float = 0
    """The radius of a box's corners."""
