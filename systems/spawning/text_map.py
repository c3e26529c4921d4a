"""Spawns a level from a text file that has one character for each cell."""

from pathlib import Path

from ecs_game import Map, MapObject, World
from ecs_game.components import Position, TileLayer
from ecs_game.geometry import Box
from ecs_game.maps.map import call_spawner
from ecs_game.maps.text import Legend, read_text_map


def spawn_text_map(
    world: World,
    file: str | Path,
    legend: Legend,
    tile_size: float | tuple[float, float],
    *,
    origin: tuple[float, float] = (0, 0),
) -> Map:
    """Spawn a text file as one `TileLayer`, named "tiles", with its top left at `origin`.

    `legend` maps each character to a `Tile`, to None for an empty cell, to a spawner `(world, thing: MapObject)`,
    or to a `(Tile, spawner)` pair. Spawners are called in reading order. A space is empty unless the legend has it.
    Raises `GameFileError`, and spawns nothing, if the file is missing or has a character that the legend lacks.
    """
    text = read_text_map(file, legend)
    layer = TileLayer(tile_size, cells=text.cells)
    (left, top), width, height = origin, layer.tile_width, layer.tile_height
    layers = {"tiles": world.spawn(Position(left, top), layer)}
    things = []
    for column, row, character, spawner in text.spawn_cells:
        cell = Box(left + column * width, top + row * height, width, height)
        things.append(MapObject(cell, kind=character, tile=layer[column, row], layer="tiles"))
        call_spawner(spawner, world, things[-1], f"{file}, line {row + 1}, column {column + 1}")
    return Map(Box(left, top, text.columns * width, text.rows * height), layers, objects=tuple(things))
