"""A spatial hash for boxes of about one size.

Each box is filed once, under the cell of its top left corner, and cells are as large as the largest box. The
boxes are counting-sorted by bucket into packed arrays, so the cells of one row lie side by side in memory.
"""

from math import inf
from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i32, i64

from ..body import AABB, Shape
from ..packed import overlaps, pack, zeros, zeros_i32
from .size_classes import accepts

GOLDEN_FRACTION: Final = 0.6180339887  # spreads the rows evenly over the table, whatever the world's shape
FEW: Final[i64] = 8  # boxes; testing this many is quicker than working out which cells to visit


@final
class Grid:
    """Some of `shapes`. Fill it with `add`, then `sort` it once before asking anything."""

    def __init__(self, shapes: list[Shape]) -> None:
        self.shapes = shapes
        self.count: i64 = 0
        self.latest: i64 = -1  # the member added last
        self.layers: i64 = 0  # all the flags that any member carries
        self.masks: i64 = 0  # and all that any collides with
        self.leftmost = inf
        self.rightmost = -inf
        self.cell_width = 0.0
        self.cell_height = 0.0
        self.per_width = 0.0
        self.per_height = 0.0
        self.mask: i64 = 0
        self.stride: i64 = 0
        self.starts = vec[i32]()  # by bucket: its first slot
        self.boxes = vec[float]()  # by slot: left, top, right, bottom
        self.members = vec[i32]()  # by slot: the index in `shapes`

    def add(self, member: i64, left: float, width: float, height: float) -> i64:
        """Count a shape in, and return the member added before it, or -1."""
        self.count += 1
        self.leftmost = min(self.leftmost, left)
        self.rightmost = max(self.rightmost, left)
        self.cell_width = max(self.cell_width, width)
        self.cell_height = max(self.cell_height, height)
        earlier = self.latest
        self.latest = member
        return earlier

    def sort(self, all_boxes: vec[float], earlier: vec[i32], spare: vec[float]) -> None:
        """File the members. Both arrays go by index in `shapes`; `earlier` holds what `add` returned.

        `spare` is an earlier grid's `boxes`. Using it again saves asking the system for fresh pages in each tick.
        Each step is a short loop of its own, which lets the processor run many turns of it at once.
        """
        count = self.count
        self.choose_cells()
        per_width, per_height, stride, mask = self.per_width, self.per_height, self.stride, self.mask
        unsorted = zeros_i32(count)
        buckets = zeros_i32(count)
        member = self.latest
        for number in range(count):
            column: i64 = int(all_boxes[4 * member] * per_width)
            row: i64 = int(all_boxes[4 * member + 1] * per_height)
            unsorted[number] = i32(member)
            buckets[number] = i32(((row & mask) * stride + column) & mask)
            member = i64(earlier[member])

        starts = zeros_i32(self.mask + 2)
        for bucket in buckets:
            starts[i64(bucket)] += 1
        total: i32 = 0
        for number in range(len(starts)):
            total += starts[number]
            starts[number] = total  # the bucket's end, which the next loop counts down to its start
        slots = zeros_i32(count)
        for number in range(count):
            bucket = buckets[number]
            slots[number] = starts[i64(bucket)] = starts[i64(bucket)] - 1
        members = zeros_i32(count)
        for number in range(count):
            members[i64(slots[number])] = unsorted[number]

        boxes = spare if len(spare) == 4 * count else zeros(4 * count)
        for slot in range(count):
            at = 4 * i64(members[slot])
            pack(boxes, slot, all_boxes[at], all_boxes[at + 1], all_boxes[at + 2], all_boxes[at + 3])
        self.starts, self.boxes, self.members = starts, boxes, members

    def choose_cells(self) -> None:
        size: i64 = 16
        while size < 2 * self.count:
            size *= 2
        self.mask = size - 1
        self.cell_width *= 1.01  # so that rounding never puts overlapping boxes two cells apart
        self.cell_height *= 1.01
        self.per_width = 1.0 / self.cell_width
        self.per_height = 1.0 / self.cell_height
        columns = self.column(self.rightmost) - self.column(self.leftmost) + 2
        is_compact = float(columns) * float(columns) <= 2.0 * float(size)  # then rows can lie end to end, unmixed
        self.stride = (columns if is_compact else int(float(size) * GOLDEN_FRACTION)) | 1

    def column(self, x: float) -> i64:
        return int(x * self.per_width)

    def row(self, y: float) -> i64:
        return int(y * self.per_height)

    def bucket(self, column: i64, row: i64) -> i64:
        return ((row & self.mask) * self.stride + column) & self.mask

    def shape(self, slot: i64) -> Shape:
        return self.shapes[i64(self.members[slot])]

    def accepts(self, layers: i64, masks: i64) -> bool:
        """Whether shapes with these flags may collide with any member."""
        return accepts(self.layers, self.masks, layers, masks)

    def runs_to_test(self) -> vec[i32]:
        """By slot: where the run beside it ends, how far on the run below it starts, and where the two end as one."""
        boxes, starts, count, mask, stride = self.boxes, self.starts, self.count, self.mask, self.stride
        per_width, per_height = self.per_width, self.per_height
        runs = zeros_i32(3 * count)
        for slot in range(count):
            column: i64 = int(boxes[4 * slot] * per_width)
            row: i64 = int(boxes[4 * slot + 1] * per_height)
            last_column: i64 = int(boxes[4 * slot + 2] * per_width)
            last_row: i64 = int(boxes[4 * slot + 3] * per_height)
            more_columns, reaches_down = last_column - column, last_row > row
            bucket = ((row & mask) * stride + column) & mask
            below = (bucket + stride - 1) & mask
            end_beside = end_of(starts, count, mask, bucket + more_columns)
            first_below = i64(starts[below])
            count_below = end_of(starts, count, mask, below + 1 + more_columns) - first_below
            runs[3 * slot] = i32(end_beside)
            runs[3 * slot + 1] = i32(first_below - end_beside)
            runs[3 * slot + 2] = i32(end_beside + count_below * i64(reaches_down))
        return runs

    def overlaps_in_runs(self, runs: vec[i32]) -> vec[i32]:
        """A slot, and a step along its two runs, for each overlap.

        A loop's end is a branch that cannot be predicted, so both runs are one loop. Nor can an overlap be:
        so each step is written out, and then kept or not by a sum.
        """
        boxes, count = self.boxes, self.count
        found = zeros_i32(2 * count)
        kept: i64 = 0
        for slot in range(count):
            left, top, right, bottom = boxes[4 * slot], boxes[4 * slot + 1], boxes[4 * slot + 2], boxes[4 * slot + 3]
            end_beside, jump, end = i64(runs[3 * slot]), i64(runs[3 * slot + 1]), i64(runs[3 * slot + 2])
            while kept + 2 * (end - slot) > len(found):
                found = extend(found, found[:])
            for step in range(slot + 1, end):
                other = step + i64(step >= end_beside) * jump
                found[kept], found[kept + 1] = i32(slot), i32(step)
                kept += 2 * i64(overlaps(boxes, other if other < count else other - count, left, top, right, bottom))
        return found[:kept]

    def pair_up(self, hits: vec[i32]) -> vec[i32]:
        """Append the members of each overlapping pair once, by looking only rightwards and one row down."""
        boxes, members, count, runs = self.boxes, self.members, self.count, self.runs_to_test()
        found = self.overlaps_in_runs(runs)
        for pair in range(len(found) >> 1):
            slot, step = i64(found[2 * pair]), i64(found[2 * pair + 1])
            rows_down = i64(step >= i64(runs[3 * slot]))
            other = step + rows_down * i64(runs[3 * slot + 1])
            if other >= count:
                other -= count
            if self.row(boxes[4 * other + 1]) == self.row(boxes[4 * slot + 1]) + rows_down:  # rows share buckets
                hits = append(append(hits, members[slot]), members[other])
        return hits

    def cells_under(self, width: float, height: float) -> float:
        """About how many cells a search of this size visits; never more than there are boxes."""
        return min((width * self.per_width + 2.0) * (height * self.per_height + 2.0), float(self.count))

    def search(self, box: AABB, found: list[Shape]) -> None:
        """Add to `found` each shape whose box overlaps this one."""
        boxes, count = self.boxes, self.count
        left, top, right, bottom = box
        if count <= FEW or self.cells_under(right - left, bottom - top) >= float(count):
            for slot in range(count):
                if overlaps(boxes, slot, left, top, right, bottom):
                    found.append(self.shape(slot))
            return
        starts = self.starts
        first_column = self.column(left - self.cell_width)
        more_columns = self.column(right) - first_column
        for row in range(self.row(top - self.cell_height), self.row(bottom) + 1):
            bucket = self.bucket(first_column, row)
            for step in range(i64(starts[bucket]), end_of(starts, count, self.mask, bucket + more_columns)):
                slot = step if step < count else step - count
                if overlaps(boxes, slot, left, top, right, bottom) and self.row(boxes[4 * slot + 1]) == row:
                    found.append(self.shape(slot))


def end_of(starts: vec[i32], count: i64, mask: i64, last: i64) -> i64:
    """The slot after the last bucket of a run. A run that wraps round the table counts on past the last slot."""
    return i64(starts[last + 1]) if last <= mask else i64(starts[last - mask]) + count
