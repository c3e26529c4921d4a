"""Breakout. `rules.py` is the game; the other files build it and dress it."""

from .scene import Breakout

__all__ = ["Breakout"]
