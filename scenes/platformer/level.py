"""Loads a level, and makes sure that it can be played."""

from collections.abc import Iterator
from pathlib import Path

from ecs_game import Camera, GameFileError, Map, MapObject, World
from ecs_game.components import Collider, Position, TileLayer
from ecs_game.geometry import Box
from ecs_game.systems import Hit, entities_in, shape_cast, spawn_text_map, spawn_tiled_map

from . import cast, scenery
from .legend import CLASSES, LEGEND
from .media import TILE
from .parts import Coin, Hero, Lantern, Layer, Run

LEVELS = Path(__file__).parent / "levels"
BUILT_IN = (LEVELS / "meadow.txt", LEVELS / "pond.tmx")
TILED = (".tmx", ".tmj", ".json")
HEADROOM = 10 * TILE  # how far above a level the camera can go
SEARCHED_COLUMNS = 64  # for a place to start, if none is marked
BAR = 32  # the height of the strip that lists the controls


def load_level(world: World, path: Path) -> None:
    level = _tiled(world, path) if path.suffix.lower() in TILED else _typed(world, path)
    box = level.bounds
    for x in (box.left - TILE, box.right + TILE):
        world.spawn(Position(x, box.center.y), Collider.box(2 * TILE, box.height + 4 * HEADROOM))
    if not any(world.query(Hero)):
        over_all = Box(box.left, box.top - TILE, TILE, TILE)
        cast.hero(world, MapObject(next(_places_to_stand(world, box), over_all)))
    for _, _, (x, y) in [*world.query(Hero, Position), *world.query(Lantern, Position)]:
        if not _is_dry(world, _below(world, x, y, box.bottom)):  # or the hero would come back only to fall again
            cast.raft(world, x, y + TILE / 2)
    entity, _ = next(world.query(Hero))
    limits = Box(box.left, box.top - HEADROOM, box.width, box.height + HEADROOM + BAR)
    world.add_resource(Camera(target=entity, offset=(0, 50), dead_zone=(40, 150), smoothing=0.12, limits=limits))
    world.add_resource(Run(box, all_coins=len(world.query(Coin))))
    scenery.add_distance(world, limits.bottom)


def is_water(world: World, entity: int, cell: tuple[int, int] | None) -> bool:
    """Every tile that is a sensor counts as water."""
    tile = None if cell is None else world.get(entity, TileLayer)[cell]
    return tile is not None and (tile.sensor or any(shape.sensor for shape in tile.shapes))


def _typed(world: World, path: Path) -> Map:
    level = spawn_text_map(world, path, LEGEND, TILE)
    scenery.landscape(world, level)
    return level


def _tiled(world: World, path: Path) -> Map:
    level = spawn_tiled_map(world, path, CLASSES)
    if not entities_in(world, level.bounds, mask=Layer.GROUND, sensors=False):
        raise GameFileError(
            f"{path} has nothing to stand on. In Tiled, give the ground's layer or tiles the bool property 'solid'."
        )
    return level


def _places_to_stand(world: World, box: Box) -> Iterator[Box]:
    """The empty cells with dry ground under them, from the left. Those above the level, as on a roof, come last."""
    lefts = range(int(box.left), int(box.right), TILE)[:SEARCHED_COLUMNS]
    for tops in (range(int(box.top), int(box.bottom), TILE), [int(box.top) - TILE]):
        for left in lefts:
            for top in tops:
                x, y = left + TILE / 2, top + TILE / 2
                is_empty = not entities_in(world, Box(left + 1, top + 1, TILE - 2, TILE - 2))
                if is_empty and _is_dry(world, _below(world, x, y, y + TILE)):
                    yield Box(left, top, TILE, TILE)


def _below(world: World, x: float, y: float, bottom: float) -> Hit | None:
    feet = Box(x - cast.HERO_WIDTH / 2, y, cast.HERO_WIDTH, 1)
    return shape_cast(world, feet, (x, max(bottom, y)), mask=Layer.GROUND, sensors=True)


def _is_dry(world: World, hit: Hit | None) -> bool:
    return hit is not None and not is_water(world, hit.entity, hit.cell)
