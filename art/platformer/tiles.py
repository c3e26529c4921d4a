"""Ground, water, blocks and plants. Every pattern repeats within 64 pixels, so any two tiles join."""

import math
from random import Random

from PIL import Image

from ..pen import CLEAR, Pen, sheet
from . import palette as c

SLOPES = [(0, 1), (1, 0), (0, 0.5), (0.5, 1), (1, 0.5), (0.5, 0)]
ACROSS = [step / 2 for step in range(129)]


def draw() -> Image.Image:
    ends = [grass(left, right) for left, right in ((False, False), (True, False), (False, True), (True, True))]
    return sheet(
        [
            [*ends, earth(1), earth(2), block(), plank()],
            [ground(left, right) for left, right in SLOPES],
            [ground(left + 1, right + 1) for left, right in SLOPES],  # the turf that reaches into the cell below
            [water(frame / 8) for frame in range(8)],
            [deep_water(), tuft(), flowers(c.WHITE), flowers(c.RED), bush(), fence()],
        ]
    )


def earth(seed: int) -> Pen:
    pen, chance = Pen(), Random(seed)
    pen.box(c.EARTH, 0, 0, 64, 64)
    for across, down in ((14, 12), (46, 20), (20, 42), (50, 52)):
        x, y, size = across + chance.uniform(-6, 6), down + chance.uniform(-5, 5), chance.uniform(2, 5.5)
        pen.oval(c.SOIL, x, y + 1, size, size * 0.7)
        if size > 3.5:
            pen.oval(c.SAND, x, y - 0.5, size, size * 0.65)
    return pen


def ground(left: float, right: float) -> Pen:
    """Earth under turf, whose surface is this many cells high at each edge."""
    pen = earth(3)
    for color, depth, scallop in ((c.SOIL, 19, 5), (c.MOSS, 15, 5), (c.GRASS, 12, 4), (c.LIME, 5, 0), (CLEAR, -0.3, 0)):
        edge = [
            (x, 64 * (1 - left) + (left - right) * x + depth + scallop * abs(math.sin(x * math.pi / 16)))
            for x in ACROSS
        ]
        pen.polygon(color, [(0, -200), *edge, (64, -200)])
    return pen


def grass(left_end: bool, right_end: bool) -> Pen:
    pen = ground(1, 1)
    arc = [(10 - 10 * math.cos(step * math.pi / 16), 10 - 10 * math.sin(step * math.pi / 16)) for step in range(9)]
    for is_end, edge, inward in ((left_end, 0, 1), (right_end, 64, -1)):
        if is_end:
            pen.oval(c.SOIL, edge, 21, 9, 11)
            pen.oval(c.MOSS, edge, 17, 9, 11)
            pen.oval(c.GRASS, edge + inward, 14, 9, 9)
            pen.stroke(c.LIME, 9, *((edge + inward * x, y) for x, y in arc[1:]))
            pen.polygon(CLEAR, [(edge, 0), *((edge + inward * x, y) for x, y in arc)])
    return pen


def block() -> Pen:
    pen = Pen()
    pen.box(c.SLATE, 0, 0, 64, 64, 7)
    pen.box(c.CHALK, 2, 2, 62, 56, 6)
    pen.box(c.STONE, 2, 7, 62, 59, 6)
    pen.box(c.CHALK, 15, 19, 49, 49, 5)
    pen.box(c.SLATE, 15, 17, 49, 46, 5)
    pen.box(c.STONE, 17, 20, 47, 46, 4)
    for x in (8.5, 55.5):
        for y in (13, 52):
            pen.oval(c.SLATE, x, y, 2)
    return pen


def plank() -> Pen:
    pen = Pen()
    pen.box(c.BARK, 0, 6, 64, 13)
    for left in (0, 32):
        pen.box(c.BARK, left, 0, left + 32, 20, 5)
        pen.box(c.PINE, left + 1.5, 1.5, left + 30.5, 12, 4)
        pen.box(c.WOOD, left + 1.5, 6, left + 30.5, 17, 4)
        pen.oval(c.BARK, left + 7, 11, 1.3)
        pen.oval(c.BARK, left + 25, 11, 1.3)
    return pen


def water(phase: float) -> Pen:
    pen = Pen()
    for color, depth, lag in ((c.FOAM, 16, 0), (c.SHALLOWS, 20, 0.04), (c.WATER, 40, 0.3)):
        wave = [(x, depth + 3 * math.sin(math.tau * (x / 64 + phase + lag))) for x in ACROSS]
        pen.polygon(color, [(0, 64), *wave, (64, 64)])
    return pen


def deep_water() -> Pen:
    pen = Pen()
    pen.box(c.WATER, 0, 0, 64, 64)
    for x, y, size in ((16, 18, 3), (22, 9, 1.8), (47, 44, 2.4)):
        pen.oval(c.SHALLOWS, x, y, size)
    return pen


def tuft() -> Pen:
    pen = Pen()
    for x, lean, height in ((22, -6, 11), (26, -1, 17), (30, 6, 12), (46, -3, 8), (50, 3, 11)):
        pen.polygon(c.MOSS, [(x - 3, 64), (x + lean, 64 - height), (x + 3, 64)])
    return pen


def flowers(color: str) -> Pen:
    pen = Pen()
    for x, y in ((20, 44), (42, 51)):
        pen.stroke(c.MOSS, 2, (x, y), (x + 1, 64))
        pen.oval(c.MOSS, x + 4, 60, 3.5, 1.8)
        for petal in range(5):
            pen.oval(color, x + 4 * math.sin(petal * math.tau / 5), y - 4 * math.cos(petal * math.tau / 5), 3)
        pen.oval(c.GOLD, x, y, 2.4)
    return pen


def bush() -> Pen:
    pen = Pen()
    for color, drop in ((c.GRASS, 0), (c.MOSS, 4)):
        for x, y, size in ((15, 57, 13), (32, 49, 17), (50, 57, 12)):
            pen.oval(color, x + drop / 4, y + drop, size)
    for x, y in ((26, 48), (39, 54), (15, 58)):
        pen.oval(c.CREAM, x, y, 1.8)
    return pen


def fence() -> Pen:
    pen = Pen()
    for y in (42, 54):
        pen.box(c.PINE, 3, y, 61, y + 4, 1)
    for x in (12, 32, 52):
        pen.polygon(c.CREAM, [(x - 4, 64), (x - 4, 37), (x, 32), (x + 4, 37), (x + 4, 64)])
    return pen
