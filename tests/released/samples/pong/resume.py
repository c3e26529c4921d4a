"""Starts from the saved world."""

from ecs_game import Saves

from pong import Ball, Computer, Match, Paddle, Pong

SAVES = Saves("pong", [Ball, Computer, Match, Paddle])


class Resumed(Pong):
    def setup(self, world):
        super().setup(world)
        SAVES.load_world(world, "middle")
