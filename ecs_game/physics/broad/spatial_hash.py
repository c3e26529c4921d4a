"""A spatial hash for moving shapes of any mix of sizes. It is built in one go, as all of them move in each tick.

Boxes are split by width and height into classes four times apart, around the median, and each class gets its
own grid. So no cell size has to be chosen, and a huge or long collider is filed once like any other.
Shapes that pass through their own kind, such as bullets, get grids of their own, so that they are never paired.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from ..body import AABB, Shape
from ..packed import zeros_i32
from .grid import Grid
from .pairs import Pairs
from .size_classes import LayerGroups, class_key

SAMPLES: Final[i64] = 15


@final
class SpatialHash:
    """Shapes, each under a box, as `pack` lays them out. The list must not change while the hash is in use.

    `shared_flags` are flags that every layer and every mask has. If there is one, no shape need be looked at.
    A `former` hash gives up its memory, and is of no use afterwards.
    """

    def __init__(
        self, shapes: list[Shape], boxes: vec[float], shared_flags: i64, former: "SpatialHash | None" = None
    ) -> None:
        self.grids: list[Grid] = []
        count: i64 = len(shapes)
        if not count:
            return
        top_of_middle = 2.0 * median_extent(boxes, count)
        earlier = zeros_i32(count)
        middle = Grid(shapes)
        by_class = {0: middle}
        groups = LayerGroups()
        for member in range(count):
            width, height = size_of(boxes, member)
            is_middling = max(width, height) <= top_of_middle < 4.0 * min(width, height)
            if is_middling and shared_flags != 0:
                earlier[member] = i32(middle.add(member, boxes[4 * member], width, height))
                continue
            layer, mask, grid = shapes[member].layer, shapes[member].mask, middle
            if not is_middling or layer & mask == 0:
                key = class_key(width, height, top_of_middle, 0 if layer & mask != 0 else groups.number_of(layer))
                if key not in by_class:
                    by_class[key] = Grid(shapes)
                grid = by_class[key]
            grid.layers |= layer
            grid.masks |= mask
            earlier[member] = i32(grid.add(member, boxes[4 * member], width, height))
        if shared_flags != 0:
            middle.layers, middle.masks = -1, -1
        for grid in by_class.values():
            if grid.count:
                is_paired = former is not None and len(former.grids) > len(self.grids)
                spare = former.grids[len(self.grids)].boxes if former is not None and is_paired else vec[float]()
                grid.sort(boxes, earlier, spare)
                self.grids.append(grid)

    def search(self, box: AABB, layer: i64, mask: i64, found: list[Shape]) -> None:
        """Add to `found` each shape whose box overlaps this one. Some that the flags rule out are left out."""
        for grid in self.grids:
            if grid.accepts(layer, mask):
                grid.search(box, found)

    def pair_up(self, pairs: Pairs) -> None:
        """Add each pair of shapes whose boxes overlap."""
        for number, grid in enumerate(self.grids):
            if grid.accepts(grid.layers, grid.masks):
                pairs.slots = grid.pair_up(pairs.slots)
            for other in self.grids[number + 1 :]:
                if not grid.accepts(other.layers, other.masks):
                    continue
                if cost_of_asking(grid, other) <= cost_of_asking(other, grid):
                    ask(grid, other, pairs)
                else:
                    ask(other, grid, pairs)


def size_of(boxes: vec[float], member: i64) -> tuple[float, float]:
    return boxes[4 * member + 2] - boxes[4 * member], boxes[4 * member + 3] - boxes[4 * member + 1]


def median_extent(boxes: vec[float], count: i64) -> float:
    extents: list[float] = []
    for member in range(0, int(count), int(count // SAMPLES + 1)):
        width, height = size_of(boxes, member)
        extents.append(max(width, height))
    extents.sort()
    return extents[len(extents) // 2]


def cost_of_asking(askers: Grid, grid: Grid) -> float:
    return float(askers.count) * (8.0 + grid.cells_under(askers.cell_width, askers.cell_height))


def ask(askers: Grid, grid: Grid, pairs: Pairs) -> None:
    found: list[Shape] = []
    boxes = askers.boxes
    for slot in range(askers.count):
        known: i64 = len(found)
        grid.search((boxes[4 * slot], boxes[4 * slot + 1], boxes[4 * slot + 2], boxes[4 * slot + 3]), found)
        for number in range(known, len(found)):
            pairs.add(askers.shape(slot), found[number])
