"""Shapes that are drawn straight onto the screen in each frame. A tumbling body would need a new picture for each.

pygame fills a polygon only by whole pixels. So the fill stays a little inside, and smooth lines make the edge.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..backend import pygame
from .cache import PictureCache
from .contours import Contour, Corner, bounds_of, clipped
from .pieces import Artwork, GiantSource
from .shapes import RGBA
from .strokes import Spoke, edge_at, runs_of
from .transforms import brightness_as_alpha

LINE_WIDTH = 2  # of a chain that has no `outline`
LARGEST_WHOLE = 1024  # pixels a side, of a figure that is made into one picture
_MOST_SMALL_CORNERS = 32
_EDGE, _FILL, _SEAM = 0.5, 0.9, 1.2  # pixels inside the edge: of the smooth line, the fill, and a line between those
_UNCLIPPED = 200  # pixels beyond the screen; pygame walks even the unseen part of a shape


class Facet(NamedTuple):
    """A polygon to fill and closed lines to draw over it, all within `reach` of `x`, `y`."""

    fill: list[Corner]
    lines: list[list[Corner]]
    x: float
    y: float
    reach: float

    @property
    def edge(self) -> list[Corner]:
        return self.lines[0] if self.lines else self.fill


class Figure(NamedTuple):
    """Facets of one colour, in the screen's pixels from the position."""

    facets: tuple[Facet, ...]
    color: RGBA
    rotation: float  # the look's own, which is added to the `degrees` that it is given

    def draw(self, target: pygame.Surface, x: float, y: float, degrees: float) -> None:
        if self.color[3] == 255:
            self._draw_opaque(target, x, y, degrees)
            return
        left, top, right, bottom = self.bounds(degrees)
        width, height = target.get_size()
        left, top = math.floor(max(x + left - 1, 0)), math.floor(max(y + top - 1, 0))
        right, bottom = math.ceil(min(x + right + 1, width)), math.ceil(min(y + bottom + 1, height))
        if left < right and top < bottom:  # pygame draws nothing translucent, but it can blit so
            copy = target.subsurface(left, top, right - left, bottom - top).copy()
            self._draw_opaque(copy, x - left, y - top, degrees)
            copy.set_alpha(self.color[3])
            target.blit(copy, (left, top))

    def bounds(self, degrees: float) -> tuple[float, float, float, float]:
        corners = tuple(corner for facet in self.facets for corner in facet.edge)
        return bounds_of(Contour(corners).moved(0.0, 0.0, degrees + self.rotation).corners, _EDGE)

    def _draw_opaque(self, target: pygame.Surface, x: float, y: float, degrees: float) -> None:
        angle = math.radians(degrees + self.rotation)
        cosine, sine = math.cos(angle), math.sin(angle)
        color, (width, height) = self.color[:3], target.get_size()
        line_x, line_y = x - 0.5, y - 0.5  # to a smooth line, whole numbers are the centres of pixels
        for fill, lines, a, b, reach in self.facets:
            across, down = x + a * cosine - b * sine, y + a * sine + b * cosine
            if not (-reach < across < width + reach and -reach < down < height + reach):
                continue
            room = (-4, -4, width + 4, height + 4) if reach > _UNCLIPPED else None
            points = [(x + a * cosine - b * sine, y + a * sine + b * cosine) for a, b in fill]
            if len(points := clipped(points, *room) if room else points) > 2:
                pygame.draw.polygon(target, color, points)
            for line in lines:
                points = [(line_x + a * cosine - b * sine, line_y + a * sine + b * cosine) for a, b in line]
                if len(points := clipped(points, *room) if room else points) > 1:
                    pygame.draw.aalines(target, color, True, points)


def facets_of(
    contours: tuple[Contour, ...], across: float, down: float, outline: float, smooth: bool
) -> tuple[tuple[Facet, ...], float]:
    """The facets of contours at a scale, and their reach. `outline` is before scaling."""
    kept = _kept_small if sum(len(contour.corners) for contour in contours) <= _MOST_SMALL_CORNERS else _kept_large
    return kept(contours, across, down, outline, smooth)


def _facets(
    contours: tuple[Contour, ...], across: float, down: float, outline: float, smooth: bool
) -> tuple[tuple[Facet, ...], float]:
    rim = max((outline or LINE_WIDTH) * min(across, down), 1)
    facets: list[Facet] = []
    for contour in (each.stretched(across, down) for each in contours):
        if contour.is_line:
            facets += (_stroke(run, rim / 2, smooth) for run in runs_of(contour.corners, rim / 2))
        else:
            facets.append(_facet(contour, rim if outline and contour.is_deeper_than(rim) else 0, smooth))
    return tuple(facets), math.ceil(max(math.hypot(facet.x, facet.y) + facet.reach for facet in facets))


# A rope has new points in each frame, and thousands of those would fill the memory.
_kept_small, _kept_large = lru_cache(maxsize=2048)(_facets), lru_cache(maxsize=16)(_facets)

Outline = tuple[tuple[Contour, ...], float, float, float, bool]  # the arguments of `facets_of`


def figure_picture(
    cache: PictureCache, contours: tuple[Contour, ...], across: float, down: float, outline: float, smooth: bool
) -> Artwork:
    """The same shape as a white, upright picture, for what cannot be drawn straight onto the screen."""
    shape = (contours, across, down, outline, smooth)
    left, top, right, bottom = _white(shape).bounds(0)
    left, top = math.floor(left) - 1, math.floor(top) - 1
    size = math.ceil(right) + 1 - left, math.ceil(bottom) + 1 - top
    if max(size) > LARGEST_WHOLE:
        return Artwork(None, None, size, left, top, GiantFigure(*size, 0, shape, left, top))
    return Artwork((_paint, (shape, left, top, size)), cache.get(_paint, shape, left, top, size), size, left, top)


@dataclass(frozen=True)
class GiantFigure(GiantSource):
    shape: Outline
    left: int
    top: int

    def source_size(self, cache: PictureCache) -> tuple[int, int]:
        return self.width, self.height

    def source_part(self, cache: PictureCache, area: pygame.Rect) -> pygame.Surface:
        around = area.move(self.left, self.top).inflate(4, 4)  # pygame's smooth lines differ at a surface's border
        return _paint(self.shape, around.left, around.top, around.size).subsurface((2, 2), area.size)


def _white(shape: Outline) -> Figure:
    return Figure(facets_of(*shape)[0], (255, 255, 255, 255), 0)


def _paint(shape: Outline, left: int, top: int, size: tuple[int, int]) -> pygame.Surface:
    greys = pygame.Surface(size, depth=32)
    _white(shape).draw(greys, -left, -top, 0)
    return brightness_as_alpha(greys, (255, 255, 255))


def _circle_round(corners: Sequence[Corner], margin: float) -> tuple[float, float, float]:
    left, top, right, bottom = bounds_of(corners, margin)
    return (left + right) / 2, (top + bottom) / 2, math.hypot(right - left, bottom - top) / 2


def _stroke(run: list[Spoke], radius: float, smooth: bool) -> Facet:
    edge = edge_at(run, radius - _EDGE)
    if not smooth:
        return Facet(edge, [], *_circle_round(edge, 2))
    lines = [edge, edge_at(run, radius - _SEAM)] if radius > _SEAM else [edge]
    return Facet(edge_at(run, radius - _FILL) if radius > _FILL else [], lines, *_circle_round(edge, 2))


def _facet(contour: Contour, rim: float, smooth: bool) -> Facet:
    circle = _circle_round(contour.corners, contour.radius + 1)
    if not contour.radius and contour.crosses_itself():
        return Facet(list(contour.corners), [list(contour.corners)] if smooth else [], *circle)
    if not smooth:
        fill = _ring(contour, _EDGE, rim - _EDGE) if rim else contour.edge(_EDGE)
        return Facet(fill * (3 if len(fill) < 3 else 1), [], *circle)
    lines = [_at_least_two(contour.edge(inset)) for inset in _insets(contour, rim)]
    if rim:
        return Facet(_ring(contour, _FILL, rim - _FILL) if rim > 2 * _SEAM else [], lines, *circle)
    return Facet(contour.edge(_FILL) if contour.is_deeper_than(_FILL) else [], lines, *circle)


def _insets(contour: Contour, rim: float) -> Iterator[float]:
    yield _EDGE
    if rim > 1:
        yield rim - _EDGE
    if rim > 2 * _SEAM:
        yield rim - _SEAM
    if rim >= 2 or (not rim and contour.is_deeper_than(_SEAM)):
        yield _SEAM


def _ring(contour: Contour, outer: float, inner: float) -> list[Corner]:
    """As one polygon, which goes round the outside and then round the inside."""
    outside, inside = contour.edge(outer), contour.edge(inner)
    return [*outside, outside[0], *inside, inside[0]]


def _at_least_two(corners: list[Corner]) -> list[Corner]:
    return corners if len(corners) > 1 else corners * 2
