"""How an entity looks."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from ecs_game.core.doubts import check_share
from ecs_game.core.look import Color, SpriteLook
from ecs_game.graphics.image import Image

from ._look_checks import check_anchor, check_color


@dataclass(slots=True)
class Renderable(SpriteLook):
    """A box, a circle, a polygon, a line or an image, at the entity's `Position`.

    With no `size`, `radius`, `points` or `image` of its own it takes the shape of the entity's collider.
    """

    color: Color = "white"
    """Fills the shape, or tints the image."""
    _: KW_ONLY
    size: tuple[float, float] | None = None
    """The width and height of a box, or what to stretch the image to."""
    radius: float | None = None
    """That of a circle."""
    points: Sequence[tuple[float, float]] | None = None
    """The corners of a polygon, relative to the position. Two points are a line."""
    closed: bool = True
    """If false, `points` are an open line, as wide as `outline`."""
    image: Image | None = None
    """An image file, a tile of an `Atlas`, or a `pygame.Surface`. `color` tints it.

    A relative path starts from the game's folder. What you draw on a surface shows in the next frame.
    """
    nine_slice: int | tuple[int, int, int, int] = 0
    """The pixels of the image's border, which `size` does not stretch: one number, or (left, top, right, bottom)."""
    anchor: tuple[float, float] = (0.5, 0.5)
    """Which point of it is at the position, in shares of its width and height. (0.5, 1) is the middle of the bottom.

    It does not move `points`.
    """
    outline: float = 0
    """Draw only a rim this many pixels wide. Of `points`, it is a line along them."""
    rounding: float = 0
    """The radius of a box's corners."""
    flip_x: bool = False
    """Mirror the image or the points, left to right."""
    flip_y: bool = False
    """Mirror the image or the points, top to bottom."""
    scale: float | tuple[float, float] = 1
    """How many times its size to draw it, or across and down. The collider stays as it is."""
    rotation: float = 0
    """Degrees clockwise about the position, after flipping and scaling. The collider stays upright."""

    def __post_init__(self) -> None:
        if type(self.color) is not str or "." in self.color:  # looks are made in every frame, so a name skips the call
            check_color("Renderable", self.color)
        if self.anchor != (0.5, 0.5):
            check_anchor("Renderable", self.anchor)
        if type(self.opacity) is int and self.opacity > 1:
            check_share("Renderable opacity", self.opacity)
