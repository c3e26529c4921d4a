"""The platformer's components, resources and events."""

from dataclasses import dataclass, field
from enum import IntFlag

from ecs_game.geometry import Box, Vector


class Layer(IntFlag):
    GROUND = 1  # which tiles are on unless told otherwise
    LIFT = 2
    HERO = 4
    ENEMY = 8
    PRIZE = 16


@dataclass
class Hero:
    """Marks the player's character."""

    home: Vector
    """Where it comes back after a fall."""
    down: bool = False
    """True from a fall until it is back."""


class Enemy:
    """Marks a beetle."""


class Coin:
    """Marks a coin."""


class Spring:
    """Marks a toadstool."""


class Goal:
    """Marks the flag."""


@dataclass
class Lantern:
    """A checkpoint, which is `lit` once the hero has passed it."""

    lit: bool = False


@dataclass
class Lift:
    """A platform that goes from `start` by `travel`, and back, in `period` seconds."""

    start: Vector
    travel: Vector
    period: float = 4

    def place_at(self, seconds: float) -> Vector:
        """Where it is, this long after the level began."""
        share = 1 - abs(1 - 2 * (seconds / self.period % 1))
        eased = share * share * (3 - 2 * share)
        return Vector(self.start.x + self.travel.x * eased, self.start.y + self.travel.y * eased)


@dataclass
class Run:
    """The resource for one go at a level, which lies within `bounds` and has `all_coins`.

    It counts the `coins` taken, the `falls`, and the `ticks` from the first move until it is `finished`.
    """

    bounds: Box
    all_coins: int = 0
    coins: int = 0
    falls: int = 0
    ticks: int = 0
    finished: bool = False


@dataclass
class Best:
    """What is saved for each level."""

    seconds: float | None = None
    stars: int = 0
    trail: list[int] = field(default_factory=list)
    """Where the hero was during the fastest run, as x, y, x, y..."""


@dataclass(frozen=True)
class Happened:
    """The event for all that can be seen and heard. `what` is the name of a sound."""

    what: str
    x: float
    y: float
