"""A game that keeps NumPy's scalars in its world."""

from dataclasses import dataclass

import numpy

from ecs_game import Scene


@dataclass
class Rolls:
    faces: list
    total: int = 0
    mean: float = 0.0


def roll(world, dt):
    for _, rolls in world.query(Rolls):
        rolls.faces.append(numpy.int64(world.random.randint(1, 6)))
        rolls.total, rolls.mean = numpy.sum(rolls.faces), numpy.mean(rolls.faces)


class Dice(Scene):
    def setup(self, world):
        world.add_system(roll)
        world.spawn(Rolls([]))
