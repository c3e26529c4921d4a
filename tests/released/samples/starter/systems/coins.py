from ecs_game import World
from ecs_game.systems import collisions

from components.actors import Coin, Player
from components.progress import Progress
from entities import random_spot, spawn_coin, spawn_mine


def collect_coins(world: World, dt: float) -> None:
    """A coin scores once. Another takes its place, and brings a mine with it."""
    for hit in collisions(world, Player, Coin):
        world.resource(Progress).score += world.get(hit.b, Coin).points
        world.despawn(hit.b)
        spawn_coin(world, *random_spot(world))
        spawn_mine(world, *random_spot(world))
