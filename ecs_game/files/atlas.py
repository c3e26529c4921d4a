"""Parts of an image file, as plain data. The file is read only when a part is drawn."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TypeAlias

from ..errors import MissingError, unknown


@dataclass(frozen=True, slots=True)
class Region:
    """A part of an image `file`, usable wherever an image is. An `Atlas` makes them.

    It is `size` pixels large, with its corner at `left`, `top`. With no size it is the whole file.
    """

    file: str | Path
    size: tuple[int, int] | None = None
    _: KW_ONLY
    left: int = 0
    top: int = 0
    index: int = 0
    """Take instead the part this many places on, in reading order. Only the file can tell where its rows end."""
    spacing: int = 0
    """The pixels between those places."""
    color_key: tuple[int, int, int] | None = None
    """Pixels of this colour are left out."""


Image: TypeAlias = str | Path | Region
"""An image file, or a part of one. A relative path starts from the game's folder."""


@dataclass(init=False)
class Atlas:
    """A sheet of equal tiles. `atlas[3]`, `atlas[column, row]` and `atlas["grass"]` each give a `Region`.

    `margin` is the pixels before the first row and column, and `spacing` those between tiles. `names` lists the
    tiles in reading order, or maps each name to an index or a `(column, row)`.
    """

    image: str | Path
    """The sheet's file."""
    tile_size: tuple[int, int]
    """A tile's width and height in pixels. One number gives both."""
    margin: int
    spacing: int
    names: dict[str, int | tuple[int, int]]

    def __init__(
        self,
        image: str | Path,
        tile_size: int | tuple[int, int],
        *,
        margin: int = 0,
        spacing: int = 0,
        names: Iterable[str] | Mapping[str, int | tuple[int, int]] = (),
    ) -> None:
        if not isinstance(image, str | Path):
            raise TypeError(f"Atlas image is {image!r}. Give the path of an image file.")
        sides = tuple(tile_size) if isinstance(tile_size, tuple | list) else (tile_size, tile_size)
        if len(sides) != 2 or not all(isinstance(side, int) and side > 0 for side in sides):
            raise ValueError(f"Atlas tile_size is {tile_size!r}. Give whole pixels above 0: 16, or (16, 24).")
        for name, gap in (("margin", margin), ("spacing", spacing)):
            if not isinstance(gap, int) or gap < 0:
                raise ValueError(f"Atlas {name} is {gap!r}. Give whole pixels, 0 or more.")
        self.image, self.tile_size, self.margin, self.spacing = image, (sides[0], sides[1]), margin, spacing
        self.names = dict(names) if isinstance(names, Mapping) else _numbered(names)

    def __getitem__(self, tile: int | tuple[int, int] | str) -> Region:
        if isinstance(tile, str):
            if tile not in self.names:
                raise MissingError(f"{self.image}: {unknown('tile name', tile, self.names)}")
            tile = self.names[tile]
        (width, height), margin, spacing = self.tile_size, self.margin, self.spacing
        match tile:
            case int(index) if index >= 0:
                return Region(self.image, self.tile_size, left=margin, top=margin, index=index, spacing=spacing)
            case (int(column), int(row)) if column >= 0 and row >= 0:
                left, top = margin + column * (width + spacing), margin + row * (height + spacing)
                return Region(self.image, self.tile_size, left=left, top=top)
        raise ValueError(f"{self.image} has no tile {tile!r}. Give a name, an index from 0, or (column, row).")

    __iter__ = None  # or a loop would count up for ever, since the number of tiles is not known


def _numbered(names: Iterable[str]) -> dict[str, int | tuple[int, int]]:
    if isinstance(names, str):
        raise TypeError(f"Atlas names is the text {names!r}. Give a list: {names.split()}.")
    numbered: dict[str, int | tuple[int, int]] = {}
    for index, name in enumerate(names):
        if numbered.setdefault(name, index) != index:
            raise ValueError(f"Atlas names has {name!r} twice. To name only some tiles, give a dict: {{{name!r}: 0}}.")
    return numbered
