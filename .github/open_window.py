"""Plays Breakout in a window for two seconds. It fails if there is none, whereas `ecs-game run` would play unseen."""

import sys

import pygame

from ecs_game import Quit, Stage, World, run
from ecs_game.scenes import Breakout

drivers: set[str] = set()


def note_driver(world: World, dt: float) -> None:
    drivers.add(pygame.display.get_driver())


def quit_in_time(world: World, dt: float) -> None:
    if world.tick >= 120:
        world.emit(Quit())


class ShortBreakout(Breakout):
    def setup(self, world: World) -> None:
        super().setup(world)
        world.add_system(note_driver, Stage.DRAW)
        world.add_system(quit_in_time)


run(ShortBreakout())
if not drivers:
    sys.exit("No window was opened.")
print("Drew in a window of the driver", *drivers)
