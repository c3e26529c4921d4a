"""The components and resources, and the entities that are made of them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntFlag, auto

from ecs_game import Atlas, Camera, MapObject, Tile, World
from ecs_game.components import Collider, Label, Lifetime, Position, ProgressBar, Renderable, Timer, Velocity
from ecs_game.geometry import Point, Vector

GOLD, RED, BLUE = "#ffd166", "#ef476f", "#6fe3ff"
TILES = Atlas("assets/tiles.png", 32, names=["grass", "weeds", "paving", "wall"])
BREEDS = {"ghoul": (45, 20), "imp": (85, 10), "brute": (35, 120)}  # the speed and the health of each
ENEMY_RADIUS = 7


class Layer(IntFlag):
    WALL = auto()
    HERO = auto()
    ENEMY = auto()
    BOLT = auto()


@dataclass
class Hero:
    speed: float = 150
    bolts: int = 3  # in a volley
    damage: int = 10
    pierce: int = 2  # the enemies that one bolt can hit
    held: int = 0  # by this many enemies, which slows him


@dataclass
class Enemy:
    speed: float


@dataclass
class Bolt:
    damage: int
    hits_left: int


class Grave:
    """Enemies rise here."""


class Gem:
    """Enough of these earn a gift."""


@dataclass
class Night:
    horde: int  # the most enemies at one time
    seconds: float = 0
    kills: int = 0
    gems: int = 0
    gems_needed: int = 3


@dataclass
class Gift:
    """An event: the player has chosen this."""

    name: str


def standing(name: str) -> Renderable:
    """A picture whose feet are at the position, so that what is lower on the screen is in front."""
    return Renderable(image=f"assets/{name}.png", anchor=(0.5, 0.8), y_sort=True)


def spawn_hero(world: World, at: Point) -> int:
    body = Collider.circle(9, pushable=False, layer=Layer.HERO)
    health = ProgressBar(100, 100, size=(32, 5), offset=(0, -32), z=2)
    reload = Timer(0.4, "shoot", repeat=True)
    return world.spawn(Hero(), Position(at), Velocity(), body, standing("hero"), health, reload)


def spawn_enemy(world: World, at: Point, breed: str = "ghoul") -> int:
    """Its bar holds its health, and shows from the first wound on."""
    speed, points = BREEDS[breed]
    body = Collider.circle(ENEMY_RADIUS, layer=Layer.ENEMY)
    health = ProgressBar(points, points, size=(16, 3), offset=(0, -20), color=RED, z=1, visible=False)
    return world.spawn(Enemy(speed), Position(at), Velocity(), body, standing(breed), health)


def spawn_bolt(world: World, at: Point, angle: float, hero: Hero) -> int:
    body = Collider.circle(4, sensor=True, layer=Layer.BOLT, mask=Layer.WALL | Layer.ENEMY)
    velocity, look = Velocity(Vector.from_angle(angle, 480)), Renderable(GOLD, radius=4, z=2)
    return world.spawn(Bolt(hero.damage, hero.pierce), Position(at), velocity, body, look, Lifetime(0.8))


def spawn_number(world: World, at: Position, number: int, color: str) -> int:
    label = Label(str(number), color, size=14, outline=1, z=3)
    return world.spawn(Position(at.x, at.y - 24), Velocity(0, -50), label, Lifetime(0.5))


def spawn_gem(world: World, at: Point) -> int:
    return world.spawn(Gem(), Position(at), Renderable(image="assets/gem.png"), Lifetime(30))


def place_hero(world: World, at: MapObject) -> None:
    world.resource(Camera).target = spawn_hero(world, (at.x, at.y))


def place_grave(world: World, at: MapObject) -> None:
    world.spawn(Grave(), Position(at.x, at.y), standing("grave"))


def place_tree(world: World, at: MapObject) -> None:
    world.spawn(Position(at.x, at.y), standing("tree"))


GRASS, PAVING = Tile(TILES["grass"]), Tile(TILES["paving"])
LEGEND: dict[str, Tile | tuple[Tile, Callable[[World, MapObject], None]]] = {
    ".": GRASS,
    ",": Tile(TILES["weeds"]),
    ":": PAVING,
    "#": Tile(TILES["wall"], solid=True),
    "T": (Tile(TILES["grass"], solid=True), place_tree),
    "+": (GRASS, place_grave),
    "@": (PAVING, place_hero),
}
