"""The five levels. Each piece is placed by its middle and its underside, and gives the height of its top."""

from collections.abc import Callable
from typing import NamedTuple

from ecs_game import World
from ecs_game.components import (
    Acceleration,
    AngularVelocity,
    Collider,
    Damping,
    DistanceJoint,
    HingeJoint,
    Label,
    Parent,
    Position,
    Renderable,
    Velocity,
)
from ecs_game.geometry import Point

from ..theme import GREEN, NIGHT, PAPER, SLATE
from .parts import GRAVITY, GROUND, MATERIALS, Goblin, InLevel, Piece

THICKNESS = 12  # of a plank
GOBLIN_RADIUS = 14


def body(world: World, x: float, y: float, collider: Collider, *others: object) -> int:
    motion = Velocity(), Acceleration(0, GRAVITY), AngularVelocity()
    return world.spawn(InLevel(), Position(x, y), *motion, collider, *others)


def piece(world: World, material: str, x: float, y: float, collider: Collider, area: float) -> int:
    collider.mass, collider.friction = MATERIALS[material].density * area / 1000, 0.7
    return body(world, x, y, collider, Piece(material), Renderable(MATERIALS[material].color, rounding=2))


def block(world: World, material: str, x: float, base: float, width: float, height: float = THICKNESS) -> float:
    piece(world, material, x, base - height / 2, Collider.box(width, height), width * height)
    return base - height


def frame(world: World, material: str, x: float, base: float, width: float = 84, height: float = 64) -> float:
    """Two posts and a beam."""
    for side in (-1, 1):
        block(world, material, x + side * (width / 2 - THICKNESS), base, THICKNESS, height)
    return block(world, material, x, base - height, width)


def roof(world: World, material: str, x: float, base: float) -> None:
    piece(world, material, x, base - 10, Collider.polygon([(-36, 10), (0, -20), (36, 10)]), 1080)


def keg(world: World, x: float, base: float) -> float:
    world.add(piece(world, "powder", x, base - 15, Collider.box(30, 30), 900), Label("TNT", PAPER, size=11))
    return base - 30


def goblin(world: World, x: float, base: float) -> None:
    entity = piece(world, "goblin", x, base - GOBLIN_RADIUS, Collider.circle(GOBLIN_RADIUS), 615)
    world.add(entity, Goblin())
    world.add(entity, Damping(angular=5))  # or it would roll for ever
    features = [((0, 7), Renderable(NIGHT, size=(10, 2)))]
    for side in (-1, 1):
        features += [
            ((13 * side, -8), Renderable(GREEN, size=(14, 6), rounding=3, rotation=-35 * side)),
            ((5 * side, -2), Renderable(PAPER, radius=4.5)),
            ((5 * side - 1, -2), Renderable(NIGHT, radius=2)),
        ]
    for (across, down), look in features:
        world.spawn(Position(x + across, base - GOBLIN_RADIUS + down), Parent(entity, (across, down)), look)


def crag(world: World, *corners: Point) -> None:
    world.spawn(InLevel(), Position(0, 0), Collider.polygon(corners, friction=0.8), Renderable("#3f4977"))


def watchtower(world: World) -> None:
    first = frame(world, "wood", 600, GROUND)
    second = frame(world, "wood", 600, first)
    goblin(world, 600, first)
    goblin(world, 600, frame(world, "glass", 600, second, 70, 44))


def village(world: World) -> None:
    for x, material in (480, "glass"), (710, "wood"):
        goblin(world, x, GROUND)
        roof(world, "wood", x, frame(world, material, x, GROUND))
    loft = frame(world, "wood", 595, frame(world, "rock", 595, GROUND))
    goblin(world, 595, loft)
    roof(world, "rock", 595, frame(world, "glass", 595, loft, 84, 48))


def wrecking_ball(world: World) -> None:
    crag(world, (380, 52), (500, 52), (470, 100), (440, 120), (415, 96))
    ball = body(world, 440, 350, Collider.circle(24, mass=6, friction=0.5), Renderable(SLATE), Damping(0.3, 2))
    world.spawn(InLevel(), DistanceJoint(ball, to=(440, 118), rope=True, break_force=20_000))
    crag(world, (500, GROUND), (530, 460), (760, 460), (790, GROUND))
    for x, material in (585, "rock"), (700, "wood"):
        goblin(world, x, 460)
        top = frame(world, material, x, frame(world, material, x, 460), 84, 56)
    goblin(world, 700, top)


def powder_store(world: World) -> None:
    crag(world, (330, GROUND), (385, 400), (410, 340), (440, 385), (470, GROUND))
    for x in (540, 720):
        goblin(world, x, GROUND)
        top = frame(world, "rock", x, GROUND)
        goblin(world, x, top)
        roof(world, "rock", x, frame(world, "wood", x, top, 84, 48))
    keg(world, 630, GROUND)
    frame(world, "glass", 630, GROUND, 76, 44)


def castle(world: World) -> None:
    crag(world, (340, GROUND), (360, 492), (380, GROUND))
    seesaw = body(world, 360, 480, Collider.box(130, 10, mass=2, friction=0.7), Renderable(SLATE, rounding=4))
    world.spawn(InLevel(), HingeJoint(seesaw, limits=(-30, 30), motor_torque=2000))
    keg(world, 310, 475)  # a dive on the other end throws it
    block(world, "wood", 410, 475, 30, 30)
    for x in (540, 624, 708):
        floor = frame(world, "rock", x, GROUND, 82)
    goblin(world, 540, GROUND)
    keg(world, 624, GROUND)
    goblin(world, 708, GROUND)
    for x in (582, 666):
        goblin(world, x, floor)
        upper = frame(world, "wood", x, floor, 82)
    goblin(world, 624, upper)
    roof(world, "rock", 624, frame(world, "glass", 624, upper, 84, 52))


class Level(NamedTuple):
    name: str
    stones: int
    build: Callable[[World], None]


LEVELS = (
    Level("The watchtower", 3, watchtower),
    Level("The village", 4, village),
    Level("The wrecking ball", 4, wrecking_ball),
    Level("The powder store", 4, powder_store),
    Level("The castle", 5, castle),
)
