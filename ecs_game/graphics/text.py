"""Pictures of text."""

import functools
import io
from pathlib import Path

from ..backend import pygame
from ..errors import GameFileError
from ..files import read_bytes
from .shapes import RGBA

LINE_SPACING = 1.25  # of the font's size; fixed, because the two pygames measure a line differently


def paint_text(text: str, color: RGBA, font_file: Path | None, size: int, align: str) -> pygame.Surface:
    font = _font(font_file, size)
    lines = [font.render(line or " ", True, color[:3]) for line in text.expandtabs(4).replace("\0", "").split("\n")]
    step = round(size * LINE_SPACING)
    width = max(line.get_width() for line in lines)
    picture = pygame.Surface((width, step * (len(lines) - 1) + font.get_ascent() - font.get_descent()), pygame.SRCALPHA)
    for number, line in enumerate(lines):
        spare = width - line.get_width()
        picture.blit(line, ({"left": 0, "center": spare // 2, "right": spare}[align], number * step))
    if color[3] < 255:
        picture.fill((255, 255, 255, color[3]), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _font(file: Path | None, size: int) -> pygame.font.Font:
    if not pygame.font.get_init():
        _open_font.cache_clear()  # a font from before pygame.quit() would crash the process
        pygame.font.init()
    if not _open_font.cache_info().currsize:
        pygame.register_quit(_open_font.cache_clear)
    return _open_font(file, size)


@functools.lru_cache(maxsize=64)
def _open_font(file: Path | None, size: int) -> pygame.font.Font:
    if file is None:  # by path, because Font(None, size) shrinks the size by a third
        return pygame.font.Font(Path(pygame.__file__).with_name(pygame.font.get_default_font()), size)
    data = read_bytes(file)
    if data[:4] in (b"\0\1\0\0", b"OTTO", b"true", b"ttcf"):  # pygame opens anything, and crashes when it is used
        try:
            font = pygame.font.Font(io.BytesIO(data), size)
            font.render("a", True, "white")
        except (pygame.error, OSError):
            pass
        else:
            return font
    raise GameFileError(f"{file} is not a font, or is damaged. Give a TTF or OTF file.")
