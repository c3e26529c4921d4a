"""Starts from the saved world."""

from ecs_game import Saves

from shove import Goal, Puck, Shove

SAVES = Saves("shove", [Goal, Puck])


class Resumed(Shove):
    def setup(self, world):
        super().setup(world)
        SAVES.load_world(world, "middle")
