"""How an entity looks."""

from dataclasses import KW_ONLY, dataclass

from ecs_game.core.look import Color, Look
from ecs_game.files.atlas import Image

from ._colors import check_color


@dataclass(slots=True)
class Renderable(Look):
    """A box, a circle or an image, centred on the entity's `Position`.

    With no `size`, `radius` or `image` of its own it takes the shape of the entity's collider.
    """

    color: Color = "white"
    """Fills the shape, or tints the image."""
    _: KW_ONLY
    size: tuple[float, float] | None = None
    """The width and height of a box, or what to stretch the image to."""
    radius: float | None = None
    """That of a circle."""
    image: Image | None = None
    """An image file, or a tile of an `Atlas`. `color` tints it. A relative path starts from the game's folder."""
    outline: float = 0
    """Draw only a rim this many pixels wide."""
    rounding: float = 0
    """The radius of a box's corners."""
    flip_x: bool = False
    """Mirror the image, left to right."""
    flip_y: bool = False
    """Mirror the image, top to bottom."""
    scale: float | tuple[float, float] = 1
    """How many times its size to draw it, or across and down. The collider stays as it is."""
    rotation: float = 0
    """Degrees clockwise about the position, after flipping and scaling. The collider stays upright."""

    def __post_init__(self) -> None:
        if type(self.color) is not str or "." in self.color:  # looks are made in every frame, so a name skips the call
            check_color("Renderable", self.color)
