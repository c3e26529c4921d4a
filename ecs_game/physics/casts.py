"""One convex shape on a straight move, against one collider at a time. With no move it tests an overlap."""

from typing import Final, final

from ..geometry.advancement import sweep_hulls
from ..geometry.hulls import Hull, rounded_box, separation_of
from ..geometry.rounded import NEVER, sweep
from .body import Shape
from .narrow.points import middle_of, stretch_between, stretch_of
from .narrow.ramps import meet_ramp
from .narrow.seams import plain_gap
from .narrow.time_of_impact import Impact, landing
from .packed import AABB, union
from .shapes.outlines import Size
from .tolerances import SKIN

RAY_SKIN: Final = -1e-9  # a ray along the seam between two boxes must not slip through


@final
class Cast:
    """It is an upright box or circle of this size. Or that only holds it, and it is the hull that it was made of."""

    def __init__(self, x: float, y: float, size: Size, move_x: float, move_y: float) -> None:
        self.x, self.y, self.size, self.move_x, self.move_y = x, y, size, move_x, move_y
        self.hull: Hull | None = None  # put at (0, 0), it is at the start
        self.is_general = False
        self.first: Shape | None = None  # that it has been found to meet
        self.time, self.normal_x, self.normal_y, self.rank = NEVER, 0.0, 0.0, NEVER

    def box(self, start: float, stop: float) -> AABB:
        """Round a stretch of the move."""
        return union(self.box_at(start), self.box_at(stop))

    def box_at(self, time: float) -> AABB:
        x, y = self.x + self.move_x * time, self.y + self.move_y * time
        across, down = self.size[0] + self.size[2], self.size[1] + self.size[2]
        return x - across, y - down, x + across, y + down

    def hull_at(self, time: float) -> Hull:
        hull = self.hull
        if hull is None:
            hull = self.hull = rounded_box(self.x, self.y, self.size[0], self.size[1], self.size[2])
        return hull.put(self.move_x * time, self.move_y * time, 0.0)

    def gap_to(self, shape: Shape) -> float:
        if self.is_general or shape.is_general:
            return separation_of(self.hull_at(0.0), shape.placed_hull(), 0.0)[0]
        return plain_gap(shape, self.x, self.y, self.size)

    def starts_in(self, shape: Shape) -> bool:
        return self.gap_to(shape) < -2.0 * SKIN

    def impact_on(self, shape: Shape) -> Impact:
        if self.starts_in(shape):
            return NEVER, 0.0, 0.0, NEVER  # so that a cast can start inside whoever makes it
        size, x, y = self.size, self.x - shape.placed_x(), self.y - shape.placed_y()
        skin = RAY_SKIN if size[0] + size[1] + size[2] + shape.radius == 0.0 else SKIN
        if self.is_general or shape.is_general:
            return self.general_impact(shape, skin)
        half_width, half_height = size[0] + shape.half_width, size[1] + shape.half_height
        radius = size[2] + shape.radius
        if shape.slope is not None:
            return meet_ramp(shape, x, y, size, self.move_x, self.move_y, skin, shape.one_way)
        if shape.one_way:
            return landing(size[0] == 0.0, x, -y - half_height - radius, self.move_x, self.move_y, half_width)
        return sweep(x, y, self.move_x, self.move_y, half_width, half_height, radius, skin)

    def general_impact(self, shape: Shape, skin: float) -> Impact:
        x, y, degrees = shape.body.placement()
        path, still = (0.0, 0.0, 0.0, self.move_x, self.move_y, 0.0), (x, y, degrees, 0.0, 0.0, 0.0)
        deep, normal_x, normal_y, time = sweep_hulls(self.hull_at(0.0), path, shape.outline(), still, skin)
        if deep == NEVER or (shape.one_way and normal_y >= -0.1):
            return NEVER, 0.0, 0.0, NEVER
        return time, normal_x, normal_y, time

    def offer(self, shape: Shape, impact: Impact) -> None:
        first = self.first
        if impact[3] < self.rank or (impact[3] == self.rank and first is not None and goes_before(shape, first)):
            self.first = shape
            self.time, self.normal_x, self.normal_y, self.rank = impact

    def point_on(self, shape: Shape, time: float, normal_x: float, normal_y: float) -> tuple[float, float]:
        if self.is_general or shape.is_general:
            return middle_of(stretch_between(self.hull_at(time), shape.placed_hull()))
        x, y = self.x + self.move_x * time, self.y + self.move_y * time
        return middle_of(stretch_of(x, y, self.size, shape, shape.placed_x(), shape.placed_y(), (normal_x, normal_y)))


def cast_of(hull: Hull, move_x: float, move_y: float) -> Cast:
    left, top, right, bottom = hull.bounds(0.0)
    size = (right - left) / 2.0, (bottom - top) / 2.0, 0.0
    cast = Cast((left + right) / 2.0, (top + bottom) / 2.0, size, move_x, move_y)
    cast.hull, cast.is_general = hull, True
    return cast


def goes_before(shape: Shape, other: Shape) -> bool:
    """Of two that are met at one moment: the older collider."""
    if shape.body.entity == other.body.entity:
        return shape.cell is None and shape.tag < other.tag
    return shape.cell is None and shape.body.entity < other.body.entity
