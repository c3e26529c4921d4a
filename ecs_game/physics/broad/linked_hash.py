"""A spatial hash that changes one entry at a time, for shapes that seldom move.

As in `SpatialHash`, each class of size and layer has a grid, and a box is filed under the cell of its top left
corner. Here the entries of a bucket form a linked list, so that one can be added or removed alone.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from ..body import Shape
from ..packed import AABB, box_in, nones, overlaps, pack, zeros_i64
from .size_classes import LayerGroups, accepts, class_key

TOP_OF_MIDDLE: Final = 68.0  # pixels; the classes then end just above the usual sizes of 16, 64 and 256
FEW: Final[i64] = 8  # entries; testing this many is quicker than working out which cells to visit
BATCH: Final[i64] = 128  # buckets that are looked up before their lists are followed
ROW_STRIDE: Final[i64] = 40_503  # odd, and near the golden fraction of 2**16, which spreads the rows over the table


@final
class LinkedGrid:
    def __init__(self) -> None:
        self.count: i64 = 0
        self.layers: i64 = 0
        self.masks: i64 = 0
        self.widest = 0.0  # of the boxes filed so far, as is the next
        self.tallest = 0.0
        self.per_width = 0.0  # a cell is somewhat larger than those
        self.per_height = 0.0
        self.heads = nones(16)  # by bucket: its first entry
        self.shapes: list[Shape | None] = []  # by entry, as are the next three
        self.boxes = vec[float]()
        self.nexts = vec[i32]()
        self.previouses = vec[i32]()
        self.free: i64 = -1  # the first unused entry. They are linked by `nexts`.

    def add(self, shape: Shape, box: AABB) -> i64:
        entry = self.free
        if entry < 0:
            entry = len(self.shapes)
            self.shapes.append(None)
            self.boxes = append(append(append(append(self.boxes, 0.0), 0.0), 0.0), 0.0)
            self.nexts, self.previouses = append(self.nexts, -1), append(self.previouses, -1)
        else:
            self.free = i64(self.nexts[entry])
        self.shapes[entry] = shape
        pack(self.boxes, entry, box[0], box[1], box[2], box[3])
        self.count += 1
        self.layers |= shape.layer
        self.masks |= shape.mask
        self.widest = max(self.widest, (box[2] - box[0]) * 1.01)  # so that rounding never hides a box from a search
        self.tallest = max(self.tallest, (box[3] - box[1]) * 1.01)
        outgrown = max(self.widest * self.per_width, self.tallest * self.per_height) > 1.0
        if outgrown or self.per_width == 0.0 or 2 * self.count > len(self.heads):
            self.rebuild()
        else:
            self.link(entry)
        return entry

    def remove(self, entry: i64) -> None:
        following, previous = self.nexts[entry], self.previouses[entry]
        if following >= 0:
            self.previouses[i64(following)] = previous
        if previous >= 0:
            self.nexts[i64(previous)] = following
        else:
            self.heads[self.bucket_of(entry)] = following
        self.shapes[entry] = None
        self.nexts[entry] = i32(self.free)
        self.free = entry
        self.count -= 1

    def rebuild(self) -> None:
        size = len(self.heads)
        self.heads = nones(size if 2 * self.count <= size else 2 * size)
        self.per_width, self.per_height = 1.0 / max(1.5 * self.widest, 1.0), 1.0 / max(1.5 * self.tallest, 1.0)
        for entry in range(len(self.nexts)):
            if self.shapes[entry] is not None:
                self.link(entry)

    def link(self, entry: i64) -> None:
        bucket = self.bucket_of(entry)
        first = self.heads[bucket]
        self.nexts[entry], self.previouses[entry], self.heads[bucket] = first, -1, i32(entry)
        if first >= 0:
            self.previouses[i64(first)] = i32(entry)

    def bucket_of(self, entry: i64) -> i64:
        return self.bucket(self.column(self.boxes[4 * entry]), self.row(self.boxes[4 * entry + 1]))

    def bucket(self, column: i64, row: i64) -> i64:
        return (row * ROW_STRIDE + column) & (len(self.heads) - 1)

    def column(self, x: float) -> i64:
        return int(x * self.per_width)

    def row(self, y: float) -> i64:
        return int(y * self.per_height)

    def search(self, box: AABB, found: list[Shape]) -> None:
        left, top, right, bottom = box
        boxes, nexts = self.boxes, self.nexts
        cells = ((right - left) * self.per_width + 2.0) * ((bottom - top) * self.per_height + 2.0)
        if len(nexts) <= FEW or cells >= float(len(nexts)):
            for entry in range(len(nexts)):
                if overlaps(boxes, entry, left, top, right, bottom):
                    self.collect(entry, found)
            return
        first_column, last_column = self.column(left - self.widest), self.column(right)
        for row in range(self.row(top - self.tallest), self.row(bottom) + 1):
            for column in range(first_column, last_column + 1):
                entry = i64(self.heads[self.bucket(column, row)])
                while entry >= 0:
                    if overlaps(boxes, entry, left, top, right, bottom) and self.row(boxes[4 * entry + 1]) == row:
                        self.collect(entry, found)  # the row is checked because rows share buckets
                    entry = i64(nexts[entry])

    def search_all(self, all_boxes: vec[float], count: i64) -> vec[i32]:
        """As a search for each of many boxes. Returns the number of the box and the entry, for each overlap.

        Whether a list goes on is a coin toss, so each entry is put on a stack, and then kept or not by a sum.
        """
        boxes, heads, nexts, hits = self.boxes, self.heads, self.nexts, vec[i32]()
        waiting, kept, mask, entries = zeros_i64(3 * BATCH), i64(0), len(heads) - 1, len(nexts)
        for number in range(count):
            left, top, right, bottom = box_in(all_boxes, number)
            first_column, first_row = self.column(left - self.widest), self.row(top - self.tallest)
            columns, rows = self.column(right) + 1 - first_column, self.row(bottom) + 1 - first_row
            if max(columns, rows) > BATCH or columns * rows >= min(entries, BATCH // 2):
                for shape in self.entries_under(left, top, right, bottom):
                    hits = append(append(hits, i32(number)), shape)
            else:
                for row in range(first_row, first_row + rows):
                    for bucket in range(row * ROW_STRIDE + first_column, row * ROW_STRIDE + first_column + columns):
                        entry = i64(heads[bucket & mask])
                        waiting[kept], waiting[kept + 1], waiting[kept + 2] = entry, number, row
                        kept += 3 * i64(entry >= 0)
            if 2 * kept < 3 * BATCH and number < count - 1:
                continue
            while kept:
                entry, asker = waiting[kept - 3], waiting[kept - 2]
                left, top, right, bottom = box_in(all_boxes, asker)
                if (
                    overlaps(boxes, entry, left, top, right, bottom)
                    and self.row(boxes[4 * entry + 1]) == waiting[kept - 1]
                ):
                    hits = append(append(hits, i32(asker)), i32(entry))
                waiting[kept - 3] = i64(nexts[entry])
                kept -= 3 * i64(nexts[entry] < 0)
        return hits

    def entries_under(self, left: float, top: float, right: float, bottom: float) -> vec[i32]:
        found: list[Shape] = []
        self.search((left, top, right, bottom), found)
        return vec[i32]([shape.slot for shape in found])

    def collect(self, entry: i64, found: list[Shape]) -> None:
        shape = self.shapes[entry]
        if shape is not None:
            found.append(shape)


@final
class LinkedHash:
    def __init__(self) -> None:
        self.grids: list[LinkedGrid] = []
        self.numbers: dict[int, int] = {}  # of the grids, by class
        self.groups = LayerGroups()
        self.count: i64 = 0

    def add(self, shape: Shape, box: AABB) -> i32:
        """File a shape under a box, and return its entry in the grid for its class."""
        key = class_key(box[2] - box[0], box[3] - box[1], TOP_OF_MIDDLE, self.groups.number_of(shape.layer))
        number: i64 = self.numbers.setdefault(int(key), len(self.grids))
        if number == len(self.grids):
            self.grids.append(LinkedGrid())
        self.count += 1
        return i32(self.grids[number].add(shape, box))

    def remove(self, shape: Shape) -> None:
        """Its `slot` is the entry."""
        entry = i64(shape.slot)
        for grid in self.grids:
            if entry < len(grid.shapes) and grid.shapes[entry] is shape:
                grid.remove(entry)
        self.count -= 1

    def search(self, box: AABB, layer: i64, mask: i64, found: list[Shape]) -> None:
        """Add to `found` each shape whose box overlaps this one. Some that the flags rule out are left out."""
        for grid in self.grids:
            if grid.count and accepts(grid.layers, grid.masks, layer, mask):
                grid.search(box, found)
