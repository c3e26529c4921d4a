"""The Canvas resource."""

from math import floor
from typing import TYPE_CHECKING, ClassVar

from .look import Color, Look
from .sprites import Sprites

if TYPE_CHECKING:
    from pygame import Surface


class Canvas:
    """What the systems of `Stage.DRAW` draw on. It is a resource while a frame is drawn.

    `surface` is the `pygame.Surface`, of the scene's size. `frame_rate` and `tick_seconds` are the measured
    frames a second and the real time that a tick takes; they are 0 where there is no window.
    """

    _derived: ClassVar[bool] = True
    _when_missing: ClassVar[str] = (
        "It exists only while a frame is drawn: add the system with stage=Stage.DRAW. "
        "In a test, add world.add_resource(Canvas((800, 600)))."
    )

    def __init__(self, size: tuple[int, int]) -> None:
        from .painter import Painter  # here, so that importing the package loads no pygame

        self._painter = Painter()
        self.surface: Surface = self._painter.blank(size)
        self.frame_rate = 0.0
        self.tick_seconds = 0.0
        self._blend = 1.0  # how far through the latest tick to draw

    def draw(self, look: Look, x: float, y: float) -> None:
        """Draw a `Renderable` or a `Label` at a point, for this frame only."""
        picture, left, top, _, _ = self._painter.picture(look)
        if picture is not None:
            self.surface.blit(picture, (floor(x + left), floor(y + top)))

    def line(self, start: tuple[float, float], end: tuple[float, float], color: Color, width: int = 1) -> None:
        """Draw a straight line, for this frame only."""
        self._painter.line(self.surface, start, end, color, width)

    def _clear(self, color: Color) -> None:
        self.surface.fill(self._painter.color(color))

    def _draw_sprites(self, sprites: Sprites, tick_rate: float) -> None:
        sprites.sync(self._painter)
        self._painter.blit_all(self.surface, sprites.blits(self._blend, 1 / tick_rate, *self.surface.get_size()))
