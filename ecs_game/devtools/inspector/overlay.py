"""The shapes drawn over the game: hash cells, colliders, joints, contacts and the selection."""

from dataclasses import dataclass
from itertools import islice, starmap
from math import floor
from typing import Any

from ...core.world import World
from ...geometry.vector import Vector
from ...graphics.backend import pygame
from ...graphics.panes import Pane
from ...graphics.pictures.cache import PictureCache
from ...graphics.pictures.contours import Contour
from ...graphics.pictures.shapes import RGBA
from ...physics.events import Collision
from . import probe
from .crowd import stamp_outlines
from .theme import CELL, CHOSEN, CONTACT, JOINT, ROLES

NORMAL_LENGTH = 14  # screen pixels
EDGED_UP_TO = 500  # colliders; more are drawn without the dark edge, which would hide the game
MOST_TILES = 10_000  # shapes in a frame; zoomed far out, the rest are left undrawn
LARGEST_STAMP = 160  # pixels a side. A larger outline is drawn as lines, and not as a kept picture.
_DARK = (0, 0, 0, 255)
_FARTHEST = 20_000  # screen pixels; a Rect holds 32-bit integers


@dataclass(frozen=True)
class ScreenTransform:
    """How the world lies on the picture that the window shows. No other part of the inspector knows that."""

    scale: float
    left: float = 0.0  # where the world's origin falls
    top: float = 0.0

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        return self.left + x * self.scale, self.top + y * self.scale

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        origin_x, origin_y = self.to_screen(0, 0)
        return (x - origin_x) / self.scale, (y - origin_y) / self.scale


class Overlay:
    """Draws on the pane of one frame. Widths are in the pointer's units, so lines are as thick on a HiDPI screen."""

    def __init__(self, pane: Pane, view: ScreenTransform, cache: PictureCache) -> None:
        self._pane, self._view, self._cache = pane, view, cache
        self._screen = pygame.Rect((0, 0), pane.size)
        self._unit = max(round(pane.density), 1)

    def draw_cells(self, world: World) -> None:
        for cell in probe.cells(world):
            area = self._area(*cell)
            area.size = area.width + 1, area.height + 1
            if area.colliderect(self._screen) and max(area.size) <= LARGEST_STAMP:
                self._pane.blit_all([(self._cache.get(_cell, area.size), area.topleft)])
            elif area.colliderect(self._screen):
                self._pane.fill((*CELL[:3], 50), area.clip(self._screen))
                self._ring(area, False, CELL, 1, edged=False)

    def draw_colliders(self, colliders: list[probe.Placed]) -> None:
        def picture_of(collider: Any, role: str) -> pygame.Surface | None:
            _, _, _, across, down, is_round, role, parts, _ = probe.outline_of(0, Vector(0, 0), None, collider, role)
            size = self._area(-across, -down, across, down, from_origin=True).size
            if parts or max(size) > LARGEST_STAMP:
                return None
            return self._cache.get(_ring, size, is_round, ROLES[role], self._unit, self._unit * edged)

        edged = len(colliders) <= EDGED_UP_TO
        blits, others = stamp_outlines(colliders, self._view, self._pane.size, picture_of)
        self._pane.blit_all(blits)
        for shape in starmap(probe.outline_of, others):
            self._outline(shape, ROLES[shape.role], edged=edged)

    def draw_tiles(self, world: World) -> None:
        """Outline the tiles in view. Of a one-way tile, only the surface that blocks."""
        view, lines = self._view, []
        seen = probe.tiles(world, *view.to_world(0, 0), *view.to_world(*self._pane.size))
        for outline, shape in islice(seen, MOST_TILES):
            if outline.round or outline.parts:
                self._outline(outline, ROLES[outline.role])
                continue
            left, right = outline.x - outline.half_width, outline.x + outline.half_width
            rise = shape.height if shape.ceiling else -shape.height
            base = outline.y - rise / 2
            corners = [(left, base + rise * shape.slope[0]), (right, base + rise * shape.slope[1])]
            corners += [] if shape.one_way else [(right, base), (left, base), corners[0]]
            lines.append((ROLES[outline.role], [view.to_screen(*corner) for corner in corners]))
        for _, points in lines:  # all the dark edges first, or each would cover its neighbour's line
            self._pane.lines(_DARK, points, 3 * self._unit)
        for color, points in lines:
            self._pane.lines(color, points, self._unit)

    def draw_joints(self, world: World) -> None:
        """A ring on the anchor of `a`, a dot on that of `b`, and a line between them."""
        for joint in probe.joints(world):
            line = joint.parts[0][0]
            for color, extra in ((_DARK, 1), (JOINT, 0)):
                self._contour(line, color, 0, 1 + 2 * extra)
                for anchor, radius, width in zip(line.corners, (5, 2), (1 + 2 * extra, 0), strict=True):
                    self._dot(*self._view.to_screen(*anchor), color, radius + extra, width)

    def draw_contacts(self, contacts: list[Collision]) -> None:
        """A dot, and a line along the normal. Each direction has a picture."""
        reach, pictures, blits = (NORMAL_LENGTH + 3) * self._unit, {}, []
        for contact in contacts:
            (x, y), (across, down) = self._view.to_screen(*contact.point), contact.normal
            if -reach < x < self._screen.width + reach and -reach < y < self._screen.height + reach:
                tip = round(NORMAL_LENGTH * across), round(NORMAL_LENGTH * down)
                if tip not in pictures:
                    pictures[tip] = self._cache.get(_contact, tip, reach, self._unit)
                blits.append((pictures[tip], (int(x) - reach, int(y) - reach)))
        self._pane.blit_all(blits)

    def draw_selection(self, shape: probe.Outline) -> None:
        self._outline(shape, CHOSEN, grown=4 * self._unit, width=2)

    def _outline(
        self, shape: probe.Outline, color: RGBA, *, edged: bool = True, grown: int = 0, width: int = 1
    ) -> None:
        """The dark edge lets a line show on a game of its own colour."""
        _, x, y, across, down, is_round, role, parts, spoke = shape
        area = self._area(x - across, y - down, x + across, y + down).inflate(2 * grown, 2 * grown)
        if not area.colliderect(self._screen):
            return
        if not parts:
            self._ring(area, is_round, color, width, edged)
        if spoke is not None and not grown:
            parts = ((Contour(((x, y), Vector(x, y) + Vector.from_angle(spoke, across)), is_line=True), role),)
        for contour, _ in parts if edged else ():
            self._contour(contour, _DARK, grown, width + 2)
        for contour, own in parts:
            self._contour(contour, color if own == role or grown else ROLES[own], grown, width)

    def _ring(self, area: pygame.Rect, is_round: bool, color: RGBA, width: int, edged: bool) -> None:
        width, edge = width * self._unit, self._unit * edged
        if max(area.size) <= LARGEST_STAMP:
            picture = self._cache.get(_ring, area.size, is_round, color, width, edge)
            self._pane.blit_all([(picture, (area.left - edge, area.top - edge))])
            return
        left, top, right, bottom = area.left, area.top, area.right - 1, area.bottom - 1
        points: list[tuple[float, float]] = [(left, top), (right, top), (right, bottom), (left, bottom)]
        if is_round:
            points = Contour((area.center,), area.width / 2).edge(0.5)
        for ink, thickness in [(_DARK, width + 2 * edge)] * edged + [(color, width)]:
            self._pane.lines(ink, [*points, points[0]], thickness)

    def _contour(self, contour: Contour, color: RGBA, grown: int, width: int) -> None:
        points = contour.moved(self._view.left, self._view.top, 0.0, self._view.scale).edge(-grown)
        self._pane.lines(color, points if contour.is_line else [*points, points[0]], width * self._unit)

    def _dot(self, x: float, y: float, color: RGBA, radius: int, width: int) -> None:
        radius *= self._unit
        if -radius < x < self._screen.width + radius and -radius < y < self._screen.height + radius:
            picture = self._cache.get(_circle, color, radius, width * self._unit)
            self._pane.blit_all([(picture, (int(x) - radius, int(y) - radius))])

    def _area(self, left: float, top: float, right: float, bottom: float, from_origin: bool = False) -> pygame.Rect:
        view = ScreenTransform(self._view.scale) if from_origin else self._view
        edges = (*view.to_screen(left, top), *view.to_screen(right, bottom))
        left, top, right, bottom = [
            floor(edge + 0.5) if -_FARTHEST < edge < _FARTHEST else _FARTHEST if edge > 0 else -_FARTHEST
            for edge in edges
        ]
        return pygame.Rect(left, top, right - left or 1, bottom - top or 1)


def _ring(size: tuple[int, int], is_round: bool, color: RGBA, width: int, edge: int) -> pygame.Surface:
    """With a dark `edge` outside and inside."""
    picture = pygame.Surface((size[0] + 2 * edge, size[1] + 2 * edge), pygame.SRCALPHA)
    draw = pygame.draw.ellipse if is_round else pygame.draw.rect
    if edge:
        draw(picture, _DARK, picture.get_rect(), width + 2 * edge)
    draw(picture, color, ((edge, edge), size), width)
    return picture


def _contact(tip: tuple[int, int], reach: int, unit: int) -> pygame.Surface:
    picture, middle = pygame.Surface((2 * reach, 2 * reach), pygame.SRCALPHA), pygame.Vector2(reach)
    for color, extra in ((_DARK, 1), (CONTACT, 0)):
        pygame.draw.line(picture, color, middle, middle + pygame.Vector2(tip) * unit, (2 + 2 * extra) * unit)
        pygame.draw.circle(picture, color, middle, (3 + extra) * unit)
    return picture


def _circle(color: RGBA, radius: int, width: int) -> pygame.Surface:
    picture = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    pygame.draw.circle(picture, color, (radius, radius), radius, width)
    return picture


def _cell(size: tuple[int, int]) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.fill((*CELL[:3], 50))
    pygame.draw.rect(picture, (*CELL[:3], 190), picture.get_rect(), 1)
    return picture
