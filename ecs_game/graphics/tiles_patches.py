"""Paints one square of a layer, at one zoom.

Each edge of each picture is floored by itself, so neighbours share their edge at any zoom. That leaves no gap
between upright cells. Slanted ones interlock only at their own size, so they are painted at that and scaled together.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..backend import pygame
from ..maps.cells import Cells
from .cache import PictureCache
from .tiles_stamps import Stamp, Stamps, alphas_of, is_opaque, opaque_surface, without_alpha

SIDE = 256  # pixels on the screen. Smaller patches cost more blits a frame, and larger ones a longer stall.
_LARGEST_STAMP = 512  # pixels. Of a picture that would be larger, only the part in the patch is scaled.
_NUDGE = 1e-6  # pixels; two sums for one edge may differ in their last bit, and must floor alike

Blit = tuple[pygame.Surface, tuple[int, int]]


class Source(NamedTuple):
    """The cells whose pictures may reach into a patch."""

    columns: range
    rows: range
    codes: Sequence[int]


class Patch(NamedTuple):
    """`x` and `y` are screen pixels from the layer's position. With nothing to show, it has no surface."""

    surface: pygame.Surface | None
    x: int
    y: int
    source: Source


class PatchPainter:
    def __init__(self, stamps: Stamps, zoom: float, backdrop: Stamp | None, repeat: tuple[bool, bool]) -> None:
        self.stamps = stamps
        self.zoom = zoom
        self.backdrop = backdrop
        self.repeat = repeat
        upright = stamps.lattice.orientation == "orthogonal"
        self.detail = zoom if upright else 1  # painted pixels to one of the layer's
        self.side = SIDE if upright else min(math.ceil(SIDE / zoom), 2 * SIDE)  # in painted pixels
        self.pitch = self.side * (zoom / self.detail)  # in screen pixels

    def source(self, cells: Cells, extent: tuple[range, range], across: int, down: int) -> Source:
        length = self.side / self.detail
        out_left, out_up, out_right, out_down = self.stamps.reach
        left, top = across * length - out_right, down * length - out_down
        right, bottom = (across + 1) * length + out_left - _NUDGE, (down + 1) * length + out_up - _NUDGE
        columns, rows = map(common, self.stamps.lattice.span(left, top, right, bottom), extent)
        return Source(columns, rows, cells.read(columns, rows) if columns and rows else ())

    def paint(self, cache: PictureCache, source: Source, across: int, down: int) -> Patch:
        area = (across * self.side, down * self.side)
        used = set(source.codes)
        snug = used.isdisjoint(self.stamps.loose) and self.backdrop is None and self._cells_are_small()
        if snug:
            blits = self._snug_blits(cache, source, used, *area)
        else:
            blits = [blit for placed in self._placed(source, *area) if (blit := self._blit(cache, *placed, *area))]
        x, y = edge(across * self.pitch), edge(down * self.pitch)
        if not blits:
            return Patch(None, x, y, source)
        if snug and self._is_covered(cache, source, used, *area):
            surface = opaque_surface(self.side, self.side)
            surface.blits(blits, False)
            return Patch(surface, x, y, source)
        surface = pygame.Surface((self.side, self.side), pygame.SRCALPHA)
        touched = [rect for rect in surface.blits(blits) or () if rect]
        if self.detail != self.zoom:
            size = (edge((across + 1) * self.pitch) - x, edge((down + 1) * self.pitch) - y)
            return Patch(_quickest(pygame.transform.scale(surface, size), self.stamps.translucent), x, y, source)
        bounds = touched[0].unionall(touched) if touched else pygame.Rect(0, 0, 0, 0)
        if bounds.size != surface.get_size():
            surface = surface.subsurface(bounds).copy()
        return Patch(_quickest(surface, self.stamps.translucent), x + bounds.x, y + bounds.y, source)

    def _cells_are_small(self) -> bool:
        return max(self.stamps.lattice.width, self.stamps.lattice.height) * self.detail < _LARGEST_STAMP

    def _is_covered(self, cache: PictureCache, source: Source, used: set[int], left: int, top: int) -> bool:
        """Whether a patch of snug pictures is opaque all over."""
        stamps, lattice = self.stamps, self.stamps.lattice
        for lines, size, start in ((source.columns, lattice.width, left), (source.rows, lattice.height, top)):
            step = size * self.detail
            if edge(lines.start * step) > start or edge(lines.stop * step) < start + self.side:
                return False
        return all(code in stamps.current and is_opaque(stamps.picture(cache, stamps.current[code])) for code in used)

    def _snug_blits(self, cache: PictureCache, source: Source, used: set[int], left: int, top: int) -> list[Blit]:
        """The usual case, in which each picture fills its cell: edges are worked out once a line, not once a cell."""
        stamps = self.stamps
        shown = {code: stamps.current[code] for code in used if code in stamps.current}
        if not shown:
            return []
        columns = _lines(source.columns, stamps.lattice.width * self.detail, left)
        rows = _lines(source.rows, stamps.lattice.height * self.detail, top)
        blits: list[Blit] = []
        codes, stride = source.codes, len(source.columns)
        for width, some_columns in columns.items():
            for height, some_rows in rows.items():
                pictures = {code: stamps.picture(cache, stamp, width, height) for code, stamp in shown.items()}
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
    return math.floor(place + _NUDGE)


def common(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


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
