"""A platformer. `rules.py` is the game; the other files build it and dress it."""

from .parts import Coin, Enemy, Goal, Hero, Lantern, Lift, Run, Spring
from .scene import Platformer

__all__ = ["Coin", "Enemy", "Goal", "Hero", "Lantern", "Lift", "Platformer", "Run", "Spring"]
