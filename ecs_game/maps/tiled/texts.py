"""Fits a text object to what a `Label` can show."""

import textwrap
from typing import NamedTuple

from ...core.look import Color
from .limits import LARGEST_TILE
from .node import Node

_ACROSS = {"left": -0.5, "center": 0.0, "right": 0.5, "justify": -0.5}
_DOWN = {"top": -0.5, "center": 0.0, "bottom": 0.5}
_LETTER, _LINE = 0.55, 1.25  # a usual width and height, as fractions of the size: fonts can be measured only by pygame


class TextLayout(NamedTuple):
    """`x` and `y` lead from the object's centre to the label's position."""

    text: str
    size: int
    color: Color
    align: str
    x: float
    y: float


def lay_out(node: Node, width: float, height: float) -> TextLayout:
    size, lines = node.whole("pixelsize", 16, 1, 1000), node.text("text").expandtabs(4).split("\n")
    if node.flag("wrap") and (letters := int(width / (size * _LETTER))) > 0:
        lines = [part for line in lines for part in textwrap.wrap(line, letters) or [""]]
    if max(*map(len, lines), len(lines) * _LINE) * size > LARGEST_TILE:
        node.fail(f"the text may be over {LARGEST_TILE} pixels a side, which is the limit. Wrap it, or split it.")
    align, spare = node.choice("halign", _ACROSS, "left"), height - len(lines) * size * _LINE
    x, y = _ACROSS[align] * width, _DOWN[node.choice("valign", _DOWN, "top")] * spare
    return TextLayout("\n".join(lines), size, node.color("color") or "black", align.replace("justify", "left"), x, y)
