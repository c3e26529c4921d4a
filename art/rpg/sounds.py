"""The effects, and a short loop for each room."""

from ..synth import RATE, Sound, bell, mix, sine, square, tone, tune

BEAT = 5512 / RATE  # whole samples, so that the parts stay together


def effects() -> dict[str, Sound]:
    return {
        "voice": tone(square, 330, 0.04, to=300, volume=0.1),
        "ember": tune(bell, "D5 A5 D6 - -", 0.06, volume=0.4),
        "bite": tone(square, 700, 0.2, to=120, volume=0.3),
        "end": tune(bell, "G4 B4 D5 G5 - D5 G5 - - -", 0.1, volume=0.45),
    }


def music() -> dict[str, Sound]:
    village = mix(
        tune(bell, "B4 - D5 G5 - D5   E5 - C5 G4 - C5   A4 B4 C5 F#5 - D5   G5 - - - . .", BEAT, volume=0.3),
        tune(sine, "G3 - - D4 - -   C3 - - G3 - -   D3 - - A3 - -   G3 - - D3 - -", BEAT, volume=0.3),
    )
    cave = mix(
        tune(bell, "E5 - . . F5 - . B4   . . E5 G5 F5 - - .   A#4 - - . B4 - - .", BEAT, volume=0.2),
        tune(square, "E2 - - E2 E2 - - -   F2 - - F2 F2 - - -   E2 - - E2 B2 - - -", BEAT, volume=0.22),
    )
    return {"village": village, "cave": cave}
