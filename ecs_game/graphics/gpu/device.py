"""SDL's renderer for one window: all that the GPU back end asks of pygame."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ..backend import environment, pygame
from ..painter import within_reach
from ..pictures.images import with_alpha
from ..pictures.shapes import RGBA
from .textures import BLEND, LARGEST, Page, Textures

Point = tuple[float, float]
_ARGB = (0xFF0000, 0xFF00, 0xFF)


class _NoTexture:
    """Stands in for those that a lost device cannot make, until the frame has ended."""

    def draw(self, *arguments: object) -> None:
        pass


class Device:
    """`area` is the part of the window that shows the picture. All places are from its corner.

    A failure is noted in `lost`, not raised: the game's systems are running, and the window then turns to software.
    """

    def __init__(self, renderer: Any) -> None:
        from pygame._sdl2 import sdl2, video

        self.errors: tuple[type[Exception], ...] = (sdl2.error, pygame.error)
        self.lost: str | None = None
        self.area = pygame.Rect(0, 0, 1, 1)
        self.is_drawn = False  # since it was last shown
        self.textures = Textures(self)
        self._new_texture: Any = video.Texture
        self._renderer = renderer
        self._frame: dict[tuple[int, ...], Page] = {}  # the textures for frames that were drawn in software

    def close(self) -> None:
        self.textures.clear()
        for page in self._frame.values():
            page.texture = page.draw = None
        self._frame, self._renderer = {}, None

    def lose(self, cause: object) -> None:
        self.lost = self.lost or str(cause) or "no cause is given"

    def output_size(self) -> tuple[int, int]:
        """In real pixels, of which a HiDPI screen has more than the window's size says."""
        self._renderer.set_viewport(None)
        width, height = self._renderer.get_viewport().size
        if self.is_drawn:
            self._renderer.set_viewport(self.area)
        return width, height

    def begin_frame(self, color: RGBA) -> None:
        self.is_drawn = False
        self.textures.begin_frame()
        try:
            fills_window = self.output_size() == self.area.size
            self._renderer.draw_color = (*color[:3], 255) if fills_window else (0, 0, 0, 255)
            self._renderer.clear()
            self._renderer.set_viewport(self.area)
            self.is_drawn = True
            if not fills_window:
                self.fill_area((*color[:3], 255), (0, 0, *self.area.size))
        except self.errors as error:
            self.lose(error)

    def present(self) -> None:
        self.is_drawn = False
        self._renderer.present()

    def read_into(self, target: pygame.Surface) -> None:
        """Scale what has been drawn so far to a surface."""
        picture = pygame.Surface(self.area.size, depth=32)
        try:
            self._renderer.to_surface(picture)
        except self.errors as error:
            self.lose(error)
        is_whole = self.area.width % target.get_width() == 0
        target.blit(
            (pygame.transform.scale if is_whole else pygame.transform.smoothscale)(picture, target.get_size()), (0, 0)
        )

    def show_surface(self, picture: pygame.Surface, smooth: bool) -> None:
        """Stretch a frame that was drawn in software over the area."""
        self.begin_frame((0, 0, 0, 255))
        if picture.get_bitsize() != 32 or picture.get_masks()[:3] != _ARGB:
            picture = with_alpha(picture)
        across, down = self.area.width / picture.get_width(), self.area.height / picture.get_height()
        former, self._frame = self._frame, {}
        for y in range(0, picture.get_height(), LARGEST):
            for x in range(0, picture.get_width(), LARGEST):
                part = picture.get_rect().clip(x, y, LARGEST, LARGEST)
                key = (*part, smooth)
                page = self._frame[key] = former.get(key) or Page(self.new_texture(*part.size, smooth), 0, 0, smooth)
                left, top = round(x * across), round(y * down)
                self._update(page, picture.subsurface(part), (0, 0, *part.size))
                page.draw(None, (left, top, round(part.right * across) - left, round(part.bottom * down) - top))

    # Textures

    def new_texture(self, width: int, height: int, smooth: bool) -> Any:
        try:
            with environment({"SDL_RENDER_SCALE_QUALITY": "linear" if smooth else "nearest"}):
                return self._new_texture(self._renderer, (width, height))
        except self.errors as error:
            self.lose(error)
            return _NoTexture()

    def fill(self, page: Page, surface: pygame.Surface, x: int, y: int, border: int) -> pygame.Rect:
        """Copy a picture to a page, and give its area there. A border repeats its edge, for the GPU to blend with."""
        width, height = surface.get_size()
        pixels = pygame.Surface((width + 2 * border, height + 2 * border), pygame.SRCALPHA)
        has_alpha = surface.get_masks()[3] != 0  # the maximum with 0 is a copy, which keeps the colour of what is clear
        pixels.blit(surface, (border, border), special_flags=pygame.BLEND_RGBA_MAX if has_alpha else 0)
        if border:
            for edge, across, down in (
                ((0, 1, 2, height), -1, 0),
                ((width, 1, 2, height), 1, 0),
                ((0, 0, width + 2, 2), 0, -1),
                ((0, height, width + 2, 2), 0, 1),
            ):
                pixels.subsurface(edge).scroll(across, down)
        self._update(page, pixels, (x, y, *pixels.get_size()))
        return pygame.Rect(x + border, y + border, width, height)

    def _update(self, page: Page, pixels: pygame.Surface, area: tuple[int, ...]) -> None:
        try:
            if self.lost is None:
                page.texture.update(pixels, area)
        except self.errors as error:
            self.lose(error)

    # Drawing in the window's own pixels

    def fill_area(self, color: RGBA, area: Any) -> None:
        self._renderer.draw_color, self._renderer.draw_blend_mode = color, BLEND
        self._renderer.fill_rect(area)

    def blit_all(self, blits: Iterable[tuple[pygame.Surface, tuple[int, int]]]) -> None:
        former, slot, width, height = None, None, 0, 0
        for surface, (x, y) in blits:
            if surface is not former or slot is None:
                former, (width, height) = surface, surface.get_size()
                if max(width, height) > LARGEST:
                    self._blit_in_pieces(surface, x, y)
                    slot = None
                    continue
                slot = self.textures.slot_of(surface, False)
                slot.page.style(0xFFFFFF, 255, BLEND)
            slot.page.draw(slot.area, (x, y, width, height))

    def stretch(self, surface: pygame.Surface, area: list[int]) -> None:
        if max(surface.get_size()) > LARGEST:
            surface = pygame.transform.smoothscale(surface, [min(side, LARGEST) for side in surface.get_size()])
        slot = self.textures.slot_of(surface, True)
        slot.page.style(0xFFFFFF, 255, BLEND)
        slot.page.draw(slot.area, area)

    def _blit_in_pieces(self, surface: pygame.Surface, left: int, top: int) -> None:
        whole = surface.get_rect()
        corners = [(x, y) for x in range(0, whole.width, LARGEST) for y in range(0, whole.height, LARGEST)]
        self.blit_all((surface.subsurface(whole.clip(x, y, LARGEST, LARGEST)), (left + x, top + y)) for x, y in corners)

    def line(self, start: Point, end: Point, color: RGBA, width: float, cap: float, smooth: bool) -> None:
        """An opaque line that goes on for half of `cap` beyond each end."""
        ends = within_reach((start[0] - 0.5, start[1] - 0.5), (end[0] - 0.5, end[1] - 0.5))
        if not ends:
            return
        (x, y), (end_x, end_y) = ends
        thickness, cap = min(max(round(width), 1), LARGEST - 2), max(round(cap), 1)
        slot = self.textures.slot_of(_cross_section(thickness), smooth)
        slot.page.style(color[0] << 16 | color[1] << 8 | color[2], 255, BLEND)
        length, across = round(math.hypot(end_x - x, end_y - y)) + cap, thickness + 2
        if x == end_x or y == end_y:  # from the top left, and turned about a pixel's corner, so that it is crisp
            x, y = min(x, end_x), min(y, end_y)
            if y == max(ends[0][1], end_y):
                slot.page.draw(slot.area, (x - (cap - 1) // 2, y - (across - 1) // 2, length, across))
            else:
                slot.page.draw(slot.area, (x + across // 2 + 1, y - (cap - 1) // 2, length, across), 90.0, (0, 0))
            return
        box = (round((x + end_x + 1 - length) / 2), round((y + end_y + 1 - across) / 2), length, across)
        slot.page.draw(slot.area, box, math.degrees(math.atan2(end_y - y, end_x - x)))


@lru_cache(maxsize=32)
def _cross_section(thickness: int) -> pygame.Surface:
    """Of a line, with a clear pixel on each side."""
    picture = pygame.Surface((1, thickness + 2), pygame.SRCALPHA)
    picture.fill((255, 255, 255, 0))
    picture.fill("white", (0, 1, 1, thickness))
    return picture
