"""A small synthesiser. A sound is a list of samples from -1 to 1."""

import math
import struct
import wave
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path
from random import Random

Sound = list[float]
Voice = Callable[[float], float]  # from the cycles that have passed to a sample

RATE = 22050  # samples a second
ATTACK = 0.004  # seconds. A sound that starts at full strength clicks.
_NOISE = [Random(step).uniform(-1, 1) for step in range(4096)]


def sine(cycles: float) -> float:
    return math.sin(math.tau * cycles)


def bell(cycles: float) -> float:
    return 0.75 * sine(cycles) + 0.18 * sine(2 * cycles) + 0.07 * sine(4 * cycles)


def square(cycles: float) -> float:
    """Only its first harmonics, since the higher ones would alias."""
    return sine(cycles) + sine(3 * cycles) / 3 + sine(5 * cycles) / 5


def noise(cycles: float) -> float:
    """The higher the pitch, the brighter the hiss."""
    step, share = int(cycles), cycles % 1
    return _NOISE[step % len(_NOISE)] * (1 - share) + _NOISE[(step + 1) % len(_NOISE)] * share


def pitch(note: str) -> float:
    """The frequency of a note such as "A4" or "F#5"."""
    semitone = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"].index(note[:-1])
    return 440 * math.pow(2, int(note[-1]) - 4 + (semitone - 9) / 12)


def tone(voice: Voice, hertz: float, seconds: float, *, to: float | None = None, volume: float = 0.5) -> Sound:
    """One note that dies away, gliding `to` another frequency if one is given."""
    count, cycles, samples = round(seconds * RATE), 0.0, []
    for index in range(count):
        share = index / count
        cycles += hertz * math.pow((to or hertz) / hertz, share) / RATE
        samples.append(voice(cycles) * volume * min(index / RATE / ATTACK, 1) * math.pow(1 - share, 1.5))
    return samples


def tune(voice: Voice, notes: str, beat: float, *, volume: float = 0.5) -> Sound:
    """Notes of one `beat` each, as in "C5 E5 - . G5". A dash holds the note before it, and a dot is a rest."""
    samples: Sound = []
    for word in notes.replace(" -", "-").split():
        note, seconds = word.rstrip("-"), beat * (1 + word.count("-"))
        samples += rest(seconds) if note == "." else tone(voice, pitch(note), seconds, volume=volume)
    return samples


def rest(seconds: float) -> Sound:
    return [0.0] * round(seconds * RATE)


def mix(*sounds: Sound) -> Sound:
    return [sum(samples) for samples in zip_longest(*sounds, fillvalue=0.0)]


def save(sound: Sound, path: Path, *, half_rate: bool = False) -> None:
    """Write 16-bit mono. `half_rate` halves the file, for a long sound with little treble."""
    if (peak := max(map(abs, sound))) > 1:
        raise ValueError(f"{path.name} peaks at {peak:.2f}, and would distort. Lower its volumes.")
    if half_rate:
        sound = [(first + second) / 2 for first, second in zip(sound[::2], sound[1::2], strict=False)]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE // 2 if half_rate else RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"={len(sound)}h", *(round(sample * 32767) for sample in sound)))
