"""Coins, beetles, flags, springs and lifts."""

import math

from PIL import Image

from ..pen import CLEAR, Pen, sheet
from . import palette as c


def draw() -> Image.Image:
    return sheet(
        [
            [coin(frame / 6) for frame in range(6)],
            [beetle(frame / 4) for frame in range(4)],
            [goal(frame / 6) for frame in range(6)],
            [pole(), lantern(lit=False), lantern(lit=True), spring(0), spring(8), star()],
            [lift(0), lift(-64)],
        ]
    )


def coin(phase: float) -> Pen:
    pen, face = Pen(), max(abs(math.cos(math.pi * phase)), 0.15)
    edge = 2 * math.sin(math.pi * phase) * (1 if phase < 0.5 else -1)
    pen.oval(c.AMBER, 32 - edge, 32, 15 * face + 1, 16)
    pen.box(c.AMBER, 31.5 - abs(edge), 16, 32.5 + abs(edge), 48)
    pen.oval(c.GOLD, 32 + edge, 32, 15 * face + 1, 16)
    pen.oval(c.AMBER, 32 + edge, 32, 11 * face, 11.5)
    pen.oval(c.GOLD, 32 + edge + face, 33, 10 * face, 10.5)
    pen.box(c.LEMON, 32 + edge - 2.5 * face, 25, 32 + edge + 2.5 * face, 39, 2 * face)
    pen.outline(c.BARK)
    return pen


def beetle(phase: float) -> Pen:
    pen, step = Pen(), math.sin(math.tau * phase)
    y = 35 - abs(step)
    pen.oval(c.PLUM, 27, y, 21, 20)
    pen.oval(c.LILAC, 25, y - 5, 16, 13)
    pen.oval(c.PLUM, 27, y - 1.5, 18, 14)
    pen.box(CLEAR, 0, y + 7, 64, 64)
    for x, down, size in ((16, -2, 3), (26, -9, 3.5), (31, 0, 2.6)):
        pen.oval(c.LILAC, x, y + down, size)
    for x, way in ((15, 1), (26, -1), (37, 1)):
        pen.stroke(c.INK, 3, (x, y + 8), (x + 3 * step * way, 47), (x + 3 * step * way + 2, 47))
    pen.stroke(c.LILAC, 4, (7, y + 6), (44, y + 6))
    pen.stroke(c.INK, 1, (49, y - 6), (52 + step, y - 15))
    pen.oval(c.RED, 52 + step, y - 15, 2)
    pen.oval(c.INK, 48, y + 1, 10, 9.5)
    pen.oval(c.WHITE, 51, y, 4.5)
    pen.oval(c.INK, 52.5, y + 0.8, 2)
    pen.stroke(c.INK, 2.6, (46, y - 5.5), (55, y - 2.5))
    pen.outline(c.INK)
    return pen


def goal(phase: float) -> Pen:
    """The top of the pole, with a chequered flag."""

    def on_cloth(across: int, down: int) -> tuple[float, float]:
        return 11 + 10 * across, 15 + 10 * down + across * 0.8 * math.sin(across * 1.1 - math.tau * phase)

    pen = Pen()
    for across in range(5):
        for down in range(4):
            corners = [on_cloth(across + x, down + y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
            pen.polygon(c.WHITE if (across + down) % 2 else c.RED, corners)
    pen.box(c.CREAM, 6, 8, 11, 64)
    pen.oval(c.GOLD, 8.5, 8, 5.5)
    pen.outline(c.INK)
    return pen


def pole() -> Pen:
    pen = Pen()
    pen.box(c.CREAM, 29.5, 0, 34.5, 64)
    pen.box(c.STONE, 20, 54, 44, 70, 4)
    pen.outline(c.INK)
    return pen


def lantern(*, lit: bool) -> Pen:
    pen = Pen()
    pen.box(c.WOOD, 29.5, 28, 34.5, 64)
    pen.box(c.GOLD if lit else c.SLATE, 23, 12, 41, 30, 4)
    pen.oval(c.WHITE if lit else c.STONE, 32, 22, 4, 5)
    pen.polygon(c.RED, [(19, 14), (32, 3), (45, 14)])
    pen.box(c.BARK, 24, 29, 40, 33, 2)
    pen.outline(c.INK)
    return pen


def spring(squash: float) -> Pen:
    """A toadstool, which stands on the bottom of its picture."""
    pen, top = Pen(), 24 + squash
    pen.oval(c.RED, 32, top + 22, 26 + squash / 2, 22)
    pen.box(CLEAR, 0, top + 20, 64, 64)
    pen.box(c.CREAM, 23, top + 20, 41, 70, 4)
    pen.stroke(c.WINE, 5, (8 - squash / 2, top + 20), (56 + squash / 2, top + 20))
    for x, down, size in ((19, 11, 4), (33, 7, 4.5), (46, 12, 3.5)):
        pen.oval(c.WHITE, x, top + down, size, size * 0.75)
    pen.outline(c.INK)
    return pen


def star() -> Pen:
    pen = Pen()
    for color, size in ((c.GOLD, 29), (c.LEMON, 15)):
        corners = [(size * (0.52 if corner % 2 else 1), corner * math.pi / 5) for corner in range(10)]
        pen.polygon(color, [(32 + reach * math.sin(turn), 34 - reach * math.cos(turn)) for reach, turn in corners])
    pen.outline(c.AMBER, 2)
    return pen


def lift(left: float) -> Pen:
    """One half of a platform that is two tiles wide."""
    pen = Pen()
    pen.box(c.SLATE, left + 22, 34, left + 106, 50, 7)
    pen.box(c.CREAM, left + 2, 22, left + 126, 36, 6)
    pen.box(c.TEAL, left + 2, 27, left + 126, 42, 6)
    for x in range(16, 128, 24):
        pen.oval(c.LEMON, left + x, 34.5, 2.5)
    pen.outline(c.INK)
    return pen
