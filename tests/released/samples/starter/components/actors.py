"""The things in the arena."""

from dataclasses import dataclass


@dataclass
class Player:
    """The one whom the keys steer."""


@dataclass
class Coin:
    points: int = 10


@dataclass
class Mine:
    fuse: float = 1.0
    """Seconds until it starts to move and to hurt."""
