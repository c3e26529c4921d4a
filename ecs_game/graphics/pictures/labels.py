"""Checks and measures a `Label`, and turns it into a picture."""

import unicodedata
from bisect import bisect_right
from pathlib import Path
from typing import Any

from ...core.checks import is_number, is_pair, require
from ...files.game import locate
from .cache import PictureCache
from .images import rgba
from .pieces import Artwork
from .shapes import RGBA
from .text import ALIGNMENTS, LINE_SPACING, GiantText, TextBlock, line_width, paint_lines, size_of
from .typeface import Typeface, typeface_of
from .wrapping import Line, lines_of

LARGEST_FONT = 8192
LARGEST_ZOOMED_FONT = 128  # text that is zoomed further is stretched
WIDEST_OUTLINE = 100
TALLEST_WHOLE = 1024  # pixels; of more lines than that, only the part on the screen is painted


def measure_label(label: Any) -> tuple[int, int]:
    face, lines = _layout(label)
    width = max(line_width(face, line) if line else 0 for _, line in lines)
    return width, len(lines) * round(face.size / face.scale * LINE_SPACING)


def label_picture(cache: PictureCache, label: Any, color: RGBA, zoom: float, density: float = 1.0) -> Artwork:
    """`density` is the screen's pixels to one of the scene's. Lines break at the same words at any zoom or density."""
    face, lines = _layout(label)
    text, stretch = _text_of(label, face, lines, color, zoom, density)
    width, height = size = size_of(text)
    if stretch != 1:
        width, height = size = max(round(width * stretch), 1), max(round(height * stretch), 1)
    share, rim = ALIGNMENTS[label.align], text.outline * stretch
    left, top = -(width - 2 * rim) * share - rim, -height / 2
    if label.anchor is not None:
        box = width - 2 * rim if label.width is None else label.width * zoom * density
        left += box * (share - label.anchor[0])
        top += len(lines) * text.step * stretch * (0.5 - label.anchor[1])
    if (len(lines) - 1) * text.step > TALLEST_WHOLE:
        return Artwork(None, None, size, left, top, GiantText(width, height, 0, text))
    return Artwork((paint_lines, (text,)), cache.get(paint_lines, text), size, left, top)


def _layout(label: Any) -> tuple[Typeface, list[Line]]:
    """The font and the lines, in the scene's pixels."""
    _check(label)
    face = typeface_of(None if label.font is None else locate(label.font), max(round(label.size), 1))
    return face, lines_of(str(label.text), face, label.width)


def _check(label: Any) -> None:
    if label.align not in ("left", "center", "right"):
        require("align", label.align, False, "'left', 'center' or 'right'. For the top or bottom, use anchor=")
    if isinstance(label.size, (str, tuple, type(None))) or not 0 <= label.size <= LARGEST_FONT:
        require("size", label.size, False, f"pixels from 0 to {LARGEST_FONT}")
    if label.font is not None:
        require("font", label.font, isinstance(label.font, str | Path), "the path of a TTF or OTF file, or None")
    if label.width is not None:
        require("width", label.width, is_number(label.width, 0), "the pixels at which to wrap, or None")
    if label.anchor is not None:
        wanted = "two shares of its width and height: (0, 0) is the top left, and (0.5, 1) the middle of the bottom"
        require("anchor", label.anchor, is_pair(label.anchor), wanted)
    if label.outline != 0:
        wanted = f"pixels from 0 to {WIDEST_OUTLINE}, and the colour as outline_color="
        require("outline", label.outline, is_number(label.outline, 0, WIDEST_OUTLINE), wanted)
    if label.reveal is not None:
        require("reveal", label.reveal, is_number(label.reveal), "a number of characters, or None for all")


def _text_of(
    label: Any, face: Typeface, lines: list[Line], color: RGBA, zoom: float, density: float
) -> tuple[TextBlock, float]:
    """What to paint, and by how much to stretch that."""
    size = face.size // face.scale
    largest = max(size, LARGEST_ZOOMED_FONT)
    if label.width is None and label.anchor is None:  # it zooms by whole font sizes, so it needs few pictures
        wanted = max(round(label.size * zoom), 1)
        size, factor = min(wanted, largest), density
        stretch = wanted / size
    else:  # it follows the zoom closely, to stay in its box
        factor, stretch = min(zoom, largest / size) * density, max(zoom * size / largest, 1)
    if size * factor > LARGEST_FONT:
        factor, stretch = LARGEST_FONT / size, stretch * factor * size / LARGEST_FONT
    if size * factor * face.scale != face.size:
        face = typeface_of(face.file, size * factor)
    step = round(size * LINE_SPACING) * face.size / (face.scale * size)
    text = TextBlock(tuple([line for _, line in lines]), face, step, label.align, color)
    if label.outline:
        rim = max(round(label.outline * zoom * density / stretch), 1)
        text = text._replace(outline=min(rim, 4 * WIDEST_OUTLINE), outline_color=_outline_color(label))
    if label.reveal is not None:
        text = text._replace(shown=_shown(str(label.text), lines, max(int(label.reveal), 0)))
    return text, stretch


def _outline_color(label: Any) -> RGBA:
    try:
        return rgba(label.outline_color)
    except ValueError as error:
        raise ValueError(f"outline_{error}") from None


def _shown(text: str, lines: list[Line], count: int) -> tuple[int, int] | None:
    while 0 < count < len(text) and unicodedata.category(text[count]).startswith("M"):  # an accent on the last letter
        count += 1
    if count >= len(text):
        return None
    number = bisect_right(lines, count, key=lambda line: line[0]) - 1
    return number, count - lines[number][0]
