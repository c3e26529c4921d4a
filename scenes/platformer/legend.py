"""What the letters of a text level mean, and the classes of a Tiled one."""

from ecs_game import Legend, Spawner, Tile

from . import cast
from .media import TILES, strip

GRASS = Tile(TILES[0, 0], solid=True)
EARTH = Tile(TILES[4, 0], solid=True)
HEIGHTS = {"/": (0, 1), "\\": (1, 0), "1": (0, 0.5), "2": (0.5, 1), "3": (1, 0.5), "4": (0.5, 0)}
SLOPES = {letter: Tile(TILES[column, 1], slope=slope) for column, (letter, slope) in enumerate(HEIGHTS.items())}
WAVES = tuple((image, 0.12) for image in strip(TILES, 3, range(8)))

LEGEND: Legend = {
    "X": None,
    "G": GRASS,
    "T": EARTH,
    "A": Tile(TILES[0, 3], frames=WAVES, sensor=True, slope=(0.5, 0.5)),  # only its lower half is deep enough
    "P": Tile(TILES[0, 4], sensor=True),
    "B": Tile(TILES[6, 0], solid=True),
    "=": Tile(TILES[7, 0], one_way=True),
    **SLOPES,
    "S": cast.hero,
    "C": cast.coin,
    "E": cast.enemy,
    "H": cast.ferry,
    "V": cast.lift,
    "J": cast.spring,
    "K": cast.lantern,
    "F": cast.goal,
}

CLASSES: dict[str, Spawner] = {
    "start": cast.hero,
    "coin": cast.coin,
    "enemy": cast.enemy,
    "ferry": cast.ferry,
    "lift": cast.lift,
    "spring": cast.spring,
    "checkpoint": cast.lantern,
    "goal": cast.goal,
}
