"""The pictures and sounds of the survivors example."""

from pathlib import Path
from random import Random

from .pen import Pen, sheet
from .synth import bell, mix, noise, save, sine, square, tone, tune

INK = "#10141c"


def creature(skin: str, eyes: str, *, horns: bool = False) -> Pen:
    pen = Pen(16, 20)
    pen.box(skin, 4, 14, 7, 19, 1)
    pen.box(skin, 9, 14, 12, 19, 1)
    pen.box(skin, 1.5, 9, 14.5, 16, 3)
    pen.oval(skin, 8, 7, 5.5, 5)
    if horns:
        pen.polygon("#f1e6cf", [(2, 0.5), (6, 3), (3, 6)])
        pen.polygon("#f1e6cf", [(14, 0.5), (10, 3), (13, 6)])
    pen.outline(INK, 1)
    for x in 5.7, 10.3:
        pen.oval(INK, x, 7, 1.9)
        pen.oval(eyes, x, 7, 1.1)
    pen.box(INK, 6, 10.5, 10, 11.5)
    return pen


def hero() -> Pen:
    pen = Pen(26, 34)
    pen.polygon("#4d8dff", [(8, 16), (16, 16), (20, 32), (4, 32)])
    pen.oval("#ffdcb5", 12, 15, 5)
    pen.polygon("#4d8dff", [(3, 13), (10, 1), (21, 13)])
    pen.stroke("#b07d48", 2, (22, 31), (22, 18))
    pen.oval("#ffd166", 22, 17, 2.8)
    pen.outline("white", 1)
    pen.oval(INK, 12, 15.5, 1)
    pen.oval(INK, 15, 15.5, 1)
    return pen


def tree() -> Pen:
    pen = Pen(64, 88)
    pen.box("#4a3728", 22, 56, 42, 86, 6)
    for color, half, top in ("#1d4a3f", 30, 26), ("#245a4a", 24, 13), ("#2d6b55", 17, 2):
        pen.polygon(color, [(32, top), (32 + half, top + 14 + half), (32 - half, top + 14 + half)])
    pen.outline(INK)
    return pen


def grave() -> Pen:
    pen = Pen(26, 32)
    pen.box("#8791a3", 4, 2, 22, 28, 8)
    pen.box("#6b7486", 2, 24, 24, 30, 1)
    pen.outline(INK)
    pen.stroke("#4b5364", 2, (13, 8), (13, 20))
    pen.stroke("#4b5364", 2, (9, 12), (17, 12))
    return pen


def gem() -> Pen:
    pen = Pen(10, 14)
    pen.polygon("#6fe3ff", [(5, 0), (10, 7), (5, 14), (0, 7)])
    pen.polygon("#d9f8ff", [(5, 0), (5, 7), (0, 7)])
    return pen


def grass(tufts: int) -> Pen:
    pen, chance = Pen(32, 32), Random(tufts)
    pen.box("#1f2d2b", 0, 0, 32, 32)
    for _ in range(tufts):
        x, y = chance.uniform(4, 28), chance.uniform(7, 29)
        pen.stroke("#2f453c", 1, (x - 2, y - 3), (x, y), (x + 2, y - 4))
    return pen


def stones(color: str, mortar: str) -> Pen:
    pen = Pen(32, 32)
    pen.box(mortar, 0, 0, 32, 32)
    for left, top in (0, 0), (-16, 16), (16, 16):
        pen.box(color, left + 1, top + 1, left + 31, top + 15, 2)
    return pen


def make(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    pens = {
        "ghoul": creature("#7fa86b", "#fff3b0"),
        "imp": creature("#e2674a", "#fff3b0", horns=True),
        "brute": creature("#8d6bc4", "#ff8fa3", horns=True),
        "hero": hero(),
        "tree": tree(),
        "grave": grave(),
        "gem": gem(),
    }
    for name, pen in pens.items():
        pen.picture().save(folder / f"{name}.png", optimize=True)
    tiles = [grass(0), grass(4), stones("#2e383d", "#252e31"), stones("#667085", "#3d4454")]
    sheet([tiles]).save(folder / "tiles.png", optimize=True)
    sounds = {
        "shoot": tone(sine, 900, 0.08, to=350),
        "bite": mix(tone(noise, 1500, 0.1, to=400), tone(square, 130, 0.1, to=70, volume=0.3)),
        "gem": tune(bell, "E6 B6", 0.04),
        "gift": tune(bell, "A4 C5 E5 A5 - -", 0.06),
    }
    for name, sound in sounds.items():
        save(sound, folder / f"{name}.wav")
