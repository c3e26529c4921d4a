"""What `--watch` says on the screen."""

import textwrap
import traceback
from pathlib import Path

from ...errors import UsageError
from ...graphics.backend import pygame
from ...graphics.canvas import Canvas
from ...graphics.pictures.shapes import RGBA
from ...graphics.pictures.text import paint_text
from .sources import Sources

GREEN, AMBER, RED = (24, 110, 68, 255), (140, 90, 10, 255), (140, 24, 44, 255)
MOST_LINES = 14
_LETTER_WIDTH = 0.6  # of the font's size; generous for all but a line of capitals


def describe(error: Exception, sources: Sources) -> str:
    """The error, and the last few places in the game's own code that led to it."""
    if isinstance(error, UsageError):
        return str(error)
    places = [(frame.filename, frame.lineno, frame.line) for frame in traceback.extract_tb(error.__traceback__)]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places, message = [(error.filename, error.lineno, error.text)], error.msg
    lines = [
        f"{Path(file).relative_to(sources.folder)}, line {number}:   {(code or '').strip()}"
        for file, number, code in places
        if sources.owns(Path(file))
    ]
    return "\n".join([f"{type(error).__name__}: {message}", *lines[-3:], *getattr(error, "__notes__", ())])


def paint_notice(canvas: Canvas, text: str, color: RGBA) -> pygame.Surface:
    """A band nearly as wide as the canvas. Its first and last lines are kept if there are too many."""
    width = round(canvas.size[0] * 0.96)
    size = min(max(width // 48, 8), 32)
    columns = max(int(width / size / _LETTER_WIDTH), 1)
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, columns) or [""]]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES // 2 : -MOST_LINES // 2] = ["..."]
    words = paint_text("\n".join(lines), (255, 255, 255, 255), None, size, "left")
    band = pygame.Surface((width, words.get_height() + size), pygame.SRCALPHA)
    pygame.draw.rect(band, color, band.get_rect(), border_radius=size // 2)
    band.blit(words, (size, size // 2))
    return band
