"""Stretching, tinting and turning pictures."""

import itertools

from ..backend import pygame
from .shapes import RGBA

MARGIN = 2  # clear pixels round a picture that is turned smoothly, for its edge to blend into


def dressed(source: pygame.Surface, tint: RGBA, flip_x: bool, flip_y: bool) -> pygame.Surface:
    picture = pygame.transform.flip(source, flip_x, flip_y)
    if tint != (255, 255, 255, 255):
        picture.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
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
