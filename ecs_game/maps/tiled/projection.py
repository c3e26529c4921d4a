"""Where a map's cells and objects lie, in the pixels of Tiled's own view."""

from collections.abc import Iterator
from itertools import product
from math import ceil

from ...geometry.shapes import Box
from ..lattice import Lattice
from .objects import Pair, TiledObject
from .reader import Block, TiledMap
from .shapes import Transform, box_round, turned

_SQUARE = 16  # Tiled measures an infinite map in squares of this many cells


def map_lattice(tiled: TiledMap) -> Lattice:
    width, height = tiled.tile_width, tiled.tile_height
    if tiled.orientation in ("staggered", "hexagonal"):  # Tiled rounds these down to even sizes
        width, height = max(width // 2 * 2, 2), max(height // 2 * 2, 2)
    parity = int(tiled.stagger_index == "odd")
    return Lattice(width, height, tiled.orientation, tiled.stagger_axis, parity, tiled.hex_side)


def grid_origin(tiled: TiledMap) -> Pair:
    """The top left of cell (0, 0). An isometric map is shifted so that its left corner is at x = 0."""
    return ((tiled.rows - 1) * tiled.tile_width / 2 if tiled.orientation == "isometric" else 0, 0)


def map_bounds(tiled: TiledMap) -> Box:
    """The box round all the cells or, in an infinite map, round the parts in use."""
    first_column, first_row, last_column, last_row = 0, 0, tiled.columns - 1, tiled.rows - 1
    if tiled.infinite:
        squares = [square for layer in tiled.layers for block in layer.blocks for square in _used_squares(block)]
        first_column, first_row = (min(each) * _SQUARE for each in zip(*squares or [(0, 0)], strict=True))
        last_column, last_row = ((max(each) + 1) * _SQUARE - 1 for each in zip(*squares or [(0, 0)], strict=True))
    lattice, (x, y) = map_lattice(tiled), grid_origin(tiled)
    # Of two staggered lines, either may be the one that sticks out.
    columns, rows = _ends(first_column, last_column), _ends(first_row, last_row)
    inner = box_round([lattice.corner(*cell) for cell in product(columns, rows)] or [(0, 0)])
    return Box(x + inner.left, y + inner.top, inner.width + lattice.width, inner.height + lattice.height)


def picture_bounds(tiled: TiledMap) -> Box:
    """What Tiled exports as an image: the map, with room for every layer's offset."""
    inner = map_bounds(tiled)
    across, down = zip((0, 0), *(layer.style.offset for layer in tiled.layers), strict=True)
    left, top, right, bottom = ceil(-min(across)), ceil(-min(down)), ceil(max(across)), ceil(max(down))
    if tiled.hex_side % 2:  # the pointed end of the last hexagon is rounded down
        right, bottom = (right - 1, bottom) if tiled.stagger_axis == "x" else (right, bottom - 1)
    return Box(inner.left - left, inner.top - top, int(inner.width) + left + right, int(inner.height) + top + bottom)


def transform_of(tiled: TiledMap, thing: TiledObject, offset: Pair) -> Transform:
    """From a point of an object, measured from its own x and y, to the world."""
    slanted = tiled.orientation == "isometric"

    def project(x: float, y: float) -> Pair:  # both isometric axes count a cell as `tile_height` pixels
        return ((x - y) * tiled.tile_width / tiled.tile_height / 2, (x + y) / 2) if slanted else (x, y)

    left, top = project(thing.x, thing.y)
    left, top = left + offset[0] + (tiled.rows * tiled.tile_width / 2 if slanted else 0), top + offset[1]

    def place(point: Pair) -> Pair:
        x, y = point if thing.shape in ("tile", "text") else project(*point)
        if thing.rotation:
            x, y = turned((x, y), thing.rotation)
        return left + x, top + y

    return place


def _ends(first: int, last: int) -> list[int]:
    return [line for line in (first, first + 1, last - 1, last) if first <= line <= last]


def _used_squares(block: Block) -> Iterator[tuple[int, int]]:
    if not block.cells:
        return
    end_column, end_row = block.column + block.width, block.row + len(block.cells) // block.width
    for down in range(block.row // _SQUARE, (end_row - 1) // _SQUARE + 1):
        rows = range(max(down * _SQUARE, block.row), min((down + 1) * _SQUARE, end_row))
        for across in range(block.column // _SQUARE, (end_column - 1) // _SQUARE + 1):
            first, end = max(across * _SQUARE, block.column), min((across + 1) * _SQUARE, end_column)
            starts = ((row - block.row) * block.width + first - block.column for row in rows)
            if any(any(block.cells[start : start + end - first]) for start in starts):
                yield across, down
