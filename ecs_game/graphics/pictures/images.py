"""Reading and writing image files."""

import io
from pathlib import Path
from typing import Any

from ...errors import GameFileError, did_you_mean, unwritable
from ...files.atlas import Image, Region
from ...files.game import locate, read_bytes
from ..backend import pygame
from ..unicode import for_sdl
from .cache import PictureCache, Recipe
from .transforms import multiply


def load_image(path: str | Path) -> pygame.Surface:
    """An image file as 32-bit pixels with alpha. It needs no window."""
    data = read_bytes(path)
    try:
        loaded = pygame.image.load(io.BytesIO(data), for_sdl(Path(path).name))
    except pygame.error as error:
        raise GameFileError(f"{path} is not an image, or is damaged ({error}). Save it as a PNG.") from None
    if data.startswith(b"\x89PNG") and loaded.get_bitsize() == 16:
        loaded = _from_grey_and_alpha(loaded)
    return with_alpha(loaded)


def _from_grey_and_alpha(surface: pygame.Surface) -> pygame.Surface:
    """Mend a greyscale PNG with a transparent colour, as read by SDL_image 2.0.5, which pygame 2.6.1 brings on Linux.

    Each pixel is a grey byte and an alpha byte, but the surface calls them 16-bit colour. No other PNG loads as that.
    """
    (width, height), pitch, raw = surface.get_size(), surface.get_pitch(), surface.get_buffer().raw
    pairs = b"".join(raw[row * pitch : row * pitch + 2 * width] for row in range(height))
    pixels = bytearray(4 * width * height)
    pixels[0::4] = pixels[1::4] = pixels[2::4] = pairs[0::2]
    pixels[3::4] = pairs[1::2]
    return pygame.image.frombytes(bytes(pixels), (width, height), "RGBA")


def with_alpha(surface: pygame.Surface) -> pygame.Surface:
    """A copy in 32-bit pixels with alpha."""
    image = pygame.Surface(surface.get_size(), pygame.SRCALPHA)
    image.blit(surface, (0, 0))
    return image


def flattened(surface: pygame.Surface) -> pygame.Surface:
    """A copy of a game's own surface, with its colour key and its `set_alpha` turned into the alpha of each pixel."""
    opaque, alpha = surface.copy(), surface.get_alpha()  # a copy can be blitted while `surfarray` locks the original
    opaque.set_alpha(None if alpha is None else 255)
    image = with_alpha(opaque)
    if alpha is not None and alpha < 255:
        multiply(image, (255, 255, 255, alpha))
    return image


def save_image(surface: pygame.Surface, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            pygame.image.save(surface, file, for_sdl(path.name))
    except OSError as error:
        raise unwritable(path, error) from None


def picture_of(cache: PictureCache, image: Image) -> pygame.Surface:
    """A file or a region of one. The surface is shared: copy it before changing it."""
    paint, arguments = file_recipe(cache, image)
    return cache.get(paint, *arguments)


def file_recipe(cache: PictureCache, image: Image) -> Recipe:
    return (_cut, (cache, locate(image.file), image)) if isinstance(image, Region) else (load_image, (locate(image),))


def _cut(cache: PictureCache, path: Path, region: Region) -> pygame.Surface:
    sheet = cache.get(load_image, path)
    picture = sheet.subsurface(_area_of(region, *sheet.get_size())).copy()
    if region.color_key is not None:
        keyed = pygame.mask.from_threshold(picture, region.color_key, (1, 1, 1, 255))
        keyed.to_surface(picture, setcolor=(0, 0, 0, 0), unsetcolor=None)
    return picture


def _area_of(region: Region, sheet_width: int, sheet_height: int) -> tuple[int, int, int, int]:
    width, height = region.size or (sheet_width - region.left, sheet_height - region.top)
    step_x, step_y = width + region.spacing, height + region.spacing
    if min(width, height) > 0 and min(region.left, region.top, region.spacing) >= 0:
        columns = max((sheet_width - region.left + region.spacing) // step_x, 0)
        rows = max((sheet_height - region.top + region.spacing) // step_y, 0)
        if 0 <= region.index < columns * rows:
            row, column = divmod(region.index, columns)
            return region.left + column * step_x, region.top + row * step_y, width, height
        if region.index:
            raise GameFileError(
                f"{region.file} has no tile {region.index}: it holds {columns} x {rows} tiles of {width} x {height} "
                "pixels, counted from 0. Check the index, tile size, margin and spacing."
            )
    raise GameFileError(
        f"{region.file} is {sheet_width} x {sheet_height} pixels, and has no tile of {width} x {height} "
        f"at ({region.left}, {region.top}). Check the tile size, margin and spacing."
    )


def rgba(color: Any, owner: str = "", opacity: float = 1) -> tuple[int, int, int, int]:
    try:
        if isinstance(color, int):
            raise ValueError
        red, green, blue, alpha = pygame.Color(color)
    except (ValueError, TypeError):
        hint = did_you_mean(color, pygame.color.THECOLORS) if isinstance(color, str) else ""
        if isinstance(color, Path) or (isinstance(color, str) and "." in color):
            hint = " For a picture, write image= before it."
        problem = f"color {color!r} is unknown.{hint} Give a name, '#rrggbb', or 3 or 4 numbers from 0 to 255."
        raise ValueError(f"{owner} {problem}".lstrip()) from None
    return red, green, blue, round(alpha * min(opacity, 1))
