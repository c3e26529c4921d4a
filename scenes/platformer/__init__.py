"""A platformer. `rules.py` is the game; the other files build it and dress it."""

from .scene import Platformer

__all__ = ["Platformer"]
