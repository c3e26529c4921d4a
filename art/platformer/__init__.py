"""The platformer's pictures and sounds. `scenes/platformer/media.py` names the parts of each sheet."""

from pathlib import Path

from ..synth import save
from . import hero, scenery, sounds, things, tiles


def make(folder: Path) -> None:
    pictures = {"tiles": tiles.draw(), "hero": hero.draw(), "things": things.draw(), **scenery.draw()}
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png", optimize=True)
    for name, sound in sounds.effects().items():
        save(sound, folder / f"{name}.wav")
    save(sounds.music(), folder / "music.wav", half_rate=True)
