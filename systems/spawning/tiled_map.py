"""Turns a map from the Tiled editor into entities."""

import warnings
from collections.abc import Collection, Mapping
from pathlib import Path

from ecs_game import Map, World
from ecs_game.maps.map import Spawner


def spawn_tiled_map(
    world: World,
    file: str | Path,
    spawners: Mapping[str, Spawner] | None = None,
    *,
    solid: Collection[str] = (),
    collide: bool = True,
) -> Map:
    """Spawn a .tmx, .tmj or .json map: one entity for each tile layer and image layer, and then its objects.

    `spawners` maps an object's class to a function `(world, thing)`. An object that has none is drawn as in Tiled
    if it is a tile or a text. Tiles collide by their shapes from the collision editor, and as whole cells if they
    have the property `solid` or their layer's name is in `solid`. With `collide=False` nothing does.

    A faulty file raises `GameFileError` before anything is spawned. A shape that cannot collide gives a warning.
    """
    if isinstance(solid, str):
        raise TypeError(f"solid is the text {solid!r}. Give a list of layer names: [{solid!r}].")
    for kind, spawner in (spawners or {}).items():
        if not callable(spawner):
            raise TypeError(f"The spawner for {kind!r} is {spawner!r}. Give a function (world, thing).")
    # Imported late, so that a game with no such map starts sooner.
    from ecs_game.maps.tiled.reader import TiledMap

    from .tiled_entities import spawn_read_map

    spawned, remarks = spawn_read_map(world, TiledMap(Path(file)), spawners or {}, solid, collide)
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    return spawned
