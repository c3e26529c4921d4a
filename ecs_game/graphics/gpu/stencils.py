"""Turns a look into a stencil: an upright picture at the window's resolution, which the GPU tints, fades and turns."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from ...core.look import TextLook
from ...core.widgets import WidgetLook
from ..backend import pygame
from ..measures import box_of, figure_of, off_centre, pixels_of, scale_of, sides_of
from ..pictures.cache import PictureCache, Recipe
from ..pictures.contours import Contour, box_contour
from ..pictures.effects import effects_of, flashed
from ..pictures.figures import figure_picture
from ..pictures.images import rgba
from ..pictures.labels import label_picture
from ..pictures.pieces import SIDE, Artwork, Giant, GiantShape
from ..pictures.shapes import RGBA, paint_shape
from ..pictures.sources import image_recipe
from ..pictures.transforms import bled, dressed
from ..pictures.widgets import widget_picture
from .textures import LARGEST

WHITE = (255, 255, 255, 255)
LARGEST_WHOLE_SHAPE = 384  # pixels a side. Most pieces of a larger one are plain, and cost nothing to paint.
_SLICE = 1024  # pixels a side, of the pieces of an image that is too large for a texture


class Sheet(NamedTuple):
    """A picture in square pieces. `piece(x, y, size)` gives the one with that corner, or None if it is clear."""

    width: int
    height: int
    side: int
    piece: Callable[[int, int, tuple[int, int]], pygame.Surface | None]


class Stencil(NamedTuple):
    """A surface or a sheet, to be stretched over a box. That is in the window's pixels, from the position."""

    surface: pygame.Surface | None = None
    sheet: Sheet | None = None
    left: float = 0.0
    top: float = 0.0
    width: float = 0.0
    height: float = 0.0
    smooth: bool = False
    flip_x: bool = False
    flip_y: bool = False
    tinted: bool = False  # it is still to be multiplied by the look's colour
    turns: bool = True  # it looks different at another angle
    has_margin: bool = True  # of clear pixels, or needs none. Without one, its edge is jagged once it is turned.
    is_figure: bool = False
    adds: bool = False


class Stencils:
    """`zoom` is the camera's, and `density` the window's pixels to one of the scene's."""

    def __init__(self, painter: Any) -> None:
        self._painter = painter
        self._smooth: bool = painter.smooth

    @property
    def _cache(self) -> PictureCache:
        cache: PictureCache = self._painter.cache
        return cache

    def stencil(self, look: Any, collider: Any, zoom: float, density: float, turned: bool) -> Stencil:
        if not look.visible:
            return Stencil()
        flash, adds = effects_of(look)
        if isinstance(look, TextLook):
            stencil = self._label(look, zoom, density)
        elif isinstance(look, WidgetLook):
            stencil = self._widget(look, zoom * density)
        else:
            across, down = scale_of(look)
            if not (across and down):
                return Stencil()
            across, down, turned = across * zoom, down * zoom, turned and self._smooth
            if look.image is not None:
                stencil = self._image(look, across, down, density, turned)
            elif (contours := figure_of(look, collider, False, False)) is not None:
                stencil = self._figure(contours, look.outline, across * density, down * density)
            else:
                stencil = self._shape(look, collider, across, down, density, turned)
        if flash is not None:
            stencil = self._flashed(stencil, rgba(look.color) if stencil.tinted else WHITE, flash)
        if stencil.surface is not None and max(stencil.surface.get_size()) > LARGEST:
            stencil = stencil._replace(surface=None, sheet=_sliced(stencil.surface))
        return stencil._replace(adds=True) if adds else stencil

    def _artwork(self, artwork: Artwork) -> Stencil:
        sheet = None if artwork.giant is None else self._sheet(artwork.giant)
        return Stencil(artwork.surface, sheet, artwork.left, artwork.top, *artwork.size, self._smooth)

    def _label(self, look: Any, zoom: float, density: float) -> Stencil:
        return self._artwork(label_picture(self._cache, look, rgba(look.color), zoom, density))

    def _widget(self, look: Any, zoom: float) -> Stencil:
        surface, left, top = widget_picture(self._cache, look, zoom)
        if surface.get_alpha() not in (None, 255):  # the GPU does the fading
            surface = surface.get_parent()
        return Stencil(surface, None, left, top, *surface.get_size(), self._smooth, turns=False)

    def _figure(self, contours: tuple[Contour, ...], outline: float, across: float, down: float) -> Stencil:
        if not contours:
            return Stencil()
        artwork = figure_picture(self._cache, contours, across, down, outline, self._smooth)
        return self._artwork(artwork)._replace(tinted=True, is_figure=True)

    def _image(self, look: Any, across: float, down: float, density: float, turned: bool) -> Stencil:
        cache, recipe = self._cache, image_recipe(self._cache, look)
        source = self._made(recipe)
        own = source.get_size()
        sides = own if look.size is None else sides_of(look.size)
        width, height = self._length(sides[0], across, density), self._length(sides[1], down, density)
        is_blown_up = sides[0] >= own[0] and sides[1] >= own[1] and tuple(sides) != own and scale_of(look) == (1, 1)
        smooth = self._smooth and (turned or not is_blown_up)  # `size` alone never blends
        if smooth and (size := (_halved(own[0], width), _halved(own[1], height))) != own:
            recipe = (_shrunk, (cache, recipe, size))  # the GPU blends only two pixels each way, so more would sparkle
        elif is_blown_up and turned and max(width, height) <= LARGEST_WHOLE_SHAPE * 2:
            recipe = (_enlarged, (cache, recipe, (math.ceil(width), math.ceil(height))))
        if smooth and max(own) <= LARGEST:
            recipe = (_bled, (cache, recipe, int(turned)))
        else:
            turned = False
        stencil = self._boxed(look, self._made(recipe), width, height, turned)
        return stencil._replace(
            smooth=smooth, flip_x=bool(look.flip_x), flip_y=bool(look.flip_y), has_margin=turned or max(own) > LARGEST
        )

    def _shape(self, look: Any, collider: Any, across: float, down: float, density: float, turned: bool) -> Stencil:
        own_width, own_height, radius = box_of(look, collider)
        width, height = self._length(own_width, across, density), self._length(own_height, down, density)
        size, even = (math.ceil(width - 1e-3), math.ceil(height - 1e-3)), min(across, down) * density
        rounding = size[0] / 2 if radius else min(round(look.rounding * even), min(size) / 2)
        outline = look.outline and max(round(look.outline * even), 1)
        if radius and across != down:  # a circle, stretched
            side = min(max(size), 2 * LARGEST_WHOLE_SHAPE)
            size, rounding, outline = (side, side), side / 2, look.outline * side / (own_width or 1)
        elif radius and not any(off_centre(look)):
            turned = False
        elif not (rounding or outline or turned):
            size = (1, 1)
        is_disc = bool(radius) and across == down and not any(off_centre(look))
        if max(size) <= LARGEST_WHOLE_SHAPE or (radius and across != down):
            surface = self._cache.get(_white_shape, *size, rounding, outline, int(turned))
            stencil = self._boxed(look, surface, width, height, turned)
        elif turned:
            x, y = off_centre(look)
            box = box_contour(own_width, own_height, radius or look.rounding).moved(x * own_width, y * own_height)
            return self._figure((box,), look.outline, across * density, down * density)
        else:
            sheet = self._sheet(GiantShape(*size, 0, WHITE, rounding, round(outline), self._smooth))
            stencil = self._boxed(look, None, width, height, False)._replace(sheet=sheet)
        return stencil._replace(turns=not is_disc, has_margin=turned or is_disc)

    def _length(self, length: float, factor: float, density: float) -> float:
        """Pixel art, and a window at the scene's own size, keep to the pixels that software would draw."""
        pixels = pixels_of(length, factor)
        return max(length * factor * density, 1) if self._smooth and density != 1 else pixels * density

    def _boxed(self, look: Any, surface: pygame.Surface | None, width: float, height: float, margin: bool) -> Stencil:
        """With a `margin`, the surface has one clear pixel all round, which lies outside the look's own box."""
        x, y = off_centre(look)
        x, y = x * width, y * height
        if margin and surface is not None:
            width += 2 * round(width / (surface.get_width() - 2))
            height += 2 * round(height / (surface.get_height() - 2))
        return Stencil(surface, None, x - width / 2, y - height / 2, width, height, self._smooth, tinted=True)

    def _flashed(self, stencil: Stencil, tint: RGBA, flash: RGBA) -> Stencil:
        """Multiplying cannot brighten, so a flash is painted."""
        sheet, cache = stencil.sheet, self._cache

        def painted(surface: pygame.Surface | None) -> pygame.Surface | None:
            if surface is None:
                return None
            kept: dict[tuple[RGBA, RGBA], pygame.Surface] = cache.companion(surface, dict)
            if (tint, flash) not in kept:
                kept.clear()
                kept[tint, flash] = flashed(dressed(_clear_white(surface, 0), tint, False, False), flash)
            return kept[tint, flash]

        if sheet is not None:
            piece = sheet.piece
            sheet = sheet._replace(piece=lambda x, y, size: painted(piece(x, y, size)))
        return stencil._replace(surface=painted(stencil.surface), sheet=sheet, tinted=False)

    def _sheet(self, giant: Giant) -> Sheet:
        cache, width, height = self._cache, giant.width, giant.height
        return Sheet(width, height, SIDE, lambda x, y, size: giant.piece(cache, x - width / 2, y - height / 2, size))

    def _made(self, recipe: Recipe) -> pygame.Surface:
        return self._cache.get(recipe[0], *recipe[1])


def _sliced(surface: pygame.Surface) -> Sheet:
    pieces: dict[tuple[int, int], pygame.Surface] = {}  # they share its pixels

    def piece(x: int, y: int, size: tuple[int, int]) -> pygame.Surface:
        if (x, y) not in pieces:
            pieces[x, y] = surface.subsurface((x, y), size)
        return pieces[x, y]

    return Sheet(*surface.get_size(), _SLICE, piece)


def _halved(pixels: int, wanted: float) -> int:
    """Halved as often as leaves at least what is wanted."""
    return -(-pixels >> int(math.log2(pixels / wanted))) if pixels > wanted else pixels


def _shrunk(cache: PictureCache, recipe: Recipe, size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(cache.get(_bled, cache, recipe, 0), size)


def _enlarged(cache: PictureCache, recipe: Recipe, size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.scale(cache.get(recipe[0], *recipe[1]), size)


def _bled(cache: PictureCache, recipe: Recipe, margin: int) -> pygame.Surface:
    source = cache.get(recipe[0], *recipe[1])
    is_opaque = not margin and not source.get_buffer().raw[3::4].strip(b"\xff")
    return source if is_opaque else bled(source, margin)


def _white_shape(width: int, height: int, rounding: float, outline: float, margin: int) -> pygame.Surface:
    return _clear_white(paint_shape(width, height, WHITE, rounding, outline), margin)


def _clear_white(source: pygame.Surface, margin: int) -> pygame.Surface:
    """A copy with alpha, in which what a colour key or the margin leaves clear is white: it then darkens no edge."""
    picture = pygame.Surface((source.get_width() + 2 * margin, source.get_height() + 2 * margin), pygame.SRCALPHA)
    picture.fill((255, 255, 255, 0))
    picture.blit(source, (margin, margin))
    return picture
