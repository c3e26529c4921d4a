"""Strips for the distance, which repeat from left to right. The farther one is, the nearer to the sky's colour."""

import math
from random import Random

from PIL import Image

from ..pen import CLEAR, Pen

WIDTH = 1280
LAPS = (-WIDTH, 0, WIDTH)  # what crosses an edge is drawn again at the other


def draw() -> dict[str, Image.Image]:
    return {"clouds": clouds().picture(), "mountains": mountains().picture(), "hills": hills().picture()}


def clouds() -> Pen:
    pen = Pen(WIDTH, 200)
    for x, y, size in ((130, 90, 1.0), (450, 170, 0.6), (720, 70, 0.75), (1060, 150, 1.15)):
        for color, rise in (("#dff1fe", 0), ("#ffffff", 7)):
            for across, up, radius in ((-58, 8, 26), (-20, 26, 38), (28, 18, 32), (64, 4, 22)):
                pen.oval(color, x + (across + rise / 3) * size, y - (up + rise / 3) * size, (radius - rise / 3) * size)
        pen.box("#dff1fe", x - 82 * size, y - 7 * size, x + 85 * size, y, 3)
        pen.box(CLEAR, x - 100 * size, y, x + 100 * size, y + 40)
    return pen


def mountains() -> Pen:
    pen = Pen(WIDTH, 400)
    for peak, top in ((400, 90), (900, 110), (1150, 60), (170, 20), (660, 10)):
        for x in (peak + lap for lap in LAPS):
            pen.polygon("#8fbfee", [(x - 440, top + 400), (x, top), (x + 440, top + 400)])
            ridge = [(x, top), (x + 14, top + 60), (x - 10, top + 110), (x + 60, top + 400)]
            pen.polygon("#83b1e6", [*ridge, (x + 440, top + 400)])
            hem = [(-55, 50), (-32, 44), (-20, 62), (-2, 46), (14, 60)]
            pen.polygon("#eef7ff", [(x, top), *((x + across, top + down) for across, down in hem)])
            pen.polygon("#cfe3fa", [(x, top), (x + 14, top + 60), (x + 30, top + 44), (x + 55, top + 50)])
    return pen


def hills() -> Pen:
    pen, chance = Pen(WIDTH, 320), Random(4)
    for color, trees, level, waves in (("#93d2c4", "#7fc4b9", 95, 3), ("#8fd3a2", "#72bf98", 160, 2)):
        turns = [math.tau * x / WIDTH for x in range(WIDTH + 1)]
        heights = [level + 26 * math.sin(waves * turn + level) + 10 * math.sin(5 * turn) for turn in turns]
        for _ in range(22):
            place, size = chance.randrange(WIDTH), chance.uniform(0.7, 1.2) * level / 130
            for x in (place + lap for lap in LAPS):
                for tier in range(3):
                    foot, half = heights[place] + (6 - 15 * tier) * size, (18 - 4 * tier) * size
                    pen.polygon(trees, [(x - half, foot), (x, foot - 28 * size), (x + half, foot)])
        pen.polygon(color, [(0, 320), *enumerate(heights), (WIDTH, 320)])
    return pen
