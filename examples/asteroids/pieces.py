"""The components, and the entities that are made of them."""

from dataclasses import dataclass
from enum import IntFlag, auto

from ecs_game import World
from ecs_game.components import (
    AngularVelocity,
    Collider,
    Damping,
    Emitter,
    Lifetime,
    Parent,
    Position,
    Renderable,
    Rotation,
    SoundLoop,
    Timer,
    Tween,
    Velocity,
)
from ecs_game.geometry import Point, Vector

WIDTH, HEIGHT = 960, 600
MIDDLE = Vector(WIDTH / 2, HEIGHT / 2)
COLORS = {1: "#5ee6f0", 2: "#ffb347"}  # by player
STONE = "#8792b8"
HULL = [(17, 0), (-12, 11), (-6, 0), (-12, -11)]
RADII = {3: 52, 2: 28, 1: 14}  # by a rock's size
SHOT_SPEED = 560


class Layer(IntFlag):
    ROCK = auto()
    SHIP = auto()
    SHOT = auto()


@dataclass
class Seat:
    """One player's place in the game. It keeps the score while the player is away."""

    player: int
    score: int = 0
    lives: int = 3
    wait: float = 0  # seconds until the next ship


@dataclass
class Ship:
    player: int
    shield: float = 2.5  # seconds for which rocks pass through it


class Engine:
    """The flame and the sound. It is a child of its ship."""


@dataclass
class Shot:
    player: int


@dataclass
class Rock:
    size: int
    hits: int = 0  # it breaks when these reach its size


@dataclass
class Wraps:
    """Comes back at the other edge, once it is this far off the screen."""

    margin: float


@dataclass
class Wave:
    number: int = 0


def spawn_ship(world: World, player: int) -> int:
    place = Position(WIDTH * (player + 1) / 5, MIDDLE.y), Rotation(-90), Wraps(14)
    body = Collider.circle(11, bounce=1, layer=Layer.SHIP), Velocity(), Damping(0.6, 0)
    look, reload = Renderable(COLORS[player], points=HULL, z=2), Timer(0.2, running=False)
    ship = world.spawn(Ship(player), *place, *body, look, reload)
    spark = Renderable("#ff9040", radius=5, blend="add")
    flame = Emitter(spark, lifetime=(0.15, 0.35), speed=(120, 220), spread=25, end_color="#801040", end_scale=0.3)
    rumble = SoundLoop("sounds/engine.wav", 0.7, playing=False, fade=0.25)
    world.spawn(Engine(), Position(place[0]), Parent(ship, (-10, 0)), flame, rumble)
    return ship


def spawn_shot(world: World, player: int, at: Point, velocity: Point) -> int:
    body = Collider.circle(3, sensor=True, layer=Layer.SHOT, mask=Layer.ROCK | Layer.SHIP)
    look = Renderable(COLORS[player], radius=3, z=1)
    shot = world.spawn(Shot(player), Position(at), Velocity(velocity), body, look, Wraps(3), Lifetime(0.7))
    world.spawn(Position(at), Parent(shot), Renderable(COLORS[player], radius=8, opacity=0.25, blend="add"))
    return shot


def spawn_rock(world: World, size: int, at: Point, heading: float) -> int:
    radius, uniform = RADII[size], world.random.uniform
    corners = [Vector.from_angle(36 * corner, radius * uniform(0.7, 1)) for corner in range(10)]
    body = Collider.polygon(corners, sensor=True, layer=Layer.ROCK, mask=Layer.SHIP | Layer.SHOT)
    motion = (
        Velocity(Vector.from_angle(heading, uniform(70, 140) - 15 * size)),
        AngularVelocity(uniform(-120, 120) / size),
    )
    look = Renderable(STONE, points=corners, outline=2)
    return world.spawn(Rock(size), Position(at), *motion, body, look, Wraps(radius), Tween())


def spawn_sparks(world: World, at: Point, color: str, count: int) -> None:
    spark = Renderable(color, radius=3, blend="add", z=3)
    sparks = Emitter(spark, burst=count, speed=(40, 280), drag=3, lifetime=(0.3, 0.8), end_scale=0.4)
    world.spawn(Position(at), sparks, Lifetime(0))
