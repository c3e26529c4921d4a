"""What the physics keeps for one entity."""

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from ..core.fields import MutableVector, Stamped, watch
from .tolerances import CONTACT_MARGIN, LEAST_REACH, LIMIT

# In rising order of who gives way. A moving sensor counts as kinematic.
STATIC: Final[i64] = 0
KINEMATIC: Final[i64] = 1
DYNAMIC: Final[i64] = 2

Bounds = tuple[float, float, float, float]  # left, top, right, bottom


@final
class Piece:
    """What a tile's body has beyond an entity's: its cell and, for a ramp, the slope as `geometry.ramps` takes it."""

    def __init__(self, column: int, row: int, tile: Any) -> None:
        self.column = column
        self.row = row
        self.tile = tile
        self.slope_x = 0.0
        self.slope_y = 0.0
        self.offset = 0.0


@final
@mypyc_attr(acyclic=True)
class Body:
    """An entity's components, a copy of its collider's fields, and its path through this tick.

    The path: at fraction `time` of the tick it is at (x, y), and a whole tick would take it (move_x, move_y).
    """

    def __init__(self, entity: i64, position: MutableVector) -> None:
        # Fields that are read together stand together, so that each pass fetches few cache lines.
        self.x: float = position.x
        self.y: float = position.y
        self.move_x = 0.0
        self.move_y = 0.0
        self.time = 0.0
        self.radius = 0.0
        self.layer: i64 = 0
        self.mask: i64 = 0
        self.kind: i64 = STATIC
        self.alive = True
        self.sensor = False
        self.one_way = False
        self.awake = False  # response has taken it up, and will write it back
        self.sunk = False  # it starts the tick inside something that it cannot push
        self.is_ramp = False
        self.walks = False  # it is a character, for the length of this response
        self.clings = False  # and has been on a floor in this tick
        self.half_width = 0.0
        self.half_height = 0.0
        self.left = 0.0  # the box that an index holds it under
        self.top = 0.0
        self.right = 0.0
        self.bottom = 0.0
        self.slot: i64 = -1
        self.position = position
        self.velocity: MutableVector | None = None
        self.acceleration: MutableVector | None = None
        self.pace = 0.0  # the seconds of its velocity that the move is: dt, or 0 if it is not travelling
        self.rest_speed = 0.0
        self.version: i64 = 0  # rises when the path changes, which voids the impacts foreseen on the old one
        self.entity = entity
        self.part: i64 = 0  # tells the tiles of one entity apart; 0 for a collider
        self.friction = 0.0
        self.bounce = 0.0
        self.inverse_mass = 0.0
        self.velocity_x = 0.0
        self.velocity_y = 0.0
        self.brace_x = 0.0  # the way in which something immovable holds it up, directly or through others
        self.brace_y = 0.0
        self.impacts: i64 = 0
        self.seat: i64 = 0  # while it is awake, its place in the solver's arrays. All static bodies share place 0.
        self.collider: Stamped | None = None
        self.revision: i64 = -1
        self.piece: Piece | None = None

    def size(self) -> tuple[float, float, float]:
        return self.half_width, self.half_height, self.radius

    def cell(self) -> tuple[int, int] | None:
        return None if self.piece is None else (self.piece.column, self.piece.row)

    def x_at(self, time: float) -> float:
        return self.x + self.move_x * (time - self.time)

    def y_at(self, time: float) -> float:
        return self.y + self.move_y * (time - self.time)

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

    def is_displaced(self) -> bool:
        """Whether someone has set the Position since the path was laid."""
        return self.position.x != self.x_at(1.0) or self.position.y != self.y_at(1.0)

    def path_box(self, margin: float) -> Bounds:
        """The box round the rest of the path."""
        end_x, end_y = self.x + self.move_x * (1.0 - self.time), self.y + self.move_y * (1.0 - self.time)
        reach_x, reach_y = self.half_width + self.radius + margin, self.half_height + self.radius + margin
        return (
            min(self.x, end_x) - reach_x,
            min(self.y, end_y) - reach_y,
            max(self.x, end_x) + reach_x,
            max(self.y, end_y) + reach_y,
        )

    def fit_box(self) -> None:
        self.left, self.top, self.right, self.bottom = self.path_box(CONTACT_MARGIN)

    def box_overlaps(self, left: float, top: float, right: float, bottom: float) -> bool:
        return max(max(self.left - right, left - self.right), max(self.top - bottom, top - self.bottom)) <= 0.0

    def beyond_box(self) -> float:
        """How far the end of the path sticks out of the box; negative if it does not."""
        end_x = self.x_at(1.0)
        end_y = self.y_at(1.0)
        beyond_x = max(self.left - end_x, end_x - self.right) + self.half_width
        beyond_y = max(self.top - end_y, end_y - self.bottom) + self.half_height
        return max(beyond_x, beyond_y) + self.radius

    def is_braced(self, normal_x: float, normal_y: float) -> bool:
        """Whether it has no way to give when pressed on the side that has this outward normal."""
        return self.kind != DYNAMIC or self.brace_x * normal_x + self.brace_y * normal_y > 0.5

    def read_collider(self, stamped: Stamped) -> None:
        collider: Any = stamped
        self.half_width = self.checked(collider.width, "Collider", "width") / 2.0
        self.half_height = self.checked(collider.height, "Collider", "height") / 2.0
        self.radius = self.checked(collider.radius, "Collider", "radius")
        mass = self.checked(collider.mass, "Collider", "mass")
        self.read_surface(collider, "Collider")
        self.sensor = bool(collider.sensor)
        self.one_way = bool(collider.one_way)
        if self.velocity is None:
            self.kind = STATIC
        else:
            self.kind = KINEMATIC if self.sensor or collider.kinematic else DYNAMIC
        if self.radius > 0.0 and (self.half_width > 0.0 or self.half_height > 0.0):
            self.refuse("Collider has both a radius and a width or height. To change shape, add a new Collider.")
        if mass < 1.0 / LIMIT:
            self.refuse(f"Collider.mass is {mass}. Give a mass above 0, or kinematic=True for an immovable body.")
        if self.one_way and (self.kind == DYNAMIC or self.radius > 0.0):
            self.refuse("a one_way Collider must be a box, and static or kinematic. Add kinematic=True if it moves.")
        if self.kind == DYNAMIC and self.half_width + self.half_height == 0.0:
            self.radius = max(self.radius, LEAST_REACH)
        elif self.kind == DYNAMIC:
            self.half_width = max(self.half_width, LEAST_REACH)
            self.half_height = max(self.half_height, LEAST_REACH)
        self.inverse_mass = 1.0 / mass if self.kind == DYNAMIC else 0.0
        self.revision = watch(stamped)

    def read_surface(self, component: Any, owner: str) -> None:
        self.bounce = self.checked(component.bounce, owner, "bounce")
        self.friction = self.checked(component.friction, owner, "friction")
        self.layer = self.flags(component.layer, owner, "layer")
        self.mask = self.flags(component.mask, owner, "mask")

    def check_vectors(self) -> None:
        """Raise for the first field of Acceleration, Velocity or Position that is out of range."""
        for vector in (self.acceleration, self.velocity, self.position):
            if vector is not None and not abs(vector.x) + abs(vector.y) <= LIMIT:
                for name, value in (("x", vector.x), ("y", vector.y)):
                    if not abs(value) <= LIMIT:
                        field = f"{type(vector).__name__}.{name}"
                        self.refuse(f"{field} is {value}. It must be a finite number within {LIMIT:g} of 0.")

    def checked(self, value: Any, owner: str, name: str) -> float:
        try:
            number: float = value * 1.0
        except TypeError:
            number = -1.0
        if not 0.0 <= number <= LIMIT:
            self.refuse(f"{owner}.{name} is {value!r}. It must be a finite number from 0 to {LIMIT:g}.")
        return number

    def flags(self, value: object, owner: str, name: str) -> i64:
        if isinstance(value, int) and value.bit_length() < 64:
            return int(value)
        self.refuse(f"{owner}.{name} is {value!r}. Give integer flags of at most 63 bits, such as an enum.IntFlag.")
        return 0

    def refuse(self, cause: str) -> None:
        raise ValueError(f"Entity {self.entity}: {cause}")


def can_meet(a: Body, b: Body) -> bool:
    """Whether layers and masks let two bodies collide. Two static ones never do."""
    return a.layer & b.mask != 0 and b.layer & a.mask != 0 and a.kind + b.kind != STATIC


def leads(a: Body, b: Body) -> bool:
    """Whether a comes first in a contact: the more movable one does, else the older."""
    return a.kind > b.kind or (a.kind == b.kind and a.entity < b.entity)


def is_solid(a: Body, b: Body) -> bool:
    """Whether a pair, with a leading, is pushed apart and not only reported."""
    return a.kind == DYNAMIC and not b.sensor
