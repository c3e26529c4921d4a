"""Where the cells lie in each orientation, in pixels from the top left of the layer."""

import math
from collections.abc import Iterator
from typing import NamedTuple

ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal")
RENDER_ORDERS = ("right-down", "right-up", "left-down", "left-up")


class Lattice(NamedTuple):
    """A staggered lattice is a hexagonal one whose `side` is 0."""

    width: float
    height: float
    orientation: str = "orthogonal"
    axis: str = "y"  # along which every other line is shifted
    parity: int = 1  # of the lines that are shifted
    side: float = 0
    order: str = "right-down"

    def corner(self, column: int, row: int) -> tuple[float, float]:
        """The top left of a cell's bounds."""
        if self.orientation == "orthogonal":
            return column * self.width, row * self.height
        if self.orientation == "isometric":
            return (column - row) * self.width / 2, (column + row) * self.height / 2
        across, down = self._pitch()
        if self.axis == "x":
            return column * across, (row + (column % 2 == self.parity) / 2) * down
        return (column + (row % 2 == self.parity) / 2) * across, row * down

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        if self.orientation == "orthogonal":
            return math.floor(x / self.width), math.floor(y / self.height)
        if self.orientation == "isometric":
            across, down = x / self.width - 0.5, y / self.height
            return math.floor(down + across), math.floor(down - across)
        return min(self.in_order(*self.span(x, y, x, y)), key=lambda cell: self._reach(cell, x, y))

    def outline(self) -> list[tuple[float, float]]:
        """A cell's corners, as fractions of its bounds."""
        if self.orientation == "orthogonal":
            return [(0, 0), (1, 0), (1, 1), (0, 1)]
        tip = self._tip()
        points: list[tuple[float, float]] = [(0.5, 0), (1, tip), (1, 1 - tip), (0.5, 1), (0, 1 - tip), (0, tip)]
        return [(y, x) for x, y in points] if self.axis == "x" else points

    def span(self, left: float, top: float, right: float, bottom: float) -> tuple[range, range]:
        """Columns and rows that include every cell whose bounds reach into an area."""
        if self.orientation == "orthogonal":
            return _between(left / self.width, right / self.width), _between(top / self.height, bottom / self.height)
        if self.orientation == "isometric":
            left, right, top, bottom = left / self.width, right / self.width, top / self.height, bottom / self.height
            return _between(top + left - 2, bottom + right), _between(top - right - 1, bottom - left + 1)
        across, down = self._pitch()
        columns = _between((left - self.width) / across - 0.5, right / across)
        return columns, _between((top - self.height) / down - 0.5, bottom / down)

    def in_order(self, columns: range, rows: range) -> Iterator[tuple[int, int]]:
        """The cells from back to front."""
        if self.orientation == "orthogonal":
            columns = columns[::-1] if self.order.startswith("left") else columns
            rows = rows[::-1] if self.order.endswith("up") else rows
        cells = ((column, row) for row in rows for column in columns)
        if self.orientation == "isometric":
            return iter(sorted(cells, key=lambda cell: (cell[0] + cell[1], cell[0])))
        if self.orientation != "orthogonal" and self.axis == "x":
            return iter(sorted(cells, key=lambda cell: (cell[1], cell[0] % 2 == self.parity)))
        return cells

    def _pitch(self) -> tuple[float, float]:
        """From one staggered column and row to the next, in whole pixels as Tiled has them."""
        width, height = max(self.width // 2 * 2, 2), max(self.height // 2 * 2, 2)
        if self.axis == "x":
            return max(math.trunc((width - self.side) / 2) + self.side, 1), height
        return width, max(math.trunc((height - self.side) / 2) + self.side, 1)

    def _tip(self) -> float:
        """The length of a cell's pointed end, as a fraction of its bounds."""
        return (1 - self.side / (self.width if self.axis == "x" else self.height)) / 2

    def _reach(self, cell: tuple[int, int], x: float, y: float) -> float:
        """How far a cell's outline must be scaled to contain a point: under 1 if the point is inside."""
        left, top = self.corner(*cell)
        flat, pointed = abs((x - left) / self.width * 2 - 1), abs((y - top) / self.height * 2 - 1)
        if self.axis == "x":
            flat, pointed = pointed, flat
        return max(flat, pointed + 2 * self._tip() * flat)


def _between(low: float, high: float) -> range:
    return range(math.floor(low), math.floor(high) + 1)
