"""A spatial hash for moving shapes of any mix of sizes. It is built in one go, as all of them move in each tick.

Boxes are split by width and height into classes four times apart, around the median, and each class gets its
own grid. So no cell size has to be chosen, and a huge or long collider is filed once like any other.
Shapes that pass through their own kind, such as bullets, get grids of their own, so that they are never paired.
"""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i32, i64

from ..body import Shape
from ..keys import KeyTable
from ..packed import AABB, box_in, zeros
from .grid import Grid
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
        middle, classes, groups = Grid(shapes), KeyTable(), LayerGroups()
        grids = [middle]
        classes.add(0)
        if shared_flags != 0:
            others = middle.add_all(boxes, count, top_of_middle)
        else:
            others = vec[i32]([i32(member) for member in range(count)])
        for each in others:
            box, group = box_in(boxes, i64(each)), i64(0)
            layer, mask = i64(-1), i64(-1)
            if shared_flags == 0:
                layer, mask = shapes[i64(each)].layer, shapes[i64(each)].mask
            if layer & mask == 0:
                group = groups.number_of(layer)
            key = class_key(box[2] - box[0], box[3] - box[1], top_of_middle, group)
            if classes.add(key):
                grids.append(Grid(shapes))
            grid = grids[classes.number_of(key)]
            grid.layers |= layer
            grid.masks |= mask
            grid.add(i64(each), box)
        if shared_flags != 0:
            middle.layers, middle.masks = -1, -1
        for grid in grids:
            if len(grid.members):
                is_paired = former is not None and len(former.grids) > len(self.grids)
                grid.sort(boxes, former.grids[len(self.grids)].boxes if former is not None and is_paired else zeros(0))
                self.grids.append(grid)

    def search(self, box: AABB, layer: i64, mask: i64, found: list[Shape]) -> None:
        """Add to `found` each shape whose box overlaps this one. Some that the flags rule out are left out."""
        for grid in self.grids:
            if grid.accepts(layer, mask):
                grid.search(box, found)

    def pair_up(self) -> vec[i32]:
        """The indexes of each pair of shapes whose boxes overlap."""
        pairs = vec[i32]()
        for number, grid in enumerate(self.grids):
            if grid.accepts(grid.layers, grid.masks):
                pairs = extend(pairs, grid.pair_up()) if len(pairs) else grid.pair_up()
            for other in self.grids[number + 1 :]:
                if grid.accepts(other.layers, other.masks):
                    is_asker = cost_of_asking(grid, other) <= cost_of_asking(other, grid)
                    pairs = extend(pairs, other.pair_with(grid) if is_asker else grid.pair_with(other))
        return pairs


def median_extent(boxes: vec[float], count: i64) -> float:
    extents: list[float] = []
    for member in range(0, int(count), int(count // SAMPLES + 1)):
        box = box_in(boxes, member)
        extents.append(max(box[2] - box[0], box[3] - box[1]))
    extents.sort()
    return extents[len(extents) // 2]


def cost_of_asking(askers: Grid, grid: Grid) -> float:
    return float(askers.count) * (8.0 + grid.cells_under(askers.cell_width, askers.cell_height))
