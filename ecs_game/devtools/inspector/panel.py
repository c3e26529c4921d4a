"""The cards, and the bar of buttons with the timeline."""

import textwrap
from collections.abc import Callable
from typing import NamedTuple

from ...graphics.backend import pygame
from ...graphics.pictures.shapes import RGBA
from .readout import ReadoutRow
from .theme import ACCENT, CHOSEN, FAINT, MARGIN, TEXT, WELL, Pen
from .timeline import Timeline

ROW_HEIGHT = 15
TITLE_HEIGHT = 26
PADDING = 10
BUTTON_WIDTH = 96
BUTTON_HEIGHT = 20
LEAST_TRACK = 120
_LETTER_WIDTH = 6  # on average, for wrapping


class Card:
    """A title over rows. A click on the title folds it, and the wheel scrolls it."""

    def __init__(self, color: RGBA, *, with_notes: bool = False) -> None:
        self.color, self.with_notes = color, with_notes
        self.area = pygame.Rect(0, 0, 0, 0)
        self.folded = False
        self.scroll = 0
        self.rows: list[ReadoutRow] = []

    def draw(self, pen: Pen, title: str, caption: str, rows: list[ReadoutRow], space: pygame.Rect) -> None:
        room = max((space.height - TITLE_HEIGHT - PADDING) // ROW_HEIGHT, 2)
        self.scroll = min(max(self.scroll, 0), max(len(rows) - room, 0))
        self.rows = [] if self.folded else rows[self.scroll : self.scroll + room]
        if self.rows and (hidden := len(rows) - self.scroll - room) > 0:
            self.rows[-1] = ReadoutRow(f"scroll for {hidden + 1} more")
        height = TITLE_HEIGHT + (len(self.rows) * ROW_HEIGHT + PADDING if self.rows else 0)
        self.area = pygame.Rect(space.topleft, (space.width, height))
        inner = self.area.inflate(-2 * PADDING, 0)
        pen.plate(self.area)
        pen.text(f"{'+' if self.folded else '-'}  {title}", self.color, inner.left, inner.top + TITLE_HEIGHT // 2)
        pen.text(caption, FAINT, inner.right, inner.top + TITLE_HEIGHT // 2, right=True)
        for number, row in enumerate(self.rows):
            top = inner.top + TITLE_HEIGHT + number * ROW_HEIGHT
            self._draw_row(pen, row, pygame.Rect(inner.left, top, inner.width, ROW_HEIGHT), number == 0)

    def row_at(self, y: float) -> ReadoutRow | None:
        number = int((y - self.area.top - TITLE_HEIGHT) // ROW_HEIGHT)
        return self.rows[number] if 0 <= number < len(self.rows) else None

    def _draw_row(self, pen: Pen, row: ReadoutRow, area: pygame.Rect, first: bool) -> None:
        y = area.centery + 1
        if row.heading or first:
            pen.fill(WELL, area.left, area.top, area.width, 1)
        pen.box(pygame.Rect(area.left, area.top + 2, round(area.width * row.share), area.height - 2), WELL, 0)
        if self.with_notes and row.value:
            name = pen.text(row.name, row.color, area.left + 6, y, area.width // 3)
            start = area.left + max(name + 12, 68)
            value = pen.text(row.value, TEXT, start, y, (area.right - start) // (2 if row.note else 1))
            color = CHOSEN if row.color == TEXT else FAINT
            pen.text(row.note, color, area.right, y, area.right - start - value - 6, right=True)
        else:
            value = pen.text(row.value or row.note, TEXT if row.value else FAINT, area.right, y, right=True)
            pen.text(row.name, row.color, area.left, y, area.width - value - 4)


class BarButton(NamedTuple):
    key: int
    label: str
    action: Callable[[], None]
    lit: bool = False
    enabled: bool = True
    repeats: bool = False  # while its key is held


class Bar:
    """A button for each key, and the timeline: beside them if it fits, so as to hide little of the game."""

    def __init__(self) -> None:
        self.area = pygame.Rect(0, 0, 0, 0)
        self.track = pygame.Rect(0, 0, 0, 0)
        self.buttons: list[tuple[pygame.Rect, BarButton]] = []
        self.notice = ""

    def draw(self, pen: Pen, buttons: list[BarButton], timeline: Timeline) -> None:
        screen = pen.screen
        width = screen.width - 2 * MARGIN
        step = min((width - 8) // len(buttons), BUTTON_WIDTH)
        beside = width - step * len(buttons) - 2 * PADDING
        self.notice = timeline.obstacle
        lines = textwrap.wrap(self.notice, max((width - 2 * PADDING) // _LETTER_WIDTH, 1))[:4]
        above = len(lines) or int(beside < LEAST_TRACK)
        self.area = pygame.Rect(MARGIN, 0, width, BUTTON_HEIGHT + 8 + (ROW_HEIGHT + 2) * above)
        self.area.bottom = screen.bottom - 2
        inner = self.area.inflate(-2 * PADDING, -8)
        pen.plate(self.area)
        for number, line in enumerate(lines):
            pen.text(line, CHOSEN, inner.left, inner.top + 8 + number * ROW_HEIGHT, inner.width)
        self.track = pygame.Rect(0, 0, 0, 0)
        if not lines:
            left = inner.left if above else inner.right - beside + 4
            self.track = pygame.Rect(left, inner.top, inner.right - 52 - left, ROW_HEIGHT if above else inner.height)
            self._draw_track(pen, timeline, inner.right)
        first = pygame.Rect(self.area.left + 5, inner.bottom - BUTTON_HEIGHT, step - 4, BUTTON_HEIGHT)
        self.buttons = [(first.move(number * step, 0), button) for number, button in enumerate(buttons)]
        for area, button in self.buttons:
            _draw_button(pen, area, button)

    def tick_at(self, x: float, timeline: Timeline) -> int:
        return timeline.last - round((self.track.right - x) / max(self.track.width, 1) * timeline.span)

    def _draw_track(self, pen: Pen, timeline: Timeline, right: int) -> None:
        track, now = self.track, timeline.world.tick
        first, here = (
            track.right - track.width * (timeline.last - tick) // timeline.span for tick in (timeline.first, now)
        )
        for left, end, color in ((track.left, track.right, WELL), (first, track.right, FAINT), (first, here, ACCENT)):
            pen.fill(color, left, track.centery - 2, end - left, 4)
        pen.box(pygame.Rect(here - 5, track.centery - 5, 10, 10), TEXT, 5)
        behind = (timeline.last - now) / timeline.world.tick_rate
        pen.text(f"-{behind:.2f} s" if behind else "now", CHOSEN if behind else FAINT, right, track.centery, right=True)


def _draw_button(pen: Pen, area: pygame.Rect, button: BarButton) -> None:
    key = f"F{button.key - pygame.K_F1 + 1}"
    pen.box(area, WELL, 4, 0 if button.enabled else 1)
    if button.lit:
        pen.box(area, CHOSEN, 4, 1)
    left = max(area.centerx - (pen.width(key) + 5 + pen.width(button.label)) // 2, area.left + 3)
    left += pen.text(key, ACCENT if button.enabled else FAINT, left, area.centery) + 5
    pen.text(button.label, TEXT if button.enabled else FAINT, left, area.centery, area.right - left)
