"""How the game stands."""

from dataclasses import dataclass


@dataclass
class Progress:
    """A resource: the world has just one."""

    lives: int = 3
    score: int = 0
