"""Paints one square of some layers, in the form that is quickest to draw."""

from typing import NamedTuple

from ..backend import pygame
from ..pictures.cache import PictureCache
from .painter import Blit, LayerPainter, Source, edge
from .stamps import alphas_of, opaque_surface, without_alpha
from .translucency import mended


class Patch(NamedTuple):
    """`x` and `y` are screen pixels from the layer's position. With nothing to show, it has no surface."""

    surface: pygame.Surface | None
    x: int
    y: int
    sources: list[Source]  # one a layer


def paint_patch(cache: PictureCache, painters: list[LayerPainter], across: int, down: int) -> Patch:
    sources = [painter.source(across, down) for painter in painters]
    blits: list[Blit] = []
    opaque = False
    veils = 0  # how many translucent pictures may lie on one pixel: none, one, or more
    for painter, source in zip(painters, sources, strict=True):
        more, covers = painter.blits(cache, source, across, down)
        blits, opaque = (more, True) if covers else (blits + more, opaque)
        if more and painter.stamps.translucent:
            veils += 1 if painter.is_snug(source) else 2
    side, pitch = painters[0].side, painters[0].pitch
    x, y = edge(across * pitch), edge(down * pitch)
    if not blits:
        return Patch(None, x, y, sources)
    if opaque:
        surface = opaque_surface(side, side)
        surface.blits(blits, False)
        return Patch(surface, x, y, sources)
    surface = pygame.Surface((side, side), pygame.SRCALPHA)
    touched = [rect for rect in surface.blits(blits) or () if rect] or [pygame.Rect(0, 0, 0, 0)]
    if veils > 1:
        surface = mended(surface, lambda target: target.blits(blits, False))
    if pitch != side:
        surface = pygame.transform.scale(surface, (edge((across + 1) * pitch) - x, edge((down + 1) * pitch) - y))
    elif (bounds := touched[0].unionall(touched)).size != (side, side):
        surface, x, y = surface.subsurface(bounds).copy(), x + bounds.x, y + bounds.y
    return Patch(_quickest(surface, veils > 0), x, y, sources)


def _quickest(surface: pygame.Surface, translucent: bool) -> pygame.Surface | None:
    """A picture in the form that is drawn most quickly, or None if it has no pixels."""
    width, height = surface.get_size()
    if not width or not height:
        return None
    corners = [surface.get_at((x, y)).a for x in (0, width - 1) for y in (0, height - 1)]
    if translucent or min(corners) == 255:  # otherwise the outcome is known, and reading each pixel would be waste
        alphas = alphas_of(surface).translate(None, b"\xff")
        if not alphas:
            return without_alpha(surface)
        if alphas.strip(b"\0"):
            return surface  # run-length encoding would round these pixels
    surface.set_alpha(255, pygame.RLEACCEL)
    return surface
