"""Lines in the default font, alike on both pygames.

Each pygame bends that font's letters to the pixel grid in its own way, except at the size at which they were
designed. So they are measured at that size, and drawn one at a time, so large that shrinking hides the bending.
The finished letters are kept, so a new line costs one small blit for each.
"""

import math
import unicodedata
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from ..backend import pygame
from .fonts import font_at
from .transforms import brightness_as_alpha

DESIGN_SIZE = 1000
ABOVE, BELOW = 1.1, 0.5  # the room on each side of the baseline, in font sizes
_KEPT_SIZE = 250  # small letters are shrunk from this size: from the design size, they would slow a game's start
_LARGEST_FROM_KEPT = 128
_LOST_ALPHA = 3  # of 255. Shrinking rounds down, which would leave no part of a letter opaque.


class Letter(NamedTuple):
    """A picture, and its corner from the pen on the baseline."""

    picture: pygame.Surface
    left: int
    top: int


def lettered_width(line: str, size: int) -> int:
    return max(math.ceil(_pens(unicodedata.normalize("NFC", line))[-1] * (size / DESIGN_SIZE)), 1)


def letter_blits(line: str, size: int, scale: int, left: int, baseline: int) -> list[Any]:
    """The line at `size`, shrunk by `scale`. The letters are black, so that each keeps the colour that it lands on."""
    line, factor = unicodedata.normalize("NFC", line), size / DESIGN_SIZE
    pens, blend = _pens(line), pygame.BLEND_RGBA_MAX
    blits, before, before_x, last = [], "", 0, len(line) - 1
    for number, letter in enumerate(line):
        x = round(pens[number] * factor)
        if scale == 1:
            picture, across, down = (_small if size <= _LARGEST_FROM_KEPT else _large)(letter, size)
        else:
            room = math.ceil(pens[-1] * factor) - x if number == last else 2 * size
            picture, across, down = _finished(letter, size, scale, x % scale, room, before, x - before_x)
        blits.append((picture, (left + x // scale + across, baseline + down), None, blend))
        before, before_x = letter, x
    return blits


@lru_cache(maxsize=256)
def _pens(line: str) -> list[int]:
    """Where each letter starts, at the design size, and then the line's width."""
    pens = list(accumulate(map(_advance, line, [*line[1:], ""]), initial=_overhangs(line[:1])[0]))
    pens[-1] += _overhangs(line[-1:])[1]
    return pens


@lru_cache(maxsize=4096)
def _advance(letter: str, following: str) -> int:
    """How far the pen moves, with kerning. The bars keep what overhangs the ends out of the widths."""
    font = font_at(None, DESIGN_SIZE)
    return font.size(f"|{letter}{following}|")[0] - font.size(f"|{following}|")[0]


@lru_cache(maxsize=256)
def _overhangs(letter: str) -> tuple[int, int]:
    """Room for ink before and after a letter's own width, in steps too coarse for the pygames to disagree."""
    left, right, _, _, advance = _metrics(letter, DESIGN_SIZE)
    return (left < -12) * 200, (right - advance > 12) * 200


def _metrics(letter: str, size: int) -> tuple[int, int, int, int, int]:
    return next(filter(None, font_at(None, size).metrics(letter)), (0, 0, 0, 0, 0))


@lru_cache(maxsize=4096)
def _finished(letter: str, size: int, scale: int, x: int, room: int, before: str, gap: int) -> Letter:
    """A letter that starts `x` into a pixel, cut off after `room`, and shrunk.

    Where it shares a pixel with the letter that starts `gap` before it, the two are shrunk together.
    """
    own, parts = _small(letter, size), [(letter, x)]
    if before:
        picture, left, _ = _small(before, size)
        if x - gap + left + picture.get_width() > (x + own.left) // scale * scale:
            parts.append((before, x - gap))
    return _shrunk_together(tuple(parts), size, scale, x + min(room, own.left + own.picture.get_width()))


@lru_cache(maxsize=2048)
def _shrunk_together(letters: tuple[tuple[str, int], ...], size: int, scale: int, end: int) -> Letter:
    parts = [(_small(letter, size), pen) for letter, pen in letters]
    areas = [part.picture.get_rect(left=pen + part.left, top=part.top) for part, pen in parts]
    whole = areas[0].unionall(areas)
    left, top = whole.left // scale, whole.top // scale
    width, height = -(-whole.right // scale) - left, -(-whole.bottom // scale) - top
    padded = pygame.Surface((width * scale, height * scale), pygame.SRCALPHA)
    padded.set_clip((0, 0, end - left * scale, height * scale))
    for (part, _), area in zip(parts, areas, strict=True):
        padded.blit(part.picture, area.move(-left * scale, -top * scale), special_flags=pygame.BLEND_RGBA_MAX)
    return Letter(pygame.transform.smoothscale(padded, (width, height)), left, top)


@lru_cache(maxsize=1024)
def _small(letter: str, size: int) -> Letter:
    return _shrunk(_kept(letter), size / _KEPT_SIZE)


@lru_cache(maxsize=32)
def _large(letter: str, size: int) -> Letter:
    return _shrunk(_draw(letter, DESIGN_SIZE), size / DESIGN_SIZE)


@lru_cache(maxsize=256)
def _kept(letter: str) -> Letter:
    return _draw(letter, _KEPT_SIZE)


def _draw(letter: str, size: int) -> Letter:
    """Only its ink, in greys of one byte, which are drawn twice as fast as translucent pixels."""
    font, (left, _, _, top, _) = font_at(None, size), _metrics(letter, size)
    picture = font.render(letter if font.size(letter)[0] else " ", True, "white", "black")
    picture.set_colorkey("black")
    ink = picture.get_bounding_rect()
    return Letter(picture.subsurface(ink), min(left, 0) + ink.left, ink.top - max(font.get_ascent(), top))


def _shrunk(letter: Letter, factor: float) -> Letter:
    """The picture is first padded to what will be whole pixels, so that the letter keeps its exact place."""
    ink = letter.picture.get_rect(left=letter.left, top=letter.top)
    left, top = math.floor(ink.left * factor), math.floor(ink.top * factor)
    right, bottom = max(math.ceil(ink.right * factor), left + 1), max(math.ceil(ink.bottom * factor), top + 1)
    x, y = round(left / factor), round(top / factor)
    padded = pygame.Surface((round(right / factor) - x, round(bottom / factor) - y), depth=32)
    padded.blit(letter.picture, ink.move(-x, -y))
    picture = pygame.transform.smoothscale(padded, (right - left, bottom - top))
    lost = pygame.Surface(picture.get_size(), depth=32)
    lost.fill((_LOST_ALPHA,) * 3)
    lost.blit(picture, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    picture.blit(lost, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    return Letter(brightness_as_alpha(picture, (0, 0, 0)), left, top)
