"""The engine's side of the `TileLayer` component: what drawing and physics read."""

import math
import operator
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, InitVar, dataclass, field
from typing import Literal

from ..core.look import Color, Look
from ..errors import unknown
from ..files.atlas import Image
from ..geometry.shapes import Box, Point, coordinates_of
from .cells import Cells
from .lattice import ORIENTATIONS, RENDER_ORDERS, Lattice
from .tile import Tile

_CHOICES = {
    "orientation": ORIENTATIONS,
    "render_order": RENDER_ORDERS,
    "stagger_axis": ("x", "y"),
    "stagger_index": ("odd", "even"),
}


@dataclass(slots=True, weakref_slot=True)
class TileGrid(Look):
    """The base of `TileLayer`."""

    tile_size: float | tuple[float, float]
    """A cell's side in pixels, or its width and height."""
    rows: InitVar[Iterable[Iterable[Tile | None]] | None] = None
    _: KW_ONLY
    color: Color = "white"
    """Tints the whole layer."""
    bounce: float = 0.0
    """How much its tiles bounce, as in a `Collider`."""
    friction: float = 0.0
    """The friction of its tiles, as in a `Collider`."""
    layer: int = 1
    """The flags that its tiles carry, as a `Collider` does."""
    mask: int = -1
    """The flags that its tiles collide with."""
    image: Image | None = None
    """A picture behind the cells, with its top left at the layer's position."""
    repeat: tuple[bool, bool] = (False, False)
    """Whether `image` repeats without end, across and down."""
    orientation: Literal["orthogonal", "isometric", "staggered", "hexagonal"] = "orthogonal"
    """Only the tiles of an orthogonal layer can collide."""
    render_order: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    """The order in which an orthogonal layer is drawn. It matters where pictures overlap."""
    stagger_axis: Literal["x", "y"] = "y"
    """In a staggered or hexagonal layer, "y" shifts every other row, and "x" every other column."""
    stagger_index: Literal["odd", "even"] = "odd"
    """Whether the odd or the even rows, or columns, are shifted."""
    hex_side: float = 0
    """The length of a hexagon's sides that run along the stagger axis."""
    cells: Cells = field(default_factory=Cells)
    """All the tiles as one value that never changes. Keep it, and assign it later to undo edits."""

    def __post_init__(self, rows: Iterable[Iterable[Tile | None]] | None) -> None:
        lattice_of(self)
        if rows is not None:
            self.cells = Cells.from_rows(rows)
        if self.orientation != "orthogonal":
            for tile in self.cells.palette:
                self._check_orientation_allows(tile)

    @property
    def tile_width(self) -> float:
        """A cell's width in pixels."""
        return sides_of(self.tile_size)[0]

    @property
    def tile_height(self) -> float:
        """A cell's height in pixels."""
        return sides_of(self.tile_size)[1]

    def __getitem__(self, cell: tuple[int, int]) -> Tile | None:
        return self.cells.get(*_whole(cell))

    def __setitem__(self, cell: tuple[int, int], tile: Tile | None) -> None:
        self.fill(*_whole(cell), 1, 1, tile)

    def __iter__(self) -> Iterator[tuple[int, int, Tile]]:
        return iter(self.cells)

    def fill(self, column: int, row: int, width: int, height: int, tile: Tile | None) -> None:
        """Put one tile, or None, in each cell of a rectangle."""
        self._check_orientation_allows(tile)
        self.cells = self.cells.filled(*_whole((column, row)), *_whole((width, height)), tile)

    def cell_at(self, point: Point) -> tuple[int, int]:
        """The `(column, row)` at a point, which is measured from the layer's position. Either can be negative."""
        return lattice_of(self).cell_at(*coordinates_of(point))

    def cell_bounds(self, column: int, row: int) -> Box:
        """The box round a cell, measured from the layer's position."""
        lattice = lattice_of(self)
        return Box(*lattice.corner(column, row), lattice.width, lattice.height)

    def _check_orientation_allows(self, tile: object) -> None:
        if self.orientation != "orthogonal" and isinstance(tile, Tile) and tile.collides:
            raise ValueError(
                f"Only the tiles of an orthogonal layer can collide, and this one is {self.orientation}. "
                "Use tiles that do not, and give the walls entities with a Collider."
            )


def lattice_of(layer: TileGrid) -> Lattice:
    for name, known in _CHOICES.items():
        if getattr(layer, name) not in known:
            raise ValueError(unknown(name, getattr(layer, name), known))
    side = layer.hex_side if layer.orientation == "hexagonal" else 0
    parity = int(layer.stagger_index == "odd")
    return Lattice(*sides_of(layer.tile_size), layer.orientation, layer.stagger_axis, parity, side, layer.render_order)


def sides_of(tile_size: float | tuple[float, float]) -> tuple[float, float]:
    match tile_size:
        case int() | float() if 0 < tile_size < math.inf:
            return tile_size, tile_size
        case (int() | float() as width, int() | float() as height) if 0 < width < math.inf and 0 < height < math.inf:
            return width, height
    raise ValueError(f"tile_size is {tile_size!r}. Give pixels above 0: 16, or (16, 24).")


def _whole(cell: tuple[int, int]) -> tuple[int, int]:
    try:
        column, row = cell
        return operator.index(column), operator.index(row)
    except (TypeError, ValueError):
        raise TypeError(
            f"{cell!r} is not a cell. Give two whole numbers, layer[column, row], or use layer.cell_at(point)."
        ) from None
