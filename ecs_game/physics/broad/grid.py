"""A spatial hash for boxes of about one size.

Each box is filed once, under the cell of its top left corner, and cells are as large as the largest box. The
boxes are counting-sorted by bucket into packed arrays, so the cells of one row lie side by side in memory.
"""

from math import inf
from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i32, i64

from ..body import Shape
from ..packed import AABB, box_in, overlaps, zeros, zeros_i32, zeros_i64
from .size_classes import accepts

GOLDEN_FRACTION: Final = 0.6180339887  # spreads the rows evenly over the table, whatever the world's shape
ANY_ROW: Final[i64] = 1 << 60
BLOCK: Final[i64] = 2048  # slots that are paired at a time, so that the arrays for that stay small
LARGE_TABLE: Final[i64] = 1 << 17  # buckets; from here on, one for each box is enough
FEW: Final[i64] = 8  # boxes; testing this many is quicker than working out which cells to visit


@final
class Grid:
    """Some of `shapes`. Fill it with `add` or `add_all`, then `sort` it once before asking anything."""

    def __init__(self, shapes: list[Shape]) -> None:
        self.shapes: Final = shapes
        self.count: i64 = 0
        self.layers: i64 = 0  # all the flags that any member carries
        self.masks: i64 = 0  # and all that any collides with
        self.left = inf  # of the cell in column 0 and row 0
        self.top = inf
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
        self.codes = vec[i32]()  # by slot: its bucket, then a bit each for reaching the next column and the next row

    def add(self, member: i64, box: AABB) -> None:
        self.members = append(self.members, i32(member))
        self.left, self.top, self.rightmost = min(self.left, box[0]), min(self.top, box[1]), max(self.rightmost, box[0])
        self.cell_width = max(self.cell_width, box[2] - box[0])
        self.cell_height = max(self.cell_height, box[3] - box[1])

    def add_all(self, all_boxes: vec[float], count: i64, largest: float) -> vec[i32]:
        """Start with the boxes whose sides are from a quarter of `largest` up to it. Returns the others."""
        members, others, kept = zeros_i32(count), vec[i32](), i64(0)
        leftmost, topmost, rightmost, widest, tallest = inf, inf, -inf, 0.0, 0.0
        for member in range(count):
            left, top = all_boxes[4 * member], all_boxes[4 * member + 1]
            width, height = all_boxes[4 * member + 2] - left, all_boxes[4 * member + 3] - top
            if max(width, height) <= largest < 4.0 * min(width, height):
                leftmost, topmost, rightmost = min(leftmost, left), min(topmost, top), max(rightmost, left)
                widest, tallest = max(widest, width), max(tallest, height)
                members[kept] = i32(member)
                kept += 1
            else:
                others = append(others, i32(member))
        self.left, self.top, self.rightmost = leftmost, topmost, rightmost
        self.cell_width, self.cell_height, self.members = widest, tallest, members if kept == count else members[:kept]
        return others

    def sort(self, all_boxes: vec[float], spare: vec[float]) -> None:
        """File the members. `all_boxes` goes by index in `shapes`.

        `spare` is an earlier grid's `boxes`. Using it again saves asking the system for fresh pages in each tick.
        Each step is a short loop of its own, which lets the processor run many turns of it at once.
        """
        self.count = len(self.members)
        self.choose_cells()
        self.sort_members(all_boxes)
        self.copy_boxes(all_boxes, spare)

    def sort_members(self, all_boxes: vec[float]) -> None:
        count = self.count
        unsorted, unsorted_codes, starts = self.members, self.codes_of(all_boxes), zeros_i32(self.mask + 2)
        for code in unsorted_codes:
            starts[i64(code) >> 2] += 1
        total: i32 = 0
        for number in range(len(starts)):
            total += starts[number]
            starts[number] = total  # the bucket's end, which the next loop counts down to its start
        members, codes, number = zeros_i32(count), zeros_i32(count), i64(0)
        for code in unsorted_codes:
            slot = i64(starts[i64(code) >> 2]) - 1
            starts[i64(code) >> 2], members[slot], codes[slot] = i32(slot), unsorted[number], code
            number += 1
        self.starts, self.members, self.codes = starts, members, codes

    def copy_boxes(self, all_boxes: vec[float], spare: vec[float]) -> None:
        count = self.count
        boxes, to = spare if len(spare) >= 4 * count else zeros(4 * count), i64(0)
        for member in self.members:
            at = 4 * i64(member)
            boxes[to], boxes[to + 1] = all_boxes[at], all_boxes[at + 1]
            boxes[to + 2], boxes[to + 3] = all_boxes[at + 2], all_boxes[at + 3]
            to += 4
        self.boxes = boxes

    def codes_of(self, all_boxes: vec[float]) -> vec[i32]:
        left, top, per_width, per_height = self.left, self.top, self.per_width, self.per_height
        codes, stride, mask, number = zeros_i32(self.count), self.stride, self.mask, i64(0)
        for member in self.members:
            at = 4 * i64(member)
            column: i64 = int((all_boxes[at] - left) * per_width)
            row: i64 = int((all_boxes[at + 1] - top) * per_height)
            last_column: i64 = int((all_boxes[at + 2] - left) * per_width)
            last_row: i64 = int((all_boxes[at + 3] - top) * per_height)
            bucket = ((row & mask) * stride + column) & mask
            codes[number] = i32(4 * bucket + 2 * (last_column - column) + last_row - row)
            number += 1
        return codes

    def choose_cells(self) -> None:
        size: i64 = 16
        while size < self.count or size < min(2 * self.count, LARGE_TABLE):
            size *= 2
        self.mask = size - 1
        self.cell_width *= 1.01  # so that rounding never puts overlapping boxes two cells apart
        self.cell_height *= 1.01
        self.per_width = 1.0 / self.cell_width
        self.per_height = 1.0 / self.cell_height
        columns = self.column(self.rightmost) + 2
        is_compact = float(columns) * float(columns) <= 2.0 * float(size)  # then rows can lie end to end, unmixed
        self.stride = (columns if is_compact else int(float(size) * GOLDEN_FRACTION)) | 1

    def column(self, x: float) -> i64:
        return int((x - self.left) * self.per_width)

    def row(self, y: float) -> i64:
        return int((y - self.top) * self.per_height)

    def bucket(self, column: i64, row: i64) -> i64:
        return ((row & self.mask) * self.stride + column) & self.mask

    def accepts(self, layers: i64, masks: i64) -> bool:
        """Whether shapes with these flags may collide with any member."""
        return accepts(self.layers, self.masks, layers, masks)

    def runs_to_test(self, first: i64, end: i64) -> vec[i32]:
        """By slot: where the run beside it ends, how far on the run below it starts, and where the two end as one."""
        starts, count, mask, stride = self.starts, self.count, self.mask, self.stride
        runs, at = zeros_i32(3 * (end - first)), i64(0)
        for code in self.codes[first:end]:
            bucket, more_columns, reaches_down = i64(code) >> 2, (i64(code) >> 1) & 1, i64(code) & 1
            below = (bucket + stride - 1) & mask
            end_beside = end_of(starts, count, mask, bucket + more_columns)
            first_below = i64(starts[below])
            count_below = end_of(starts, count, mask, below + 1 + more_columns) - first_below
            runs[at], runs[at + 1] = i32(end_beside), i32(first_below - end_beside)
            runs[at + 2] = i32(end_beside + count_below * reaches_down)
            at += 3
        return runs

    def overlaps_in_runs(self, first: i64, runs: vec[i32]) -> vec[i32]:
        """A slot, and a step along its two runs, for each overlap.

        A loop's end is a branch that cannot be predicted, so both runs are one loop. Nor can an overlap be:
        so each step is written out, and then kept or not by a sum.
        """
        boxes, count = self.boxes, self.count
        found = zeros_i32(len(runs))
        kept: i64 = 0
        for number in range(len(runs) // 3):
            slot = first + number
            left, top, right, bottom = boxes[4 * slot], boxes[4 * slot + 1], boxes[4 * slot + 2], boxes[4 * slot + 3]
            end_beside, jump, end = i64(runs[3 * number]), i64(runs[3 * number + 1]), i64(runs[3 * number + 2])
            while kept + 2 * (end - slot) > len(found):
                found = extend(found, found[:])
            for step in range(slot + 1, end):
                other = step + i64(step >= end_beside) * jump
                found[kept], found[kept + 1] = i32(slot), i32(step)
                kept += 2 * i64(overlaps(boxes, other if other < count else other - count, left, top, right, bottom))
        return found[:kept]

    def pair_up(self) -> vec[i32]:
        """The members of each overlapping pair, found once by looking only rightwards and one row down."""
        pairs = self.pair_up_from(0)
        for first in range(BLOCK, self.count, BLOCK):
            pairs = extend(pairs, self.pair_up_from(first))
        return pairs

    def pair_up_from(self, first: i64) -> vec[i32]:
        boxes, members, count = self.boxes, self.members, self.count
        runs = self.runs_to_test(first, min(first + BLOCK, count))
        found, kept = self.overlaps_in_runs(first, runs), i64(0)
        for pair in range(len(found) >> 1):
            slot, step = i64(found[2 * pair]), i64(found[2 * pair + 1])
            rows_down = i64(step >= i64(runs[3 * (slot - first)]))
            other = step + rows_down * i64(runs[3 * (slot - first) + 1])
            if other >= count:
                other -= count
            if self.row(boxes[4 * other + 1]) == self.row(boxes[4 * slot + 1]) + rows_down:  # rows share buckets
                found[kept], found[kept + 1] = members[slot], members[other]
                kept += 2
        return found[:kept]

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
                    found.append(self.shapes[i64(self.members[slot])])
            return
        first_column = self.column(left - self.cell_width)
        more_columns = self.column(right) - first_column
        for row in range(self.row(top - self.cell_height), self.row(bottom) + 1):
            bucket = self.bucket(first_column, row)
            for step in range(i64(self.starts[bucket]), end_of(self.starts, count, self.mask, bucket + more_columns)):
                slot = step if step < count else step - count
                if overlaps(boxes, slot, left, top, right, bottom) and self.row(boxes[4 * slot + 1]) == row:
                    found.append(self.shapes[i64(self.members[slot])])

    def pair_with(self, askers: "Grid") -> vec[i32]:
        """As a search for each member of another grid. Returns the two members of each pair."""
        boxes, theirs, count, pairs = self.boxes, askers.boxes, self.count, vec[i32]()
        runs = self.runs_under(askers)
        for run in range(len(runs) >> 2):
            asker, row = runs[4 * run], runs[4 * run + 1]
            left, top, right, bottom = box_in(theirs, asker)
            for step in range(runs[4 * run + 2], runs[4 * run + 3]):
                slot = step if step < count else step - count
                if overlaps(boxes, slot, left, top, right, bottom) and row in (ANY_ROW, self.row(boxes[4 * slot + 1])):
                    pairs = append(append(pairs, askers.members[asker]), self.members[slot])
        return pairs

    def runs_under(self, askers: "Grid") -> vec[i64]:
        """For each row that is not empty under each of their boxes: their slot, the row, and our first and end."""
        starts, count, mask, theirs, runs, kept = (
            self.starts,
            self.count,
            self.mask,
            askers.boxes,
            zeros_i64(64),
            i64(0),
        )
        for asker in range(askers.count):
            left, top, right, bottom = box_in(theirs, asker)
            first_column, first_row = self.column(left - self.cell_width), self.row(top - self.cell_height)
            more_columns, rows = self.column(right) - first_column, self.row(bottom) + 1 - first_row
            is_vast = count <= FEW or max(more_columns, rows) >= count
            while kept + 4 * (i64(1) if is_vast else rows) > len(runs):
                runs = extend(runs, runs[:])
            if is_vast:
                runs[kept], runs[kept + 1], runs[kept + 2], runs[kept + 3] = asker, ANY_ROW, 0, count
                kept += 4
                continue
            for row in range(first_row, first_row + rows):
                bucket = self.bucket(first_column, row)
                first, end = i64(starts[bucket]), end_of(starts, count, mask, bucket + more_columns)
                runs[kept], runs[kept + 1], runs[kept + 2], runs[kept + 3] = asker, row, first, end
                kept += 4 * i64(first < end)
        return runs[:kept]


def end_of(starts: vec[i32], count: i64, mask: i64, last: i64) -> i64:
    """The slot after the last bucket of a run. A run that wraps round the table counts on past the last slot."""
    return i64(starts[last + 1]) if last <= mask else i64(starts[last - mask]) + count
