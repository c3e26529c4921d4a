"""A cache of pictures that is bounded by their pixels, not their number."""

import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar

from ..backend import pygame

P = ParamSpec("P")
T = TypeVar("T")
Recipe = tuple[Callable[..., pygame.Surface], tuple[Any, ...]]  # a function that paints, and its arguments

MOST_BYTES = 64 * 2**20
_OVERHEAD = 512  # bytes that a surface and its key cost beside the pixels


class PictureCache:
    """Keeps what was used most recently, and beside that the latest picture too large to share the room."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self.most_bytes = most_bytes
        self.bytes = 0
        self._pictures: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._giant: dict[Hashable, pygame.Surface] = {}
        self._companions: dict[int, tuple[object, Any]] = {}

    def get(self, paint: Callable[P, pygame.Surface], *args: P.args, **kwargs: P.kwargs) -> pygame.Surface:
        """What `paint(*args)` gives. It is called only if that is not kept."""
        key = (paint, args, *kwargs.items())
        picture = self._pictures.get(key)
        if picture is not None:
            self._pictures.move_to_end(key)
            return picture
        if key in self._giant:
            return self._giant[key]
        picture = paint(*args, **kwargs)
        if _cost(picture) > self.most_bytes / 2:  # apart, or each tile cut from such a sheet would push the sheet out
            self._giant = {key: picture}
            return picture
        self._pictures[key] = picture
        self.bytes += _cost(picture)
        while self.bytes > self.most_bytes:
            self.bytes -= _cost(self._pictures.popitem(last=False)[1])
        return picture

    def companion(self, owner: object, make: Callable[[], T]) -> T:
        """What `make()` gave for this very object, kept for as long as the object lives. It must bound itself."""
        if id(owner) not in self._companions:
            self._adopt(owner, make())
        found: T = self._companions[id(owner)][1]
        return found

    def _adopt(self, owner: object, companion: object) -> None:
        identity, cache = id(owner), weakref.ref(self)

        def forget(_: object) -> None:
            if (alive := cache()) is not None:
                del alive._companions[identity]

        self._companions[identity] = (weakref.ref(owner, forget), companion)


def _cost(picture: pygame.Surface) -> int:
    return picture.get_width() * picture.get_height() * 4 + _OVERHEAD
