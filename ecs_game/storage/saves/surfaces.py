"""How a `pygame.Surface` is stored: its size, and its pixels as compressed RGBA."""

import base64
import zlib
from typing import Any

SURFACE = "pygame.Surface"  # the tag. With the dot, it cannot be the name of a game's own class.
MOST_PIXELS = 8192 * 8192


def encode_surface(surface: Any) -> dict[str, Any]:
    from ...graphics.backend import pygame  # here, as most games save no surface
    from ...graphics.pictures.images import flattened

    pixels = zlib.compress(pygame.image.tobytes(flattened(surface), "RGBA"), 1)
    return {"width": surface.get_width(), "height": surface.get_height(), "rgba": base64.b64encode(pixels).decode()}


def decode_surface(width: int, height: int, rgba: str) -> Any:
    from ...graphics.backend import pygame
    from ...graphics.pictures.images import with_alpha

    if min(width, height) < 0 or max(width, 1) * max(height, 1) > MOST_PIXELS:
        raise ValueError(f"it is {width} x {height} pixels")
    try:
        pixels = zlib.decompressobj().decompress(base64.b64decode(rgba, validate=True), 4 * width * height + 1)
    except zlib.error:
        pixels = b""
    if len(pixels) != 4 * width * height:
        raise ValueError(f"its pixels do not fill {width} x {height}")
    if not pixels:
        return pygame.Surface((width, height), pygame.SRCALPHA)
    return with_alpha(pygame.image.frombytes(pixels, (width, height), "RGBA"))
