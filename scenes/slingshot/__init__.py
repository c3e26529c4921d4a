"""The slingshot game. `rules.py` and `sling.py` are the game; the other files build it and dress it."""

from .parts import Broke, Goblin, Piece, Stone
from .scene import Slingshot

__all__ = ["Broke", "Goblin", "Piece", "Slingshot", "Stone"]
