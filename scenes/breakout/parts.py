"""The components, the resource and the events of the rules. The other files listen to the events."""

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
    """Seconds since it met the paddle or hit a brick."""


@dataclass
class Brick:
    """A breakable brick."""

    points: int
    color: str = "white"
    hits: int = 1
    """How many more it takes."""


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


class BallServed:
    """The ball has left the paddle."""


@dataclass
class BrickCracked:
    """A brick was hit, and stood."""

    entity: int


@dataclass
class BrickBroken:
    brick: Brick
    x: float
    y: float
    width: float


class BallLost:
    """A life has been lost."""


class LevelCleared:
    """The next level has been laid."""


class MatchEnded:
    """The `Match` has its result."""


class MatchBegan:
    """A new `Match` has taken the place of the last."""
