"""A cache of pictures that is bounded by their pixels, not their number."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import ParamSpec

from ..backend import pygame

P = ParamSpec("P")

MOST_BYTES = 64 * 2**20
_OVERHEAD = 512  # bytes that a surface and its key cost beside the pixels


class PictureCache:
    """Keeps what was used most recently."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self.most_bytes = most_bytes
        self.bytes = 0
        self._pictures: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def get(self, paint: Callable[P, pygame.Surface], *args: P.args, **kwargs: P.kwargs) -> pygame.Surface:
        """What `paint(*args)` gives. It is called only if that is not kept."""
        key = (paint, args, *kwargs.items())
        picture = self._pictures.get(key)
        if picture is not None:
            self._pictures.move_to_end(key)
            return picture
        picture = self._pictures[key] = paint(*args, **kwargs)
        self.bytes += _cost(picture)
        while self.bytes > self.most_bytes and len(self._pictures) > 1:
            self.bytes -= _cost(self._pictures.popitem(last=False)[1])
        return picture


def _cost(picture: pygame.Surface) -> int:
    return picture.get_width() * picture.get_height() * 4 + _OVERHEAD
