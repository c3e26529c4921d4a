"""Turns a `Label` into a picture."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ...files.game import locate
from ..backend import pygame
from .cache import PictureCache
from .shapes import RGBA
from .text import paint_text

LARGEST_FONT = 8192
LARGEST_ZOOMED_FONT = 128  # text that is zoomed further is stretched
_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}


class LabelPicture(NamedTuple):
    """`surface` is to be stretched to `size`, with its corner at `left`, `top` from the position."""

    recipe: tuple[Callable[..., pygame.Surface], tuple[Any, ...]]  # gives the surface, and is its key in the cache
    surface: pygame.Surface
    size: tuple[int, int]
    left: float
    top: float


def label_picture(cache: PictureCache, label: Any, color: RGBA, zoom: float) -> LabelPicture:
    if label.align not in _ALIGNMENTS:
        raise ValueError(f"align is {label.align!r}. Give 'left', 'center' or 'right'.")
    if not 0 <= label.size <= LARGEST_FONT:
        raise ValueError(f"size is {label.size}. Give pixels from 0 to {LARGEST_FONT}.")
    font = None if label.font is None else locate(label.font)
    wanted = max(round(label.size * zoom), 1)
    size = min(wanted, max(round(label.size), LARGEST_ZOOMED_FONT))
    arguments = (str(label.text), color, font, size, label.align)
    surface = cache.get(paint_text, *arguments)
    width, height = (max(round(side * (wanted / size)), 1) for side in surface.get_size())
    return LabelPicture(
        (paint_text, arguments), surface, (width, height), -width * _ALIGNMENTS[label.align], -height / 2
    )
