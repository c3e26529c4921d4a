"""Pictures of lines of text."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..backend import pygame
from .cache import PictureCache
from .pieces import GiantSource
from .shapes import RGBA
from .transforms import multiply, outlined
from .typeface import WIDEST_LINE, Typeface, typeface_of

LINE_SPACING = 1.25  # of the font's size; fixed, because the two pygames measure a line differently
ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}


class TextBlock(NamedTuple):
    """All that decides a picture of text. Its middle is the middle of the lines, whichever letters they hold."""

    lines: tuple[str, ...]
    face: Typeface
    step: float  # from one line to the next
    align: str
    color: RGBA
    outline: int = 0
    outline_color: RGBA = (0, 0, 0, 255)
    shown: tuple[int, int] | None = None  # how many whole lines show, and how many characters of the next


@lru_cache(maxsize=16)
def size_of(text: TextBlock) -> tuple[int, int]:
    face = text.face
    width = max([line_width(face, line) for line in text.lines])
    if width * face.scale > WIDEST_LINE:
        letters = max(map(len, text.lines))
        raise ValueError(f"has a line of {letters} letters, too wide to draw. Break it with '\\n', or give width=.")
    is_even = face.is_lettered and all(map(str.isascii, text.lines))  # so that every line has the same reach
    margin = text.outline + (_reach(face, "") if is_even else max(_reach(face, line) for line in text.lines))
    return width + 2 * text.outline, _span(text) + 2 * margin


line_width = lru_cache(maxsize=4096)(Typeface.width)
_reach = lru_cache(maxsize=4096)(Typeface.reach)


def paint_lines(text: TextBlock, area: pygame.Rect | None = None) -> pygame.Surface:
    """The whole picture, or a part of it. Only the lines that cross that part are set."""
    face, rim, (width, height) = text.face, text.outline, size_of(text)
    left, top, across, down = (0, 0, width, height) if area is None else area.inflate(2 * rim, 2 * rim)
    picture = face.paper((across, down), text.color)
    margin = (height - _span(text)) // 2
    whole, rest = text.shown or (len(text.lines), 0)
    first = max(int((top - 2 * margin - face.ascent - face.descent) / text.step), 0)
    for number in range(first, min(int((top + down) / text.step) + 1, whole + bool(rest))):
        line = text.lines[number]
        length = line_width(face, line)
        x = rim + int((width - 2 * rim - length) * ALIGNMENTS[text.align]) - left
        picture.set_clip((x, 0, length, down))
        baseline = margin + face.ascent + round(number * text.step) - top
        face.draw(picture, line if number < whole else line[:rest], text.color, x, baseline)
    picture.set_clip(None)
    if rim:
        picture = outlined(picture, rim, text.outline_color)
    if text.color[3] < 255:
        multiply(picture, (255, 255, 255, text.color[3]))
    return picture if area is None else picture.subsurface((rim, rim), area.size)


def paint_text(text: str, color: RGBA, font_file: Path | None, size: int, align: str) -> pygame.Surface:
    """For the engine's own tools, which have no `Label`."""
    face = typeface_of(font_file, size)
    return paint_lines(TextBlock(tuple(text.split("\n")), face, round(size * LINE_SPACING), align, color))


@dataclass(frozen=True)
class GiantText(GiantSource):
    text: TextBlock

    def source_size(self, cache: PictureCache) -> tuple[int, int]:
        return size_of(self.text)

    def source_part(self, cache: PictureCache, area: pygame.Rect) -> pygame.Surface:
        return paint_lines(self.text, area)


def _span(text: TextBlock) -> int:
    """From the top of the first line to the bottom of the last."""
    return round(text.step * (len(text.lines) - 1)) + text.face.ascent + text.face.descent
