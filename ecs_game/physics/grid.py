"""A spatial hash for boxes of about one size.

Each box is filed once, under the cell of its top left corner, and cells are as large as the largest box. The
boxes are counting-sorted by bucket into packed arrays, so the cells of one row lie side by side in memory.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .body import Body, can_meet

GOLDEN_FRACTION: Final = 0.6180339887  # spreads the rows evenly over the table, whatever the world's shape


@final
class Pairs:
    """Pairs of bodies, as two lists in step."""

    def __init__(self) -> None:
        self.firsts: list[Body] = []
        self.seconds: list[Body] = []

    def add(self, first: Body, second: Body) -> None:
        if can_meet(first, second):
            self.firsts.append(first)
            self.seconds.append(second)


@final
class Grid:
    """Fill it with `add`, then `sort` it once before asking anything."""

    def __init__(self) -> None:
        self.bodies: list[Body] = []
        self.cell_width = 0.0
        self.cell_height = 0.0
        self.mask: i64 = 0
        self.stride: i64 = 0
        self.starts = vec[i64]()  # by bucket: its first slot
        self.boxes = vec[float]()  # by slot: left, top, right, bottom
        self.rows = vec[i64]()  # by slot: tells its cell from others that share the bucket
        self.buckets = vec[i64]()
        self.members = vec[i64]()  # by slot: the index in `bodies`

    def add(self, body: Body) -> None:
        self.bodies.append(body)
        self.cell_width = max(self.cell_width, body.right - body.left)
        self.cell_height = max(self.cell_height, body.bottom - body.top)

    def sort(self) -> None:
        count: i64 = len(self.bodies)
        size: i64 = 16
        while size < 2 * count:
            size *= 2
        self.mask = size - 1
        self.stride = int(float(size) * GOLDEN_FRACTION) | 1
        self.cell_width *= 1.01  # so that rounding never puts overlapping boxes two cells apart
        self.cell_height *= 1.01
        per_width = 1.0 / self.cell_width
        per_height = 1.0 / self.cell_height

        starts = vec[i64]([0] * (size + 1))
        unsorted = vec[i64]([0] * count)
        for index in range(count):
            body = self.bodies[index]
            bucket = self.bucket(int(body.left * per_width), int(body.top * per_height))
            unsorted[index] = bucket
            starts[bucket] += 1
        total: i64 = 0
        for bucket in range(size + 1):
            total += starts[bucket]
            starts[bucket] = total  # the bucket's end, which the next loop counts down to its start

        boxes = vec[float]([0.0] * (4 * count))
        rows = vec[i64]([0] * count)
        buckets = vec[i64]([0] * count)
        members = vec[i64]([0] * count)
        for index in range(count):
            body = self.bodies[index]
            bucket = unsorted[index]
            slot = starts[bucket] - 1
            starts[bucket] = slot
            boxes[4 * slot] = body.left
            boxes[4 * slot + 1] = body.top
            boxes[4 * slot + 2] = body.right
            boxes[4 * slot + 3] = body.bottom
            rows[slot] = int(body.top * per_height)
            buckets[slot] = bucket
            members[slot] = index
        self.starts, self.boxes, self.rows, self.buckets, self.members = starts, boxes, rows, buckets, members

    def bucket(self, column: i64, row: i64) -> i64:
        return ((row & self.mask) * self.stride + column) & self.mask

    def end_of(self, first: i64, last: i64) -> i64:
        """The slot after a run of buckets. A run that wraps round the table counts on past the last slot."""
        end = self.starts[(last & self.mask) + 1]
        return end + len(self.rows) if last & self.mask < first else end

    def pair_up(self, pairs: Pairs) -> None:
        """Add each overlapping pair once, by looking only rightwards and one row down."""
        boxes, rows, starts = self.boxes, self.rows, self.starts
        count = len(rows)
        for slot in range(count):
            left, top, right, bottom = boxes[4 * slot], boxes[4 * slot + 1], boxes[4 * slot + 2], boxes[4 * slot + 3]
            bucket = self.buckets[slot]
            row = rows[slot]
            step = slot + 1
            end = self.end_of(bucket, bucket + 1)
            while True:
                while step < end:
                    other = step if step < count else step - count
                    step += 1
                    if overlap(boxes, other, left, top, right, bottom) and rows[other] == row:
                        pairs.add(self.bodies[self.members[slot]], self.bodies[self.members[other]])
                if row != rows[slot]:
                    break
                row += 1
                bucket = (bucket + self.stride - 1) & self.mask
                step = starts[bucket]
                end = self.end_of(bucket, bucket + 2)

    def cells_under(self, width: float, height: float) -> float:
        """About how many cells a search of this size visits; never more than there are boxes."""
        return min((width / self.cell_width + 2.0) * (height / self.cell_height + 2.0), float(len(self.rows)))

    def search(self, left: float, top: float, right: float, bottom: float, found: list[Body]) -> None:
        """Add to `found` each body whose box overlaps this one."""
        boxes = self.boxes
        count = len(self.rows)
        if self.cells_under(right - left, bottom - top) >= float(count):
            for slot in range(count):
                if overlap(boxes, slot, left, top, right, bottom):
                    found.append(self.bodies[self.members[slot]])
            return
        per_width = 1.0 / self.cell_width
        per_height = 1.0 / self.cell_height
        first_column: i64 = int((left - self.cell_width) * per_width)
        last_column: i64 = int(right * per_width)
        first_row: i64 = int((top - self.cell_height) * per_height)
        last_row: i64 = int(bottom * per_height)
        for row in range(first_row, last_row + 1):
            bucket = self.bucket(first_column, row)
            for step in range(self.starts[bucket], self.end_of(bucket, bucket + last_column - first_column)):
                slot = step if step < count else step - count
                if overlap(boxes, slot, left, top, right, bottom) and self.rows[slot] == row:
                    found.append(self.bodies[self.members[slot]])


def overlap(boxes: vec[float], slot: i64, left: float, top: float, right: float, bottom: float) -> bool:
    # One test of the worst of the four gaps is faster than four tests whose outcome cannot be predicted.
    gap_x = max(boxes[4 * slot] - right, left - boxes[4 * slot + 2])
    gap_y = max(boxes[4 * slot + 1] - bottom, top - boxes[4 * slot + 3])
    return max(gap_x, gap_y) <= 0.0
