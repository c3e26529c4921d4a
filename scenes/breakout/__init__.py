"""Breakout. `rules.py` is the game; the other files build it and dress it."""

from .levels import Cell
from .parts import Ball, BallLost, Brick, BrickBroken, Match, Paddle
from .scene import Breakout

__all__ = ["Ball", "BallLost", "Breakout", "Brick", "BrickBroken", "Cell", "Match", "Paddle"]
