"""Breakout's components, its one resource and its events."""

from dataclasses import dataclass
from typing import Literal

from .levels import Level


@dataclass
class Paddle:
    follows_pointer: bool = False


@dataclass
class Ball:
    served: bool = False
    idle: float = 0
    """Seconds since it met the paddle or broke a brick."""


@dataclass
class Brick:
    """A breakable brick."""

    points: int


class Solid:
    """Marks a brick that never breaks."""


class Pit:
    """Marks the sensor below the paddle."""


@dataclass
class Match:
    levels: tuple[Level, ...]
    first_level: int = 1
    piercing: bool = False
    level: int = 1
    score: int = 0
    lives: int = 3
    result: Literal["won", "lost"] | None = None


class BallLost:
    """The event for a life that has just been lost."""
