"""A joint as the solver sees it: at most one pin, and some rows.

A pin holds two points together. A row holds one distance or angle: at a value, above it, by a spring or by a motor.
Both are measured again after each sub-step's move, as their directions turn with the bodies.
"""

from math import inf, nan, sqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ..body import Body
from ..data import JointData
from ..dynamics.solver import MOVED_X, MOVED_Y
from ..dynamics.spins import SPIN_BEFORE, TURNED
from ..packed import zeros
from ..tolerances import JOINT_SPEED

# What a row measures.
ANGLE: Final[i64] = 0
ALONG: Final[i64] = 1  # the axis, which is fixed to b
ACROSS: Final[i64] = 2
DISTANCE: Final[i64] = 3

# How it holds that.
FIXED: Final[i64] = 0
LIMITED: Final[i64] = 1  # from below. The row's sign makes an upper limit of it.
SPRUNG: Final[i64] = 2
DRIVEN: Final[i64] = 3

ARM: Final = 40.0  # pixels; an angle is corrected no faster than a point this far out may be
IMPULSES: Final[i64] = 7  # of a joint: the pin's two, and then by a row's `slot`


@final
class Binding:
    """What a joint remembers. It is state, and so is kept in the contact cache."""

    def __init__(self, signature: int) -> None:
        self.signature = signature  # of the settings from which the rest was worked out
        self.a_x = 0.0  # the anchors, from each body's Position and unturned
        self.a_y = 0.0
        self.b_x = 0.0
        self.b_y = 0.0
        self.axis_x = 0.0  # unturned by b
        self.axis_y = 0.0
        self.degrees = 0.0  # of a against b
        self.length = 0.0
        self.impulses: Final = zeros(IMPULSES)  # for a whole tick at the solver's latest load


@final
@mypyc_attr(acyclic=True)
class JointRow:
    """Its measure changes at `direction . (velocity of a - of b) + lever_a * spin of a - lever_b * spin of b`."""

    def __init__(self, slot: i64, measure: i64, hold: i64, value: float, sign: float = 1.0) -> None:
        self.slot = slot
        self.measure = measure
        self.hold = hold
        self.value = value  # at which it is held; for a motor, the speed
        self.sign = sign
        self.least = 0.0 if hold == LIMITED else -inf  # force
        self.most = inf
        self.frequency = 0.0
        self.damping_ratio = 0.0
        self.direction_x = 0.0
        self.direction_y = 0.0
        self.lever_a = 0.0
        self.lever_b = 0.0
        self.error = 0.0
        self.give = 0.0  # the change of its speed for an impulse of 1
        self.impulse = 0.0  # in a sub-step


@final
class Constraint:
    def __init__(self, entity: i64, data: JointData, a: Body, b: Body, binding: Binding) -> None:
        # The solver's: the places of the two bodies, and how readily they move.
        self.place_a: i64 = 0
        self.place_b: i64 = 0
        self.inverse_mass_a = 0.0
        self.inverse_mass_b = 0.0
        self.inverse_inertia_a = 0.0
        self.inverse_inertia_b = 0.0
        self.a_x = 0.0  # from each body's centre to its anchor, now
        self.a_y = 0.0
        self.b_x = 0.0
        self.b_y = 0.0
        self.error_x = 0.0  # from b's anchor to a's
        self.error_y = 0.0
        self.mass_xx = 0.0  # the pin's impulse for a change of velocity of 1
        self.mass_xy = 0.0
        self.mass_yy = 0.0
        self.impulse_x = 0.0  # in a sub-step
        self.impulse_y = 0.0
        self.has_pin = False
        self.is_direct = False  # its group is solved exactly
        self.collide = False
        self.rows = vec[JointRow]()
        self.drag: JointRow | None = None  # the settings of a pin that is a spring
        self.start_a_x = 0.0  # as `a_x` and the rest, as the tick starts
        self.start_a_y = 0.0
        self.start_b_x = 0.0
        self.start_b_y = 0.0
        self.apart_x = 0.0  # the centres
        self.apart_y = 0.0
        self.axis_x = 0.0
        self.axis_y = 0.0
        self.angle = 0.0  # radians
        self.total_x = 0.0  # of the impulses on a in the tick, if it can break
        self.total_y = 0.0
        self.break_force = inf
        self.middle = nan  # of the angles that it allows, in degrees, unless those are a whole turn or more
        self.target_x = 0.0  # of a drag
        self.target_y = 0.0
        self.entity = entity
        self.data: Final = data
        self.checksum = 0  # of its settings
        self.a: Final = a
        self.b: Final = b
        self.binding: Final = binding

    def take_settings(self, other: "Constraint") -> None:
        self.rows, self.drag, self.target_x, self.target_y = other.rows, other.drag, other.target_x, other.target_y
        self.break_force, self.middle = other.break_force, other.middle
        self.checksum = other.checksum

    def rigid_slots(self) -> list[int]:
        return [int(row.slot) for row in self.rows if row.hold != SPRUNG]

    def is_driven(self) -> bool:
        """Whether it may move a body that is at rest."""
        return self.drag is not None or any(row.hold == DRIVEN and row.value != 0.0 for row in self.rows)

    def measure(self, states: vec[float], spins: vec[float], turns: vec[float]) -> None:
        """`turns` has the cosine and sine of each body's turn since the tick began."""
        a, b = self.place_a, self.place_b
        cosine, sine = turns[a], turns[a + 1]
        a_x, a_y = self.start_a_x * cosine - self.start_a_y * sine, self.start_a_x * sine + self.start_a_y * cosine
        cosine, sine = turns[b], turns[b + 1]
        b_x, b_y = self.start_b_x * cosine - self.start_b_y * sine, self.start_b_x * sine + self.start_b_y * cosine
        self.a_x, self.a_y, self.b_x, self.b_y = a_x, a_y, b_x, b_y
        self.error_x = self.apart_x + (states[a + MOVED_X] - states[b + MOVED_X]) + (a_x - b_x)
        self.error_y = self.apart_y + (states[a + MOVED_Y] - states[b + MOVED_Y]) + (a_y - b_y)
        if self.has_pin:
            self.weigh_pin()
        if not len(self.rows):
            return
        for row in self.rows:
            axis_x, axis_y = self.axis_x * cosine - self.axis_y * sine, self.axis_x * sine + self.axis_y * cosine
            self.measure_row(row, axis_x, axis_y, self.angle + spins[a + TURNED] - spins[b + TURNED])

    def weigh_pin(self) -> None:
        a_x, a_y, b_x, b_y = self.a_x, self.a_y, self.b_x, self.b_y
        linear, of_a, of_b = (
            self.inverse_mass_a + self.inverse_mass_b,
            self.inverse_inertia_a,
            self.inverse_inertia_b,
        )
        xx, yy = linear + of_a * a_y * a_y + of_b * b_y * b_y, linear + of_a * a_x * a_x + of_b * b_x * b_x
        xy = -of_a * a_x * a_y - of_b * b_x * b_y
        scale = 1.0 / (xx * yy - xy * xy)
        self.mass_xx, self.mass_xy, self.mass_yy = yy * scale, -xy * scale, xx * scale

    def measure_row(self, row: JointRow, x: float, y: float, angle: float) -> None:
        if row.measure == ANGLE:
            row.lever_a, row.lever_b, row.error = row.sign, row.sign, (angle - row.value) * row.sign
            row.give = self.inverse_inertia_a + self.inverse_inertia_b
            return
        if row.measure == ACROSS:
            x, y = -y, x
        elif row.measure == DISTANCE:
            distance = sqrt(self.error_x * self.error_x + self.error_y * self.error_y)
            x, y = (self.error_x / distance, self.error_y / distance) if distance > 1e-9 else (0.0, 1.0)
        row.error = (self.error_x * x + self.error_y * y - row.value) * row.sign
        x, y = row.direction_x, row.direction_y = x * row.sign, y * row.sign
        row.lever_a = self.a_x * y - self.a_y * x
        row.lever_b = (self.b_x + self.error_x) * y - (self.b_y + self.error_y) * x
        row.give = self.inverse_mass_a + self.inverse_mass_b
        row.give += (
            self.inverse_inertia_a * row.lever_a * row.lever_a + self.inverse_inertia_b * row.lever_b * row.lever_b
        )

    def push(self, states: vec[float], spins: vec[float], x: float, y: float, torque_a: float, torque_b: float) -> None:
        a, b = self.place_a, self.place_b
        states[a], states[a + 1] = states[a] + x * self.inverse_mass_a, states[a + 1] + y * self.inverse_mass_a
        states[b], states[b + 1] = states[b] - x * self.inverse_mass_b, states[b + 1] - y * self.inverse_mass_b
        spins[a] += torque_a * self.inverse_inertia_a
        spins[b] -= torque_b * self.inverse_inertia_b

    def push_pin(self, states: vec[float], spins: vec[float], x: float, y: float) -> None:
        self.impulse_x, self.impulse_y = self.impulse_x + x, self.impulse_y + y
        self.push(states, spins, x, y, self.a_x * y - self.a_y * x, self.b_x * y - self.b_y * x)

    def push_row(self, states: vec[float], spins: vec[float], row: JointRow, impulse: float) -> None:
        """Change its impulse to this."""
        more, row.impulse = impulse - row.impulse, impulse
        self.push(states, spins, more * row.direction_x, more * row.direction_y, more * row.lever_a, more * row.lever_b)

    def load(self) -> tuple[float, float, float, float]:
        """All of its impulses, as on a: x and y, and the torques on a and on b."""
        x, y = self.impulse_x, self.impulse_y
        torque_a, torque_b = self.a_x * y - self.a_y * x, self.b_x * y - self.b_y * x
        if not len(self.rows):
            return x, y, torque_a, torque_b
        for row in self.rows:
            x, y = x + row.impulse * row.direction_x, y + row.impulse * row.direction_y
            torque_a, torque_b = torque_a + row.impulse * row.lever_a, torque_b + row.impulse * row.lever_b
        return x, y, torque_a, torque_b

    def pin_speed(self, states: vec[float], spins: vec[float], bias_rate: float) -> tuple[float, float]:
        """How much faster the two anchors part than they should."""
        a, b = self.place_a, self.place_b
        spin_a, spin_b = spins[a], spins[b]
        x = states[a] - states[b] - spin_a * self.a_y + spin_b * self.b_y + capped(self.error_x * bias_rate)
        return x, states[a + 1] - states[b + 1] + spin_a * self.a_x - spin_b * self.b_x + capped(
            self.error_y * bias_rate
        )

    def relax_pin(self, states: vec[float], spins: vec[float], turns: vec[float]) -> None:
        """For an iterated pin with no rows: what `JointSolver.relax` does, in one go."""
        a, b, x, y = self.place_a, self.place_b, self.impulse_x, self.impulse_y
        cosine, sine = turns[a], turns[a + 1]
        a_x, a_y = self.start_a_x * cosine - self.start_a_y * sine, self.start_a_x * sine + self.start_a_y * cosine
        cosine, sine = turns[b], turns[b + 1]
        b_x, b_y = self.start_b_x * cosine - self.start_b_y * sine, self.start_b_x * sine + self.start_b_y * cosine
        spins[a + SPIN_BEFORE] -= ((a_x - self.a_x) * y - (a_y - self.a_y) * x) * self.inverse_inertia_a
        spins[b + SPIN_BEFORE] += ((b_x - self.b_x) * y - (b_y - self.b_y) * x) * self.inverse_inertia_b
        self.a_x, self.a_y, self.b_x, self.b_y = a_x, a_y, b_x, b_y
        self.error_x = self.apart_x + (states[a + MOVED_X] - states[b + MOVED_X]) + (a_x - b_x)
        self.error_y = self.apart_y + (states[a + MOVED_Y] - states[b + MOVED_Y]) + (a_y - b_y)
        if min(turns[a], cosine) < 0.995:  # up to 6 degrees, the masses with which the tick began will do
            self.weigh_pin()
        self.solve_pin(states, spins, 0.0, 0.0, 0.0)

    def solve_pin(self, states: vec[float], spins: vec[float], bias_x: float, bias_y: float, give: float) -> None:
        """As `pin_speed` and `push_pin`, in one go. A net spends most of its time here."""
        a, b, scale = self.place_a, self.place_b, -1.0 / (1.0 + give)
        a_x, a_y, b_x, b_y, spin_a, spin_b = states[a], states[a + 1], states[b], states[b + 1], spins[a], spins[b]
        across = a_x - b_x - spin_a * self.a_y + spin_b * self.b_y + bias_x
        down = a_y - b_y + spin_a * self.a_x - spin_b * self.b_x + bias_y
        x = (self.mass_xx * across + self.mass_xy * down + give * self.impulse_x) * scale
        y = (self.mass_xy * across + self.mass_yy * down + give * self.impulse_y) * scale
        self.impulse_x, self.impulse_y = self.impulse_x + x, self.impulse_y + y
        states[a], states[a + 1] = a_x + x * self.inverse_mass_a, a_y + y * self.inverse_mass_a
        states[b], states[b + 1] = b_x - x * self.inverse_mass_b, b_y - y * self.inverse_mass_b
        spins[a] = spin_a + (self.a_x * y - self.a_y * x) * self.inverse_inertia_a
        spins[b] = spin_b - (self.b_x * y - self.b_y * x) * self.inverse_inertia_b

    def row_speed(self, states: vec[float], spins: vec[float], row: JointRow) -> float:
        a, b = self.place_a, self.place_b
        speed = (states[a] - states[b]) * row.direction_x + (states[a + 1] - states[b + 1]) * row.direction_y
        return speed + spins[a] * row.lever_a - spins[b] * row.lever_b


def within_bounds(row: JointRow, impulse: float, seconds: float) -> float:
    return min(max(impulse, row.least * seconds), row.most * seconds)


def capped(speed: float) -> float:
    return min(max(speed, -JOINT_SPEED), JOINT_SPEED)


def row_bias(row: JointRow, bias_rate: float, per_second: float) -> float:
    """What to add to a row's speed to get how wrong it is. A limit may be reached in the sub-step, but not passed."""
    if row.hold == DRIVEN:
        return -row.value
    if row.hold == LIMITED and row.error > 0.0:
        return row.error * per_second
    return capped(row.error * bias_rate * ARM) / ARM if row.measure == ANGLE else capped(row.error * bias_rate)
