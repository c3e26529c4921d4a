"""Finds the appearance of an equal look, so that a crowd, an animation or a restored world is painted only once."""

from dataclasses import fields
from operator import attrgetter
from pathlib import PurePath
from typing import Any, Final, final

from ..core.fields import PLACING_FIELDS
from ..files.atlas import Region
from .draw_list import Appearance, Sprite

MOST_KEPT: Final = 4096
MOST_BYTES: Final = 16.0 * 2**20
_OUTLINE: Final[Any] = attrgetter("width", "height", "radius", "shape", "offset", "parts")


def is_file(image: object) -> bool:
    """Or a part of one, or no image at all: nothing that can change."""
    return image is None or isinstance(image, (str, Region, PurePath))


@final
class Appearances:
    """It is keyed by a look's fields, but for those that place it and those that are `ignored`."""

    def __init__(self, ignored: tuple[str, ...] = ()) -> None:
        self.ignored: Final = {*PLACING_FIELDS, "hud", "parallax", "image", *ignored}
        self.readers: Final[dict[type, Any]] = {}
        self.kept: Final[dict[object, Appearance]] = {}
        self.bytes = 0.0
        self.images: Final[dict[int, tuple[object, int]]] = {}  # by id: one is kept, so that no other gets its id
        self.numbers: Final[dict[object, int]] = {}  # of equal images

    def key_of(self, sprite: Sprite, more: object) -> object:
        """None for a look that can change unseen: text may be any object, and a surface may be drawn on."""
        if not sprite.has_rotation:
            return None
        look: Any = sprite.look
        image = look.image
        if not is_file(image):
            return None
        reader = self.readers.get(type(look))
        if reader is None:
            names = [field.name for field in fields(look) if field.name not in self.ignored]
            reader = self.readers[type(look)] = attrgetter(*names)
        if image is not None:
            return reader(look), self.number_of(image), more
        return reader(look), None if sprite.collider is None else _OUTLINE(sprite.collider), more

    def number_of(self, image: object) -> object:
        """An animation changes the image often, and a `Region` is slow to hash."""
        known = self.images.get(id(image))
        if known is not None:
            return known[1]
        if len(self.images) >= MOST_KEPT:
            self.images.clear()
        if len(self.numbers) >= 4 * MOST_KEPT:
            self.images.clear()
            self.numbers.clear()
            self.kept.clear()
        try:
            number = self.numbers.setdefault(image, len(self.numbers))
        except TypeError:  # it holds a list
            return image
        self.images[id(image)] = image, number
        return number

    def find(self, key: object) -> Appearance | None:
        try:
            return self.kept.get(key)
        except TypeError:  # it holds a list, or the parts of a compound
            return None

    def keep(self, key: object, appearance: Appearance) -> None:
        if key is None or appearance.bytes > MOST_BYTES / 4:
            return
        if len(self.kept) >= MOST_KEPT or self.bytes > MOST_BYTES:
            self.kept.clear()
            self.bytes = 0.0
        try:
            self.kept[key] = appearance
        except TypeError:
            return
        self.bytes += appearance.bytes
