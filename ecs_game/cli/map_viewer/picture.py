"""A whole map as one picture."""

from pathlib import Path

from ecs_game.components import Position
from ecs_game.systems import render

from ...core.world import World
from ...errors import GameFileError
from ...geometry.shapes import Box
from ...graphics.backend import pygame
from ...graphics.canvas import Canvas

MOST_PIXELS = 2**28  # a gigabyte
LARGEST_SIDE = 2**16
_ROUNDING = 0.499  # Tiled rounds each place, where drawing floors it
_BAND = 1024  # rows drawn at a time, so that drawing keeps few patches of tiles in memory


def picture_of_world(world: World, area: Box, source: Path) -> pygame.Surface:
    """An area at 1:1 on a transparent background, as the game draws it. This moves the entities."""
    width, height = int(area.width), int(area.height)
    if width * height > MOST_PIXELS or max(width, height) > LARGEST_SIDE:
        raise GameFileError(
            f"{source} is {width:,} x {height:,} pixels. A picture can have {MOST_PIXELS:,}, and {LARGEST_SIDE:,} "
            "a side. Leave out --screenshot to scroll round it."
        )
    picture, canvas = pygame.Surface((width, height), pygame.SRCALPHA), Canvas((1, 1), smooth=False)
    world.add_resource(canvas)
    _shift(world, area.left - _ROUNDING, area.top - _ROUNDING)
    for top in range(0, height, _BAND):
        canvas.surface = pygame.Surface((width, min(_BAND, height - top)), pygame.SRCALPHA)
        render(world, 0)
        picture.blit(canvas.surface, (0, top))
        _shift(world, 0, _BAND)
    return picture


def _shift(world: World, left: float, up: float) -> None:
    for _, position in world.query(Position):
        position.x -= left
        position.y -= up
