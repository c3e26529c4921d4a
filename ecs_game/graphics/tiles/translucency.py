"""Mends where translucent pixels were drawn over translucent ones.

pygame gets their alpha right, but mixes the colours as if the lower pixel were opaque. Drawn on black, the same
pixels come out right, only darkened by their alpha, which can be undone.
"""

import re
from collections.abc import Callable
from functools import cache

from ..backend import pygame

_RUN = re.compile(rb"([\x01-\xfe])\1*", re.DOTALL)  # of one alpha, so that one table serves all its pixels


def mended(picture: pygame.Surface, draw: Callable[[pygame.Surface], object]) -> pygame.Surface:
    """A clear surface that `draw` has drawn on, with its true colours. `draw` may be called once more."""
    pixels = bytearray(picture.get_buffer().raw)
    alphas = bytes(pixels[3::4])
    if not alphas.translate(None, b"\0\xff"):
        return picture
    black = pygame.Surface(picture.get_size(), pygame.SRCALPHA)
    black.fill((0, 0, 0, 255))
    draw(black)
    darkened = black.get_buffer().raw
    for run in _RUN.finditer(alphas):
        start, end = run.span()
        pixels[4 * start : 4 * end] = darkened[4 * start : 4 * end].translate(_lightening(alphas[start]))
    pixels[3::4] = alphas
    black.get_buffer().write(bytes(pixels))
    return black


@cache
def _lightening(alpha: int) -> bytes:
    """pygame rounds down as it blends, so a value is taken to be the middle of its step."""
    return bytes(min(round((value + 0.5) * 255 / alpha), 255) if value else 0 for value in range(256))
