"""Turns a `Renderable` or a `Label` into a picture."""

import math
from pathlib import Path
from typing import Any, NamedTuple

from ..backend import IS_CE, pygame
from ..errors import did_you_mean
from ..files import locate
from .cache import PictureCache
from .images import load_image
from .shapes import RGBA, paint_shape
from .text import paint_text

LARGEST_SIDE = 8192  # pixels; a larger picture would take over 256 MB
_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}


class Picture(NamedTuple):
    """A surface, or None if nothing shows, and where its corner lies from the position."""

    surface: pygame.Surface | None
    left: float = 0.0
    top: float = 0.0
    width: float = 0.0
    height: float = 0.0


class Painter:
    """Equal looks share one picture."""

    def __init__(self) -> None:
        self.cache = PictureCache()

    def picture(self, look: Any, collider: Any = None, entity: int | None = None) -> Picture:
        try:
            if not look.visible or look.opacity <= 0:
                return Picture(None)
            surface = self._text(look) if look._is_text else self._image(look) or self._shape(look, collider)
        except ValueError as error:
            owner = "" if entity is None else f"Entity {entity}: "
            raise ValueError(f"{owner}{type(look).__name__} {error}") from None
        width, height = surface.get_size()
        return Picture(
            surface, -width * (_ALIGNMENTS[look.align] if look._is_text else 0.5), -height / 2, width, height
        )

    def blank(self, size: tuple[int, int]) -> pygame.Surface:
        return pygame.Surface(size, depth=32)

    def color(self, color: Any, opacity: float = 1) -> RGBA:
        try:
            if isinstance(color, int):
                raise ValueError
            red, green, blue, alpha = pygame.Color(color)
        except (ValueError, TypeError):
            hint = did_you_mean(color, pygame.color.THECOLORS) if isinstance(color, str) else ""
            raise ValueError(
                f"color {color!r} is unknown.{hint} Give a name, '#rrggbb', or 3 or 4 numbers from 0 to 255."
            ) from None
        return red, green, blue, round(alpha * min(opacity, 1))

    def line(self, target: pygame.Surface, start: Any, end: Any, color: Any, width: int) -> None:
        ends = [(math.floor(x), math.floor(y)) for x, y in (start, end)]
        pygame.draw.line(target, self.color(color), ends[0], ends[1], width)

    def blit_all(self, target: Any, blits: list[Any]) -> None:
        if IS_CE:
            target.fblits(blits)
        else:
            target.blits(blits, False)

    def _text(self, label: Any) -> pygame.Surface:
        if label.align not in _ALIGNMENTS:
            raise ValueError(f"align is {label.align!r}. Give 'left', 'center' or 'right'.")
        font = None if label.font is None else locate(label.font)
        color = self.color(label.color, label.opacity)
        return self.cache.get(paint_text, str(label.text), color, font, _pixels(label.size), label.align)

    def _image(self, look: Any) -> pygame.Surface | None:
        if look.image is None:
            return None
        size = None if look.size is None else (_pixels(look.size[0]), _pixels(look.size[1]))
        return self.cache.get(self._adjusted, locate(look.image), size, self.color(look.color, look.opacity))

    def _adjusted(self, path: Path, size: tuple[int, int] | None, tint: RGBA) -> pygame.Surface:
        image = self.cache.get(load_image, path)
        picture = pygame.transform.scale(image, size or image.get_size())
        if tint != (255, 255, 255, 255):
            picture.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
        return picture

    def _shape(self, look: Any, collider: Any) -> pygame.Surface:
        if look.size is not None:
            (width, height), radius = look.size, 0
        elif look.radius is not None:
            width, height, radius = 0, 0, look.radius
        elif collider is not None:
            width, height, radius = collider.width, collider.height, collider.radius
        else:
            raise ValueError("has no shape. Give it size=, radius= or image=, or give the entity a Collider.")
        width, height = _pixels(width + 2 * radius), _pixels(height + 2 * radius)
        color = self.color(look.color, look.opacity)
        return self.cache.get(paint_shape, width, height, color, width / 2 if radius else look.rounding, look.outline)


def _pixels(length: float) -> int:
    if not 0 <= length <= LARGEST_SIDE:
        raise ValueError(f"is {length} pixels across. Give a size from 0 to {LARGEST_SIDE}, or draw it in pieces.")
    return max(round(length), 1)
