"""Starts from the saved world."""

from ecs_game import Saves

from components.actors import Coin, Mine, Player
from components.progress import Progress
from scenes.arena import Arena

SAVES = Saves("starter", [Coin, Mine, Player, Progress])


class Resumed(Arena):
    def setup(self, world):
        super().setup(world)
        SAVES.load_world(world, "middle")
