"""The picture of each tile of a layer, and where it lies from its cell."""

import math
from pathlib import Path
from typing import NamedTuple

from ...files.atlas import Image, Region
from ...maps.cells import Palette
from ...maps.lattice import Lattice
from ...maps.tile import Tile
from ..backend import pygame
from ..pictures.cache import PictureCache
from ..pictures.images import picture_of, rgba
from ..pictures.shapes import RGBA

MOST_BYTES = 16 * 2**20  # of pictures that one layer keeps ready
_WHITE = (255, 255, 255, 255)
_OUTLINE_SIDE = 256  # pixels in which a plain slope is drawn, before it is fitted to its cell


class Stamp(NamedTuple):
    """One frame of a tile. Its bounds are in the layer's pixels, from the top left of its cell."""

    tile: Tile
    image: Image | None
    size: tuple[float, float]  # before it is turned
    left: float
    top: float
    width: float
    height: float


class Stamps:
    """The stamps of a palette, by code. It holds no cache, so that the cache can hold it without a cycle."""

    def __init__(self, lattice: Lattice, tint: RGBA) -> None:
        self.lattice = lattice
        self.tint = tint
        self.palette: Palette = (None,)
        self.frames: dict[int, list[Stamp]] = {}  # of the tiles that show
        self.current: dict[int, Stamp] = {}
        self.animated: dict[int, Tile] = {}
        self.loose: set[int] = set()  # the codes that do not fill an upright cell exactly
        self.translucent = False  # whether a picture painted so far has a pixel that is neither clear nor opaque
        self.reach = (0.0, 0.0, 0.0, 0.0)  # how far any picture sticks out of its cell: left, up, right, down
        self.pictures: dict[tuple[int, int, int], pygame.Surface] = {}  # by the stamp's id, and size
        self.bytes = 0
        self.fitted: dict[tuple[int, int], dict[int, pygame.Surface]] = {}  # those of `current`, by size and code
        self.opaque: set[int] = set()  # the codes whose current picture has been found to be

    def extend(self, cache: PictureCache, palette: Palette) -> None:
        """Take in the tiles that `palette` has beyond the former one."""
        width, height = self.lattice.width, self.lattice.height
        for code, tile in enumerate(palette[len(self.palette) :], len(self.palette)):
            if tile is None or (tile.image is None and tile.color is None and not tile.frames):
                continue
            images: list[Image | None] = [image for image, _ in tile.frames]
            self.frames[code] = [self._stamp(cache, tile, image) for image in images or [tile.image]]
            self.current[code] = self.frames[code][0]
            if len(images) > 1:
                self.animated[code] = tile
            for *_, left, top, across, down in self.frames[code]:
                out = (-left, -top, left + across - width, top + down - height)
                if any(out) or self.lattice.orientation != "orthogonal":
                    self.loose.add(code)
                    left, up, right, down = map(max, self.reach, out)
                    self.reach = (left, up, right, down)
        self.palette = palette

    def advance(self, seconds: float) -> set[int]:
        """Go to the frames of this moment, and give the codes whose frame changed."""
        changed = set()
        for code, tile in self.animated.items():
            stamp = self.frames[code][_frame_at(tile, seconds)]
            if stamp is not self.current[code]:
                self.current[code] = stamp
                changed.add(code)
        if changed:
            self.fitted = {}
            self.opaque -= changed
        return changed

    def at_size(self, cache: PictureCache, codes: set[int], width: int, height: int) -> dict[int, pygame.Surface]:
        """The current pictures of at least these codes, which all show."""
        pictures = self.fitted.setdefault((width, height), {})
        for code in codes.difference(pictures):
            pictures[code] = self.picture(cache, self.current[code], width, height)
        return pictures

    def are_opaque(self, cache: PictureCache, codes: set[int]) -> bool:
        for code in codes - self.opaque:
            if code not in self.current or not is_opaque(self.picture(cache, self.current[code])):
                return False
            self.opaque.add(code)
        return True

    def picture(self, cache: PictureCache, stamp: Stamp, width: int = 0, height: int = 0) -> pygame.Surface:
        """A stamp at a size or, with none, at the size of its source. It has no alpha if it is opaque."""
        key = (id(stamp), width, height)
        if (picture := self.pictures.get(key)) is None:
            if width:
                picture = pygame.transform.scale(self.picture(cache, stamp), (width, height))
            else:
                picture = self._painted(cache, stamp)
            if self.bytes > MOST_BYTES:
                self.pictures, self.fitted = {}, {}
                self.bytes = 0
            self.pictures[key] = picture
            self.bytes += min(picture.get_width() * picture.get_height() * 4 + 256, MOST_BYTES // 2)
        return picture

    def _stamp(self, cache: PictureCache, tile: Tile, image: Image | None) -> Stamp:
        width, height = cell = self.lattice.width, self.lattice.height
        left, top = tile.offset
        if image is not None and tile.fit != "stretch":
            width, height = size_of(cache, image)[:: -1 if tile.flip_diagonal else 1]
            if tile.fit == "contain":
                scale = min(cell[0] / width, cell[1] / height)
                width, height = width * scale, height * scale
                left, top = left + (cell[0] - width) / 2, top + (cell[1] - height) / 2
            else:
                top += cell[1] - height
        cosine, sine = (abs(round(ratio(math.radians(tile.rotation)), 12)) for ratio in (math.cos, math.sin))
        across, down = width * cosine + height * sine, width * sine + height * cosine
        return Stamp(tile, image, (width, height), left + (width - across) / 2, top + (height - down) / 2, across, down)

    def _painted(self, cache: PictureCache, stamp: Stamp) -> pygame.Surface:
        tile = stamp.tile
        if stamp.image is None:
            picture = self._plain(tile)
        else:
            picture = picture_of(cache, stamp.image)
            if tile.flip_diagonal:
                picture = pygame.transform.flip(pygame.transform.rotate(picture, 90), False, True)
            picture = pygame.transform.flip(picture, tile.flip_x, tile.flip_y)  # always, since it also copies
        for tint in (self.tint, _WHITE if tile.color is None else rgba(tile.color, "Tile")):
            if tint != _WHITE:
                picture.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
        if tile.rotation % 90:
            picture = pygame.transform.scale(picture, [max(round(side), 1) for side in stamp.size])
        if tile.rotation:
            picture = pygame.transform.rotate(picture, -tile.rotation)
        alphas = alphas_of(picture).translate(None, b"\xff")
        if alphas.strip(b"\0"):
            self.translucent = True
        return picture if alphas else without_alpha(picture)

    def _plain(self, tile: Tile) -> pygame.Surface:
        """The shape of a tile that has no image, in white."""
        size, outline = (1, 1), self.lattice.outline()
        if self.lattice.orientation != "orthogonal":
            size = (math.ceil(self.lattice.width), math.ceil(self.lattice.height))
        elif tile.slope is not None:
            size = (_OUTLINE_SIDE, _OUTLINE_SIDE)
            outline = [(0, 1 - tile.slope[0]), (1, 1 - tile.slope[1]), (1, 1), (0, 1)]
        picture = pygame.Surface(size, pygame.SRCALPHA)
        points = [(round(x * size[0]), round(y * size[1])) for x, y in outline]
        pygame.draw.polygon(picture, _WHITE, points)
        return picture


def size_of(cache: PictureCache, image: Image) -> tuple[int, int]:
    if isinstance(image, Region) and image.size is not None:
        return image.size
    if not isinstance(image, str | Path | Region):
        raise TypeError(f"TileLayer image is {image!r}. Give a file's path or a part of an atlas: atlas[0].")
    return picture_of(cache, image).get_size()


def alphas_of(picture: pygame.Surface) -> bytes:
    return picture.get_buffer().raw[3::4]


def is_opaque(picture: pygame.Surface) -> bool:
    return not picture.get_masks()[3]


def opaque_surface(width: int, height: int) -> pygame.Surface:
    """Its rows are never a multiple of 16 bytes apart: SDL copies those past the CPU's cache, six times as slowly."""
    return pygame.Surface((width | 1, height), depth=32).subsurface(0, 0, width, height)


def without_alpha(picture: pygame.Surface) -> pygame.Surface:
    """An opaque picture in the form that is drawn by copying."""
    opaque = opaque_surface(*picture.get_size())
    opaque.blit(picture, (0, 0))
    return opaque


def _frame_at(tile: Tile, seconds: float) -> int:
    total = sum(length for _, length in tile.frames)
    left = (seconds + 1e-9) % total if total else 0  # ticks add up to just under a frame's end
    for index, (_, length) in enumerate(tile.frames):
        left -= length
        if left < 0:
            return index
    return 0
