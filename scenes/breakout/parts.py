"""The components, the resource and the events of the rules. The other files listen to the events."""

from dataclasses import dataclass
from typing import Literal

from .levels import Level


@dataclass
class Paddle:
    """The player's bat. It `follows_pointer` from when the mouse moves until a key steers it."""

    follows_pointer: bool = False


@dataclass
class Ball:
    """A ball. Until it is `served` it rides on the paddle."""

    served: bool = False
    idle: float = 0
    """Seconds since it met the paddle or hit a brick."""


@dataclass
class Brick:
    """A breakable brick of a `color`, which is worth `points`."""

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
    """The resource with the `score`, the `lives`, the `level` and, at the end, the `result`.

    It starts at `first_level` of the `levels`, and is `piercing` under the "pierce" rules.
    """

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
    """A `brick` of this `width`, with its centre at `x`, `y`, is gone."""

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
