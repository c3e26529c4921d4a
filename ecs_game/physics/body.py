"""A body, which moves, and its shapes, which collide."""

from typing import Final, final

from mypy_extensions import i32, i64, mypyc_attr, u8

from ..core.fields import Listener, Mailbox, MutableVector
from ..maps.tile import Tile
from .data import ColliderData
from .tolerances import CONTACT_MARGIN, LIMIT, REST_TICKS

# In rising order of who gives way. A moving sensor counts as kinematic.
STATIC: Final[u8] = 0
KINEMATIC: Final[u8] = 1
UNPUSHABLE: Final[u8] = 2
DYNAMIC: Final[u8] = 3

AABB = tuple[float, float, float, float]  # an axis-aligned bounding box: left, top, right, bottom
NO_MAILBOX: Final = Mailbox()  # for a body that listens to nothing

Size = tuple[float, float, float]  # half width, half height, radius


@final
@mypyc_attr(acyclic=True)
class Body(Listener):
    """An entity's components, its mass, and its path through this tick.

    The path: at fraction `time` of the tick it is at (x, y), and a whole tick would take it (move_x, move_y).
    Its shapes and components hold it in turn, unseen by the garbage collector, so `release` must part them.
    """

    def __init__(self, entity: i64, position: MutableVector, mailbox: Mailbox = NO_MAILBOX) -> None:
        super().__init__(entity, mailbox)
        # Fields that are read together stand together, and small ones fill each other's gaps.
        self.kind: u8 = STATIC
        self.asleep = False
        self.active = False  # the response has taken it up, and will write it back
        self.pressed = False  # in the latest response, it was in an island of bodies that press on each other
        self.impacts: u8 = 0
        self.is_round = False  # these two go with `reach_x`
        self.is_bouncy = False
        self.has_slots = False  # in the packed paths, and has not changed since
        self.x: float = position.x
        self.y: float = position.y
        self.move_x = 0.0
        self.move_y = 0.0
        self.time = 0.0
        self.pace = 0.0  # the seconds of its velocity that the move is: dt, or 0 if it is not travelling
        self.rest_speed = 0.0  # slower than this, it does not bounce
        self.velocity_x = 0.0
        self.velocity_y = 0.0
        self.pull_x = 0.0  # what its acceleration added to the velocity in this tick, unless something holds it up
        self.pull_y = 0.0
        # Of its only shape, if that is centred, so that the move need not fetch it. Else `reach_x` is negative.
        self.reach_x = -1.0  # from the middle to the edge of its box
        self.reach_y = -1.0
        self.position: Final = position
        self.velocity: MutableVector | None = None
        self.acceleration: MutableVector | None = None
        self.shape: Shape | None = None  # the first of them
        self.inverse_mass = 0.0
        self.solver_index: i32 = 0  # while it is active. All other bodies share place 0, and never move.
        self.version: i32 = 0  # rises when the path changes, which voids the impacts foreseen on the old one
        self.collider: ColliderData | None = None
        self.slot: i32 = -1  # in the list of movers or of drifters
        self.sunk = False  # it starts the tick inside something that it cannot push
        self.walks = False  # it is a character, for the length of this tick
        self.clings = False  # and has been on a floor in it
        self.climbs = False  # and a slope has turned its run upwards

    def place(self) -> i64:
        """Of its velocity among the solver's states."""
        return i64(self.solver_index)

    def x_at(self, time: float) -> float:
        return self.x + self.move_x * (time - self.time)

    def y_at(self, time: float) -> float:
        return self.y + self.move_y * (time - self.time)

    def is_resting(self) -> bool:
        return self.kind == STATIC or self.asleep

    def shapes(self) -> "list[Shape]":
        found: list[Shape] = []
        shape = self.shape
        while shape is not None:
            found.append(shape)
            shape = shape.next
        return found

    def stand(self) -> None:
        """Take the Position as it is now, with no path to it."""
        self.x = self.position.x
        self.y = self.position.y
        if not (abs(self.x) <= LIMIT and abs(self.y) <= LIMIT):
            self.check_vectors()
        self.move_x = 0.0
        self.move_y = 0.0
        self.time = 0.0
        self.pace = 0.0
        self.pull_x = 0.0
        self.pull_y = 0.0

    def read_velocity(self) -> None:
        if self.velocity is not None:
            self.velocity_x = self.velocity.x
            self.velocity_y = self.velocity.y

    def read_acceleration(self, dt: float) -> None:
        if self.acceleration is None:
            self.pull_x, self.pull_y, self.rest_speed = 0.0, 0.0, 0.0
        else:
            self.pull_x = self.acceleration.x * dt
            self.pull_y = self.acceleration.y * dt
            self.rest_speed = (abs(self.acceleration.x) + abs(self.acceleration.y)) * dt * REST_TICKS

    def advance(self, dt: float) -> None:
        """Semi-implicit Euler: accelerate, then move at the new velocity. The straight line taken is the path."""
        # No locals for the components: compiled, each would cost a write to its reference count.
        if self.velocity is None:
            return
        x, y, velocity_x, velocity_y = self.position.x, self.position.y, self.velocity.x, self.velocity.y
        if self.acceleration is None:
            self.pull_x, self.pull_y, self.rest_speed = 0.0, 0.0, 0.0
        else:
            self.read_acceleration(dt)
            velocity_x += self.pull_x
            velocity_y += self.pull_y
        if not abs(x) + abs(y) + abs(velocity_x) + abs(velocity_y) <= LIMIT:
            self.check_vectors()
        if self.acceleration is not None:
            self.velocity.x = velocity_x
            self.velocity.y = velocity_y
        self.x = x
        self.y = y
        self.move_x = velocity_x * dt
        self.move_y = velocity_y * dt
        self.time = 0.0
        self.pace = dt
        self.velocity_x = velocity_x
        self.velocity_y = velocity_y
        self.position.x = x + self.move_x
        self.position.y = y + self.move_y

    def is_displaced(self) -> bool:
        """Whether someone has set the Position since the path was laid."""
        return self.position.x != self.x_at(1.0) or self.position.y != self.y_at(1.0)

    def check_vectors(self) -> None:
        """Raise for the first field of Acceleration, Velocity or Position that is out of range."""
        for vector in (self.acceleration, self.velocity, self.position):
            if vector is not None and not abs(vector.x) + abs(vector.y) <= LIMIT:
                for name, value in (("x", vector.x), ("y", vector.y)):
                    if not abs(value) <= LIMIT:
                        field = f"{type(vector).__name__}.{name}"
                        self.refuse(f"{field} is {value}. It must be a finite number within {LIMIT:g} of 0.")

    def refuse(self, cause: str) -> None:
        raise ValueError(f"Entity {self.entity}: {cause}")

    def listen(self) -> None:
        self.listen_to(self.position)
        self.listen_to(self.velocity)
        self.listen_to(self.acceleration)
        self.listen_to(self.collider)

    def stop_listening(self) -> None:
        self.stop_listening_to(self.position)
        self.stop_listening_to(self.velocity)
        self.stop_listening_to(self.acceleration)
        self.stop_listening_to(self.collider)

    def release(self) -> None:
        self.alive, self.shape = False, None
        self.stop_listening()


@final
class Cell:
    """Where a tile's shape comes from."""

    def __init__(self, column: i64, row: i64, tile: Tile | None) -> None:
        self.column = column
        self.row = row
        self.tile = tile


@final
class Slope:
    """The face that makes a box a ramp: its outward normal, and its distance from the centre."""

    def __init__(self, normal_x: float, normal_y: float, distance: float) -> None:
        self.normal_x = normal_x
        self.normal_y = normal_y
        self.distance = distance


@final
@mypyc_attr(acyclic=True)
class Shape:
    """A convex polygon with a radius, at an offset from its body.

    The polygon is an upright box, less one corner if it has a slope. With no radius that is a box or a ramp, and
    with no width or height it is a circle.
    """

    def __init__(self, body: Body) -> None:
        self.body: Final = body
        self.offset_x = 0.0
        self.offset_y = 0.0
        self.radius = 0.0
        self.half_width = 0.0
        self.half_height = 0.0
        self.next: Shape | None = None  # of the same body
        self.slot: i64 = -1  # in the packed paths while it moves; in the hash of resting shapes while it rests
        self.bounce = 0.0
        self.layer: i64 = 0
        self.mask: i64 = 0
        self.sensor = False
        self.one_way = False
        self.part: i64 = 0  # tells the tiles of one entity apart; 0 for a collider
        self.friction = 0.0
        self.slope: Slope | None = None
        self.cell: Cell | None = None

    def size(self) -> Size:
        return self.half_width, self.half_height, self.radius

    def thickness(self) -> float:
        """Half its width, where it is thinnest."""
        return min(self.half_width, self.half_height) + self.radius

    def column_and_row(self) -> tuple[int, int] | None:
        return None if self.cell is None else (int(self.cell.column), int(self.cell.row))

    def x_at(self, time: float) -> float:
        return self.body.x_at(time) + self.offset_x

    def y_at(self, time: float) -> float:
        return self.body.y_at(time) + self.offset_y

    def placed_x(self) -> float:
        """Where the Position puts it, whatever its path."""
        return self.body.position.x + self.offset_x

    def placed_y(self) -> float:
        return self.body.position.y + self.offset_y

    def box_at(self, x: float, y: float, margin: float) -> AABB:
        reach_x, reach_y = self.half_width + self.radius + margin, self.half_height + self.radius + margin
        return x - reach_x, y - reach_y, x + reach_x, y + reach_y

    def swept_box(self, margin: float) -> AABB:
        """The bounding box of the rest of its path."""
        x, y = self.body.x + self.offset_x, self.body.y + self.offset_y
        end_x, end_y = self.x_at(1.0), self.y_at(1.0)
        reach_x, reach_y = self.half_width + self.radius + margin, self.half_height + self.radius + margin
        return min(x, end_x) - reach_x, min(y, end_y) - reach_y, max(end_x, x) + reach_x, max(end_y, y) + reach_y

    def box(self) -> AABB:
        """What a spatial hash files it under."""
        return self.swept_box(CONTACT_MARGIN)


def can_meet(a: Shape, b: Shape) -> bool:
    """Whether layers and masks let two shapes collide. Two static ones never do, nor two of one entity."""
    if a.layer & b.mask == 0 or b.layer & a.mask == 0:
        return False
    return a.body.kind + b.body.kind != STATIC and a.body.entity != b.body.entity


def leads(a: Shape, b: Shape) -> bool:
    """Whether a comes first in a contact: the more movable one does, else the older."""
    return a.body.kind > b.body.kind or (a.body.kind == b.body.kind and a.body.entity < b.body.entity)


def is_solid(a: Shape, b: Shape) -> bool:
    """Whether a pair, with a leading, is pushed apart and not only reported."""
    return a.body.kind >= UNPUSHABLE and not (a.sensor or b.sensor)


def is_mutual(a: Shape, b: Shape) -> bool:
    """Whether both of a pair give way. Otherwise only the one that leads does."""
    return b.body.kind >= UNPUSHABLE and a.body.kind == b.body.kind


def are_resting(a: Shape, b: Shape) -> bool:
    return a.body.is_resting() and b.body.is_resting()


def boxes_overlap(a: AABB, b: AABB) -> bool:
    return max(max(a[0] - b[2], b[0] - a[2]), max(a[1] - b[3], b[1] - a[3])) <= 0.0


def union(a: AABB, b: AABB) -> AABB:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
