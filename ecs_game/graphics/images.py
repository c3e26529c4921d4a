"""Reading and writing image files."""

import io
from pathlib import Path

from ..backend import pygame
from ..errors import GameFileError
from ..files import read_bytes


def load_image(path: str | Path) -> pygame.Surface:
    """An image file as 32-bit pixels with alpha. It needs no window."""
    data = read_bytes(path)
    try:
        loaded = pygame.image.load(io.BytesIO(data), Path(path).name)
    except pygame.error as error:
        raise GameFileError(f"{path} is not an image, or is damaged ({error}). Save it as a PNG.") from None
    image = pygame.Surface(loaded.get_size(), pygame.SRCALPHA)
    image.blit(loaded, (0, 0))
    return image


def save_image(surface: pygame.Surface, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            pygame.image.save(surface, file, path.name)
    except OSError as error:
        raise GameFileError(f"{path} cannot be written: {error.strerror}. Choose another place.") from None
