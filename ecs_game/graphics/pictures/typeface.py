"""A font at a size: it measures and draws single lines."""

import math
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..backend import pygame
from ..unicode import for_sdl
from .fallback import split_by_font
from .fonts import FontFile, font_at
from .lettering import ABOVE, BELOW, DESIGN_SIZE, letter_blits, lettered_width
from .shapes import RGBA

WIDEST_LINE = 32768  # pixels, before shrinking


class Typeface(NamedTuple):
    """Letters are put on whole pixels, which spaces small ones unevenly. So they are set `scale` times too large."""

    file: FontFile
    size: int  # at which they are set
    scale: int
    ascent: int
    descent: int

    @property
    def is_lettered(self) -> bool:
        return self.file is None and self.size <= DESIGN_SIZE

    def width(self, line: str) -> int:
        if _is_plain(line):
            return _width(self, line)
        return sum(_width(face, run) for face, run in _runs(self, line))

    def reach(self, line: str) -> int:
        """How far accents and descenders may pass the font's own ascent and descent."""
        return max(_reach(face, run) for face, run in _runs(self, line))

    def paper(self, size: tuple[int, int], color: RGBA) -> pygame.Surface:
        """A clear picture to draw on. It has the letters' colour, so that scaling does not darken their edges."""
        pixels = _clear_pixel(color[:3], self.scale) * (size[0] * size[1])  # five times as fast as a small `fill`
        return pygame.image.frombuffer(pixels, size, "BGRA")

    def draw(self, paper: pygame.Surface, line: str, color: RGBA, left: int, baseline: int) -> None:
        runs = _runs(self, line)
        for face, run in runs:
            if face.is_lettered:
                paper.blits(letter_blits(run, face.size, face.scale, left, baseline), False)
            elif _extent(face, run)[0]:
                picture = (_rendered if face.scale == 1 else _shrunk)(face, run, color[:3])
                paper.blit(picture, (left, baseline - math.ceil(_extent(face, run)[1] / face.scale)))
            if len(runs) > 1:
                left += _width(face, run)


@lru_cache(maxsize=256)
def typeface_of(file: Path | None, size: float) -> Typeface:
    scale = 4 if size <= 24 else 2 if size <= 64 else 1
    enlarged = max(round(size * scale), 1)
    font = font_at(file, enlarged)
    return Typeface(file, enlarged, scale, round(font.get_ascent() / scale), round(-font.get_descent() / scale))


def _is_plain(line: str) -> bool:
    return line.isascii() and line.isprintable()


def _runs(face: Typeface, line: str) -> list[tuple[Typeface, str]]:
    """The parts of a line that are each in one font."""
    if _is_plain(line):
        return [(face, line)]
    return [(face._replace(file=file), run) for file, run in split_by_font(for_sdl(line).expandtabs(4), face.file)]


def _width(face: Typeface, run: str) -> int:
    if face.is_lettered:
        return -(-lettered_width(run, face.size) // face.scale)
    return -(-(_extent(face, run)[0] or _extent(face, " ")[0]) // face.scale)


def _reach(face: Typeface, run: str) -> int:
    if face.is_lettered:
        above, below = math.ceil(face.size * ABOVE), math.ceil(face.size * BELOW)
    else:
        _, above, below = _extent(face, run or " ")
    return math.ceil(max(above / face.scale - face.ascent, below / face.scale - face.descent, 0))


def _rendered(face: Typeface, line: str, color: tuple[int, int, int]) -> pygame.Surface:
    return font_at(face.file, face.size).render(line, True, color)


@lru_cache(maxsize=64)  # while a text is revealed or scrolled, most of its lines stay the same
def _shrunk(face: Typeface, line: str, color: tuple[int, int, int]) -> pygame.Surface:
    """The picture is first padded to what will be whole pixels, with the baseline between two rows."""
    picture, scale, top = _rendered(face, line, color), face.scale, -_extent(face, line)[1] % face.scale
    width, height = math.ceil(picture.get_width() / scale), math.ceil((picture.get_height() + top) / scale)
    padded = pygame.Surface((width * scale, height * scale), pygame.SRCALPHA)
    padded.fill((*color, 0))
    padded.blit(picture, (0, top))
    return pygame.transform.smoothscale(padded, (width, height))


@lru_cache(maxsize=256)
def _extent(face: Typeface, line: str) -> tuple[int, int, int]:
    """The width of pygame's picture of a line, and its height above and below the baseline."""
    font = font_at(face.file, face.size)
    (width, height), above = font.size(line), max([font.get_ascent(), *(_top(face, letter) for letter in set(line))])
    return width, above, height - above


@lru_cache(maxsize=4096)
def _top(face: Typeface, letter: str) -> int:
    return max((glyph[3] for glyph in font_at(face.file, face.size).metrics(letter) if glyph), default=0)


@lru_cache(maxsize=256)
def _clear_pixel(color: tuple[int, int, int], scale: int) -> bytearray:
    """Its colour is that of shrunk letters. On some processors, shrinking rounds a colour down."""
    sample = pygame.Surface((scale, scale), pygame.SRCALPHA)
    sample.fill(color)
    red, green, blue, _ = pygame.transform.smoothscale(sample, (1, 1)).get_at((0, 0))
    return bytearray((blue, green, red, 0))
