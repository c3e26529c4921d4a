"""A spatial hash for boxes of any mix of sizes.

Boxes are split by width and height into classes four times apart, around the median, and each class gets its
own grid. So no cell size has to be chosen, and a huge or long collider is filed once like any other.
"""

from typing import Final, final

from mypy_extensions import i64

from .body import Body
from .grid import Grid, Pairs

SAMPLES: Final[i64] = 15
SMALLEST_CLASS: Final[i64] = -2


@final
class Index:
    """The boxes that some bodies had when it was made."""

    def __init__(self, bodies: list[Body]) -> None:
        self.grids: list[Grid] = []
        if not bodies:
            return
        top_of_middle = 2.0 * median_extent(bodies)
        by_class: dict[int, Grid] = {}
        latest_class: i64 = 0
        grid = by_class[0] = Grid()
        for body in bodies:
            across = size_class(body.right - body.left, top_of_middle)
            size = across * 64 + size_class(body.bottom - body.top, top_of_middle)
            if size != latest_class:
                latest_class = size
                if size not in by_class:
                    by_class[size] = Grid()
                grid = by_class[size]
            grid.add(body)
        self.grids = [grid for grid in by_class.values() if grid.bodies]
        for grid in self.grids:
            grid.sort()

    def search(self, left: float, top: float, right: float, bottom: float, found: list[Body]) -> None:
        """Add to `found` each body whose box overlaps this one."""
        for grid in self.grids:
            grid.search(left, top, right, bottom, found)

    def pair_up(self, others: "Index", pairs: Pairs) -> None:
        """Add the overlapping pairs within this index, and between it and `others`."""
        for number, grid in enumerate(self.grids):
            grid.pair_up(pairs)
            for other in self.grids[number + 1 :] + others.grids:
                if cost_of_asking(grid, other) <= cost_of_asking(other, grid):
                    ask(grid, other, pairs)
                else:
                    ask(other, grid, pairs)


def median_extent(bodies: list[Body]) -> float:
    count: i64 = len(bodies)
    extents: list[float] = []
    for index in range(0, count, count // SAMPLES + 1):
        body = bodies[index]
        extents.append(max(body.right - body.left, body.bottom - body.top))
    extents.sort()
    return extents[len(extents) // 2]


def size_class(extent: float, top_of_middle: float) -> i64:
    size: i64 = 0
    limit = top_of_middle
    while extent > limit:
        size += 1
        limit *= 4.0
    while extent * 4.0 <= limit and size > SMALLEST_CLASS:
        size -= 1
        limit /= 4.0
    return size


def cost_of_asking(askers: Grid, grid: Grid) -> float:
    return float(len(askers.bodies)) * (8.0 + grid.cells_under(askers.cell_width, askers.cell_height))


def ask(askers: Grid, grid: Grid, pairs: Pairs) -> None:
    found: list[Body] = []
    boxes = askers.boxes
    for slot in range(len(askers.rows)):
        grid.search(boxes[4 * slot], boxes[4 * slot + 1], boxes[4 * slot + 2], boxes[4 * slot + 3], found)
        while found:
            pairs.add(askers.bodies[askers.members[slot]], found.pop())
