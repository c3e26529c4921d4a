"""Pictures of boxes and circles."""

import itertools
import math

from ..backend import IS_CE, pygame

RGBA = tuple[int, int, int, int]

# Curves are drawn this many times too large and shrunk, which smooths their edges.
OVERSAMPLING = 4
MOST_OVERSAMPLED_PIXELS = 1024 * 1024
# Pixels across. Up to this, a shape keeps hard edges, which blit twice as fast: such shapes come in thousands.
LARGEST_HARD_EDGED = 8


def paint_shape(width: int, height: int, color: RGBA, rounding: float, outline: float) -> pygame.Surface:
    """A box with rounded corners. With a `rounding` of half its size it is a circle."""
    rounding = min(rounding, width / 2, height / 2)
    if color[3] == 255 and (not rounding or max(width, height) <= LARGEST_HARD_EDGED):
        return _hard_edged(width, height, color, rounding, outline)
    scale = OVERSAMPLING if rounding and width * height <= MOST_OVERSAMPLED_PIXELS else 1
    picture = pygame.Surface((width * scale, height * scale), pygame.SRCALPHA)
    picture.fill((*color[:3], 0))  # so that shrinking blends the edge with its own colour, not with black
    _draw(picture, color, rounding * scale, outline * scale)
    return pygame.transform.smoothscale(picture, (width, height)) if scale > 1 else picture


def _hard_edged(width: int, height: int, color: RGBA, rounding: float, outline: float) -> pygame.Surface:
    picture = pygame.Surface((width, height), depth=32)
    if rounding or outline:
        key = (color[0] ^ 255, color[1], color[2])
        picture.fill(key)
        picture.set_colorkey(key, 0 if IS_CE else pygame.RLEACCEL)  # run-length encoding slows pygame-ce down
    (_plot if rounding else _draw)(picture, color, rounding, outline)
    return picture


def _plot(picture: pygame.Surface, color: RGBA, rounding: float, outline: float) -> None:
    """Colour each pixel whose centre is in the shape. pygame's own tiny circles are diamonds."""
    width, height = picture.get_size()
    for x, y in itertools.product(range(width), range(height)):
        across = abs(x + 0.5 - width / 2) - (width / 2 - rounding)
        down = abs(y + 0.5 - height / 2) - (height / 2 - rounding)
        depth = rounding - math.hypot(max(across, 0), max(down, 0)) - min(max(across, down), 0)
        if 0 <= depth < (max(outline, 1) if outline else math.inf):
            picture.set_at((x, y), color)


def _draw(picture: pygame.Surface, color: RGBA, rounding: float, outline: float) -> None:
    area = picture.get_rect()
    rim = max(round(outline), 1) if outline else 0
    if area.width == area.height == 2 * rounding and area.width % 2 == 0:
        pygame.draw.circle(picture, color, area.center, rounding, rim)
    else:
        pygame.draw.rect(picture, color, area, rim, border_radius=round(rounding))
