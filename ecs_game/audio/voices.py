"""A loop or a track that is playing, and how far it has faded."""

from dataclasses import dataclass
from pathlib import Path

from .sound_files import SoundFile

_NEARLY = 1e-9  # so that rounding does not make a fade one tick longer


@dataclass(eq=False)
class Voice:
    clip: SoundFile
    file: str | Path  # as the game spelt it
    loop: bool = True
    volume: float = 1.0
    pan: float = 0.0
    fade: float = 0.0
    is_on: bool = True  # or else it is fading out
    level: float = 0.0  # from 0 to 1

    @property
    def loudness(self) -> float:
        return self.volume * self.level

    @property
    def has_stopped(self) -> bool:
        return not (self.is_on or self.level)

    def advance(self, seconds: float) -> None:
        step = seconds / self.fade if self.fade > 0 else 1.0
        level = self.level + step if self.is_on else self.level - step
        self.level = 1.0 if level > 1 - _NEARLY else 0.0 if level < _NEARLY else level
