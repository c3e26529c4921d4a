"""A whole map as one picture."""

from pathlib import Path

from ecs_game.components import Position
from ecs_game.systems import render

from ..backend import pygame
from ..core.world import World
from ..errors import GameFileError
from ..geometry.shapes import Box
from ..graphics.canvas import Canvas
from ..graphics.translucency import mended

MOST_PIXELS = 2**28  # a gigabyte
LARGEST_SIDE = 2**16
_ROUNDING = 0.499  # Tiled rounds each place, where drawing floors it
_BAND = 1024  # rows drawn at a time. Each layer keeps what is in view, and would keep the whole map.


def picture_of_world(world: World, area: Box, source: Path) -> pygame.Surface:
    """An area at 1:1 on a transparent background, drawn as a game draws it. The entities are moved on the way."""
    width, height = int(area.width), int(area.height)
    if width * height > MOST_PIXELS or max(width, height) > LARGEST_SIDE:
        raise GameFileError(
            f"{source} is {width:,} x {height:,} pixels. A picture can have {MOST_PIXELS:,}, and {LARGEST_SIDE:,} "
            "a side. Leave out --screenshot to scroll round it."
        )
    picture, canvas = pygame.Surface((width, height), pygame.SRCALPHA), Canvas((1, 1), smooth=False)
    world.add_resource(canvas)

    def draw(surface: pygame.Surface) -> None:
        canvas.surface = surface
        render(world, 0)

    can_overlap = len(list(world.query(Position))) > 1  # mending rounds once more
    _shift(world, area.left - _ROUNDING, area.top - _ROUNDING)
    for top in range(0, height, _BAND):
        band = pygame.Surface((width, min(_BAND, height - top)), pygame.SRCALPHA)
        draw(band)
        picture.blit(mended(band, draw) if can_overlap else band, (0, top))
        _shift(world, 0, _BAND)
    return picture


def _shift(world: World, left: float, up: float) -> None:
    for _, position in world.query(Position):
        position.x -= left
        position.y -= up
