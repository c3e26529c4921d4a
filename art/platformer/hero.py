"""A fox in a scarf, facing right. Each frame is one drawing with its limbs in other places."""

import math

from PIL import Image

from ..pen import Pen, Point, sheet
from . import palette as c

SOLE = 57.5  # the height of a standing foot's middle


def draw() -> Image.Image:
    idle = [fox(bob=bob, tail=bob * 1.5) for bob in (0, 0.7, 1.4, 0.7)]
    jump = fox(((37, 52), (24, SOLE)), hand=(42, 38), tail=8, wind=6)
    fall = fox(((40, 56), (25, 54)), hand=(22, 36), tail=-6, wind=-6)
    hurt = fox(((42, 54), (22, 55)), hand=(44, 40), tail=-6, wind=-6, eyes="crossed")
    cheer = [fox(hand=(47, 37 + bob * 2), bob=bob, tail=bob * 4 - 4, eyes="shut") for bob in (0, 2)]
    return sheet([[*idle, fox(eyes="shut")], [running(frame / 8) for frame in range(8)], [jump, fall, hurt, *cheer]])


def running(phase: float) -> Pen:
    swing, lift = math.cos(math.tau * phase), math.sin(math.tau * phase)
    feet = (32 + 11 * swing, SOLE + min(6 * lift, 0) - abs(swing)), (32 - 11 * swing, SOLE - max(6 * lift, 0))
    return fox(feet, hand=(33 - 8 * swing, 45), bob=1.5 - 2 * abs(swing), tail=3 + 3 * lift, wind=2 * swing, lean=2)


def fox(
    feet: tuple[Point, Point] = ((28, SOLE), (37, SOLE)),
    *,
    hand: Point = (29, 47),
    bob: float = 0,
    tail: float = 0,
    wind: float = 7,
    lean: float = 0,
    eyes: str = "open",
) -> Pen:
    pen = Pen()
    pen.stroke(c.RUST, 7, (26, 48 + bob), (17, 46 + tail / 2))
    pen.stroke(c.FUR, 13, (16, 45 + tail / 2), (11, 41 + tail))
    pen.polygon(c.CREAM, [(3, 32 + tail * 1.2), (14, 35 + tail), (11, 38 + tail), (11, 42 + tail), (4.5, 43 + tail)])
    leg(pen, c.RUST, feet[1])
    pen.oval(c.FUR, 32, 44 + bob, 9.5, 10)
    pen.oval(c.CREAM, 36, 45 + bob, 5, 7)
    leg(pen, c.FUR, feet[0])
    pen.stroke(c.TEAL, 4.5, (27, 36 + bob), (21, 35 + bob + wind / 2), (17 + abs(wind) / 2, 34 + bob + wind))
    pen.stroke(c.TEAL, 6, (26, 35 + bob), (33, 37 + bob), (40, 35.5 + bob))
    head(pen, 34 + lean, 23 + bob, eyes)
    pen.stroke(c.RUST, 4.5, (31, 42 + bob), (hand[0], hand[1] + bob))
    pen.oval(c.CREAM, hand[0], hand[1] + bob, 2.7)
    pen.outline(c.INK)
    return pen


def leg(pen: Pen, color: str, foot: Point) -> None:
    pen.stroke(color, 5.5, (32 + (foot[0] - 32) / 2.5, 50), (foot[0], foot[1] - 1))
    pen.oval(c.BARK, foot[0] + 1, foot[1], 4.5, 2.6)


def head(pen: Pen, x: float, y: float, eyes: str) -> None:
    for ear, color in ((7, c.RUST), (-7, c.FUR)):
        pen.polygon(color, [(x + ear - 6, y - 5), (x + ear * 1.3, y - 20.5), (x + ear + 6, y - 7)])
        pen.polygon(c.CREAM, [(x + ear - 2.6, y - 8), (x + ear * 1.2, y - 16), (x + ear + 2.4, y - 9)])
    pen.oval(c.FUR, x, y, 14, 11.5)
    pen.polygon(c.FUR, [(x - 11, y - 3), (x - 18, y + 6), (x - 6, y + 10)])
    pen.oval(c.CREAM, x + 4, y + 6.5, 11, 5)
    pen.polygon(c.CREAM, [(x + 6, y + 2), (x + 19, y + 2), (x + 17, y + 7), (x + 8, y + 11)])
    pen.oval(c.INK, x + 18, y + 2.8, 2.3, 2)
    pen.stroke(c.INK, 1, (x + 7, y + 6), (x + 9, y + 7.5), (x + 12, y + 7.5))
    for eye in (x + 1, x + 9.5):
        if eyes == "open":
            pen.oval(c.INK, eye, y - 1.5, 2, 3.2)
            pen.oval(c.WHITE, eye + 0.5, y - 2.8, 0.9)
        elif eyes == "shut":
            pen.stroke(c.INK, 1.4, (eye - 2.2, y - 0.5), (eye, y - 2.2), (eye + 2.2, y - 0.5))
        else:
            for way in (-2, 2):
                pen.stroke(c.INK, 1.4, (eye - 2, y - 2 - way), (eye + 2, y - 2 + way))
