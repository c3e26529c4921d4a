"""Opening fonts."""

import functools
import io
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ...errors import GameFileError
from ...files.game import read_bytes
from ..backend import pygame


class InstalledFont(NamedTuple):
    """One of the machine's. It is no file of the game, so replays and builds do not note it."""

    path: str


FontFile: TypeAlias = Path | InstalledFont | None
_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")  # pygame opens anything, and crashes when it is used


def font_at(file: FontFile, size: int) -> pygame.font.Font:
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
    try:
        data = read_bytes(file)
    except GameFileError as error:
        if file.suffix:
            raise
        raise GameFileError(f"{error} font= takes the path of a TTF or OTF file, not a font's name.") from None
    if data[:4] not in _SIGNATURES:
        raise _not_a_font(file)
    return data


@functools.lru_cache(maxsize=64)
def _open_font(file: FontFile, size: int) -> pygame.font.Font:
    if file is None:  # by path, because Font(None, size) shrinks the size by a third
        return pygame.font.Font(Path(pygame.__file__).with_name(pygame.font.get_default_font()), size)
    try:
        font = pygame.font.Font(io.BytesIO(_read_font(file)) if isinstance(file, Path) else _checked(file.path), size)
        font.render("a", True, "white")
    except (pygame.error, OSError):
        _read_font.cache_clear()  # so that the file is read again once it is mended
        raise _not_a_font(file if isinstance(file, Path) else file.path) from None
    return font


def _checked(path: str) -> str:
    with Path(path).open("rb") as stream:
        if stream.read(4) not in _SIGNATURES:
            raise _not_a_font(path)
    return path


def _not_a_font(file: Path | str) -> GameFileError:
    return GameFileError(f"{file} is not a font, or is damaged. Give a TTF or OTF file.")
