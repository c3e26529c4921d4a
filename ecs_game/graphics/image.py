"""The type of a sprite's image."""

from typing import TYPE_CHECKING, TypeAlias

from ..files import atlas

if TYPE_CHECKING:
    from pygame import Surface

    Image: TypeAlias = atlas.Image | Surface
else:  # so that the components load no pygame
    Image = atlas.Image
