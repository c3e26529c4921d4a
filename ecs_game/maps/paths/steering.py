"""Turns a search into the direction in which a body should move, wherever in its cell the body is.

In the open it heads far along its path, so a crowd moves at any angle. Beside a wall it heads for the middle of the
next node. That always leads away from the wall's corners, so a body that is pressed against one slides free.
"""

from math import sqrt
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .grid import ALL_STEPS, NavigationGrid, clamped, floats
from .search import Search


@final
class Steering:
    """Towards a goal at (x, y), for a block of `across` by `down` cells. `goal` is its node, or -1."""

    def __init__(self, grid: NavigationGrid, across: i64, down: i64, x: float, y: float, goal: i64) -> None:
        self.grid: Final = grid
        self.across: Final = across
        self.down: Final = down
        self.x: Final = (x - grid.left) / grid.width
        self.y: Final = (y - grid.top) / grid.height
        self.goal: Final = goal

    def directions(self, search: Search, column_x: Any, column_y: Any) -> tuple[vec[float], vec[float]]:
        xs, ys = vec[float](column_x), vec[float](column_y)
        across, down = floats(0.0, len(xs)), floats(0.0, len(xs))
        for row in range(len(xs)):
            across[row], down[row] = self.direction(search, xs[row], ys[row])
        return across, down

    def direction(self, search: Search, x: float, y: float) -> tuple[float, float]:
        grid = self.grid
        x, y = (x - grid.left) / grid.width, (y - grid.top) / grid.height
        aim_x, aim_y = self.aim(search, x, y)
        x, y = (aim_x - x) * grid.width, (aim_y - y) * grid.height
        length = sqrt(x * x + y * y)
        return (x / length, y / length) if length > 0.0 else (0.0, 0.0)

    def aim(self, search: Search, x: float, y: float) -> tuple[float, float]:
        """The point to head for. With no way to the goal, it is (x, y) itself."""
        grid, goal = self.grid, self.goal
        if self.passes_outside(x, y):
            return self.x, self.y
        own = self.node_at(x, y)
        node = own if grid.regions[own] != 0 else grid.nearest_node(x, y, self.across, self.down)
        if node < 0 or goal < 0 or not grid.are_connected(node, goal):
            return x, y
        if node == goal:
            return self.x, self.y
        if node != own:
            return self.middle_of(node)
        if not search.is_settled(node):
            search.settle(node)
        if i64(grid.steps[node]) != ALL_STEPS and self.is_inside(x, y):
            return self.middle_of(i64(search.next[node]))
        aim = search.aim_of(node)
        return (self.x, self.y) if aim == goal and self.is_inside(self.x, self.y) else self.middle_of(aim)

    def node_at(self, x: float, y: float) -> i64:
        """The one whose middle is nearest. It may be blocked."""
        row = clamped(y - float(self.down - 1) / 2.0, self.grid.rows)
        return row * self.grid.columns + clamped(x - float(self.across - 1) / 2.0, self.grid.columns)

    def middle_of(self, node: i64) -> tuple[float, float]:
        columns = self.grid.columns
        return float(node % columns) + float(self.across) / 2.0, float(node // columns) + float(self.down) / 2.0

    def is_inside(self, x: float, y: float) -> bool:
        return 1.0 <= x <= float(self.grid.columns - 1) and 1.0 <= y <= float(self.grid.rows - 1)

    def passes_outside(self, x: float, y: float) -> bool:
        """Whether a block can go straight from a point to the goal, clear of the part of the grid that has tiles."""
        middle_x, middle_y = float(self.grid.columns) / 2.0, float(self.grid.rows) / 2.0
        half_width, half_height = middle_x - 2.0 - float(self.across) / 2.0, middle_y - 2.0 - float(self.down) / 2.0
        move_x, move_y = (self.x - x) / 2.0, (self.y - y) / 2.0
        x, y = x + move_x - middle_x, y + move_y - middle_y
        if abs(x) > half_width + abs(move_x) or abs(y) > half_height + abs(move_y):
            return True
        return abs(x * move_y - y * move_x) > half_width * abs(move_y) + half_height * abs(move_x)
