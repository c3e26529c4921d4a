"""What is only there to be looked at."""

from dataclasses import replace
from random import Random

from ecs_game import Camera, Map, Tile, World
from ecs_game.components import Position, TileLayer

from .legend import EARTH, GRASS, SLOPES
from .media import ASSETS, TILE, TILES, strip

# The picture, its top on the screen while the camera is at its lowest, and its parallax.
DISTANCE = (("clouds", 50, 0.08), ("mountains", 200, 0.15), ("hills", 280, 0.35))
PLANTS = [Tile(image) for image in strip(TILES, 4, (1, 1, 1, 2, 2, 3, 4, 5))]
GRASS_ENDS = [replace(GRASS, image=image) for image in strip(TILES, 0, range(4))]  # neither, left, right, both
UNDER_SLOPES = {slope: replace(EARTH, image=TILES[column, 2]) for column, slope in enumerate(SLOPES.values())}
STONY_EARTH = replace(EARTH, image=TILES[5, 0])


def add_distance(world: World, bottom: float) -> None:
    middle = world.resource(Camera).size[1] / 2
    for z, (name, top, parallax) in enumerate(DISTANCE, -10_000):
        look = TileLayer(TILE, image=ASSETS / f"{name}.png", repeat=(True, False), parallax=parallax, z=z)
        world.spawn(Position(0, top - middle + (bottom - middle) * parallax), look)


def landscape(world: World, level: Map) -> None:
    """Round off a text level's ledges, turf the earth under its slopes, and plant its grass."""
    ground, chance = world.get(level.layers["tiles"], TileLayer), Random(0)  # a level looks the same in each game
    tiles = {(column, row): tile for column, row, tile in ground}
    taken = {ground.cell_at((thing.x, thing.y)) for thing in level.objects}
    columns, rows = ground.cell_at((level.bounds.right, level.bounds.bottom))
    dressed: list[list[Tile | None]] = [[None] * columns for _ in range(rows)]
    plants: list[list[Tile | None]] = [[None] * columns for _ in range(rows)]

    def is_open(column: int, row: int) -> bool:
        return 0 <= column < columns and ((column, row) not in tiles or tiles[column, row].sensor)

    for (column, row), tile in tiles.items():
        above = tiles.get((column, row - 1))
        if above in UNDER_SLOPES and tile in (GRASS, EARTH):
            tile = UNDER_SLOPES[above]
        elif tile == EARTH and chance.random() < 0.5:
            tile = STONY_EARTH
        elif tile == GRASS:
            tile = GRASS_ENDS[is_open(column - 1, row) + 2 * is_open(column + 1, row)]
            if above is None and (column, row - 1) not in taken and chance.random() < 0.55:
                plants[row][column] = chance.choice(PLANTS)
        dressed[row][column] = tile
    world.add(level.layers["tiles"], TileLayer(TILE, dressed, z=-1))
    world.spawn(Position(0, -TILE), TileLayer(TILE, plants, z=-2))
