"""The sounds of the example game Asteroids."""

from pathlib import Path

from .synth import RATE, Sound, bell, mix, noise, save, sine, square, tone, tune


def engine(seconds: float = 0.6, overlap: int = 2000) -> Sound:
    """A rumble whose end is blended into its start, so that it loops with no click."""
    count = round(seconds * RATE)
    rumble = [0.4 * noise(500 * step / RATE) + 0.15 * sine(55 * step / RATE) for step in range(count + overlap)]
    for step in range(overlap):
        share = step / overlap
        rumble[step] = rumble[step] * share + rumble[count + step] * (1 - share)
    return rumble[:count]


def effects() -> dict[str, Sound]:
    return {
        "engine": engine(),
        "shot": tone(square, 1300, 0.12, to=300, volume=0.14),
        "chip": tone(noise, 3000, 0.06, to=1200, volume=0.25),
        "split": mix(tone(noise, 1400, 0.35, to=200, volume=0.45), tone(sine, 100, 0.2, to=50, volume=0.25)),
        "wreck": mix(tone(noise, 2200, 0.9, to=80, volume=0.55), tone(square, 220, 0.6, to=35, volume=0.25)),
        "launch": tune(bell, "C5 G5 C6 -", 0.07, volume=0.25),
    }


def make(folder: Path) -> None:
    for name, sound in effects().items():
        save(sound, folder / f"{name}.wav", half_rate=True)
