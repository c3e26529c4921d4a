"""How a game asks for sound."""

import math
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from ..core.checks import is_number, require
from ..core.doubts import check_fade, check_share, declare_use
from ..core.resources import Role, declare_resource


@dataclass(frozen=True)
class PlaySound:
    """Emit it to play a WAV, OGG, MP3 or FLAC `file` once, at a `volume` from 0 to 1."""

    file: str | Path
    volume: float = 1.0

    def __post_init__(self) -> None:
        _require_path(self.file, "PlaySound")
        _check_volume(self.volume, "PlaySound volume")


@dataclass
class Music:
    """A resource: the track of this scene, and of those above it that have none. `Music(None)` is silence."""

    file: str | Path | None
    """The track, or None for silence."""
    volume: float = 1.0
    """From 0 to 1."""
    _: KW_ONLY
    loop: bool = True
    """Start again when it ends."""
    fade: float = 0.0
    """The seconds in which it fades in, while the track before it fades out."""

    def __post_init__(self) -> None:
        if self.file is not None:
            _require_path(self.file, "Music")
        _check_volume(self.volume, "Music volume")
        check_fade("Music fade", self.fade)


@dataclass(slots=True)
class SoundLoop:
    """A component: a sound that repeats without a gap, such as an engine. Change its fields at any time.

    It stops when its entity loses it or is despawned, and while its scene is not on top.
    """

    file: str | Path
    """A WAV, OGG or FLAC file. An MP3 has silence at its ends, which is heard as a gap."""
    volume: float = 1.0
    """From 0 to 1."""
    _: KW_ONLY
    pan: float = 0.0
    """From -1 (only the left speaker) to 1 (only the right one)."""
    playing: bool = True
    """Set it to False to stop the sound."""
    fade: float = 0.0
    """The seconds in which it fades in when it starts, and out when it stops."""

    def __post_init__(self) -> None:
        _require_path(self.file, "SoundLoop")
        _check_volume(self.volume, "SoundLoop volume")
        require("SoundLoop pan", self.pan, is_number(self.pan), "a number from -1 (left) to 1 (right)")
        check_share("SoundLoop pan", self.pan, "It runs from -1 (left) to 1 (right), and is not in pixels.")
        check_fade("SoundLoop fade", self.fade)


@dataclass
class Volumes:
    """The player's volumes: one resource that all scenes of a game share. Each is held between 0 and 1.

    It is a setting and no part of a world's state, so `restore` leaves it alone.
    """

    master: float = 1.0
    """Scales the other two."""
    effects: float = 1.0
    """Scales every `PlaySound` and `SoundLoop`."""
    music: float = 1.0
    """Scales the `Music`."""

    def __setattr__(self, name: str, value: float) -> None:
        _check_volume(value, f"Volumes.{name}")
        super().__setattr__(name, round(clamped(value), 6))  # rounded, so that ten steps of 0.1 end on 0 or 1


declare_use("event", PlaySound)
declare_use("component", SoundLoop)
declare_resource(Music)
declare_resource(Volumes, Role.DEVICE, remedy="A running game has it. In a test, add world.add_resource(Volumes()).")


def clamped(volume: float) -> float:
    return min(max(float(volume), 0.0), 1.0)


def _require_path(file: object, owner: str) -> None:
    if not isinstance(file, str | Path):
        raise TypeError(f"{owner} file is {file!r}. Give a path, such as 'sounds/jump.wav'.")


def _check_volume(volume: object, owner: str) -> None:
    if not isinstance(volume, int | float) or math.isnan(volume):
        raise ValueError(f"{owner} is {volume!r}. Give a number from 0 to 1.")
    check_share(owner, volume)
