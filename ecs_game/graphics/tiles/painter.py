"""Follows one layer, and tells which pictures go where in each patch of it.

Each edge of each picture is floored by itself, so neighbours share their edge at any zoom. That leaves no gap
between upright cells. Slanted ones interlock only at their own size, so they are painted at that and scaled together.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ...core.fields import watch
from ...maps.cells import Cells
from ...maps.layer import TileGrid, lattice_of
from ...maps.tile import Tile
from ..backend import pygame
from ..pictures.cache import PictureCache
from ..pictures.images import rgba
from ..viewport import NUDGE
from .stamps import Stamp, Stamps, size_of

SIDE = 256  # pixels on the screen. Smaller patches cost more blits a frame, and larger ones a longer stall.
_LARGEST_STAMP = 512  # pixels. Of a picture that would be larger, only the part in the patch is scaled.
_EVERYWHERE = range(-(2**62), 2**62)

Blit = tuple[pygame.Surface, tuple[int, int]]


class Source(NamedTuple):
    """The cells whose pictures may reach into a patch."""

    columns: range
    rows: range
    codes: Sequence[int]


class LayerPainter:
    """It holds neither the layer nor the cache, which keeps it for as long as the layer lives."""

    stamps: Stamps
    backdrop: Stamp | None
    repeat: tuple[bool, bool]
    zoom: float
    detail: float  # painted pixels to one of the layer's
    side: int  # of a patch, in painted pixels
    pitch: float  # the same in screen pixels
    limits: tuple[range, range]  # the patches that may have something to show

    def __init__(self) -> None:
        self.seen = (0, 0.0)  # the layer's revision, and the zoom
        self.style: object = None
        self.cells = Cells()
        self.extent = self.cells.extent()
        self.has_news = self.restyled = self.edited = False
        self.new_frames: set[int] = set()  # by code

    def follow(self, cache: PictureCache, layer: TileGrid, zoom: float, seconds: float) -> None:
        if (seen := (watch(layer), zoom)) != self.seen:
            self._read(cache, layer, zoom)
            self.seen, self.has_news = seen, True
        if self.stamps.animated and (changed := self.stamps.advance(seconds)):
            self.new_frames |= changed
            self.has_news = True

    def take_news(self) -> Callable[[Source, int, int], bool]:
        """A test of whether a patch, painted from a source, has gone stale since this was last called."""
        restyled, edited, new_frames = self.restyled, self.edited, self.new_frames
        self.has_news = self.restyled = self.edited = False
        self.new_frames = set()
        return lambda source, across, down: (
            restyled or not new_frames.isdisjoint(source.codes) or (edited and source != self.source(across, down))
        )

    def source(self, across: int, down: int) -> Source:
        length = self.side / self.detail
        out_left, out_up, out_right, out_down = self.stamps.reach
        left, top = across * length - out_right, down * length - out_down
        right, bottom = (across + 1) * length + out_left - NUDGE, (down + 1) * length + out_up - NUDGE
        columns, rows = map(common, self.stamps.lattice.span(left, top, right, bottom), self.extent)
        return Source(columns, rows, self.cells.read(columns, rows) if columns and rows else ())

    def is_snug(self, source: Source) -> bool:
        """Whether each picture fills its cell exactly, so that none lies on another."""
        return self.backdrop is None and not (self.stamps.loose and self.stamps.loose.intersection(source.codes))

    def blits(self, cache: PictureCache, source: Source, across: int, down: int) -> tuple[list[Blit], bool]:
        """What to draw on a patch, and whether that is sure to leave it opaque all over."""
        area, used, lattice = (across * self.side, down * self.side), set(source.codes), self.stamps.lattice
        small = max(lattice.width, lattice.height) * self.detail < _LARGEST_STAMP
        if small and self.is_snug(source):
            blits = self._snug_blits(cache, source, used, *area)
            return blits, bool(blits) and self._is_covered(cache, source, used, *area)
        return [blit for placed in self._placed(source, *area) if (blit := self._blit(cache, *placed, *area))], False

    def _read(self, cache: PictureCache, layer: TileGrid, zoom: float) -> None:
        cells, lattice, tint = layer.cells, lattice_of(layer), rgba(layer.color, "TileLayer", layer.opacity)
        style, former = (lattice, tint, layer.image, tuple(layer.repeat)), self.stamps.palette if self.style else ()
        if style != self.style or (cells.palette is not former and cells.palette[: len(former)] != former):
            self.backdrop = _backdrop(cache, layer)
            self.stamps, self.repeat, self.style, self.restyled = Stamps(lattice, tint), layer.repeat, style, True
        self.stamps.extend(cache, cells.palette)
        if cells is not self.cells:
            self.cells, self.extent, self.edited = cells, cells.extent(), True
        upright = lattice.orientation == "orthogonal"
        self.restyled |= zoom != self.seen[1]
        self.zoom, self.detail = zoom, zoom if upright else 1
        self.side = SIDE if upright else min(math.ceil(SIDE / zoom), 2 * SIDE)
        self.pitch = self.side * (zoom / self.detail)
        self.limits = self._limits()

    def _limits(self) -> tuple[range, range]:
        (columns, rows), lattice, (left, up, right, down) = self.extent, self.stamps.lattice, self.stamps.reach
        points: list[tuple[float, float]] = [] if self.backdrop is None else [(0, 0), self.backdrop.size]
        for column, row in product((columns[0], columns[-1]), (rows[0], rows[-1])) if columns else ():
            x, y = lattice.corner(column, row)
            points += [(x - left, y - up), (x + lattice.width + right, y + lattice.height + down)]
        if not points:
            return range(0), range(0)
        length = self.side / self.detail
        across, along = (
            _EVERYWHERE
            if repeats and self.backdrop
            else range(int(min(places) // length), int(max(places) // length) + 1)
            for places, repeats in zip(zip(*points, strict=True), self.repeat, strict=True)
        )
        return across, along

    def _is_covered(self, cache: PictureCache, source: Source, used: set[int], left: int, top: int) -> bool:
        """Whether a patch of snug pictures is opaque all over."""
        stamps, lattice = self.stamps, self.stamps.lattice
        for lines, size, start in ((source.columns, lattice.width, left), (source.rows, lattice.height, top)):
            step = size * self.detail
            if edge(lines.start * step) > start or edge(lines.stop * step) < start + self.side:
                return False
        return stamps.are_opaque(cache, used)

    def _snug_blits(self, cache: PictureCache, source: Source, used: set[int], left: int, top: int) -> list[Blit]:
        """The usual case, in which each picture fills its cell: edges are worked out once a line, not once a cell."""
        stamps = self.stamps
        shown = stamps.current.keys() & used
        if not shown:
            return []
        columns = _lines(source.columns, stamps.lattice.width * self.detail, left)
        rows = _lines(source.rows, stamps.lattice.height * self.detail, top)
        blits: list[Blit] = []
        codes, stride = source.codes, len(source.columns)
        for width, some_columns in columns.items():
            for height, some_rows in rows.items():
                pictures = stamps.at_size(cache, shown, width, height)
                blits += [
                    (pictures[code], (x, y))
                    for row, y in some_rows
                    for column, x in some_columns
                    if (code := codes[row * stride + column]) in pictures
                ]
        return blits

    def _placed(self, source: Source, left: int, top: int) -> Iterator[tuple[Stamp, float, float]]:
        """Each stamp from back to front, with the corner of its cell."""
        if (backdrop := self.backdrop) is not None:
            for y in self._copies(top, backdrop.height, self.repeat[1]):
                for x in self._copies(left, backdrop.width, self.repeat[0]):
                    yield backdrop, x, y
        columns, rows, codes = source
        lattice, current = self.stamps.lattice, self.stamps.current
        if any(codes):
            for column, row in lattice.in_order(columns, rows):
                if stamp := current.get(codes[(row - rows.start) * len(columns) + column - columns.start]):
                    yield stamp, *lattice.corner(column, row)

    def _copies(self, start: int, length: float, repeats: bool) -> list[float]:
        if not repeats:
            return [0]
        step = length * self.detail
        return [index * length for index in range(math.floor(start / step), math.ceil((start + self.side) / step))]

    def _blit(self, cache: PictureCache, stamp: Stamp, x: float, y: float, left: int, top: int) -> Blit | None:
        x, y, detail, side = x + stamp.left, y + stamp.top, self.detail, self.side
        start_x, end_x = edge(x * detail) - left, edge((x + stamp.width) * detail) - left
        start_y, end_y = edge(y * detail) - top, edge((y + stamp.height) * detail) - top
        width, height = end_x - start_x, end_y - start_y
        if start_x >= side or start_y >= side or min(end_x, end_y, width, height) <= 0:
            return None
        if max(width, height) <= _LARGEST_STAMP:
            return self.stamps.picture(cache, stamp, width, height), (start_x, start_y)
        whole = self.stamps.picture(cache, stamp)
        first_x, count_x, start_x, width = _part(whole.get_width(), start_x, width, side)
        first_y, count_y, start_y, height = _part(whole.get_height(), start_y, height, side)
        part = whole.subsurface(first_x, first_y, count_x, count_y)
        return pygame.transform.scale(part, (width, height)), (start_x, start_y)


def edge(place: float) -> int:
    return math.floor(place + NUDGE)


def common(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


@lru_cache(maxsize=64)  # a column or row of patches shares its answer
def _lines(lines: range, step: float, origin: int) -> dict[int, list[tuple[int, int]]]:
    """The index and start of each column or row that is at least a pixel thick, by its thickness."""
    found: dict[int, list[tuple[int, int]]] = {}
    for index, line in enumerate(lines):
        start, end = edge(line * step), edge((line + 1) * step)
        if end > start:
            found.setdefault(end - start, []).append((index, start - origin))
    return found


def _part(pixels: int, start: int, length: int, side: int) -> tuple[int, int, int, int]:
    """Along one axis of a scaled picture: its first pixel in the patch, their number, and their start and length."""
    first = max(-start, 0) * pixels // length
    last = min(-(-(side - start) * pixels // length), pixels)
    begin, end = start + first * length // pixels, start + last * length // pixels
    if last - first == 1:  # as in a plain tile; the pixel may be far larger than the patch
        begin, end = max(begin, 0), min(end, side)
    return first, last - first, begin, end - begin


def _backdrop(cache: PictureCache, layer: TileGrid) -> Stamp | None:
    if layer.image is None:
        return None
    size = size_of(cache, layer.image)
    return Stamp(Tile(), layer.image, size, 0, 0, *size)
