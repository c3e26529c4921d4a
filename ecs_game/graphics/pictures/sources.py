"""What a `Renderable`'s image shows, before it is tinted, flipped, scaled or turned."""

from itertools import pairwise, product
from pathlib import Path
from typing import Any

from ...core.checks import is_pair, require
from ...files.atlas import Region
from ..backend import pygame
from .cache import PictureCache, Recipe
from .images import file_recipe, flattened

LARGEST_PANEL = 4096  # pixels a side, of a nine-slice


class _SurfaceCopy:
    """A game's own surface, as it was last seen. The game may draw on it at any time, and says nothing."""

    def __init__(self) -> None:
        self.version = 0
        self.picture = pygame.Surface((1, 1), pygame.SRCALPHA)
        self._pixels = bytearray()
        self._settings: object = None

    def refresh(self, surface: pygame.Surface) -> "_SurfaceCopy":
        if 0 in surface.get_size():
            return self
        palette = surface.get_palette() if surface.get_bitsize() <= 8 else None
        settings = (surface.get_size(), surface.get_alpha(), surface.get_colorkey(), palette)
        own = surface if surface.get_parent() is None else surface.copy()  # a subsurface's buffer is its parent's
        pixels: Any = own.get_buffer()
        if settings != self._settings or self._pixels != pixels:  # a bytearray compares at memory speed
            self._settings, self._pixels = settings, bytearray(pixels)
            self.picture = flattened(surface)
            self.version += 1
        return self

    def picture_at(self, version: int) -> pygame.Surface:
        """The version only makes the recipe a new key."""
        return self.picture


def surface_version(cache: PictureCache, surface: pygame.Surface) -> int:
    """A number that rises when the surface has been drawn on. Finding out reads all of its pixels."""
    return cache.companion(surface, _SurfaceCopy).refresh(surface).version


def image_recipe(cache: PictureCache, look: Any) -> Recipe:
    """A nine-slice already has the look's `size`."""
    if look.points is not None:
        raise ValueError("has both points and image. Give one: a polygon is filled with color only.")
    image = look.image
    if isinstance(image, pygame.Surface):
        copy = cache.companion(image, _SurfaceCopy).refresh(image)
        recipe: Recipe = (copy.picture_at, (copy.version,))
    else:
        wanted = "the path of a file, a tile of an Atlas such as atlas[0], or a pygame.Surface"
        require("image", image, isinstance(image, str | Path | Region), wanted)
        recipe = file_recipe(cache, image)
    if look.nine_slice == 0:
        return recipe
    borders = _borders_of(look.nine_slice)
    fits = is_pair(look.size, 0) and max(look.size) <= LARGEST_PANEL
    require("size", look.size, fits, f"the (width, height) to which nine_slice stretches, up to {LARGEST_PANEL} each")
    return _nine_sliced, (cache, recipe, borders, tuple(max(round(side), 1) for side in look.size))


def _borders_of(given: Any) -> tuple[int, ...]:
    borders = tuple(given) if isinstance(given, tuple | list) else (given,) * 4
    are_pixels = len(borders) == 4 and all(type(border) is int and border >= 0 for border in borders)
    require("nine_slice", given, are_pixels, "the border in whole pixels: 8, or (left, top, right, bottom)")
    return borders


def _nine_sliced(
    cache: PictureCache, recipe: Recipe, borders: tuple[int, ...], size: tuple[int, int]
) -> pygame.Surface:
    """The corners keep their size, the edges stretch along their length, and the middle stretches both ways."""
    source, (left, top, right, bottom) = cache.get(recipe[0], *recipe[1]), borders
    width, height = source.get_size()
    if left + right >= width or top + bottom >= height:
        raise ValueError(
            f"nine_slice is {borders}, which leaves no middle in an image of {width} x {height} pixels. "
            "Give a narrower border."
        )
    panel = pygame.Surface(size, pygame.SRCALPHA)
    columns, rows = _slices(width, size[0], left, right), _slices(height, size[1], top, bottom)
    for (x, across, new_x, new_across), (y, down, new_y, new_down) in product(columns, rows):
        part = source.subsurface(x, y, across, down)
        panel.blit(pygame.transform.scale(part, (new_across, new_down)), (new_x, new_y))
    return panel


def _slices(length: int, wanted: int, first: int, last: int) -> list[tuple[int, int, int, int]]:
    """The start and length of each slice, in the image and then in the panel. Borders with no room are squeezed."""
    new_first = first if first + last <= wanted else round(first * wanted / (first + last))
    old, new = (0, first, length - last, length), (0, new_first, max(wanted - last, new_first), wanted)
    pairs = zip(pairwise(old), pairwise(new), strict=True)
    return [(a, b - a, c, d - c) for (a, b), (c, d) in pairs if a < b and c < d]
