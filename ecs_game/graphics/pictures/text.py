"""Pictures of text."""

import functools
import io
import math
from pathlib import Path

from ...errors import GameFileError
from ...files.game import read_bytes
from ..backend import pygame
from ..unicode import for_sdl
from .lettering import DESIGN_SIZE, Lettering
from .shapes import RGBA

LINE_SPACING = 1.25  # of the font's size; fixed, because the two pygames measure a line differently
WIDEST_LINE = 32768  # pixels

_lettering = Lettering(lambda size: _font(None, size))


def paint_text(text: str, color: RGBA, font_file: Path | None, size: int, align: str) -> pygame.Surface:
    """The middle of the picture is the middle of the lines, whichever letters they hold."""
    # Letters are put on whole pixels, which spaces small ones unevenly. So those are set larger, and shrunk.
    scale = 4 if size <= 24 else 2 if size <= 64 else 1
    font = _font(font_file, size * scale)
    lettered = size * scale if font_file is None and size <= DESIGN_SIZE else None
    lines = [_set_line(font, line, color, lettered) for line in for_sdl(text).expandtabs(4).split("\n")]
    step = round(size * LINE_SPACING)
    ascent, descent = round(font.get_ascent() / scale), round(-font.get_descent() / scale)
    # Accents and descenders can reach past the font's own ascent and descent.
    reach = max(max(base / scale - ascent, (line.get_height() - base) / scale - descent, 0) for line, base in lines)
    margin = math.ceil(reach)
    width = math.ceil(max(line.get_width() for line, _ in lines) / scale)
    height = step * (len(lines) - 1) + ascent + descent + 2 * margin
    picture = pygame.Surface((width * scale, height * scale), pygame.SRCALPHA)
    picture.fill((*color[:3], 0))  # so that shrinking blends the edges with their own colour, not with black
    for number, (line, base) in enumerate(lines):
        spare = width - math.ceil(line.get_width() / scale)
        left = {"left": 0, "center": spare // 2, "right": spare}[align]
        picture.blit(line, (left * scale, (margin + ascent + number * step) * scale - base))
    if scale > 1:
        picture = pygame.transform.smoothscale(picture, (width, height))
    if color[3] < 255:
        picture.fill((255, 255, 255, color[3]), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _set_line(font: pygame.font.Font, line: str, color: RGBA, lettered: int | None) -> tuple[pygame.Surface, int]:
    """A line's picture, and how far down in it the baseline lies. `lettered` is a size for `Lettering` to set it in."""
    width = font.size(line)[0]
    if width > WIDEST_LINE:
        raise ValueError(f"has a line of {len(line)} letters, too wide to draw. Break it with '\\n'.")
    if lettered is not None:
        return _lettering.set_line(line, lettered, color[:3])
    baseline = max([font.get_ascent(), *(glyph[3] for glyph in font.metrics("".join(set(line))) if glyph)])
    return font.render(line if width else " ", True, color[:3]), baseline


def _font(file: Path | None, size: int) -> pygame.font.Font:
    if not pygame.font.get_init():
        _open_font.cache_clear()  # a font from before pygame.quit() would crash the process
        pygame.font.init()
    if not _open_font.cache_info().currsize:
        pygame.register_quit(_open_font.cache_clear)
    return _open_font(file, size)


@functools.lru_cache(maxsize=16)
def _read_font(file: Path) -> bytes:
    """Once for all sizes."""
    data = read_bytes(file)
    if data[:4] not in (b"\0\1\0\0", b"OTTO", b"true", b"ttcf"):  # pygame opens anything, and crashes when it is used
        raise _not_a_font(file)
    return data


@functools.lru_cache(maxsize=64)
def _open_font(file: Path | None, size: int) -> pygame.font.Font:
    if file is None:  # by path, because Font(None, size) shrinks the size by a third
        return pygame.font.Font(Path(pygame.__file__).with_name(pygame.font.get_default_font()), size)
    try:
        font = pygame.font.Font(io.BytesIO(_read_font(file)), size)
        font.render("a", True, "white")
    except (pygame.error, OSError):
        _read_font.cache_clear()  # so that the file is read again once it is mended
        raise _not_a_font(file) from None
    return font


def _not_a_font(file: Path) -> GameFileError:
    return GameFileError(f"{file} is not a font, or is damaged. Give a TTF or OTF file.")
