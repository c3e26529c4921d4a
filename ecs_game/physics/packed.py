"""Boxes, and the packed arrays of numbers which the hot loops read in place of scattered objects."""

from librt.vecs import vec
from mypy_extensions import i32, i64

AABB = tuple[float, float, float, float]  # an axis-aligned bounding box: left, top, right, bottom


def zeros(count: i64) -> vec[float]:
    return vec[float]([0.0] * count)


def zeros_i32(count: i64) -> vec[i32]:
    return vec[i32]([0] * count)


def zeros_i64(count: i64) -> vec[i64]:
    return vec[i64]([0] * count)


def nones(count: i64) -> vec[i32]:
    """Indexes that lead nowhere yet."""
    return vec[i32]([-1] * count)


def falses(count: i64) -> vec[bool]:
    return vec[bool]([False] * count)


def pack(boxes: vec[float], slot: i64, left: float, top: float, right: float, bottom: float) -> None:
    at = 4 * slot
    boxes[at] = left
    boxes[at + 1] = top
    boxes[at + 2] = right
    boxes[at + 3] = bottom


def box_in(boxes: vec[float], slot: i64) -> AABB:
    return boxes[4 * slot], boxes[4 * slot + 1], boxes[4 * slot + 2], boxes[4 * slot + 3]


def overlaps(boxes: vec[float], slot: i64, left: float, top: float, right: float, bottom: float) -> bool:
    # One test of the worst of the four gaps is faster than four tests whose outcome cannot be predicted.
    at = 4 * slot
    return max(max(boxes[at] - right, left - boxes[at + 2]), max(boxes[at + 1] - bottom, top - boxes[at + 3])) <= 0.0


def boxes_overlap(a: AABB, b: AABB) -> bool:
    return max(max(a[0] - b[2], b[0] - a[2]), max(a[1] - b[3], b[1] - a[3])) <= 0.0


def union(a: AABB, b: AABB) -> AABB:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def sorted_order(keys: vec[i64]) -> vec[i32]:
    """The indexes of the keys in rising order of key, by a stable merge sort. `sorted` would make an object of each."""
    count = len(keys)
    order, merged = zeros_i32(count), zeros_i32(count)
    for index in range(count):
        order[index] = i32(index)
    width: i64 = 1
    while width < count:
        start: i64 = 0
        while start < count:
            middle, end = min(start + width, count), min(start + 2 * width, count)
            left, right = start, middle
            for place in range(start, end):
                if right == end or (left < middle and keys[i64(order[left])] <= keys[i64(order[right])]):
                    merged[place] = order[left]
                    left += 1
                else:
                    merged[place] = order[right]
                    right += 1
            start = end
        order, merged = merged, order
        width *= 2
    return order
