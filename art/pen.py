"""Flat shapes with smooth edges: they are drawn large, and the picture is then shrunk."""

from collections.abc import Iterable, Sequence

from PIL import Image, ImageDraw

Point = tuple[float, float]

FINE = 4  # drawn pixels to one of the picture's, each way
CLEAR = "#00000000"  # a shape of this colour erases


class Pen:
    def __init__(self, width: int = 64, height: int = 64) -> None:
        self._image = Image.new("RGBA", (width * FINE, height * FINE))
        self._draw = ImageDraw.Draw(self._image)

    def oval(self, color: str, x: float, y: float, across: float, down: float | None = None) -> None:
        """By its centre and its radii."""
        down = across if down is None else down
        self._draw.ellipse(_corners(x - across, y - down, x + across, y + down), color)

    def box(self, color: str, left: float, top: float, right: float, bottom: float, rounding: float = 0) -> None:
        self._draw.rounded_rectangle(_corners(left, top, right, bottom), rounding * FINE, color)

    def polygon(self, color: str, points: Iterable[Point]) -> None:
        self._draw.polygon([(x * FINE, y * FINE) for x, y in points], color)

    def stroke(self, color: str, width: float, *points: Point) -> None:
        """A line with round ends and corners."""
        self._draw.line([(x * FINE, y * FINE) for x, y in points], color, round(width * FINE))
        for x, y in points:
            self.oval(color, x, y, width / 2)

    def outline(self, color: str, width: float = 1.5) -> None:
        """Put a rim round all that is drawn so far."""
        shape, rimmed = self._image.getchannel("A"), Image.new("RGBA", self._image.size)
        for x, y in ((1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7), (-1, 0), (-0.7, -0.7), (0, -1), (0.7, -0.7)):
            rimmed.paste(color, (round(x * width * FINE), round(y * width * FINE)), shape)
        rimmed.alpha_composite(self._image)
        self._image.paste(rimmed)

    def picture(self) -> Image.Image:
        return self._image.reduce(FINE)


def sheet(rows: Sequence[Sequence[Pen]]) -> Image.Image:
    """Pictures of one size, laid out as given."""
    width, height = rows[0][0].picture().size
    whole = Image.new("RGBA", (width * max(map(len, rows)), height * len(rows)))
    for row, pens in enumerate(rows):
        for column, pen in enumerate(pens):
            whole.paste(pen.picture(), (column * width, row * height))
    return whole


def _corners(left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
    return round(left * FINE), round(top * FINE), round(right * FINE) - 1, round(bottom * FINE) - 1
