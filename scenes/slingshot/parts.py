"""The game's components, resources and events."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ecs_game.geometry import Vector

from ..theme import GREEN, RED

GRAVITY = 600
GROUND = 530
POUCH = Vector(130, 430)  # where a stone leaves the sling


class Material(NamedTuple):
    color: str
    density: float  # the mass of 1,000 square pixels
    strength: float  # the impulse that breaks it, in one blow or in several
    points: int


MATERIALS = {
    "glass": Material("#8fd8ff", 0.8, 150, 50),
    "wood": Material("#d99a55", 1.0, 480, 100),
    "rock": Material("#8d96b8", 2.4, 1700, 200),
    "powder": Material(RED, 1.0, 130, 250),
    "goblin": Material(GREEN, 1.2, 150, 1000),
}


@dataclass
class Piece:
    """Something that breaks when its `damage` reaches its material's strength."""

    material: str
    """One of "glass", "wood", "rock", "powder" and "goblin"."""
    damage: float = 0
    """The sum of the impulses that it has taken."""


class Goblin:
    """Marks a piece that must be broken to clear the level."""


@dataclass
class Stone:
    """A stone that has been shot."""

    flying: bool = True
    """It has hit nothing yet."""
    dived: bool = False
    """The player has sent it down."""


class InLevel:
    """Marks what goes when a level is built afresh."""


class Trail:
    """Marks a dot on the path of the latest stone."""


@dataclass
class Sling:
    """A resource: how the sling is aimed."""

    degrees: float = -35
    power: float = 0.8
    """From 0 to 1."""
    grip: Vector | None = None
    """Where the mouse took hold."""
    reload: float = 0
    """The seconds until it holds a stone again."""


@dataclass
class Siege:
    """A resource: how the game stands."""

    level: int
    stones: int = 0
    score: int = 0
    """In this level."""
    banked: int = 0
    """In the levels before."""
    attempts: int = 0
    """At any level."""
    calm: float = 0
    """The seconds for which nothing has moved."""
    since_shot: float = 0
    since_goblin: float = 0
    """The seconds since a goblin was last seen."""
    result: Literal["cleared", "failed", "won"] | None = None


@dataclass
class Shot:
    """A stone has left the sling."""


@dataclass
class Dived:
    """The stone has been sent down."""


@dataclass
class Broke:
    """An event: a piece has broken."""

    material: str
    """As in `Piece`."""
    at: Vector
    """Where its `Position` was."""


@dataclass
class LevelEnded:
    """`Siege.result` says how."""
