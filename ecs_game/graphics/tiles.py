"""Draws a tile layer as a few large patches.

A layer keeps the patches on the screen and one ring round them. So its memory, and the cost of a frame, follow the
size of the screen and not that of the map. An edit or an animation repaints only the patches that it touches.
"""

import math

from ..core.fields import watch
from ..maps.cells import Cells
from ..maps.layer import TileGrid
from ..maps.tile import Tile
from .cache import PictureCache
from .images import rgba
from .tiles_patches import Blit, Patch, PatchPainter, common
from .tiles_stamps import Stamp, Stamps, size_of

_EVERYWHERE = range(-(2**62), 2**62)


def layer_blits(
    cache: PictureCache, layer: TileGrid, x: float, y: float, zoom: float, screen_size: tuple[int, int], seconds: float
) -> list[Blit]:
    """`(picture, (x, y))` for all that shows of a layer whose position is at `x`, `y` on the screen."""
    if not layer.visible or layer.opacity <= 0 or not math.isfinite(x + y):
        return []
    view = cache.companion(layer, View)
    view.follow(cache, layer, zoom, seconds)
    left, top = math.floor(x), math.floor(y)
    return [(surface, (left + x, top + y)) for surface, (x, y) in view.showing(cache, -left, -top, *screen_size)]


class View:
    """What has been painted of one layer."""

    painter: PatchPainter

    def __init__(self) -> None:
        self.style: object = None
        self.seen = (0, 0.0)  # the layer's revision, and the zoom
        self.area = (0, 0, 0, 0)  # the patches on the screen: the first and the end, across and then down
        self.cells = Cells()
        self.extent = self.cells.extent()
        self.limits = (range(0), range(0))  # the patches that may have something to show
        self.patches: dict[tuple[int, int], Patch] = {}
        self.shown: list[Blit] | None = None

    def follow(self, cache: PictureCache, layer: TileGrid, zoom: float, seconds: float) -> None:
        """Drop the patches that no longer show the layer as it is."""
        if (seen := (watch(layer), zoom)) != self.seen:
            self._read(cache, layer, zoom)
            self.seen = seen
        if self.painter.stamps.animated and (changed := self.painter.stamps.advance(seconds)):
            self._keep({at: patch for at, patch in self.patches.items() if changed.isdisjoint(patch.source.codes)})

    def showing(self, cache: PictureCache, left: int, top: int, width: int, height: int) -> list[Blit]:
        """The patches in an area, which is in screen pixels from the layer's position."""
        pitch = self.painter.pitch
        area = (int(left // pitch), -int(-(left + width) // pitch), int(top // pitch), -int(-(top + height) // pitch))
        if self.shown is None or area != self.area:
            across, down = common(range(*area[:2]), self.limits[0]), common(range(*area[2:]), self.limits[1])
            self.patches = {
                (i, j): patch
                for (i, j), patch in self.patches.items()
                if across.start - 1 <= i <= across.stop and down.start - 1 <= j <= down.stop
            }
            patches = [self._patch(cache, i, j) for j in down for i in across]
            self.area, self.shown = area, [(surface, (x, y)) for surface, x, y, _ in patches if surface is not None]
        return self.shown

    def _read(self, cache: PictureCache, layer: TileGrid, zoom: float) -> None:
        cells = layer.cells
        style = (layer._lattice(), rgba(layer.color, "TileLayer", layer.opacity), layer.image, tuple(layer.repeat))
        former = self.cells.palette
        if style != self.style or (cells.palette is not former and cells.palette[: len(former)] != former):
            stamps = Stamps(style[0], style[1])
            self._start(cache, cells, PatchPainter(stamps, zoom, _backdrop(cache, layer), layer.repeat))
            self.style = style
        elif zoom != self.painter.zoom:
            self._start(cache, cells, PatchPainter(self.painter.stamps, zoom, self.painter.backdrop, layer.repeat))
        elif cells is not self.cells:
            self._take(cache, cells)

    def _start(self, cache: PictureCache, cells: Cells, painter: PatchPainter) -> None:
        self.style, style = None, self.style  # if a picture is missing, the next frame starts afresh
        self.painter, self.patches = painter, {}
        self._take(cache, cells)
        self.style = style

    def _take(self, cache: PictureCache, cells: Cells) -> None:
        painter = self.painter
        painter.stamps.extend(cache, cells.palette)
        if cells.chunks is not self.cells.chunks:
            self.extent = cells.extent()
        self.cells, self.limits = cells, self._limits()
        self._keep({at: it for at, it in self.patches.items() if it.source == painter.source(cells, self.extent, *at)})

    def _keep(self, patches: dict[tuple[int, int], Patch]) -> None:
        self.patches, self.shown = patches, None

    def _patch(self, cache: PictureCache, across: int, down: int) -> Patch:
        if (across, down) not in self.patches:
            source = self.painter.source(self.cells, self.extent, across, down)
            self.patches[across, down] = self.painter.paint(cache, source, across, down)
        return self.patches[across, down]

    def _between(self, start: float, end: float) -> range:
        return range(math.floor(start / self.painter.pitch), math.ceil(end / self.painter.pitch))

    def _limits(self) -> tuple[range, range]:
        painter, (columns, rows) = self.painter, self.extent
        lattice, (left, up, right, down) = painter.stamps.lattice, painter.stamps.reach
        points: list[tuple[float, float]] = []
        if columns:
            for x, y in (
                lattice.corner(column, row) for column in (columns[0], columns[-1]) for row in (rows[0], rows[-1])
            ):
                points += [(x - left, y - up), (x + lattice.width + right, y + lattice.height + down)]
        if painter.backdrop is not None:
            points += [(0, 0), painter.backdrop.size]
        if not points:
            return range(0), range(0)
        across, along = (
            _EVERYWHERE
            if repeats and painter.backdrop
            else self._between(min(places) * painter.zoom - 1, max(places) * painter.zoom + 1)
            for places, repeats in zip(zip(*points, strict=True), painter.repeat, strict=True)
        )
        return across, along


def _backdrop(cache: PictureCache, layer: TileGrid) -> Stamp | None:
    if layer.image is None:
        return None
    size = size_of(cache, layer.image)
    return Stamp(Tile(), layer.image, size, 0, 0, *size)
