"""The shapes drawn over the game: hash cells, colliders, joints, contacts and the selection."""

from dataclasses import dataclass
from itertools import islice, pairwise

from ...core.world import World
from ...geometry.vector import Vector
from ...graphics.backend import pygame
from ...graphics.painter import within_reach
from ...graphics.pictures.contours import Contour
from ...graphics.pictures.shapes import RGBA
from ...physics.events import Collision
from . import probe
from .theme import CELL, CHOSEN, CONTACT, JOINT, ROLES

NORMAL_LENGTH = 14  # screen pixels
EDGED_UP_TO = 500  # colliders; more are drawn without the dark edge, which would hide the game and halve the speed
MOST_TILES = 10_000  # shapes in a frame; zoomed far out, the rest are left undrawn
_DARK = (0, 0, 0, 255)
_FARTHEST = 20_000  # screen pixels; pygame draws in 32-bit integers, and walks even the unseen part of a circle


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


def draw_cells(surface: pygame.Surface, view: ScreenTransform, world: World) -> None:
    tint = pygame.Surface(surface.get_size(), pygame.SRCALPHA)
    for cell in probe.cells(world):
        area = _area(view, *cell)
        tint.fill((*CELL[:3], 50), area.clip(tint.get_rect()))
        pygame.draw.rect(tint, (*CELL[:3], 190), (area.topleft, (area.width + 1, area.height + 1)), 1)
    surface.blit(tint, (0, 0))


def draw_colliders(surface: pygame.Surface, view: ScreenTransform, shapes: list[probe.Outline]) -> None:
    for shape in shapes:
        _draw_outline(surface, view, shape, ROLES[shape.role], edged=len(shapes) <= EDGED_UP_TO)


def draw_tiles(surface: pygame.Surface, view: ScreenTransform, world: World) -> None:
    """Outline the tiles in view. Of a one-way tile, only the surface that blocks."""
    seen = probe.tiles(world, *view.to_world(0, 0), *view.to_world(*surface.get_size()))
    lines = []
    for outline, shape in islice(seen, MOST_TILES):
        if outline.round or outline.parts:
            _draw_outline(surface, view, outline, ROLES[outline.role])
            continue
        left, right = outline.x - outline.half_width, outline.x + outline.half_width
        rise = shape.height if shape.ceiling else -shape.height
        base = outline.y - rise / 2
        corners = [(left, base + rise * shape.slope[0]), (right, base + rise * shape.slope[1])]
        corners += [] if shape.one_way else [(right, base), (left, base)]
        lines.append((ROLES[outline.role], [view.to_screen(*corner) for corner in corners]))
    for _, points in lines:  # all the dark edges first, or each would cover its neighbour's line
        pygame.draw.lines(surface, _DARK, True, points, 3)
    for color, points in lines:
        pygame.draw.lines(surface, color, True, points)


def draw_joints(surface: pygame.Surface, view: ScreenTransform, joints: list[probe.Outline]) -> None:
    """A ring on the anchor of `a`, a dot on that of `b`, and a line between them."""
    screen = surface.get_rect().inflate(2 * NORMAL_LENGTH, 2 * NORMAL_LENGTH)
    for joint in joints:
        line = joint.parts[0][0]
        for color, extra in ((_DARK, 1), (JOINT, 0)):
            _draw_contour(surface, view, line, color, 0, 1 + 2 * extra)
            for anchor, radius, width in zip(line.corners, (5, 2), (1 + 2 * extra, 0), strict=True):
                x, y = view.to_screen(*anchor)
                if screen.left < x < screen.right and screen.top < y < screen.bottom:
                    pygame.draw.circle(surface, color, (x, y), radius + extra, width)


def draw_contacts(surface: pygame.Surface, view: ScreenTransform, contacts: list[Collision]) -> None:
    screen = surface.get_rect().inflate(2 * NORMAL_LENGTH, 2 * NORMAL_LENGTH)
    for contact in contacts:
        (x, y), normal = view.to_screen(*contact.point), contact.normal
        if screen.left < x < screen.right and screen.top < y < screen.bottom:
            tip = (x + NORMAL_LENGTH * normal.x, y + NORMAL_LENGTH * normal.y)
            for color, extra in ((_DARK, 1), (CONTACT, 0)):
                pygame.draw.line(surface, color, (x, y), tip, 2 + 2 * extra)
                pygame.draw.circle(surface, color, (x, y), 3 + extra)


def draw_selection(surface: pygame.Surface, view: ScreenTransform, shapes: list[probe.Outline], entity: int) -> None:
    shape = next((shape for shape in shapes if shape.entity == entity), None)
    if shape is not None:
        _draw_outline(surface, view, shape, CHOSEN, grown=4, width=2)


def _draw_outline(
    surface: pygame.Surface,
    view: ScreenTransform,
    shape: probe.Outline,
    color: RGBA,
    *,
    edged: bool = True,
    grown: int = 0,
    width: int = 1,
) -> None:
    """The dark edge lets a line show on a game of its own colour."""
    _, x, y, across, down, is_round, role, parts, spoke = shape
    area = _area(view, x - across, y - down, x + across, y + down).inflate(2 * grown, 2 * grown)
    if not area.colliderect(surface.get_clip()):
        return
    if not parts:
        draw = pygame.draw.ellipse if is_round else pygame.draw.rect
        if edged:
            draw(surface, _DARK, area.inflate(2, 2), width + 2)
        draw(surface, color, area, width)
    if spoke is not None and not grown:
        parts = ((Contour(((x, y), Vector(x, y) + Vector.from_angle(spoke, across)), is_line=True), role),)
    for contour, _ in parts if edged else ():
        _draw_contour(surface, view, contour, _DARK, grown, width + 2)
    for contour, own in parts:
        _draw_contour(surface, view, contour, color if own == role or grown else ROLES[own], grown, width)


def _draw_contour(
    surface: pygame.Surface, view: ScreenTransform, contour: Contour, color: RGBA, grown: int, width: int
) -> None:
    shown = contour.moved(view.left, view.top, 0.0, view.scale)
    points = shown.edge(-grown)
    points += [] if contour.is_line else points[:1]
    if all(abs(x) + abs(y) < _FARTHEST for x, y in points):
        pygame.draw.lines(surface, color, False, points, width)
        return
    for start, end in pairwise(points):
        if ends := within_reach(start, end):
            pygame.draw.line(surface, color, ends[0], ends[1], width)


def _area(view: ScreenTransform, left: float, top: float, right: float, bottom: float) -> pygame.Rect:
    edges = (*view.to_screen(left, top), *view.to_screen(right, bottom))
    left, top, right, bottom = [
        round(edge) if -_FARTHEST < edge < _FARTHEST else _FARTHEST if edge > 0 else -_FARTHEST for edge in edges
    ]
    return pygame.Rect(left, top, right - left or 1, bottom - top or 1)
