"""Starts from the saved world."""

from ecs_game import Saves

from hills import Gem, Hero, Hills

SAVES = Saves("hills", [Gem, Hero])


class Resumed(Hills):
    def setup(self, world):
        super().setup(world)
        SAVES.load_world(world, "middle")
