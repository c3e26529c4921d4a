"""Blends translucent pixels with the arithmetic of Tiled's export.

Tiled draws with Qt, which keeps each colour of a tile multiplied by its alpha, in 8 bits. At an alpha of 2 a colour
is then 0, 127 or 255, so only the same roundings, tile by tile, give the same picture.
"""

import math
import re
from array import array
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any

from ...graphics.backend import pygame
from ...graphics.painter import Painter, Size
from ...graphics.tiles.painter import Blit, LayerPainter, common

_TRANSLUCENT = re.compile(rb"[\x01-\xfe]+")


class ExportPainter(Painter):
    """For drawing at 1:1 on a clear surface. It hands over each tile alone, where a game's painter joins them."""

    def layers(self, layers: list[Any], size: Size, seconds: float) -> list[Blit]:
        blits: list[Blit] = []
        for layer, x, y, zoom in layers:
            if layer.visible and layer.opacity > 0:
                painter = self.cache.companion(layer, LayerPainter)
                painter.follow(self.cache, layer, zoom, seconds)
                blits += self._tiles(painter, math.floor(x), math.floor(y), size)
        return blits

    def blit_all(self, target: Any, blits: list[Any]) -> None:
        super().blit_all(target, blits)
        _blend_again(target, blits)

    def _tiles(self, painter: LayerPainter, left: int, top: int, size: Size) -> Iterator[Blit]:
        side = painter.side
        columns, rows = (
            common(range(-start // side, (length - start - 1) // side + 1), limits)
            for start, length, limits in zip((left, top), size, painter.limits, strict=True)
        )
        for across, down in product(columns, rows):
            for picture, (x, y) in painter.blits(self.cache, painter.source(across, down), across, down)[0]:
                if part := picture.get_rect().clip(-x, -y, side, side):  # the next patch brings the rest
                    place = left + across * side + x + part.x, top + down * side + y + part.y
                    yield picture if part.size == picture.get_size() else picture.subsurface(part), place


def _blend_again(target: pygame.Surface, blits: list[Blit]) -> None:
    """Work out anew each pixel that came out translucent."""
    drawn, width = target.get_buffer().raw, target.get_width()
    alphas = drawn[3::4]
    if not _TRANSLUCENT.search(alphas):
        return
    blended = array("I", bytes(len(drawn)))
    for picture, (x, y) in blits:
        area = target.get_rect().clip(x, y, *picture.get_size())
        starts = range(area.top * width + area.left, area.bottom * width, width) if area else ()
        runs = [
            (*run.span(), row * area.width - start)
            for row, start in enumerate(starts)
            for run in _TRANSLUCENT.finditer(alphas, start, start + area.width)
        ]
        if runs:
            part = pygame.Surface(area.size, pygame.SRCALPHA)
            part.blit(picture, (x - area.left, y - area.top))
            upper = array("I", part.get_buffer().raw)
            for first, end, shift in runs:
                blended[first:end] = array("I", map(_over, upper[first + shift : end + shift], blended[first:end]))
    pixels = array("I", drawn)
    for run in _TRANSLUCENT.finditer(alphas):
        pixels[run.start() : run.end()] = blended[run.start() : run.end()]
    target.get_buffer().write(pixels.tobytes())


@lru_cache(maxsize=2**16)
def _over(upper: int, lower: int) -> int:
    """One ARGB pixel over another. Only the upper one is rounded before they are mixed."""
    (alpha, *color), (lower_alpha, *lower_color) = upper.to_bytes(4), lower.to_bytes(4)
    if not alpha:
        return lower
    through = lower_alpha * (255 - alpha) / 255
    mixed = (255 * round(own * alpha / 255) + other * through for own, other in zip(color, lower_color, strict=True))
    return int.from_bytes([round(alpha + through), *(round(each / (alpha + through)) for each in mixed)])
