"""The spawners. Each stands its entity on the bottom of a cell, or of an object in Tiled."""

import math

from ecs_game import GameFileError, MapObject, World
from ecs_game.components import Acceleration, Animation, Character, Collider, Position, Renderable, Velocity
from ecs_game.geometry import Vector

from . import media
from .media import TILE
from .parts import Coin, Enemy, Goal, Hero, Lantern, Layer, Lift, Spring

GRAVITY = 2400
HERO_WIDTH, HERO_HEIGHT = 30, 56
FOOTING = Layer.GROUND | Layer.LIFT
FARTHEST_LIFT = 100  # tiles


def hero(world: World, thing: MapObject) -> int:
    """A level has one hero, so the last start mark is the one that counts."""
    for entity, _ in world.query(Hero):
        world.despawn(entity)
    home = Vector(thing.x, thing.bounds.bottom - HERO_HEIGHT / 2)
    return world.spawn(
        Hero(home),
        Position(*home),
        Velocity(),
        Acceleration(0, GRAVITY),
        Collider.box(HERO_WIDTH, HERO_HEIGHT, layer=Layer.HERO),
        Character(360, 150, acceleration=3200, air_acceleration=2400, player=True, jump_action="jump"),
        Animation(media.HERO_CLIPS),
        Renderable(image=media.HERO[0, 0], z=3),
    )


def enemy(world: World, thing: MapObject) -> None:
    world.spawn(
        Enemy(),
        Position(thing.x, thing.bounds.bottom - 16),
        Velocity(),
        Acceleration(0, GRAVITY),
        Collider.box(42, 32, layer=Layer.ENEMY, mask=FOOTING | Layer.HERO),
        Character(70, move=-1),
        Animation(media.BEETLE_CLIPS),
        Renderable(image=media.THINGS[0, 1], z=2),
    )


def coin(world: World, thing: MapObject) -> None:
    look = Renderable(image=media.THINGS[0, 0], z=1)
    world.spawn(Coin(), Position(thing.x, thing.y), _prize(40, 40), Animation(media.COIN_CLIPS), look)


def lantern(world: World, thing: MapObject) -> None:
    """Its sensor is tall, so that a jump does not miss it."""
    world.spawn(Lantern(), _standing(thing), _prize(TILE / 2, 6 * TILE), Renderable(image=media.LANTERN))


def goal(world: World, thing: MapObject) -> None:
    x, y = _standing(thing)
    world.spawn(Position(x, y), Renderable(image=media.POLE))
    world.spawn(Position(x + 23.5, y - TILE), Animation(media.FLAG_CLIPS), Renderable(image=media.THINGS[0, 2]))
    world.spawn(Goal(), Position(x, y - 2 * TILE), _prize(16, 5 * TILE))


def spring(world: World, thing: MapObject) -> None:
    cap = Collider.box(52, 8, one_way=True, mask=Layer.HERO)
    world.spawn(Spring(), _standing(thing), cap, Animation(media.SPRING_CLIPS), Renderable(image=media.SPRING))


def ferry(world: World, thing: MapObject) -> None:
    _lift(world, thing, Vector(_travel(thing), 0))


def lift(world: World, thing: MapObject) -> None:
    _lift(world, thing, Vector(0, -_travel(thing)))


def raft(world: World, x: float, top: float) -> None:
    """A platform that stays where it is."""
    world.spawn(Position(x, top + 10), Collider.box(2 * TILE, 20), Renderable(image=media.LIFT))


def _lift(world: World, thing: MapObject, travel: Vector) -> None:
    start = Vector(thing.x, thing.bounds.top + 10)
    deck = Collider.box(2 * TILE, 20, kinematic=True, one_way=True, layer=Layer.LIFT)
    period = max(4, math.sqrt(travel.x * travel.x + travel.y * travel.y) / 48)
    world.spawn(Lift(start, travel, period), Position(*start), Velocity(), deck, Renderable(image=media.LIFT))


def _travel(thing: MapObject) -> float:
    tiles = thing.properties.get("tiles", 3)
    if not (isinstance(tiles, int | float) and abs(tiles) <= FARTHEST_LIFT):
        raise GameFileError(
            f"the {thing.kind}'s property 'tiles' is {tiles!r}. "
            f"Make it an int or a float from -{FARTHEST_LIFT} to {FARTHEST_LIFT}."
        )
    return tiles * TILE


def _standing(thing: MapObject) -> Position:
    return Position(thing.x, thing.bounds.bottom - TILE / 2)


def _prize(width: float, height: float) -> Collider:
    return Collider.box(width, height, sensor=True, layer=Layer.PRIZE, mask=Layer.HERO)
