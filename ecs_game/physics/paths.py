"""The movers' paths through one tick, copied into packed arrays.

Most candidate pairs never touch. From here they are found and dismissed without fetching their bodies from memory.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from ..core.fields import MutableVector
from .body import Body
from .tolerances import CONTACT_MARGIN, SKIN

LINE: Final[i64] = 5  # x, y, move_x, move_y, and the radius of a circle round the shape


@final
class Paths:
    """Each array goes by a body's slot."""

    def __init__(self) -> None:
        self.boxes = vec[float]()
        self.lines = vec[float]()
        self.positions = vec[MutableVector]()
        self.entities = vec[i64]()
        self.shared_flags: i64 = -1  # those in every layer and every mask: if there is one, all pairs can meet
        self.changes: i64 = -1  # `Space.changes` when they were noted
        self.is_rearranged = True  # since the time before, so that the slots may hold other bodies

    def begin(self, count: i64, changes: i64) -> None:
        """Make room to note every mover again."""
        if count != len(self.positions):
            self.boxes = vec[float]([0.0] * (4 * count))
            self.lines = vec[float]([0.0] * (LINE * count))
            self.positions = vec[MutableVector]([MutableVector()] * count)
        self.is_rearranged = changes != self.changes
        if self.is_rearranged:
            self.entities = vec[i64]([0] * count)  # earlier `Pairs` keep the old array
        self.shared_flags = -1
        self.changes = -1

    def note(self, body: Body) -> None:
        """Fit a body's box to a path that starts with the tick, and copy both."""
        slot, lines = body.slot, self.lines
        x, y, move_x, move_y = body.x, body.y, body.move_x, body.move_y
        reach_x = body.half_width + body.radius + CONTACT_MARGIN
        reach_y = body.half_height + body.radius + CONTACT_MARGIN
        body.left, body.right = min(x, x + move_x) - reach_x, max(x, x + move_x) + reach_x
        body.top, body.bottom = min(y, y + move_y) - reach_y, max(y, y + move_y) + reach_y
        pack(self.boxes, slot, body.left, body.top, body.right, body.bottom)
        at = LINE * slot
        lines[at], lines[at + 1], lines[at + 2], lines[at + 3] = x, y, move_x, move_y
        lines[at + 4] = body.radius + body.half_width + body.half_height
        if self.is_rearranged:
            self.entities[slot], self.positions[slot] = body.entity, body.position
        self.shared_flags &= body.layer & body.mask

    def end_at_positions(self) -> bool:
        """Whether each Position is still where its path ends."""
        lines, positions = self.lines, self.positions
        for slot in range(len(positions)):
            at = LINE * slot
            if positions[slot].x != lines[at] + lines[at + 2] or positions[slot].y != lines[at + 1] + lines[at + 3]:
                return False
        return True

    def close_pairs(self, slots: vec[i32]) -> vec[i32]:
        """Those pairs of slots that do not keep well clear of each other, with the lower id first.

        Each pair is written out, and then kept or not by a sum: a branch here would be a coin toss.
        """
        lines, entities = self.lines, self.entities
        is_close = vec[bool]([False] * (len(slots) >> 1))
        for pair in range(len(is_close)):
            a, b = LINE * i64(slots[2 * pair]), LINE * i64(slots[2 * pair + 1])
            x, y = lines[a] - lines[b], lines[a + 1] - lines[b + 1]
            move_x, move_y = lines[a + 2] - lines[b + 2], lines[a + 3] - lines[b + 3]
            is_close[pair] = comes_within(x, y, move_x, move_y, 1.0, lines[a + 4] + lines[b + 4])
        close = vec[i32]([0] * len(slots))
        kept: i64 = 0
        for pair in range(len(is_close)):
            first, second = slots[2 * pair], slots[2 * pair + 1]
            to_swap = (second - first) * i32(entities[i64(first)] > entities[i64(second)])
            close[kept], close[kept + 1] = first + to_swap, second - to_swap
            kept += 2 * i64(is_close[pair])
        return close[:kept]


def comes_within(x: float, y: float, move_x: float, move_y: float, span: float, radius: float) -> bool:
    """Whether a point, in this share of its move, comes near a circle round the origin."""
    closest = -(x * move_x + y * move_y) / (move_x * move_x + move_y * move_y + 1e-100)
    closest = min(closest, span)
    closest = (closest + abs(closest)) * 0.5  # 0 if it is negative, with no branch
    x += move_x * closest
    y += move_y * closest
    reach = radius + CONTACT_MARGIN + 10.0 * SKIN
    return x * x + y * y <= reach * reach


def pack(boxes: vec[float], place: i64, left: float, top: float, right: float, bottom: float) -> None:
    at = 4 * place
    boxes[at] = left
    boxes[at + 1] = top
    boxes[at + 2] = right
    boxes[at + 3] = bottom
