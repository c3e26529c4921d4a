"""The ground, the figures that stand on it, and the panel behind text."""

from PIL import Image

from ..pen import Pen, sheet

INK, SKIN, STONE, WOOD = "#1c1a2b", "#f2c79b", "#8d8fa6", "#6b4630"


def ground(color: str, specks: str) -> Pen:
    pen = Pen(48, 48)
    pen.box(color, 0, 0, 48, 48)
    for x, y in (9, 12), (33, 21), (18, 38):
        pen.oval(specks, x, y, 3, 1.5)
    return pen


def rock() -> Pen:
    pen = ground("#34344d", "#34344d")
    for left, top, right, bottom in (1, 1, 29, 23), (31, 1, 47, 23), (1, 25, 17, 47), (19, 25, 47, 47):
        pen.box("#4a4b68", left, top, right, bottom, 5)
    return pen


def figure() -> Pen:
    """Its feet are at (32, 88)."""
    return Pen(64, 96)


def person(coat: str, hair: str, stride: float = 0) -> Pen:
    pen = figure()
    pen.oval(WOOD, 26 - stride, 86, 5, 3)
    pen.oval(WOOD, 38 + stride, 86, 5, 3)
    pen.box(coat, 20, 56 + stride / 2, 44, 84, 8)
    pen.oval(hair, 31, 44, 14)
    pen.oval(SKIN, 34, 49, 11, 10)
    pen.oval(INK, 32, 48, 1.5, 2)
    pen.oval(INK, 40, 48, 1.5, 2)
    pen.outline(INK)
    return pen


def keeper() -> Pen:
    pen = person("#4f7fd1", "#e8e8f0")
    pen.polygon("#e8e8f0", [(25, 54), (44, 54), (35, 72)])
    pen.stroke(WOOD, 3, (52, 44), (52, 87))
    pen.oval("#ffd45e", 52, 42, 5)
    return pen


def pedlar() -> Pen:
    pen = person("#9a55b5", INK)
    pen.box("#d9a441", 22, 24, 42, 40, 4)
    pen.oval("#d9a441", 32, 39, 20, 4)
    pen.oval("#b98a56", 14, 76, 10, 12)
    return pen


def tree() -> Pen:
    pen = figure()
    pen.box(WOOD, 26, 66, 38, 90, 3)
    for color, top, half in ("#1f5c45", 30, 29), ("#277052", 16, 23), ("#33865f", 3, 16):
        pen.polygon(color, [(32, top), (32 + half, top + half * 1.6), (32 - half, top + half * 1.6)])
    pen.outline(INK)
    return pen


def spire() -> Pen:
    pen = figure()
    pen.polygon("#62648a", [(10, 92), (20, 50), (25, 58), (33, 18), (44, 64), (48, 56), (54, 92)])
    pen.polygon("#7d80a8", [(33, 18), (44, 64), (40, 92), (31, 92)])
    pen.outline(INK)
    return pen


def beacon() -> Pen:
    pen = figure()
    pen.polygon(STONE, [(14, 92), (22, 34), (42, 34), (50, 92)])
    pen.box("#6c6e87", 19, 58, 45, 64)
    pen.polygon("#45465c", [(10, 20), (54, 20), (44, 36), (20, 36)])
    pen.outline(INK)
    return pen


def arch(inside: str) -> Pen:
    pen = figure()
    pen.box(STONE, 3, 26, 61, 92, 22)
    pen.box(STONE, 3, 60, 61, 92)
    pen.box(inside, 12, 36, 52, 92, 18)
    pen.box(inside, 12, 60, 52, 92)
    pen.outline(INK)
    return pen


def ember() -> Pen:
    pen = figure()
    for color, radius in ("#f2622e", 11), ("#ffd45e", 6):
        pen.oval(color, 32, 87 - radius, radius)
        pen.polygon(color, [(32 - radius, 85 - radius), (34, 87 - 3 * radius), (32 + radius, 85 - radius)])
    pen.outline(INK)
    return pen


def bat(tips: float) -> Pen:
    pen = figure()
    for side in -1, 1:
        pen.polygon("#a468c9", [(32, 62), (32 + side * 26, tips), (32 + side * 15, 73), (32, 72)])
        pen.polygon("#7a45a0", [(32, 64), (32 + side * 7, 53), (32 + side * 8, 66)])
    pen.oval("#7a45a0", 32, 67, 9)
    for side in -1, 1:
        pen.oval("#ffd45e", 32 + side * 4, 66, 2)
    pen.outline(INK)
    return pen


def panel() -> Pen:
    pen = Pen(48, 48)
    for color, inset in (INK, 0), ("#d9a441", 2), ("#1d2140", 5):
        pen.box(color, inset, inset, 48 - inset, 48 - inset, 12 - inset)
    for x in 11, 37:
        for y in 11, 37:
            pen.oval("#d9a441", x, y, 2)
    return pen


def draw() -> dict[str, Image.Image]:
    grounds = [("#4c8a55", "#5a9a60"), ("#b39a6b", "#a38a5d"), ("#2f6299", "#5b8fc4"), ("#1f1f33", "#2a2a42")]
    hero = [person("#d9483b", "#8a4b24", stride) for stride in (0, 4)]
    figures = [*hero, keeper(), pedlar(), tree(), spire(), beacon(), arch(INK), arch("#a9dba0"), ember()]
    return {
        "ground": sheet([[*(ground(*colors) for colors in grounds), rock()]]),
        "figures": sheet([[*figures, bat(52), bat(78)]]),
        "panel": panel().picture(),
    }
