"""`ecs-game map`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from ..core.world import World
from ..errors import GameFileError, UsageError
from ..launch import Launch, can_show, launch
from .parser import Commands, file_ending


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("map", help="view a Tiled map, or save a picture of it")
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a .tmx, .tmj or .json map")
    add("--screenshot", type=file_ending(".png"), metavar="FILE.png", help="save the whole map at 1:1, with no window")
    add("--no-objects", action="store_true", help="leave out the object layers")
    parser.set_defaults(command=show_map)


def show_map(parsed: argparse.Namespace) -> int:
    from ecs_game.systems.spawning.tiled_entities import spawn_read_map  # type: ignore[import-not-found]

    from ..graphics.pictures.images import save_image
    from ..maps.tiled.projection import picture_bounds
    from ..maps.tiled.reader import TiledMap
    from .map_viewer.picture import picture_of_world
    from .map_viewer.viewer import viewer_of

    # The viewer is a game, whose relative paths would start from its own folder.
    tiled = TiledMap(parsed.file if parsed.screenshot else parsed.file.absolute())
    for layer in tiled.layers:
        if parsed.no_objects:
            layer.objects = []
        if parsed.screenshot is not None:  # parallax needs a point of view, and the whole map has none
            layer.style = replace(layer.style, parallax=(1, 1))
    world, collide = World(), parsed.screenshot is None
    try:
        _, remarks = spawn_read_map(world, tiled, {}, collide=collide)
    except GameFileError as error:  # if only its collision is at fault, the map can still be shown
        spawn_read_map(world, tiled, {}, collide=False)
        remarks, collide = [f"{error} It is shown without colliders."], False
    for remark in remarks:
        print(f"ecs-game: {remark}", file=sys.stderr)
    if parsed.screenshot is not None:
        save_image(picture_of_world(world, picture_bounds(tiled), parsed.file), parsed.screenshot)
        return 0
    world.close()
    if not can_show():
        raise UsageError(
            f"There is no display to show {parsed.file} on. Add --screenshot FILE.png for a picture of it."
        )
    return launch(viewer_of(tiled, collide), Launch())
