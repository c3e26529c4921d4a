"""Reads the walls and the costs of tile layers into one `NavigationGrid`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...core.checks import is_number
from ..cells import CHUNK, Cells
from ..tile import Tile, outlines_of
from .grid import Area, NavigationGrid

MOST_CELLS = 2100 * 2100  # a map of 2048 x 2048, with room for a body to go round it
COSTS = (1e-6, 1e6)  # the lowest and the highest. Their sums then neither overflow nor lose a step in rounding.


class PlacedLayer(NamedTuple):
    """All that path finding reads of a layer."""

    entity: int
    x: float
    y: float
    width: float  # of a cell
    height: float
    blocks: bool  # whether its solid tiles stop the body
    cells: Cells


class CostMap(NamedTuple):
    """The costs of one layer, or its walls, which have an infinite cost."""

    layer: PlacedLayer
    areas: list[list[Area]]  # by code


def cost_maps_of(layers: Sequence[PlacedLayer], cost_name: str) -> list[CostMap]:
    """For layers from back to front. The walls come last, so that no cost hides one."""
    cost_maps = [CostMap(layer, [_cost_of(tile, layer, cost_name) for tile in layer.cells.palette]) for layer in layers]
    cost_maps += [
        CostMap(layer, [_walls_of(tile, layer) for tile in layer.cells.palette]) for layer in layers if layer.blocks
    ]
    return [each for each in cost_maps if any(each.areas) and each.layer.cells.chunks]


def block_of(cost_maps: Sequence[CostMap], width: float, height: float) -> tuple[int, int]:
    """How many columns and rows a body needs."""
    finest = _finest(cost_maps)
    return max(math.ceil(width / finest.width - 1e-9), 1), max(math.ceil(height / finest.height - 1e-9), 1)


def grid_of(cost_maps: Sequence[CostMap], across: int, down: int) -> NavigationGrid:
    """Its cells are those of the layer that has the smallest."""
    finest = _finest(cost_maps)
    lefts, tops, rights, bottoms = zip(*map(_bounds_of, cost_maps), strict=True)
    first_column = math.floor((min(lefts) - finest.x) / finest.width) - across - 2
    first_row = math.floor((min(tops) - finest.y) / finest.height) - down - 2
    columns = math.ceil((max(rights) - finest.x) / finest.width) + across + 2 - first_column
    rows = math.ceil((max(bottoms) - finest.y) / finest.height) + down + 2 - first_row
    if columns * rows > MOST_CELLS:
        raise ValueError(
            f"The tile layers, with room for the body to go round them, span {columns:,} x {rows:,} cells. "
            f"Path finding takes at most {MOST_CELLS:,}. Split the level, or use larger tiles."
        )
    left, top = finest.x + first_column * finest.width, finest.y + first_row * finest.height
    grid = NavigationGrid(left, top, finest.width, finest.height, columns, rows)
    for (_, x, y, width, height, _, cells), areas in cost_maps:
        for (column, row), codes in cells.chunks.items():
            grid.paint(codes, CHUNK, x + column * CHUNK * width, y + row * CHUNK * height, width, height, areas)
    grid.connect(across, down)
    return grid


def is_in_wall(cost_maps: Sequence[CostMap], x: float, y: float) -> bool:
    """Whether the tile at a point is a wall there. A wall may fill only a part of its cell."""
    for layer, _ in cost_maps:
        (column, across), (row, down) = divmod(x - layer.x, layer.width), divmod(y - layer.y, layer.height)
        tile = layer.cells.get(int(column), int(row))
        shapes = outlines_of(tile, layer.width, layer.height) if tile and layer.blocks else ()
        boxes = [shape for shape in shapes if shape.kind == "box" and not shape.sensor]
        if any(0 <= across - box.left < box.width and 0 <= down - box.top < box.height for box in boxes):
            return True
    return False


def _finest(cost_maps: Sequence[CostMap]) -> PlacedLayer:
    return min((each.layer for each in cost_maps), key=lambda layer: (layer.width * layer.height, layer.entity))


def _bounds_of(cost_map: CostMap) -> tuple[float, float, float, float]:
    (_, x, y, width, height, _, cells), areas = cost_map
    columns, rows = cells.extent()
    lefts, tops, rights, bottoms, _ = zip((0, 0, width, height, 1), *(a for each in areas for a in each), strict=True)
    left, top = x + columns[0] * width + min(lefts), y + rows[0] * height + min(tops)
    return left, top, x + columns[-1] * width + max(rights), y + rows[-1] * height + max(bottoms)


def _walls_of(tile: Tile | None, layer: PlacedLayer) -> list[Area]:
    shapes = () if tile is None else outlines_of(tile, layer.width, layer.height)
    return [
        (float(each.left), float(each.top), float(each.left + each.width), float(each.top + each.height), math.inf)
        for each in shapes
        if not each.sensor
    ]


def _cost_of(tile: Tile | None, layer: PlacedLayer, name: str) -> list[Area]:
    if tile is None or name not in tile.properties:
        return []
    cost = tile.properties[name]
    if not (cost == math.inf or is_number(cost, *COSTS)):
        raise ValueError(
            f"Entity {layer.entity}: a tile's property {name!r} is {cost!r}. Give a number from {COSTS[0]:f} to "
            f"{COSTS[1]:,.0f}, where plain ground is 1, or math.inf to keep paths off the tile."
        )
    return [(0.0, 0.0, layer.width, layer.height, float(cost))]
