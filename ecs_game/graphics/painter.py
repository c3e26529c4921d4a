"""Turns a look into a picture for the software back end: stretched, tinted, turned and faded."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ..core.look import TextLook
from ..core.widgets import WidgetLook
from ..geometry.vector import Vector
from ..maps.layer import TileGrid
from .backend import IS_CE, pygame
from .measures import box_of, figure_of, off_centre, pixels_of, scale_of, sides_of
from .pictures.cache import PictureCache, Recipe
from .pictures.contours import Contour
from .pictures.figures import Figure, facets_of
from .pictures.images import rgba, with_alpha
from .pictures.labels import label_picture
from .pictures.pieces import Giant, GiantImage, GiantShape
from .pictures.shapes import RGBA, paint_shape
from .pictures.sources import image_recipe, surface_version
from .pictures.transforms import MARGIN, bled, dressed, faded, turned
from .pictures.widgets import widget_picture
from .tiles.layers import layer_blits, stack_blits

# Pixels a side, beyond which a picture is painted in pieces. The lower ones are for what may change each frame.
LARGEST_WHOLE = 2048
LARGEST_TURNED_IMAGE = 1024
LARGEST_CHANGING_SHAPE = 256
_LARGEST_KEYED = 256
_KEY = (253, 2, 251)
_FARTHEST = 20_000  # pixels; pygame walks even the unseen part of a line

Size = tuple[int, int]


class Picture(NamedTuple):
    """A surface, or None if nothing shows, and where its corner lies from the position.

    What is too large for one surface has `pieces` instead: `(x, y, zoom, screen_size, seconds)` gives its blits.
    A `figure` is drawn afresh in each frame, at any angle. Its box is a square that holds it however it is turned.
    """

    surface: pygame.Surface | None
    left: float = 0.0
    top: float = 0.0
    width: float = 0.0
    height: float = 0.0
    pieces: Callable[..., list[Any]] | None = None
    figure: Figure | None = None


class Painter:
    """Equal looks share one picture. Unless it is `smooth`, no pixels are blended in scaling or turning."""

    def __init__(self, smooth: bool = True) -> None:
        self.cache = PictureCache()
        self.smooth = smooth

    def picture(
        self, look: Any, collider: Any = None, entity: int | None = None, zoom: float = 1.0, turn: float | None = None
    ) -> Picture:
        """`turn` is the degrees of the entity's `Rotation`, if it has one."""
        try:
            if not look.visible or look.opacity <= 0:
                return Picture(None)
            if isinstance(look, TileGrid):
                return Picture(None, 0.0, 0.0, math.inf, math.inf, partial(layer_blits, self.cache, look))
            if isinstance(look, TextLook):
                return self._text(look, zoom, turn or 0)
            if isinstance(look, WidgetLook):
                surface, left, top = widget_picture(self.cache, look, zoom)
                return Picture(surface, left, top, *surface.get_size())
            across, down = scale_of(look)
            if not (across and down):
                return Picture(None)
            if look.image is not None:
                return self._image(look, across * zoom, down * zoom, turn or 0)
            contours = figure_of(look, collider, turn is not None, across != down)
            if contours is not None:
                return self._figure(look, contours, across * zoom, down * zoom) if contours else Picture(None)
            return self._shape(look, collider, across * zoom, down * zoom)
        except ValueError as error:
            owner = "" if entity is None else f"Entity {entity}: "
            raise ValueError(f"{owner}{type(look).__name__} {error}") from None

    def layers(self, layers: list[Any], size: Size, seconds: float) -> list[Any]:
        return stack_blits(self.cache, layers, size, seconds)

    def version_of(self, surface: pygame.Surface) -> int:
        return surface_version(self.cache, surface)

    def quickest(self, picture: pygame.Surface) -> pygame.Surface:
        """The same pixels in the form that is drawn most quickly. Finding that pays only if it is drawn often."""
        return self.cache.companion(picture, lambda: _keyed(picture)) or picture

    def blank(self, size: Size) -> pygame.Surface:
        return pygame.Surface(size, depth=32)

    def color(self, color: Any, opacity: float = 1) -> RGBA:
        return rgba(color, opacity=opacity)

    def line(self, target: pygame.Surface, start: Any, end: Any, color: Any, width: int) -> None:
        if ends := within_reach(start, end):
            pygame.draw.line(target, self.color(color), ends[0], ends[1], width)

    def blit_all(self, target: Any, blits: list[Any]) -> None:
        if IS_CE:
            target.fblits(blits)
        else:
            target.blits(blits, False)

    def _text(self, label: Any, zoom: float, turn: float) -> Picture:
        text = label_picture(self.cache, label, self.color(label.color, label.opacity), zoom)
        (width, height), degrees = text.size, _stepped_angle(turn, text.size)
        if not degrees and text.surface is not None and text.surface.get_size() == text.size:
            return Picture(text.surface, text.left, text.top, width, height)  # the same as below, but quicker
        if text.giant is not None:
            picture = self._in_pieces(replace(text.giant, degrees=degrees), 255)
        else:
            assert text.recipe is not None and text.surface is not None
            picture = self._transformed(text.recipe, text.surface, text.size, degrees, 255, self.smooth)
        if not degrees:
            return picture._replace(left=text.left, top=text.top)
        lead = Vector(text.left + width / 2, text.top + height / 2).rotated(degrees)  # from the position to its middle
        return picture._replace(left=picture.left + lead.x, top=picture.top + lead.y)

    def _image(self, look: Any, across: float, down: float, turn: float) -> Picture:
        red, green, blue, alpha = self.color(look.color, look.opacity)
        arguments = (image_recipe(self.cache, look), (red, green, blue, 255), bool(look.flip_x), bool(look.flip_y))
        source = self.cache.get(self._dressed, *arguments)
        width, height = source.get_size() if look.size is None else sides_of(look.size)
        size = pixels_of(width, across), pixels_of(height, down)
        smooth = self.smooth and (across, down) != (1, 1)  # `size` alone never blends
        degrees = _stepped_angle(look.rotation + turn, size)
        picture = self._transformed((self._dressed, arguments), source, size, degrees, alpha, smooth)
        return _anchored(picture, look, size, degrees)

    def _dressed(self, image: Recipe, tint: RGBA, flip_x: bool, flip_y: bool) -> pygame.Surface:
        return dressed(self._made(image), tint, flip_x, flip_y)

    def _figure(self, look: Any, contours: tuple[Contour, ...], across: float, down: float) -> Picture:
        facets, reach = facets_of(contours, across, down, look.outline, self.smooth)
        figure = Figure(facets, self.color(look.color, look.opacity), look.rotation)
        return Picture(None, -reach, -reach, 2 * reach, 2 * reach, figure=figure)

    def _shape(self, look: Any, collider: Any, across: float, down: float) -> Picture:
        width, height, radius = box_of(look, collider)
        picture = self._centred_shape(look, width, height, radius, across, down)
        size = pixels_of(width, across), pixels_of(height, down)
        return _anchored(picture, look, size, _stepped_angle(look.rotation, size))

    def _centred_shape(
        self, look: Any, width: float, height: float, radius: float, across: float, down: float
    ) -> Picture:
        even = min(across, down)
        size = pixels_of(width, across), pixels_of(height, down)
        oval = bool(radius) and across != down
        degrees = 0 if radius and not oval else _stepped_angle(look.rotation, size)
        color = self.color(look.color, look.opacity)
        opaque = (*color[:3], 255)
        if oval:  # a circle, stretched
            side = min(max(size), LARGEST_CHANGING_SHAPE * 2)
            recipe: Recipe = (_turnable, (side, side, opaque, side / 2, look.outline * side / (width or 1)))
            source = self.cache.get(recipe[0], *recipe[1])
            return self._transformed(recipe, source, size, degrees, color[3], self.smooth)
        rounding = size[0] / 2 if radius else min(_stepped(look.rounding, even), min(size) / 2)
        outline = look.outline and max(_stepped(look.outline, even), 1)
        if max(size) > (LARGEST_CHANGING_SHAPE if degrees or (across, down) != (1, 1) else LARGEST_WHOLE):
            return self._in_pieces(GiantShape(*size, degrees, opaque, rounding, round(outline), self.smooth), color[3])
        if not degrees:
            return _centred(self.cache.get(paint_shape, *size, color, rounding, outline))
        recipe = (_turnable, (*size, opaque, rounding, outline))
        return _centred(faded(self.cache.get(self._turned, recipe, degrees), color[3]))

    def _transformed(
        self, recipe: Recipe, source: pygame.Surface, size: Size, degrees: float, alpha: int, smooth: bool
    ) -> Picture:
        """Stretch, turn and fade the `source` that a recipe gave. Each step is kept, so a spin redoes only one."""
        stretched = size != source.get_size()
        if (degrees or stretched) and max(size) > (LARGEST_TURNED_IMAGE if degrees else LARGEST_WHOLE):
            return self._in_pieces(GiantImage(*size, degrees, recipe), alpha)
        if stretched:
            recipe = (self._stretched, (recipe, size, smooth))
        if degrees:
            recipe = (self._turned, (recipe, degrees))
        return _centred(faded(self._made(recipe) if degrees or stretched else source, alpha))

    def _made(self, recipe: Recipe) -> pygame.Surface:
        return self.cache.get(recipe[0], *recipe[1])

    def _bled(self, recipe: Recipe) -> pygame.Surface:
        return bled(self._made(recipe), 0)

    def _pivoted(self, recipe: Recipe) -> pygame.Surface:
        """pygame turns a picture smoothly about a point half a pixel past its middle, so the margin puts ours there."""
        picture = bled(self._made(recipe), MARGIN + 1)
        return picture.subsurface(0, 0, picture.get_width() - 1, picture.get_height() - 1).copy()

    def _stretched(self, recipe: Recipe, size: Size, smooth: bool) -> pygame.Surface:
        if smooth:
            return pygame.transform.smoothscale(self.cache.get(self._bled, recipe), size)
        return pygame.transform.scale(self._made(recipe), size)

    def _turned(self, recipe: Recipe, degrees: float) -> pygame.Surface:
        smooth = self.smooth and degrees % 90 != 0
        return turned(self.cache.get(self._pivoted, recipe) if smooth else self._made(recipe), degrees, smooth)

    def _in_pieces(self, giant: Giant, alpha: int) -> Picture:
        width, height = giant.bounds
        return Picture(None, -width / 2, -height / 2, width, height, partial(giant.blits, self.cache, alpha))


def _keyed(picture: pygame.Surface) -> pygame.Surface | None:
    """A sprite with hard edges, run-length encoded under a colour key. That is drawn three times as fast as alpha."""
    if max(picture.get_size()) > _LARGEST_KEYED or picture.get_alpha() != 255 or picture.get_masks()[3] != 0xFF000000:
        return None
    pixels = pygame.image.tobytes(picture, "RGBA")
    if pixels[3::4].translate(None, b"\0\xff") or bytes((*_KEY, 255)) in pixels:
        return None
    keyed = pygame.Surface(picture.get_size(), depth=32)
    keyed.fill(_KEY)
    keyed.blit(picture, (0, 0))
    keyed.set_colorkey(_KEY, pygame.RLEACCEL)
    return keyed


def _turnable(width: int, height: int, color: RGBA, rounding: float, outline: float) -> pygame.Surface:
    """A shape in the form that can be turned: it would otherwise grow corners of its own colour."""
    return with_alpha(paint_shape(width, height, color, rounding, outline))


def within_reach(start: tuple[float, float], end: tuple[float, float]) -> list[tuple[int, int]]:
    """The ends of the part of a line that is near the screen, or nothing."""
    first, last = 0.0, 1.0
    for begin, finish in zip(start, end, strict=True):
        if not math.isfinite(begin + finish) or (begin == finish and abs(begin) > _FARTHEST):
            return []
        if begin != finish:
            enters, leaves = sorted((limit - begin) / (finish - begin) for limit in (-_FARTHEST, _FARTHEST))
            first, last = max(first, enters), min(last, leaves)
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    return [(round(x + across * share), round(y + down * share)) for share in (first, last) if first <= last]


def _centred(surface: pygame.Surface) -> Picture:
    width, height = surface.get_size()
    return Picture(surface, -width / 2, -height / 2, width, height)


def _anchored(picture: Picture, look: Any, size: Size, degrees: float) -> Picture:
    across, down = off_centre(look)
    if not (across or down):
        return picture
    x, y = Vector(across * size[0], down * size[1]).rotated(degrees)
    left, top = picture.left + x, picture.top + y
    if degrees % 90:  # to the nearest pixel, or the anchor would wander. A turned picture lies a little past its box.
        left, top = round(left - 0.25), round(top - 0.25)
    return picture._replace(left=left, top=top)


def _stepped_angle(degrees: float, size: Size) -> float:
    """In steps that move the picture's ends by about a pixel: a spin then meets its pictures again."""
    if degrees == 0:
        return 0
    steps = max(size) // 128 + 1  # to a degree
    return round(degrees % 360 * steps) / steps % 360


def _stepped(length: float, factor: float) -> float:
    """A scaled length in whole pixels, so that a smooth zoom does not make a new picture for each frame."""
    return length if factor == 1 else round(length * factor)
