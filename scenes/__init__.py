"""The demos. They use only the public API, so any of them can be copied as the start of a game."""

if __name__ != "ecs_game.scenes":
    raise ImportError("Import this folder as ecs_game.scenes. Under another name its classes would be duplicates.")

from .breakout import Breakout
from .intersection import Intersection
from .menu import DEMOS, Menu
from .overlap import Boxes, Circles
from .platformer import Platformer
from .sandbox import Sandbox
from .swarm import Swarm

__all__ = ["DEMOS", "Boxes", "Breakout", "Circles", "Intersection", "Menu", "Platformer", "Sandbox", "Swarm"]
