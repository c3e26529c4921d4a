"""The effects, and a tune of eight bars that loops."""

from ..synth import RATE, Sound, bell, mix, noise, rest, sine, square, tone, tune

BEAT = 4410 / RATE  # whole samples, so that the parts stay together
MELODY = (
    "E5 - G5 E5 C5 - D5 E5   A4 - C5 E5 A5 - G5 E5   F5 - A5 F5 C5 - D5 F5   G5 - - D5 B4 - . . "
    "E5 - G5 E5 C6 - B5 G5   A5 - E5 C5 E5 - G5 A5   F5 A5 F5 D5 G5 - D5 B4   C5 - - - . . G4 B4"
)
BASS = (
    "C3 - G3 . C3 - G3 .   A2 - E3 . A2 - E3 .   F2 - C3 . F2 - C3 .   G2 - D3 . G2 - B2 . "
    "C3 - G3 . C3 - G3 .   A2 - E3 . A2 - E3 .   D3 - A3 . G2 - D3 .   C3 - G2 . C3 - . ."
)


def effects() -> dict[str, Sound]:
    return {
        "jump": tone(square, 280, 0.16, to=640, volume=0.25),
        "coin": tune(bell, "A5 E6 - - -", 0.055, volume=0.4),
        "stomp": mix(tone(square, 360, 0.16, to=90, volume=0.4), tone(noise, 3000, 0.07, volume=0.3)),
        "spring": mix(tone(bell, 150, 0.4, to=900, volume=0.35), tone(sine, 160, 0.4, to=930, volume=0.25)),
        "hurt": tune(square, "E4 C4 G#3 E3 - -", 0.07, volume=0.35),
        "splash": mix(tone(noise, 7000, 0.55, to=900), rest(0.08) + tone(sine, 220, 0.14, to=700, volume=0.3)),
        "lantern": tune(bell, "G5 C6 E6 - - -", 0.07, volume=0.4),
        "finish": mix(
            tune(square, "C5 E5 G5 C6 - A5 B5 C6 - - - - -", 0.11, volume=0.3),
            tune(bell, "C4 - - E4 - F4 G4 E4 - - - - -", 0.11, volume=0.35),
        ),
    }


def music() -> Sound:
    brush = (rest(BEAT * 2) + tone(noise, 5000, BEAT / 5, volume=0.1) + rest(BEAT * 1.8)) * 16
    return mix(tune(bell, MELODY, BEAT, volume=0.4), tune(square, BASS, BEAT, volume=0.22), brush)
