"""The inspector's colours, and the pen that draws its text and plates."""

from ...graphics.backend import pygame
from ...graphics.panes import Pane
from ...graphics.pictures.cache import PictureCache
from ...graphics.pictures.shapes import RGBA, paint_shape
from ...graphics.pictures.text import paint_text

PLATE = (11, 13, 20, 236)  # nearly opaque, so that text reads the same over any game
RIM = (72, 80, 104, 255)
WELL = (38, 43, 60, 255)
TEXT = (236, 239, 248, 255)
FAINT = (150, 159, 184, 255)
ACCENT = (94, 234, 212, 255)
CHOSEN = (253, 224, 71, 255)
CONTACT = (255, 92, 138, 255)
JOINT = (255, 255, 255, 255)
CELL = (129, 140, 248, 255)
ROLES = {
    "dynamic": (74, 222, 128, 255),
    "sleeping": (167, 139, 250, 255),
    "kinematic": (56, 189, 248, 255),
    "static": (203, 213, 225, 255),
    "sensor": (251, 146, 60, 255),
}

TEXT_SIZE = 11
MARGIN = 8


class Pen:
    """Draws on `pane`, which is set for each frame. It measures in the pointer's units, and paints in real pixels."""

    pane: Pane

    def __init__(self) -> None:
        self.cache = PictureCache(32 * 2**20)

    @property
    def screen(self) -> pygame.Rect:
        return pygame.Rect(0, 0, *(round(side / self.pane.density) for side in self.pane.size))

    def text(self, text: str, color: RGBA, x: int, y: int, room: int = 1000, *, right: bool = False) -> int:
        """Draw one line, centred on `y` and cut short to fit `room`. Gives its width."""
        picture, room = self._line(text, color), self._real(room)
        while picture.get_width() > room and text:
            text = text[: min(len(text) * max(room, 0) // picture.get_width(), len(text) - 1)]
            picture = self._line(f"{text}…", color)
        width, height = picture.get_size()
        self.pane.blit_all([(picture, (self._real(x) - width * right, self._real(y) - height // 2))])
        return round(width / self.pane.density)

    def width(self, text: str) -> int:
        return round(self._line(text, TEXT).get_width() / self.pane.density)

    def fill(self, color: RGBA, left: int, top: int, width: int, height: int) -> None:
        self.pane.fill(color, pygame.Rect(*map(self._real, (left, top, width, height))))

    def box(self, area: pygame.Rect, color: RGBA, rounding: int = 4, outline: int = 0) -> None:
        left, top, width, height, rounding, outline = map(self._real, (*area, rounding, outline))
        if width > 0 and height > 0:
            self.pane.blit_all([(self.cache.get(paint_shape, width, height, color, rounding, outline), (left, top))])

    def plate(self, area: pygame.Rect) -> None:
        self.box(area, PLATE, 7)
        self.box(area, RIM, 7, 1)

    def _line(self, text: str, color: RGBA) -> pygame.Surface:
        return self.cache.get(paint_text, text, color, None, self._real(TEXT_SIZE), "left")

    def _real(self, length: int) -> int:
        return round(length * self.pane.density)
