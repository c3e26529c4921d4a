"""A user's game and tests, with annotations. test_types.py has mypy check it; it is never run.

Strict mode reports an ignore that is not needed, so each one below asserts that its mistake is caught.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import assert_type

import numpy
import pygame
from numpy.typing import NDArray

from ecs_game import (
    Arrays,
    Camera,
    Canvas,
    Color,
    Input,
    Legend,
    MapObject,
    Query,
    Saves,
    Scene,
    Spawner,
    System,
    Tile,
    World,
    any_with,
)
from ecs_game.components import Collider, Label, Position, Renderable, Velocity
from ecs_game.geometry import Side, Vector
from ecs_game.systems import CollisionEnded, CollisionStarted, Hit, collisions, ray_cast, spawn_text_map
from ecs_game.testing import Driver, Play


@dataclass
class Coin:
    worth: int = 1


@dataclass
class Score:
    points: int = 0


def collect(world: World, dt: float) -> None:
    assert_type(world.query(Coin), Query[tuple[int, Coin]])
    assert_type(next(world.query(Position, Coin, without=Velocity)), tuple[int, Position, Coin])
    assert_type(
        next(world.query(Position, Velocity, Collider, Renderable, Label, Coin)),
        tuple[int, Position, Velocity, Collider, Renderable, Label, Coin],
    )
    assert_type(world.get(1, Position).x, float)
    assert_type(world.try_get(1, Coin), Coin | None)
    assert_type(world.remove(1, Coin), Coin)
    assert_type(world.resource(Score), Score)
    assert_type(world.try_resource(Score), Score | None)
    assert_type(world.events(Score), list[Score])
    assert_type(Saves("game").read(world, "best", Score()), Score)
    assert_type(collisions(world, Coin, Velocity, CollisionEnded), Iterator[CollisionEnded])
    for hit in collisions(world, Coin, Velocity):
        assert_type(hit, CollisionStarted)
        assert_type((hit.a, hit.normal, hit.side, hit.cell), tuple[int, Vector, Side, tuple[int, int] | None])


def aim(world: World, dt: float) -> None:
    target = assert_type(world.resource(Camera).to_world(world.resource(Input).pointer), Vector)
    assert_type(ray_cast(world, world.get(1, Position), target), Hit | None)
    world.resource(Canvas).line((0, 0), pygame.Vector2(3, 4), GOLD)


def mistakes(world: World, game: Driver, play: Play) -> None:
    for _, coin in world.query(Coin):
        coin.value = 2  # type: ignore[attr-defined]
    _, _ = next(world.query(Position, Coin))  # type: ignore[misc]
    world.get(1, Position).x = "left"  # type: ignore[assignment]
    print(world.try_get(1, Coin).worth)  # type: ignore[union-attr]
    world.resource(Score())  # type: ignore[arg-type]
    print(next(collisions(world, Coin, Score, CollisionEnded)).normal)  # type: ignore[attr-defined]
    world.add_system(coin_at)  # type: ignore[arg-type]
    Collider.circle(4, bonce=1)  # type: ignore[call-arg]
    game.click("here")  # type: ignore[arg-type]
    play(Cave)  # type: ignore[arg-type]


def vectors_and_columns(world: World, dt: float) -> None:
    rows = assert_type(world.query(Position), Query[tuple[int, Position]])
    _, position = assert_type(rows.single(), tuple[int, Position])
    position += assert_type((Position((1, 2)) - position).normalized() * len(rows), Vector)
    assert_type(position.length, float)
    with world.arrays(Position, Coin) as (entities, at, _coins):
        assert_type(entities, NDArray[numpy.int64])
        assert_type(at, Arrays).x += at.y * dt
    world.add_system(vectors_and_columns, when=any_with(Coin))
    with world.arrays(Position, Coin) as (_at, _coins):  # type: ignore[misc]
        world.add_system(vectors_and_columns, when=vectors_and_columns)  # type: ignore[arg-type]


def coin_at(world: World, thing: MapObject) -> None:
    world.spawn(Coin(), Position(thing.x, thing.y))


GOLD: Color = (255, 200, 0)
RULES: list[System] = [collect, aim]
SPAWNERS: dict[str, Spawner] = {"coin": coin_at}
LEGEND: Legend = {"#": Tile(solid=True), "o": coin_at, "O": (Tile(color=GOLD), coin_at), ".": None}


class Cave(Scene):
    def setup(self, world: World) -> None:
        spawn_text_map(world, "cave.txt", LEGEND, 16)


def test_the_cave(play: Play) -> None:
    game = assert_type(play(Cave(), seed=3), Driver)
    assert_type(game.world, World)
    assert_type(game.events(Score), list[Score])
    assert_type(game.frame(), pygame.Surface)
