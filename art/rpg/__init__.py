"""The pictures and sounds of the example RPG. `examples/rpg/things.py` names the parts of each sheet."""

from pathlib import Path

from ..synth import save
from . import pictures, sounds


def make(folder: Path) -> None:
    for name, picture in pictures.draw().items():
        picture.save(folder / f"{name}.png", optimize=True)
    for name, sound in sounds.effects().items():
        save(sound, folder / f"{name}.wav")
    for name, sound in sounds.music().items():
        save(sound, folder / f"{name}.wav", half_rate=True)
