"""Lines in the default font, alike on both pygames.

Each pygame bends that font's letters to the pixel grid in its own way, except at the size at which they were
designed. So they are measured at that size, and drawn one at a time, so large that shrinking hides the bending.
"""

import functools
import math
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from ..backend import pygame

DESIGN_SIZE = 1000
_KEPT_SIZE = 250  # small letters are shrunk from this size: from the design size, they would slow a game's start
_LARGEST_FROM_KEPT = 128
_ABOVE, _BELOW = 1.1, 0.5  # the room on each side of the baseline, in font sizes
_LOST_ALPHA = 3  # of 255. Shrinking rounds down, which would leave no part of a letter opaque.
_CLEAR = (255, 255, 255, 0)


class Letter(NamedTuple):
    """A picture, and its corner from the pen on the baseline."""

    picture: pygame.Surface
    left: int
    top: int


class Lettering:
    """`font` gives the default font at a size."""

    def __init__(self, font: Callable[[int], pygame.font.Font]) -> None:
        self._font = font
        self._width = functools.lru_cache(4096)(lambda text: font(DESIGN_SIZE).size(text)[0])
        self._kept = functools.lru_cache(256)(lambda letter: self._draw(letter, _KEPT_SIZE))
        self._small = functools.lru_cache(1024)(
            lambda letter, size: _translucent(_shrunk(self._kept(letter), size / _KEPT_SIZE))
        )
        self._large = functools.lru_cache(32)(
            lambda letter, size: _translucent(_shrunk(self._draw(letter, DESIGN_SIZE), size / DESIGN_SIZE))
        )

    def set_line(self, line: str, size: int, color: tuple[int, int, int]) -> tuple[pygame.Surface, int]:
        """A line's picture, and how far down in it the baseline lies."""
        line, factor = unicodedata.normalize("NFC", line), size / DESIGN_SIZE
        sized = self._small if size <= _LARGEST_FROM_KEPT else self._large
        pen, baseline, blits = self._overhangs(line[:1])[0], math.ceil(size * _ABOVE), []
        for number, letter in enumerate(line):
            picture, left, top = sized(letter, size)
            blits.append((picture, (round(pen * factor) + left, baseline + top)))
            pen += self._advance(letter, line[number + 1 : number + 2])
        width = math.ceil((pen + self._overhangs(line[-1:])[1]) * factor)
        result = pygame.Surface((max(width, 1), baseline + math.ceil(size * _BELOW)), pygame.SRCALPHA)
        result.fill(_CLEAR)
        for picture, place in blits:
            result.blit(picture, place, special_flags=pygame.BLEND_RGBA_MAX)
        ink = pygame.Surface(result.get_size(), pygame.SRCALPHA)
        ink.fill(color)
        result.blit(ink, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)  # on pygame, a blended fill is far slower
        return result, baseline

    def _advance(self, letter: str, following: str) -> int:
        """How far the pen moves, with kerning. The bars keep what overhangs the ends out of the widths."""
        return self._width(f"|{letter}{following}|") - self._width(f"|{following}|")

    def _overhangs(self, letter: str) -> tuple[int, int]:
        """Room for ink before and after a letter's own width, in steps too coarse for the pygames to disagree."""
        left, right, _, _, advance = self._metrics(letter, DESIGN_SIZE)
        return (left < -12) * 200, (right - advance > 12) * 200

    def _metrics(self, letter: str, size: int) -> tuple[int, int, int, int, int]:
        return next(filter(None, self._font(size).metrics(letter)), (0, 0, 0, 0, 0))

    def _draw(self, letter: str, size: int) -> Letter:
        """In greys of one byte, which are drawn twice as fast as translucent pixels."""
        font, (left, right, bottom, top, advance) = self._font(size), self._metrics(letter, size)
        picture = font.render(letter if font.size(letter)[0] else " ", True, "white", "black")
        x, y = min(left, 0), -max(font.get_ascent(), top)
        if not advance or unicodedata.category(letter).startswith("M"):  # its metrics do not say where the ink is
            return Letter(picture, x, y)
        # The search for ink takes as long as the blank round it is large.
        ink = pygame.Rect(left - x, -top - y, right - left, top - bottom).inflate(2, 2).clip(picture.get_rect())
        return Letter(picture.subsurface(ink), x + ink.left, y + ink.top)


def _shrunk(letter: Letter, factor: float) -> Letter:
    """The picture is first padded to what will be whole pixels, so that the letter keeps its exact place."""
    letter.picture.set_colorkey("black")
    ink = letter.picture.get_bounding_rect().move(letter.left, letter.top)
    letter.picture.set_colorkey(None)
    left, top = math.floor(ink.left * factor), math.floor(ink.top * factor)
    right, bottom = max(math.ceil(ink.right * factor), left + 1), max(math.ceil(ink.bottom * factor), top + 1)
    x, y = round(left / factor), round(top / factor)
    padded = pygame.Surface((round(right / factor) - x, round(bottom / factor) - y), depth=32)
    padded.blit(letter.picture, (letter.left - x, letter.top - y))
    picture = pygame.transform.smoothscale(padded, (right - left, bottom - top))
    lost = pygame.Surface(picture.get_size(), depth=32)
    lost.fill((_LOST_ALPHA,) * 3)
    lost.blit(picture, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    picture.blit(lost, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    return Letter(picture, left, top)


def _translucent(letter: Letter) -> Letter:
    """A grey letter's brightness as the alpha of a white one."""
    picture = pygame.Surface(letter.picture.get_size(), pygame.SRCALPHA)
    pixels = bytearray(b"\xff" * picture.get_buffer().length)
    pixels[3::4] = letter.picture.get_buffer().raw[1::4]
    picture.get_buffer().write(bytes(pixels))
    return letter._replace(picture=picture)
