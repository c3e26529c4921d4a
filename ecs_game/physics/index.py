"""A spatial hash for boxes of any mix of sizes.

Boxes are split by width and height into classes four times apart, around the median, and each class gets its
own grid. So no cell size has to be chosen, and a huge or long collider is filed once like any other.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from .body import Body
from .grid import Grid
from .pairs import Pairs
from .paths import pack

SAMPLES: Final[i64] = 15
SMALLEST_CLASS: Final[i64] = -2


@final
class Index:
    """Bodies, each under a box, as `pack` lays them out. The list must not change while the index is in use."""

    def __init__(self, bodies: list[Body], boxes: vec[float]) -> None:
        self.bodies = bodies
        self.grids: list[Grid] = []
        count: i64 = len(bodies)
        if not count:
            return
        top_of_middle = 2.0 * median_extent(boxes)
        earlier = vec[i32]([0] * count)
        middle = Grid(bodies)
        by_class = {0: middle}
        for member in range(count):
            width, height = size_of(boxes, member)
            if max(width, height) <= top_of_middle < 4.0 * min(width, height):
                earlier[member] = i32(middle.add(member, boxes[4 * member], width, height))
                continue
            size = size_class(width, top_of_middle) * 64 + size_class(height, top_of_middle)
            grid = by_class.get(size)
            if grid is None:
                grid = by_class[size] = Grid(bodies)
            earlier[member] = i32(grid.add(member, boxes[4 * member], width, height))
        self.grids = [grid for grid in by_class.values() if grid.count]
        for grid in self.grids:
            grid.sort(boxes, earlier)

    def search(self, left: float, top: float, right: float, bottom: float, found: list[Body]) -> None:
        """Add to `found` each body whose box overlaps this one."""
        for grid in self.grids:
            grid.search(left, top, right, bottom, found)

    def pair_up(self, others: "Index", pairs: Pairs) -> None:
        """Add the overlapping pairs within this index, and between it and `others`."""
        for number, grid in enumerate(self.grids):
            pairs.slots = grid.pair_up(pairs.slots)
            for other in self.grids[number + 1 :] + others.grids:
                if cost_of_asking(grid, other) <= cost_of_asking(other, grid):
                    ask(grid, other, pairs)
                else:
                    ask(other, grid, pairs)


def room_for(bodies: list[Body]) -> vec[float]:
    return vec[float]([0.0] * (4 * len(bodies)))


def index_of(bodies: list[Body]) -> Index:
    """An index of bodies under the boxes that they have now."""
    boxes = room_for(bodies)
    for member, body in enumerate(bodies):
        pack(boxes, member, body.left, body.top, body.right, body.bottom)
    return Index(bodies, boxes)


def size_of(boxes: vec[float], member: i64) -> tuple[float, float]:
    return boxes[4 * member + 2] - boxes[4 * member], boxes[4 * member + 3] - boxes[4 * member + 1]


def median_extent(boxes: vec[float]) -> float:
    count = len(boxes) // 4
    extents: list[float] = []
    for member in range(0, count, count // SAMPLES + 1):
        width, height = size_of(boxes, member)
        extents.append(max(width, height))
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
    return float(askers.count) * (8.0 + grid.cells_under(askers.cell_width, askers.cell_height))


def ask(askers: Grid, grid: Grid, pairs: Pairs) -> None:
    found: list[Body] = []
    boxes = askers.boxes
    for slot in range(askers.count):
        known: i64 = len(found)
        grid.search(boxes[4 * slot], boxes[4 * slot + 1], boxes[4 * slot + 2], boxes[4 * slot + 3], found)
        for number in range(known, len(found)):
            pairs.add(askers.body(slot), found[number])
