"""Draws tile layers as a few large patches.

Only the patches on the screen, and one ring round them, are kept. So the memory, and the cost of a frame, follow the
size of the screen and not that of the map. An edit or an animation repaints only the patches that it touches.
Layers that lie exactly on each other share their patches, and cost no more a frame than one.
"""

import math
from collections.abc import Callable, Iterable

from ...maps.layer import TileGrid
from ..pictures.cache import PictureCache
from .painter import Blit, LayerPainter, Source, common
from .patches import Patch, paint_patch


def layer_blits(
    cache: PictureCache, layer: TileGrid, x: float, y: float, zoom: float, screen_size: tuple[int, int], seconds: float
) -> list[Blit]:
    """`(picture, (x, y))` for all that shows of a layer whose position is at `x`, `y` on the screen."""
    return stack_blits(cache, [(layer, x, y, zoom)], screen_size, seconds)


def stack_blits(
    cache: PictureCache,
    layers: Iterable[tuple[TileGrid, float, float, float]],
    screen_size: tuple[int, int],
    seconds: float,
) -> list[Blit]:
    """The same for several `(layer, x, y, zoom)`, from back to front, with nothing to be drawn between them."""
    stacks: list[tuple[float, float, list[Drawn]]] = []
    former = None
    for layer, x, y, zoom in layers:
        if layer.visible and layer.opacity > 0 and math.isfinite(x + y):
            drawn = cache.companion(layer, Drawn)
            drawn.painter.follow(cache, layer, zoom, seconds)
            place = (x, y, zoom, drawn.painter.detail, drawn.painter.side)
            if place != former:
                stacks.append((x, y, []))
            stacks[-1][2].append(drawn)
            former = place
    blits: list[Blit] = []
    for x, y, stack in stacks:
        left, top = math.floor(x), math.floor(y)
        for surface, (across, down) in _view_of(stack).showing(cache, -left, -top, *screen_size):
            blits.append((surface, (left + across, top + down)))
    return blits


class Drawn:
    """What is kept for one layer: its painter, and the view in which it was last drawn."""

    def __init__(self) -> None:
        self.painter = LayerPainter()
        self.view = PatchView([])


class PatchView:
    """The patches of some layers that lie on each other."""

    def __init__(self, painters: list[LayerPainter]) -> None:
        self.painters = painters
        self.patches: dict[tuple[int, int], Patch] = {}
        self.area = (0, 0, 0, 0)  # the patches on the screen: the first and the end, across and then down
        self.shown: list[Blit] | None = None

    def is_of(self, stack: list[Drawn]) -> bool:
        """Whether it shows just these layers. One that was drawn in another view meanwhile has told its news there."""
        painters = []
        for drawn in stack:
            if drawn.view is not self:
                return False
            painters.append(drawn.painter)
        return painters == self.painters

    def showing(self, cache: PictureCache, left: int, top: int, width: int, height: int) -> list[Blit]:
        """The patches in an area, which is in screen pixels from the layers' position."""
        for index, painter in enumerate(self.painters):
            if painter.has_news:
                self._drop(index, painter.take_news())
        pitch = self.painters[0].pitch
        area = (int(left // pitch), -int(-(left + width) // pitch), int(top // pitch), -int(-(top + height) // pitch))
        if self.shown is None or area != self.area:
            across, down = self._wanted(0, range(*area[:2])), self._wanted(1, range(*area[2:]))
            self.patches = {
                (i, j): patch
                for (i, j), patch in self.patches.items()
                if across.start - 1 <= i <= across.stop and down.start - 1 <= j <= down.stop
            }
            patches = [self._patch(cache, i, j) for j in down for i in across]
            self.area, self.shown = area, [(surface, (x, y)) for surface, x, y, _ in patches if surface is not None]
        return self.shown

    def _drop(self, index: int, is_stale: Callable[[Source, int, int], bool]) -> None:
        self.patches = {at: patch for at, patch in self.patches.items() if not is_stale(patch.sources[index], *at)}
        self.shown = None

    def _wanted(self, axis: int, on_screen: range) -> range:
        limits = [painter.limits[axis] for painter in self.painters]
        return common(on_screen, range(min(each.start for each in limits), max(each.stop for each in limits)))

    def _patch(self, cache: PictureCache, across: int, down: int) -> Patch:
        if (across, down) not in self.patches:
            self.patches[across, down] = paint_patch(cache, self.painters, across, down)
        return self.patches[across, down]


def _view_of(stack: list[Drawn]) -> PatchView:
    view = stack[0].view
    if view.is_of(stack):
        return view
    view = PatchView([drawn.painter for drawn in stack])
    for drawn in stack:
        drawn.view = view
    return view
