"""Stretching, tinting and turning pictures."""

import itertools

from ..backend import pygame
from .shapes import RGBA

MARGIN = 2  # clear pixels round a picture that is turned smoothly, for its edge to blend into


def dressed(source: pygame.Surface, tint: RGBA, flip_x: bool, flip_y: bool) -> pygame.Surface:
    picture = pygame.transform.flip(source, flip_x, flip_y)
    if tint != (255, 255, 255, 255):
        multiply(picture, tint)
    return picture


def bled(source: pygame.Surface, margin: int) -> pygame.Surface:
    """A copy whose clear pixels have their neighbours' colours, so that blending with them leaves no dark fringe."""
    size = (source.get_width() + 2 * margin, source.get_height() + 2 * margin)
    colors, alphas = pygame.Surface(size, pygame.SRCALPHA), pygame.Surface(size, pygame.SRCALPHA)
    for x, y in itertools.product((-1, 1, 0), repeat=2):
        colors.blit(source, (margin + x, margin + y))
    colors.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MULT)
    alphas.blit(source, (margin, margin))
    alphas.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    colors.blit(alphas, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return colors


def turned(source: pygame.Surface, degrees: float, smooth: bool) -> pygame.Surface:
    """Clockwise. To be turned smoothly, a picture should be `bled`."""
    return pygame.transform.rotozoom(source, -degrees, 1) if smooth else pygame.transform.rotate(source, -degrees)


def faded(source: pygame.Surface, alpha: int) -> pygame.Surface:
    """It shares the source's pixels, so a fade paints nothing and takes no room in the cache."""
    if alpha >= 255:
        return source
    picture = source.subsurface(source.get_rect())
    picture.set_alpha(alpha)
    return picture


def brightness_as_alpha(source: pygame.Surface, color: tuple[int, int, int]) -> pygame.Surface:
    """A picture in one colour, as opaque as a grey one of 32 bits is bright."""
    picture = pygame.Surface(source.get_size(), pygame.SRCALPHA)
    picture.fill(color)
    pixels = bytearray(picture.get_buffer().raw)
    pixels[3::4] = source.get_buffer().raw[1::4]
    picture.get_buffer().write(bytes(pixels))
    return picture


def multiply(picture: pygame.Surface, color: RGBA) -> None:
    """In place. On pygame, a blended fill is far slower than this blit."""
    factors = pygame.Surface(picture.get_size(), pygame.SRCALPHA)
    factors.fill(color)
    picture.blit(factors, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)


def outlined(source: pygame.Surface, radius: int, color: RGBA) -> pygame.Surface:
    """With a rim round all that it shows. The source needs a clear margin of that width.

    The rim is the source's shape, swept over a disc. Each row of the disc is one blit of a copy that is widened to it.
    """
    row, rim = source.copy(), pygame.Surface(source.get_size(), pygame.SRCALPHA)
    multiply(row, (0, 0, 0, color[3]))
    rim.fill((*color[:3], 0))
    reach = 0
    for down in range(radius, -1, -1):
        while (reach + 1) ** 2 + down**2 <= radius * (radius + 1):
            narrower, reach = row.copy(), reach + 1
            for across in -1, 1:
                row.blit(narrower, (across, 0), special_flags=pygame.BLEND_RGBA_MAX)
        for y in {-down, down}:
            rim.blit(row, (0, y), special_flags=pygame.BLEND_RGBA_MAX)
    rim.blit(source, (0, 0))
    return rim
