"""The graph that a search runs on: what each cell costs, where a body fits, and which steps it can take.

A body needs a block of whole cells. Each place for that block is a node, which has the index of the block's first cell.
"""

from array import array
from math import inf
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

Area = tuple[float, float, float, float, float]  # left, top, right and bottom in pixels from a tile's corner; its cost

ROUNDING: Final = 1e-6  # cells; an area that enters a cell by less than this does not count there
ALL_STEPS: Final[i64] = 255


@final
class NavigationGrid:
    """Fill it with `paint`, and then call `connect`. No tile may lie within a block and a cell of its edge."""

    def __init__(self, left: float, top: float, width: float, height: float, columns: i64, rows: i64) -> None:
        self.left: Final = left
        self.top: Final = top
        self.width: Final = width  # of a cell
        self.height: Final = height
        self.columns: Final = columns
        self.rows: Final = rows
        self.cells: Final = floats(1.0, columns * rows)  # the cost of each, which is infinite for a wall
        self.costs = self.cells  # of each node: the highest in its block
        self.lowest_cost = 1.0
        self.offsets: Final = vec[i64]([1, columns, -1, -columns, 1 + columns, columns - 1, -1 - columns, 1 - columns])
        self.steps: Final = zeros(columns * rows)  # a bit for each of `offsets` that can be taken
        self.regions: Final = zeros(columns * rows)  # equal for nodes that have a path between them; 0 if blocked

    def paint(
        self, codes: bytes, side: i64, x: float, y: float, width: float, height: float, areas: list[list[Area]]
    ) -> None:
        """Set the costs under a square of tiles at (x, y). `areas` has those of each two-byte code."""
        cells, numbers = self.cells, memoryview(codes).cast("H").tolist()
        for place in range(side * side):
            for left, top, right, bottom, cost in areas[numbers[place]]:
                across, down = x + float(place % side) * width - self.left, y + float(place // side) * height - self.top
                first: i64 = int((across + left) / self.width + ROUNDING)
                last: i64 = int((across + right) / self.width - ROUNDING)
                first_row: i64 = int((down + top) / self.height + ROUNDING)
                last_row: i64 = int((down + bottom) / self.height - ROUNDING)
                for row in range(min(first_row, last_row), max(first_row, last_row) + 1):  # a line has no area
                    for column in range(min(first, last), max(first, last) + 1):
                        cells[row * self.columns + column] = cost
                self.lowest_cost = min(self.lowest_cost, cost)

    def connect(self, across: i64, down: i64) -> None:
        """Find the steps and the regions for a block of this many cells."""
        columns, count = self.columns, len(self.cells)
        costs = self.costs = self.cells[:]
        spread_highest(costs, across, 1)
        spread_highest(costs, down, columns)
        for node in range(columns):  # a blocked rim saves every later loop from testing for the edge
            costs[node] = costs[count - 1 - node] = inf
        for row in range(self.rows):
            costs[row * columns] = costs[row * columns + columns - 1] = inf
        stack = zeros(count)
        for node in range(count):
            if costs[node] < inf and self.regions[node] == 0:
                self.flood(node, stack)

    def flood(self, first: i64, stack: vec[i32]) -> None:
        """Label a region with its first node. A diagonal step needs both straight ones, so it cuts no corner."""
        costs, offsets, steps, regions = self.costs, self.offsets, self.steps, self.regions
        regions[first] = stack[0] = i32(first)
        waiting: i64 = 1
        while waiting > 0:
            waiting -= 1
            node = i64(stack[waiting])
            free: i64 = 0
            for way in range(i64(8)):
                other = node + offsets[way]
                if costs[other] < inf:
                    free |= i64(1) << way
                    if way < 4 and regions[other] == 0:
                        regions[other], stack[waiting] = i32(first), i32(other)
                        waiting += 1
            straight = free & 15
            steps[node] = i32(straight | (free & (straight & (straight >> 1 | straight << 3)) << 4))

    def nearest_node(self, x: float, y: float, across: i64, down: i64) -> i64:
        """The nearest free node whose block holds a point, or -1. A point in a wall counts as in the cells round it.

        Here and in the search, a point is measured in cells from the grid's top left corner.
        """
        costs, columns = self.costs, self.columns
        column, row = clamped(x, columns), clamped(y, self.rows)
        reach = i64(self.cells[row * columns + column] == inf)
        nearest: i64 = -1
        least = inf
        for top in range(max(row - down + 1 - reach, 0), row + reach + 1):
            for left in range(max(column - across + 1 - reach, 0), column + reach + 1):
                gap_x, gap_y = float(left) + float(across) / 2.0 - x, float(top) + float(down) / 2.0 - y
                if costs[top * columns + left] < inf and gap_x * gap_x + gap_y * gap_y < least:
                    nearest, least = top * columns + left, gap_x * gap_x + gap_y * gap_y
        return nearest

    def are_connected(self, one: i64, other: i64) -> bool:
        return self.regions[one] == self.regions[other]

    def has_no_wall(self, left: float, top: float, right: float, bottom: float) -> bool:
        for row in range(clamped(top, self.rows), clamped(bottom, self.rows) + 1):
            for column in range(clamped(left, self.columns), clamped(right, self.columns) + 1):
                if self.cells[row * self.columns + column] == inf:
                    return False
        return True

    def is_line_within(self, start: i64, end: i64, cost: float) -> bool:
        """Whether no node on a straight line costs more than this."""
        costs, columns = self.costs, self.columns
        across, down = end % columns - start % columns, end // columns - start // columns
        step_x, step_y = i64(1) if across > 0 else i64(-1), columns if down > 0 else -columns
        across, down = across * step_x, max(down, -down)
        error = across - down
        while start != end:
            if error > 0:
                start, error = start + step_x, error - 2 * down
            else:
                start, error = start + step_y, error + 2 * across
            if costs[start] > cost:
                return False
        return True


def spread_highest(costs: vec[float], count: i64, stride: i64) -> None:
    """Give each the highest of `count` costs that start with its own. Each pass doubles how many it covers."""
    covered: i64 = 1
    while covered < count:
        more = min(covered, count - covered)
        for index in range(len(costs) - more * stride):
            costs[index] = max(costs[index], costs[index + more * stride])
        covered += more


def clamped(cells: float, count: i64) -> i64:
    """The nearest column or row inside the rim."""
    return i64(int(min(max(cells, 1.0), float(count - 2))))


def floats(value: float, count: i64) -> vec[float]:
    packed: Any = array("d", [value]) * count  # a buffer is copied at once, where a list is read item by item
    return vec[float](packed)


def zeros(count: i64) -> vec[i32]:
    packed: Any = array("i", [0]) * count
    return vec[i32](packed)
