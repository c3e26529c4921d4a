"""Hands the component types to the physics, which cannot import them."""

from ecs_game import World
from ecs_game.components import Acceleration, Collider, Position, TileLayer, Velocity
from ecs_game.physics.space import Space


def space_of(world: World) -> Space:
    return world._cache(_new_space)


def _new_space(world: World) -> Space:
    return Space(world._store, Position, Velocity, Acceleration, Collider, TileLayer)
