"""The part of a window that shows a finished frame, for tools to draw over in the window's own pixels."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Protocol

from .backend import IS_CE, pygame
from .painter import within_reach
from .pictures.shapes import RGBA

if TYPE_CHECKING:
    from .gpu.device import Device

Point = tuple[float, float]
_NEAR = 20_000  # pixels; pygame draws in 32-bit integers, and walks even the unseen part of a line


class Pane(Protocol):
    """`density` is its pixels to one unit of the pointer: 2 on many HiDPI screens."""

    size: tuple[int, int]
    density: float

    def blit_all(self, blits: list[Any]) -> None:
        """Draw each `(surface, (x, y))`. A surface must not change afterwards."""

    def fill(self, color: RGBA, area: pygame.Rect) -> None: ...

    def lines(self, color: RGBA, points: Sequence[Point], width: int) -> None: ...


class SurfacePane:
    def __init__(self, surface: pygame.Surface) -> None:
        self._surface: Any = surface
        self.size = surface.get_size()
        self.density = 1.0

    def blit_all(self, blits: list[Any]) -> None:
        if IS_CE:
            self._surface.fblits(blits)
        else:
            self._surface.blits(blits, False)

    def fill(self, color: RGBA, area: pygame.Rect) -> None:
        area = area.clip(self._surface.get_rect())
        if color[3] == 255:
            self._surface.fill(color, area)
        else:
            veil = pygame.Surface(area.size, pygame.SRCALPHA)
            veil.fill(color)
            self._surface.blit(veil, area)

    def lines(self, color: RGBA, points: Sequence[Point], width: int) -> None:
        if all(abs(x) + abs(y) < _NEAR for x, y in points):
            pygame.draw.lines(self._surface, color, False, points, width)
            return
        for start, end in pairwise(points):
            if ends := within_reach(start, end):
                pygame.draw.line(self._surface, color, ends[0], ends[1], width)


class DevicePane:
    def __init__(self, device: "Device", density: float) -> None:
        self._device = device
        self.size = device.area.size
        self.density = density

    def blit_all(self, blits: list[Any]) -> None:
        self._device.blit_all(blits)

    def fill(self, color: RGBA, area: pygame.Rect) -> None:
        if area.width > 0 and area.height > 0:
            self._device.fill_area(color, area)

    def lines(self, color: RGBA, points: Sequence[Point], width: int) -> None:
        for (x, y), (end_x, end_y) in pairwise(points):
            self._device.line((x // 1 + 0.5, y // 1 + 0.5), (end_x // 1 + 0.5, end_y // 1 + 0.5), color, width, 1, True)
