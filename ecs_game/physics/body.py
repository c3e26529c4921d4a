"""A body, which moves, and its shapes, which collide."""

from typing import Final, final

from mypy_extensions import i32, i64, mypyc_attr, u8

from ..core.fields import Listener, Mailbox, MutableVector
from ..geometry.hulls import Hull
from ..geometry.trig import RADIANS
from .data import ColliderData
from .packed import AABB
from .rotor import Rotor
from .shapes.fields import check_motion, parts_in
from .shapes.outlines import Cell, Size, Slope, upright_hull
from .tolerances import CONTACT_MARGIN, LIMIT, REST_TICKS

# In rising order of who gives way. A moving sensor counts as kinematic.
STATIC: Final[u8] = 0
KINEMATIC: Final[u8] = 1
UNPUSHABLE: Final[u8] = 2
DYNAMIC: Final[u8] = 3

NO_MAILBOX: Final = Mailbox()  # for a body that listens to nothing


@final
@mypyc_attr(acyclic=True)
class Body(Listener):
    """An entity's components, its mass, and its path through this tick.

    The path: at fraction `time` of the tick it is at (x, y), and a whole tick would take it (move_x, move_y).
    That is the path of the centre that it turns about, which may differ from the Position.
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
        self.is_jointed = False
        self.has_slots = False  # in the packed paths, and has not changed since
        self.is_bouncy = False  # its only shape is
        self.sunk = False  # it starts the tick inside something that it cannot push
        self.walks = False  # it is a character, for the length of this tick
        self.clings = False  # and has been on a floor in it
        self.climbs = False  # and a slope has turned its run upwards
        self.version: u8 = 0  # rises in a tick when the path changes, which voids the impacts foreseen on the old one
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
        self.reach_y = -1.0  # or 0 for a circle
        self.position: Final = position
        self.rotor: Rotor | None = None
        self.velocity: MutableVector | None = None  # one that only turns has a private one
        self.acceleration: MutableVector | None = None
        self.shape: Shape | None = None  # the first of them
        self.inverse_mass = 0.0
        self.solver_index: i32 = 0  # while it is active. All other bodies share place 0, and never move.
        self.slot: i32 = -1  # in the list of movers or of drifters
        self.collider: ColliderData | None = None

    @property
    def turns(self) -> bool:
        """Whether it has an AngularVelocity."""
        return self.rotor is not None and self.rotor.angular_velocity is not None

    def place(self) -> i64:
        """Of its velocity among the solver's states."""
        return i64(self.solver_index)

    def x_at(self, time: float) -> float:
        return self.x + self.move_x * (time - self.time)

    def y_at(self, time: float) -> float:
        return self.y + self.move_y * (time - self.time)

    def angle_at(self, time: float) -> float:
        return 0.0 if self.rotor is None else self.rotor.angle + self.rotor.turn * (time - self.time)

    def turn(self) -> float:
        return 0.0 if self.rotor is None else self.rotor.turn

    def spin(self) -> float:
        """In radians a second."""
        return 0.0 if self.rotor is None else self.rotor.spin * RADIANS

    def rim_speed(self) -> float:
        return 0.0 if self.rotor is None else self.rotor.rim_speed()

    def inverse_inertia(self) -> float:
        return 0.0 if self.rotor is None else self.rotor.inverse_inertia

    def placement(self) -> tuple[float, float, float]:
        """The centre and the angle that the components give it, whatever its path."""
        if self.rotor is None:
            return self.position.x, self.position.y, 0.0
        arm_x, arm_y = self.rotor.arm(self.rotor.rotation.degrees)
        return self.position.x + arm_x, self.position.y + arm_y, self.rotor.rotation.degrees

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
        self.settle()
        self.pace, self.pull_x, self.pull_y = 0.0, 0.0, 0.0

    def settle(self) -> None:
        self.x, self.y, self.move_x, self.move_y, self.time = self.position.x, self.position.y, 0.0, 0.0, 0.0
        if not (abs(self.x) <= LIMIT and abs(self.y) <= LIMIT):
            self.check_vectors()
        if self.rotor is not None:
            self.start_turn(self.rotor, 0.0)
            self.rotor.left_x, self.rotor.left_y, self.rotor.left_angle = (
                self.position.x,
                self.position.y,
                self.rotor.angle,
            )

    def start_turn(self, rotor: Rotor, turn: float) -> None:
        """For a path that starts with the tick, so far at the Position."""
        rotor.angle, rotor.turn = rotor.rotation.degrees, turn
        if not abs(rotor.angle) + abs(turn) <= LIMIT:
            self.check_vectors()
        arm_x, arm_y = rotor.arm(rotor.angle)
        self.x, self.y = self.x + arm_x, self.y + arm_y
        self.fit_shapes()

    def start_path(self, time: float) -> None:
        """Make where it is at this time the start of its path."""
        if self.rotor is not None:
            self.rotor.angle = self.angle_at(time)
        self.x, self.y, self.time = self.x_at(time), self.y_at(time), time

    def fit_shapes(self) -> None:
        shape = self.shape
        while shape is not None:
            if shape.is_general:
                shape.fit()
            shape = shape.next

    def end_turn(self, rotor: Rotor) -> None:
        """Give the Position and the Rotation the end of the path."""
        rotor.rotation.degrees = rotor.left_angle = self.angle_at(1.0)
        arm_x, arm_y = rotor.arm(rotor.left_angle)
        self.position.x = rotor.left_x = self.x_at(1.0) - arm_x
        self.position.y = rotor.left_y = self.y_at(1.0) - arm_y

    def write_back(self) -> None:
        """Give the components the end of the path, and the new speeds."""
        if self.velocity is not None:
            self.velocity.x, self.velocity.y = self.velocity_x, self.velocity_y
        if self.rotor is None:
            self.position.x, self.position.y = self.x_at(1.0), self.y_at(1.0)
            return
        self.end_turn(self.rotor)
        if self.rotor.angular_velocity is not None:
            self.rotor.angular_velocity.degrees = self.rotor.spin

    def read_velocity(self) -> None:
        if self.velocity is not None:
            self.velocity_x = self.velocity.x
            self.velocity_y = self.velocity.y
        if self.rotor is not None:
            self.rotor.read_spin()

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
        self.x, self.y, self.time, self.pace = x, y, 0.0, dt
        self.move_x, self.move_y = velocity_x * dt, velocity_y * dt
        self.velocity_x, self.velocity_y = velocity_x, velocity_y
        if self.rotor is None:
            self.position.x = x + self.move_x
            self.position.y = y + self.move_y
        else:
            self.rotor.read_spin()
            self.start_turn(self.rotor, self.rotor.spin * dt)
            self.end_turn(self.rotor)

    def is_displaced(self) -> bool:
        """Whether someone has set the Position or the Rotation since the path was laid."""
        if self.rotor is not None:
            is_turned = self.rotor.rotation.degrees != self.rotor.left_angle
            return is_turned or self.position.x != self.rotor.left_x or self.position.y != self.rotor.left_y
        return self.position.x != self.x_at(1.0) or self.position.y != self.y_at(1.0)

    def check_vectors(self) -> None:
        check_motion(self.entity, [self.acceleration, self.velocity, self.position], self.rotor)

    def refuse(self, cause: str) -> None:
        raise ValueError(f"Entity {self.entity}: {cause}")

    def listen(self) -> None:
        self.listen_to(self.position)
        self.listen_to(self.velocity)
        self.listen_to(self.acceleration)
        if self.collider is not None:
            self.subscribe(self.collider)
        for part in parts_in(self.collider):
            self.subscribe(part)
        if self.rotor is not None:
            self.listen_to(self.rotor.rotation)
            self.listen_to(self.rotor.angular_velocity)

    def stop_listening(self) -> None:
        self.stop_listening_to(self.position)
        self.stop_listening_to(self.velocity)
        self.stop_listening_to(self.acceleration)
        if self.collider is not None:
            self.unsubscribe(self.collider)
        for part in parts_in(self.collider):
            self.unsubscribe(part)
        if self.rotor is not None:
            self.stop_listening_to(self.rotor.rotation)
            self.stop_listening_to(self.rotor.angular_velocity)

    def release(self) -> None:
        self.alive, self.shape = False, None
        self.stop_listening()


@final
class Member:  # not `acyclic`, so that Python frees a long list of shapes in parts, with no deep recursion
    """What a tile has, or a shape that is one of several. Most shapes are neither, and are smaller for it."""

    def __init__(self) -> None:
        self.next: Shape | None = None  # of the same body or cell
        self.tag: i64 = 0  # tells the shapes of one entity apart; 0 for the first of a collider
        self.part: i32 = 0  # its index in a compound collider. The pieces of a polygon or a chain share one.
        self.slope: Slope | None = None
        self.cell: Cell | None = None


@final
@mypyc_attr(acyclic=True)
class Shape:
    """A convex polygon with a radius, at an offset from its body.

    Most are an upright box, less one corner if it has a slope. With no radius that is a box or a ramp, and with no
    width or height it is a circle. A general one is its `hull`. Its upright box then only holds it as it turns.
    """

    def __init__(self, body: Body) -> None:
        self.body: Final = body
        self.offset_x = 0.0
        self.offset_y = 0.0
        self.radius = 0.0
        self.half_width = 0.0
        self.half_height = 0.0
        self.bounce = 0.0
        self.layer: i64 = 0
        self.mask: i64 = 0
        self.slot: i32 = -1  # in the packed paths while it moves; in the hash of resting shapes while it rests
        self.sensor = False
        self.one_way = False
        self.is_general = False
        self.member: Member | None = None
        self.hull: Hull | None = None  # an upright one gets it when it first meets a general one
        self.friction = 0.0

    @property
    def next(self) -> "Shape | None":
        return None if self.member is None else self.member.next

    @property
    def tag(self) -> i64:
        return i64(0) if self.member is None else self.member.tag

    @property
    def part(self) -> i32:
        return i32(0) if self.member is None else self.member.part

    @property
    def slope(self) -> Slope | None:
        return None if self.member is None else self.member.slope

    @property
    def cell(self) -> Cell | None:
        return None if self.member is None else self.member.cell

    def as_member(self) -> Member:
        if self.member is None:
            self.member = Member()
        return self.member

    def size(self) -> Size:
        return self.half_width, self.half_height, self.radius

    def thickness(self) -> float:
        """Half its width, where it is thinnest."""
        if self.is_general and self.hull is not None:
            return self.hull.thickness
        return min(self.half_width, self.half_height) + self.radius

    def take_hull(self, hull: Hull) -> None:
        self.hull, self.is_general, self.radius = hull, True, 0.0
        self.fit()

    def fit(self) -> None:
        """Make the upright box hold the hull through the rest of its turn."""
        hull = self.outline().put(0.0, 0.0, self.body.angle_at(self.body.time))
        left, top, right, bottom = hull.extent_through(self.body.turn() * (1.0 - self.body.time))
        self.offset_x, self.offset_y = (left + right) / 2.0, (top + bottom) / 2.0
        self.half_width, self.half_height = (right - left) / 2.0 + hull.radius, (bottom - top) / 2.0 + hull.radius

    def outline(self) -> Hull:
        if self.hull is None:
            self.hull = upright_hull(self.offset_x, self.offset_y, self.size(), self.slope)
        return self.hull

    def hull_at(self, time: float) -> Hull:
        return self.outline().put(self.body.x_at(time), self.body.y_at(time), self.body.angle_at(time))

    def placed_hull(self) -> Hull:
        x, y, degrees = self.body.placement()
        return self.outline().put(x, y, degrees)

    def placed_box(self) -> AABB:
        if self.is_general:
            return self.placed_hull().bounds(CONTACT_MARGIN)
        return self.box_at(self.placed_x(), self.placed_y(), CONTACT_MARGIN)

    def is_alone(self) -> bool:
        """Whether it is the only shape of a collider."""
        return self.member is None or (self.member.tag == 0 and self.member.next is None)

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
