"""The paths of the moving shapes through one tick, copied into packed arrays.

Most candidate pairs never touch. From here they are found and dismissed without fetching their shapes from memory.
"""

from math import inf, sqrt
from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i32, i64

from ...geometry.hulls import Hull
from ...geometry.trig import RADIANS
from ..body import DYNAMIC, Body, Shape
from ..packed import AABB, box_in, falses, pack, zeros, zeros_i32, zeros_i64
from ..tolerances import CONTACT_MARGIN, SKIN, TURNING_DEPTH

LINE: Final[i64] = 3  # move_x, move_y, and the radius of a circle round the shape and its speculative margin


@final
class Paths:
    """Each array goes by a shape's slot, and may have room to spare."""

    def __init__(self) -> None:
        self.shapes: Final[list[Shape]] = []
        self.entities = vec[i64]()
        self.boxes = vec[float]()
        self.lines = vec[float]()
        self.count: i64 = 0  # noted so far
        self.others: i64 = 0  # of those, the shapes that are general, off centre or one of several
        self.changes: i64 = -1  # `Space.changes` when they were all noted
        self.is_rearranged = True  # since the time before, so that the slots are given out again

    def begin(self, changes: i64, movers: i64) -> None:
        """Prepare to note every mover again."""
        self.is_rearranged, self.changes, self.count, self.others = changes != self.changes, -1, 0, 0
        if not self.is_rearranged:
            return
        if movers <= len(self.entities) <= 2 * max(movers, len(self.shapes)):
            self.entities = self.entities[:]  # earlier `Pairs` keep the old one
        else:
            self.entities, self.boxes, self.lines = zeros_i64(movers), zeros(4 * movers), zeros(LINE * movers)
            self.shapes.clear()  # there is never a shape without room in the arrays

    def end(self, changes: i64) -> None:
        self.changes = changes
        if self.count < len(self.shapes):
            del self.shapes[self.count :]

    def note(self, body: Body) -> None:
        """Copy a path that starts with the tick, and the swept box of each of the body's shapes."""
        if body.reach_x < 0.0 or (self.is_rearranged and not self.is_next(body)):
            self.note_shapes(body)
            return
        reach_y = body.reach_x if body.reach_y == 0.0 else body.reach_y
        thickness = min(body.reach_x, reach_y) - CONTACT_MARGIN
        radius = thickness if body.reach_y == 0.0 else body.reach_x + reach_y - 2.0 * CONTACT_MARGIN
        radius += margin_of(body, body.is_bouncy, thickness)
        self.lay(body, body.x, body.y, body.reach_x, reach_y, radius)

    def is_next(self, body: Body) -> bool:
        slot = self.count
        return body.has_slots and slot < len(self.shapes) and self.entities[slot] == body.entity

    def note_shapes(self, body: Body) -> None:
        shape = body.shape
        while shape is not None:
            if self.is_rearranged:
                self.give_slot(shape)
            reach_x = shape.half_width + shape.radius + CONTACT_MARGIN
            reach_y = shape.half_height + shape.radius + CONTACT_MARGIN
            radius = shape.radius + shape.half_width + shape.half_height + speculative_margin(shape)
            if shape.is_general:
                radius = general_radius(shape, shape.outline())
            self.lay(body, body.x + shape.offset_x, body.y + shape.offset_y, reach_x, reach_y, radius)
            self.others += i64(body.reach_x < 0.0)
            shape = shape.next
        body.has_slots = True

    def give_slot(self, shape: Shape) -> None:
        slot, shape.slot = self.count, i32(self.count)
        if slot == len(self.entities):
            self.entities = append(self.entities, 0)
            self.boxes, self.lines = extend(self.boxes, zeros(4)), extend(self.lines, zeros(LINE))
        if slot == len(self.shapes):
            self.shapes.append(shape)
        self.shapes[slot], self.entities[slot] = shape, shape.body.entity

    def lay(self, body: Body, x: float, y: float, reach_x: float, reach_y: float, radius: float) -> None:
        move_x, move_y, lines, slot = body.move_x, body.move_y, self.lines, self.count
        ahead_x, ahead_y = (move_x + abs(move_x)) * 0.5, (move_y + abs(move_y)) * 0.5  # `max` would be a coin toss
        left, top = x + (move_x - ahead_x) - reach_x, y + (move_y - ahead_y) - reach_y
        pack(self.boxes, slot, left, top, x + ahead_x + reach_x, y + ahead_y + reach_y)
        at = LINE * slot
        lines[at], lines[at + 1], lines[at + 2] = move_x, move_y, radius
        self.count += 1

    def holds(self, shape: Shape) -> bool:
        return 0 <= i64(shape.slot) < len(self.shapes) and self.shapes[i64(shape.slot)] is shape

    def box(self, slot: i64) -> AABB:
        return box_in(self.boxes, slot)

    def beyond_box(self, shape: Shape) -> float:
        """How far the end of a shape's path sticks out of the box that was noted; negative if it does not."""
        if not self.holds(shape):
            return inf
        box, end_x, end_y = self.box(i64(shape.slot)), shape.x_at(1.0), shape.y_at(1.0)
        beyond_x = max(box[0] - end_x, end_x - box[2]) + shape.half_width
        beyond_y = max(box[1] - end_y, end_y - box[3]) + shape.half_height
        return max(beyond_x, beyond_y) + shape.radius

    def close_pairs(self, slots: vec[i32]) -> vec[i32]:
        """Those pairs of slots that do not keep well clear of each other, the lower slot first.

        Each pair is written out, and then kept or not by a sum: a branch here would be a coin toss.
        """
        lines, boxes = self.lines, self.boxes
        is_close = falses(len(slots) >> 1)
        for pair in range(len(is_close)):
            a, b = i64(slots[2 * pair]), i64(slots[2 * pair + 1])
            move_x, move_y = lines[LINE * a] - lines[LINE * b], lines[LINE * a + 1] - lines[LINE * b + 1]
            # A shape starts half its move back from the middle of its swept box.
            x = ((boxes[4 * a] - boxes[4 * b]) + (boxes[4 * a + 2] - boxes[4 * b + 2]) - move_x) * 0.5
            y = ((boxes[4 * a + 1] - boxes[4 * b + 1]) + (boxes[4 * a + 3] - boxes[4 * b + 3]) - move_y) * 0.5
            is_close[pair] = comes_within(x, y, move_x, move_y, 1.0, lines[LINE * a + 2] + lines[LINE * b + 2])
        close = zeros_i32(len(slots))
        kept: i64 = 0
        for pair in range(len(is_close)):
            first, second = slots[2 * pair], slots[2 * pair + 1]
            to_swap = (second - first) * i32(first > second)
            close[kept], close[kept + 1] = first + to_swap, second - to_swap
            kept += 2 * i64(is_close[pair])
        return close[:kept]


def general_radius(shape: Shape, hull: Hull) -> float:
    """Round the middle of its box, with the margin that its turning adds."""
    x, y, across, down = shape.offset_x, shape.offset_y, shape.half_width, shape.half_height
    radius = min(sqrt(x * x + y * y) + hull.reach + hull.radius, sqrt(across * across + down * down))
    sweep = min(abs(shape.body.turn()) * RADIANS * hull.reach, hull.thickness + 2.0 * TURNING_DEPTH)
    return radius + sweep + (speculative_margin(shape) if shape.body.kind == DYNAMIC else 2.0 * TURNING_DEPTH)


def speculative_margin(shape: Shape) -> float:
    """How far off another dynamic body may be, and yet be met if the solver stops that one. 0 if it always bounces."""
    return margin_of(shape.body, shape.bounce > 0.0, shape.thickness())


def margin_of(body: Body, is_bouncy: bool, thickness: float) -> float:
    if body.kind != DYNAMIC or (is_bouncy and body.rest_speed == 0.0):
        return 0.0
    return min(abs(body.move_x) + abs(body.move_y), thickness)


def comes_within(x: float, y: float, move_x: float, move_y: float, span: float, radius: float) -> bool:
    """Whether a point, in this share of its move, comes near a circle round the origin."""
    closest = -(x * move_x + y * move_y) / (move_x * move_x + move_y * move_y + 1e-100)
    closest = min(closest, span)
    closest = (closest + abs(closest)) * 0.5  # 0 if it is negative, with no branch
    x += move_x * closest
    y += move_y * closest
    reach = radius + CONTACT_MARGIN + 10.0 * SKIN
    return x * x + y * y <= reach * reach
