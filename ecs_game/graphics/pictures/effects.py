"""A look's `flash` and `blend`, put on its finished picture."""

from typing import Any

from ...core.look import SpriteLook
from ..backend import IS_CE, pygame
from .figures import Figure
from .images import rgba, with_alpha
from .shapes import RGBA
from .transforms import faded


def effects_of(look: Any) -> tuple[RGBA | None, bool]:
    """The colour of its flash, if it has one, and whether it is additive."""
    if not isinstance(look, SpriteLook):
        return None, False
    if look.blend not in ("normal", "add"):
        raise ValueError(f"blend is {look.blend!r}. Give 'normal' or 'add'.")
    return None if look.flash is None else rgba(look.flash, "flash"), look.blend == "add"


def with_effects(picture: Any, flash: RGBA | None, adds: bool) -> Any:
    """A `Picture`, flashed and ready to be added. Its pieces, if it has any, are `finished` as they are drawn."""
    if picture.surface is not None:
        return picture._replace(surface=finished(picture.surface, flash, adds))
    if picture.figure is not None and flash is not None:
        return picture._replace(figure=picture.figure._replace(color=mixed(picture.figure.color, flash)))
    return picture


def finished(surface: pygame.Surface, flash: RGBA | None, adds: bool) -> pygame.Surface:
    if flash is not None:
        surface = flashed(surface, flash)
    if not adds:
        return surface
    light = pygame.Surface(surface.get_size(), depth=32)  # on black, since pygame's addition ignores alpha
    light.blit(surface, (0, 0))
    return light


def mixed(color: RGBA, flash: RGBA) -> RGBA:
    red, green, blue = (
        round(own + (other - own) * flash[3] / 255) for own, other in zip(color[:3], flash, strict=False)
    )
    return red, green, blue, color[3]


def flashed(surface: pygame.Surface, flash: RGBA) -> pygame.Surface:
    """A copy with its colours mixed with the flash, and its alpha as it was."""
    alpha = surface.get_alpha()
    if alpha not in (None, 255):  # it is `faded`
        surface = surface.subsurface(surface.get_rect())
        surface.set_alpha(255)
    picture, ink = with_alpha(surface), pygame.Surface(surface.get_size(), pygame.SRCALPHA)
    kept = 255 - flash[3]
    ink.fill((kept, kept, kept, 255))
    picture.blit(ink, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)  # on pygame, a blended fill is far slower
    ink.fill(mixed((0, 0, 0, 0), flash))
    picture.blit(ink, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return faded(picture, 255 if alpha is None else alpha)


def add_all(target: Any, blits: list[Any]) -> None:
    if IS_CE:
        target.fblits(blits, pygame.BLEND_RGB_ADD)
    else:
        target.blits([(surface, place, None, pygame.BLEND_RGB_ADD) for surface, place in blits], False)


def add_figure(target: pygame.Surface, figure: Figure, x: float, y: float, degrees: float) -> None:
    left, top, right, bottom = figure.bounds(degrees)
    width, height = target.get_size()
    left, top = int(max(x + left - 1, 0)), int(max(y + top - 1, 0))
    right, bottom = int(min(x + right + 2, width)), int(min(y + bottom + 2, height))
    if left < right and top < bottom:
        light = pygame.Surface((right - left, bottom - top), depth=32)
        figure.draw(light, x - left, y - top, degrees)
        target.blit(light, (left, top), special_flags=pygame.BLEND_RGB_ADD)
