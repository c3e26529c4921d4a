"""A game that names its map from its own file."""

from pathlib import Path

from ecs_game import Scene, Window
from ecs_game.components import Acceleration, Character, Collider, Position, Renderable, Velocity
from ecs_game.systems import add_standard_systems, spawn_tiled_map


def spawn_hero(world, thing):
    legs = Character(speed=60, jump_height=20, player=True)
    world.spawn(legs, Position(thing.x, thing.y), Velocity(), Acceleration(0, 900), Collider.box(8, 12), Renderable("gold"))


class Cave(Scene):
    window = Window(size=(96, 64))

    def setup(self, world):
        add_standard_systems(world)
        spawn_tiled_map(world, Path(__file__).parent / "cave.tmx", {"hero": spawn_hero}, solid=["Ground"])
