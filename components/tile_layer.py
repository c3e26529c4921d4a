"""A grid of tiles."""

from dataclasses import dataclass

from ecs_game.maps.layer import TileGrid


@dataclass(slots=True)
class TileLayer(TileGrid):
    """Tiles that are drawn and collided with, on one entity whose `Position` is the top left of cell (0, 0).

    `TileLayer(16, rows)` starts from rows of `Tile` or None. `layer[column, row]` gets or sets a cell at any time,
    and a loop over the layer gives `(column, row, tile)` in reading order. It has no edges: all else is None.
    """
