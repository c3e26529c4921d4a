"""The outlines of upright shapes, and where a tile's comes from."""

from typing import final

from mypy_extensions import i64

from ...geometry.hulls import Hull, rounded_box, without_repeats
from ...maps.tile import Tile

Size = tuple[float, float, float]  # half width, half height, radius


@final
class Cell:
    """Where a tile's shape comes from."""

    def __init__(self, column: i64, row: i64, tile: Tile | None) -> None:
        self.column = column
        self.row = row
        self.tile = tile

    def place(self) -> tuple[int, int]:
        return int(self.column), int(self.row)


@final
class Slope:
    """The face that makes a box a ramp: its outward normal, and its distance from the centre."""

    def __init__(self, normal_x: float, normal_y: float, distance: float) -> None:
        self.normal_x = normal_x
        self.normal_y = normal_y
        self.distance = distance


def upright_hull(x: float, y: float, size: Size, slope: Slope | None) -> Hull:
    half_width, half_height, radius = size
    if slope is None:
        return rounded_box(x, y, half_width, half_height, radius)
    base = -half_height if slope.normal_y > 0.0 else half_height
    corners = [(x + half_width, y + base), (x - half_width, y + base)]
    for across in (-half_width, half_width):
        corners.append((x + across, y + (slope.distance - slope.normal_x * across) / slope.normal_y))
    return Hull(without_repeats(corners[::-1] if slope.normal_y > 0.0 else corners), 0.0)
