"""The slingshot game's sounds. Each material has one of its name, for when it breaks."""

from pathlib import Path

from .synth import Sound, bell, mix, noise, pitch, save, sine, square, tone, tune


def effects() -> dict[str, Sound]:
    return {
        "shot": mix(tone(square, 110, 0.18, to=330, volume=0.2), tone(noise, 1500, 0.25, to=5000, volume=0.12)),
        "dive": tone(sine, 1400, 0.25, to=300, volume=0.25),
        "knock": mix(tone(sine, 170, 0.08, to=90, volume=0.4), tone(noise, 1400, 0.04, volume=0.16)),
        "glass": mix(tune(bell, "E7 B6 G7 -", 0.035, volume=0.16), tone(noise, 9000, 0.14, volume=0.12)),
        "wood": mix(tone(noise, 2600, 0.14, to=700, volume=0.32), tone(square, 190, 0.06, to=120, volume=0.16)),
        "rock": mix(tone(noise, 900, 0.26, to=250, volume=0.4), tone(sine, 90, 0.16, volume=0.25)),
        "powder": mix(tone(noise, 1600, 0.7, to=90, volume=0.55), tone(sine, 90, 0.5, to=35, volume=0.35)),
        "goblin": tone(square, pitch("A5"), 0.22, to=pitch("A3"), volume=0.22),
        "cleared": tune(square, "G4 C5 E5 G5 - E5 C6 - - -", 0.08, volume=0.25),
        "failed": tune(square, "E4 - D4 - B3 - - - -", 0.1, volume=0.26),
    }


def make(folder: Path) -> None:
    for name, sound in effects().items():
        save(sound, folder / f"{name}.wav")
