"""The game's own components, resources and events, and its saves."""

from dataclasses import dataclass, field

from ecs_game import Saves, Volumes
from ecs_game.geometry import Vector

HEARTS = 5
EMBERS = 3


@dataclass
class Hero:
    """The resource that is carried from room to room."""

    name: str = "Wren"
    hearts: int = HEARTS
    lantern: bool = False
    embers: list[Vector] = field(default_factory=list)  # where each was found
    ending: str = ""


@dataclass
class Place:
    room: str


@dataclass
class Walker:
    """The hero's body. After a click it has a path, and perhaps someone to talk to at the end of it."""

    path: list[Vector] = field(default_factory=list)
    visiting: int | None = None


@dataclass
class Person:
    name: str


@dataclass
class Door:
    to: str


class Beacon: ...


@dataclass
class Ember:
    place: Vector


class Bat: ...


@dataclass
class Travel:
    """Asks for another room. The hero has come by the "door", has "fainted", or is at the "start"."""

    room: str
    arrival: str


@dataclass
class Speech:
    """Asks for a dialogue. The choices are offered under the last page."""

    speaker: str
    pages: list[str]
    choices: list[str] = field(default_factory=list)


@dataclass
class Answer:
    """What a dialogue hands back."""

    choice: str


@dataclass
class Settings:
    volumes: Volumes = field(default_factory=Volumes)
    text_speed: float = 0.4
    voices: bool = True


SAVES = Saves("embers", [Hero, Place, Walker, Person, Door, Beacon, Ember, Bat, Travel, Speech, Answer])
