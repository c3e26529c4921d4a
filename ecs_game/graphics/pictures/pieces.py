"""Shapes and images too large for one picture. They are painted in squares, and only where the screen is."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..backend import pygame
from .cache import PictureCache, Recipe
from .shapes import RGBA
from .transforms import faded, turned

SIDE = 256  # pixels
_REACH = 184  # pixels from a square's middle to beyond its corners
_OVERSAMPLING = 2
_MOST_SEGMENTS = 1024  # of a corner's arc

Point = tuple[float, float]


@dataclass(frozen=True)
class Giant:
    """A box of `width` by `height` pixels, turned clockwise about its middle."""

    width: int
    height: int
    degrees: float

    @property
    def bounds(self) -> tuple[int, int]:
        across, down = self.turn(self.width, self.height), self.turn(self.width, -self.height)
        return round(max(abs(across[0]), abs(down[0]))), round(max(abs(across[1]), abs(down[1])))

    def turn(self, x: float, y: float, way: int = 1) -> Point:
        cosine, sine = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees * way))
        return x * cosine - y * sine, x * sine + y * cosine

    def blits(
        self, cache: PictureCache, alpha: int, x: float, y: float, zoom: float, screen: tuple[int, int], seconds: float
    ) -> list[Any]:
        """What shows, with the corner of the bounds at `x`, `y`. It is called as `layer_blits` is."""
        left, top, (width, height) = math.floor(x), math.floor(y), self.bounds
        blits = []
        for down, across in itertools.product(_starts(top, height, screen[1]), _starts(left, width, screen[0])):
            size = (min(SIDE, width - across), min(SIDE, height - down))
            if piece := self.piece(cache, across - width / 2, down - height / 2, size):
                blits.append((faded(piece, alpha), (left + across, top + down)))
        return blits

    def piece(self, cache: PictureCache, left: float, top: float, size: tuple[int, int]) -> pygame.Surface | None:
        """The part whose corner is this far from the middle, or None if it is clear."""
        raise NotImplementedError

    def depth(self, left: float, top: float, rounding: float = 0) -> float:
        """How far inside the edge the middle of a square lies."""
        x, y = self.turn(left + SIDE / 2, top + SIDE / 2, -1)
        across, down = abs(x) - self.width / 2 + rounding, abs(y) - self.height / 2 + rounding
        return rounding - math.hypot(max(across, 0), max(down, 0)) - min(max(across, down), 0)


@dataclass(frozen=True)
class GiantShape(Giant):
    color: RGBA
    rounding: float
    outline: float
    smooth: bool

    def piece(self, cache: PictureCache, left: float, top: float, size: tuple[int, int]) -> pygame.Surface | None:
        depth, rim = self.depth(left, top, self.rounding), self.outline or math.inf
        if not -_REACH < depth < rim + _REACH:
            return None
        if _REACH < depth < rim - _REACH or not (self.rounding or self.outline or self.degrees % 90):
            return cache.get(_plain, size, self.color)
        return cache.get(GiantShape.paint, self, left, top, size)

    def paint(self, left: float, top: float, size: tuple[int, int]) -> pygame.Surface:
        scale = _OVERSAMPLING if self.smooth and (self.rounding or self.degrees % 90) else 1
        clear = (*self.color[:3], 0)
        picture = pygame.Surface((size[0] * scale, size[1] * scale), pygame.SRCALPHA)
        picture.fill(clear)
        hollow = 0 < self.outline < min(self.width, self.height) / 2
        for inset, color in [(0.0, self.color), (self.outline, clear)][: 1 + hollow]:
            _fill(picture, color, [((x - left) * scale, (y - top) * scale) for x, y in self._edge(inset)])
        return pygame.transform.smoothscale(picture, size) if scale > 1 else picture

    def _edge(self, inset: float) -> Iterator[Point]:
        radius = max(self.rounding - inset, 0)
        across, down = self.width / 2 - inset - radius, self.height / 2 - inset - radius
        segments = min(math.ceil(math.sqrt(radius)), _MOST_SEGMENTS)  # which keeps within a third of a pixel
        for quarter, (x, y) in enumerate([(across, down), (-across, down), (-across, -down), (across, -down)]):
            for step in range(segments + 1):
                angle = (quarter + step / max(segments, 1)) * math.pi / 2
                yield self.turn(x + radius * math.cos(angle), y + radius * math.sin(angle))


@dataclass(frozen=True)
class GiantSource(Giant):
    """A picture that is stretched to the box. Only the needed parts of it are asked for."""

    def source_size(self, cache: PictureCache) -> tuple[int, int]:
        raise NotImplementedError

    def source_part(self, cache: PictureCache, area: pygame.Rect) -> pygame.Surface:
        raise NotImplementedError

    def piece(self, cache: PictureCache, left: float, top: float, size: tuple[int, int]) -> pygame.Surface | None:
        return cache.get(GiantSource.paint, self, cache, left, top, size) if self.depth(left, top) > -_REACH else None

    def paint(self, cache: PictureCache, left: float, top: float, size: tuple[int, int]) -> pygame.Surface:
        if not self.degrees:
            return self._upright(cache, left, top, size)
        x, y = self.turn(left + SIDE / 2, top + SIDE / 2, -1)
        around = turned(self._upright(cache, x - _REACH, y - _REACH, (2 * _REACH, 2 * _REACH)), self.degrees, False)
        return around.subsurface((around.get_width() - SIDE) // 2, (around.get_height() - SIDE) // 2, *size).copy()

    def _upright(self, cache: PictureCache, left: float, top: float, size: tuple[int, int]) -> pygame.Surface:
        """Stretch each column and then each row by itself: a single one of the source's pixels may be vast."""
        source_size, corner = self.source_size(cache), (round(left + self.width / 2), round(top + self.height / 2))
        if source_size == (self.width, self.height) and not self.degrees:
            return self.source_part(cache, pygame.Rect(corner, size)).copy()
        columns, rows = map(_runs, source_size, (self.width, self.height), corner, size)
        picture = pygame.Surface(size, pygame.SRCALPHA)
        if columns and rows:
            area = pygame.Rect(columns[0][0], rows[0][0], 1, 1).union((columns[-1][0], rows[-1][0], 1, 1))
            source, stretch = self.source_part(cache, area), pygame.transform.scale
            wide = pygame.Surface((size[0], area.height), pygame.SRCALPHA)
            for column, x, count in columns:
                wide.blit(stretch(source.subsurface(column - area.x, 0, 1, area.height), (count, area.height)), (x, 0))
            for row, y, count in rows:
                picture.blit(stretch(wide.subsurface(0, row - area.y, size[0], 1), (size[0], count)), (0, y))
        return picture


@dataclass(frozen=True)
class GiantImage(GiantSource):
    source: Recipe  # a surface in a key would escape the cache's bound

    def source_size(self, cache: PictureCache) -> tuple[int, int]:
        return cache.get(self.source[0], *self.source[1]).get_size()

    def source_part(self, cache: PictureCache, area: pygame.Rect) -> pygame.Surface:
        return cache.get(self.source[0], *self.source[1]).subsurface(area)


class Artwork(NamedTuple):
    """An upright picture. `surface` is to be stretched to `size`, with its corner at `left`, `top` from the position.

    One that is too large for a surface has a `giant` instead.
    """

    recipe: Recipe | None  # gives the surface, and is its key in the cache
    surface: pygame.Surface | None
    size: tuple[int, int]
    left: float
    top: float
    giant: Giant | None = None


def _starts(corner: int, length: int, screen: int) -> range:
    """Where each square that is on the screen starts, from the corner."""
    return range(max(-corner, 0) // SIDE * SIDE, min(length, screen - corner), SIDE)


def _runs(pixels: int, length: int, start: int, count: int) -> list[tuple[int, int, int]]:
    """Of `pixels` stretched to `length`, each that shows in `count` from `start`: itself, where, and how often."""
    shown = range(max(-start, 0), min(count, length - start))
    runs = [(pixel, list(run)) for pixel, run in itertools.groupby(shown, lambda at: (start + at) * pixels // length)]
    return [(pixel, run[0], len(run)) for pixel, run in runs]


def _plain(size: tuple[int, int], color: RGBA) -> pygame.Surface:
    picture = pygame.Surface(size, depth=32)
    picture.fill(color)
    return picture


def _fill(picture: pygame.Surface, color: RGBA, corners: list[Point]) -> None:
    """Colour each pixel whose centre is in a convex polygon. The two pygames' own are fat, and differ."""
    width, height = picture.get_size()
    crossings: dict[int, list[float]] = {}
    for edge in itertools.pairwise(corners + corners[:1]):
        (x, y), (end_x, end_y) = sorted(edge, key=lambda corner: corner[1])
        for row in range(max(math.ceil(y - 0.5), 0), min(math.ceil(end_y - 0.5), height)):
            crossings.setdefault(row, []).append(x + (end_x - x) * (row + 0.5 - y) / (end_y - y))
    for row, places in crossings.items():
        start, end = max(math.ceil(min(places) - 0.5), 0), min(math.ceil(max(places) - 0.5), width)
        if start < end:
            picture.fill(color, (start, row, end - start, 1))
