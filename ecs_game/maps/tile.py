"""What a cell holds: a picture, and shapes to collide with."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal

from ..core.look import Color
from ..errors import unknown
from ..files.atlas import Image, Region
from .properties import Properties, frozen

_FITS = ("stretch", "contain", "own")
_IMAGES = (Region, str, Path, type(None))
_MAPPINGS = (Properties, dict, Mapping)  # the first two are far quicker to tell


@dataclass(frozen=True, slots=True)
class TileShape:
    """A shape of some `kind` that a tile collides with. Its bounds start `left` and `top` pixels into the cell.

    A circle's `width` is its diameter. A ramp is solid from the bottom of its bounds up to a straight surface,
    whose height at the left and right edges is `slope`, as fractions of `height`. With `ceiling` it is upside down.
    A polygon and a chain are given by their `points`, and their bounds must hold those.
    """

    kind: Literal["box", "circle", "ramp", "polygon", "chain"]
    left: float
    top: float
    width: float
    height: float
    _: KW_ONLY
    slope: tuple[float, float] = (1.0, 1.0)
    ceiling: bool = False
    points: tuple[tuple[float, float], ...] = ()
    """In pixels from the cell's top left corner."""
    one_way: bool = False
    """Only its top blocks, and only what comes from above."""
    sensor: bool = False
    """It reports collisions, and blocks nothing."""


@dataclass(frozen=True, slots=True)
class Tile:
    """A kind of cell in a `TileLayer`. It cannot change: put another in its place.

    With neither `image` nor `color` it is invisible. Each of `solid`, `one_way`, `slope` and `sensor` makes it collide.
    """

    image: Image | None = None
    """An image file, or a `Region` of an `Atlas`."""
    _: KW_ONLY
    color: Color | None = None
    """Fills the cell, or the part under the slope. With an image, it tints that."""
    solid: bool = False
    """The whole cell blocks."""
    one_way: bool = False
    """Only its top blocks, and only what comes from above."""
    slope: tuple[float, float] | None = None
    """The ground's height at the left and right edges, from 0, the cell's bottom, to 1, its top."""
    sensor: bool = False
    """It reports collisions, and blocks nothing."""
    properties: Mapping[str, Any] = Properties()
    """Values of your own, such as `{"damage": 2}`."""
    frames: Sequence[tuple[Image, float]] = ()
    """An animation that repeats in place of `image`: each picture, and the seconds that it lasts."""
    fit: Literal["stretch", "contain", "own"] = "stretch"
    """The picture fills the cell, fits inside it, or keeps its own size and stands on the cell's bottom left."""
    offset: tuple[float, float] = (0, 0)
    """Moves the picture, in pixels."""
    flip_x: bool = False
    """Mirrors the picture, left to right."""
    flip_y: bool = False
    """Mirrors the picture, top to bottom."""
    flip_diagonal: bool = False
    """Swaps the picture's x and y, before the other two flips."""
    rotation: float = 0
    """Turns the picture about its centre after the flips, in degrees clockwise."""
    shapes: tuple[TileShape, ...] = ()
    """The shapes drawn for it in a map editor, already flipped. They replace the shape of the whole cell."""

    def __post_init__(self) -> None:
        if not isinstance(self.image, _IMAGES):
            raise TypeError(f"Tile image is {self.image!r}. Give a file's path or a part of an atlas: atlas[0].")
        if not isinstance(self.properties, _MAPPINGS):
            raise TypeError(f"Tile properties is {self.properties!r}. Give a dict: {{'damage': 2}}.")
        for name in ("color", "slope", "properties", "frames", "offset", "shapes"):
            if (value := getattr(self, name)) is not None and (fixed := frozen(value)) is not value:
                object.__setattr__(self, name, fixed)
        if self.slope is not None and not _is_slope(self.slope):
            raise ValueError(f"Tile slope is {self.slope!r}. Give two heights from 0 to 1, not both 0: (0, 0.5).")
        if self.fit not in _FITS:
            raise ValueError(unknown("fit", self.fit, _FITS))
        if self.frames != () and not all(map(_is_frame, self.frames)):
            raise ValueError(f"Tile frames is {self.frames!r}. Give (image, seconds) pairs: [(atlas[0], 0.2), ...].")
        try:
            hash(self)
        except TypeError as error:
            raise TypeError(
                f"A Tile holds only values that cannot change ({error}). Use numbers, text, tuples or frozen classes."
            ) from None

    @property
    def collides(self) -> bool:
        """Whether it has any shape."""
        return bool(self.shapes or self.solid or self.one_way or self.sensor or self.slope)


_SETTERS = [getattr(Tile, each.name).__set__ for each in fields(Tile)]
_ALL_BUT_IMAGE = attrgetter(*(each.name for each in fields(Tile)[1:]))


def with_image(tile: Tile, image: Region) -> Tile:
    """As `dataclasses.replace`, but faster, because it does not check the other fields again."""
    copy = object.__new__(Tile)
    for put, value in zip(_SETTERS, (image, *_ALL_BUT_IMAGE(tile)), strict=True):
        put(copy, value)
    return copy


def outlines_of(tile: Tile, width: float, height: float) -> tuple[TileShape, ...]:
    """What a tile collides with in a cell of this size."""
    if tile.shapes or not tile.collides:
        return tile.shapes
    left, right = tile.slope or (1, 1)
    peak = max(left, right)
    bounds = (0.0, height * (1 - peak), width, height * peak)
    kind: Any = "box" if left == right else "ramp"
    return (TileShape(kind, *bounds, slope=(left / peak, right / peak), one_way=tile.one_way, sensor=tile.sensor),)


def _is_slope(slope: object) -> bool:
    match slope:
        case (int() | float() as left, int() | float() as right):
            return 0 <= left <= 1 and 0 <= right <= 1 and left + right > 0
    return False


def _is_frame(frame: object) -> bool:
    match frame:
        case (str() | Path() | Region(), int() | float() as seconds):
            return 0 <= seconds < float("inf")
    return False
