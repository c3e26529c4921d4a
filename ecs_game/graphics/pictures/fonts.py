"""Opening fonts."""

import functools
import io
from pathlib import Path

from ...errors import GameFileError
from ...files.game import read_bytes
from ..backend import pygame


def font_at(file: Path | None, size: int) -> pygame.font.Font:
    """With no file it is pygame's own. Do not keep it: a font from before `pygame.quit()` crashes the process."""
    if not pygame.font.get_init():
        _open_font.cache_clear()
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
