"""Starts from the saved world."""

from ecs_game import Saves

from cave import Cave

SAVES = Saves("cave", [])


class Resumed(Cave):
    def setup(self, world):
        super().setup(world)
        SAVES.load_world(world, "middle")
