"""Breakout's sounds. Several play at once, so the frequent ones are short and quiet."""

from pathlib import Path

from .synth import Sound, bell, mix, noise, pitch, save, sine, square, tone, tune

BRICK_NOTES = ["C5", "D5", "E5", "G5", "A5", "C6", "D6", "E6"]  # pentatonic, so that any two sound well together


def effects() -> dict[str, Sound]:
    chip = tone(noise, 7000, 0.04, volume=0.1)
    bricks = [mix(tone(bell, pitch(note), 0.16, volume=0.3), chip) for note in BRICK_NOTES]
    return {
        **{f"brick{number}": sound for number, sound in enumerate(bricks, start=1)},
        "paddle": tone(square, pitch("G3"), 0.09, to=pitch("C4"), volume=0.28),
        "wall": tone(sine, pitch("E4"), 0.05, to=pitch("C4"), volume=0.2),
        "crack": mix(tone(noise, 4000, 0.08, to=1500, volume=0.25), tone(square, pitch("C4"), 0.05, volume=0.14)),
        "power": tune(bell, "G4 C5 E5 G5 C6 - -", 0.045, volume=0.35),
        "miss": tone(square, pitch("E4"), 0.5, to=pitch("E2"), volume=0.3),
        "level": tune(square, "C5 E5 G5 E5 G5 C6 - - -", 0.075, volume=0.26),
        "lost": tune(square, "G4 - E4 - D#4 - C4 - - - - -", 0.1, volume=0.28),
        "won": mix(
            tune(square, "G4 C5 E5 G5 - E5 G5 - C6 - - - - -", 0.1, volume=0.24),
            tune(bell, "C4 - - E4 - - G4 - E5 - - - - -", 0.1, volume=0.26),
        ),
    }


def make(folder: Path) -> None:
    for name, sound in effects().items():
        save(sound, folder / f"{name}.wav")
