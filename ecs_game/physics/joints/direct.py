"""Solves chains, bridges, vehicles and rag dolls exactly, whatever their masses.

Iterations pass an impulse slowly along a chain, and hardly at all from a heavy body through a light one. But each
joint shares a body with few others. Listed breadth first, their equations form a matrix with a narrow band, which an
LDL factorisation solves in time proportional to its length. A wide group, such as a net, is left to the iterations.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..body import UNPUSHABLE
from ..packed import zeros
from .constraint import SPRUNG, Constraint, row_bias, within_bounds

MOST_BOUNDS: Final[i64] = 4  # that one pass runs into before it leaves the rest to the next
OVERSHOOT: Final = 1.0 + 1e-6  # so that rounding never leaves a row just short of its bound
WIDEST: Final[i64] = 32  # the mean width of the band, in equations
GIVE: Final = 1e-4  # as a share of an equation's own. It bounds the force where joints fight, or a bridge is straight.

# The places of an equation's terms, after its direction.
LEVER_A: Final[i64] = 2
LEVER_B: Final[i64] = 3
TERMS: Final[i64] = 4


@final
class JointGroup:
    """Joints that share bodies. Each has its pin's two equations, and then one for each row that is no spring."""

    def __init__(self, joints: list[Constraint]) -> None:
        self.joints: Final = joints
        self.owners = vec[Constraint]()  # by equation
        self.firsts = vec[i64]()  # by equation: the first that it shares a body with
        self.starts = vec[i64]()  # by equation: its entry for equation n is at this plus n in `band`
        earliest: dict[int, i64] = {}  # by movable body
        size: i64 = 0
        cost: i64 = 0
        for joint in joints:
            first = len(self.owners)
            for entity in movable_ends(joint):
                first = min(first, earliest.setdefault(entity, len(self.owners)))
            for _pass in range(2 * i64(joint.has_pin) + len(joint.rigid_slots())):
                width = len(self.owners) - first + 1
                self.owners, self.firsts = append(self.owners, joint), append(self.firsts, first)
                self.starts, size, cost = append(self.starts, size - first), size + width, cost + width * width
        self.is_narrow = cost <= WIDEST * WIDEST * len(self.owners)
        self.is_stale = True  # the masses may have changed since it was factorised
        self.is_changed = False
        self.band: Final = zeros(size if self.is_narrow else 0)
        self.terms: Final = zeros(TERMS * len(self.owners))
        self.gives: Final = zeros(len(self.owners))
        self.values: Final = zeros(len(self.owners))

    def factorise(self) -> None:
        """A row of L is followed by the inverse of its entry of D."""
        band, firsts, starts, values = self.band, self.firsts, self.starts, self.values
        for row in range(len(firsts)):
            first, start, diagonal = firsts[row], starts[row], self.entry(row, row)
            self.gives[row] = diagonal * GIVE
            for column in range(first, row):
                value, other = self.entry(row, column), starts[column]
                for inner in range(max(first, firsts[column]), column):
                    value -= values[inner] * band[other + inner]
                values[column], band[start + column] = value, value * band[other + column]
                diagonal -= value * band[start + column]
            band[start + row] = 1.0 / (diagonal + self.gives[row]) if self.gives[row] > 0.0 else 0.0

    def pack(self, seconds: float) -> bool:
        """Take the joints as they were last measured, less the rows that are at a bound. Tells if anything differs."""
        self.is_changed, at = False, i64(0)
        for joint in self.joints:
            if joint.has_pin:
                self.put(at, 1.0, 0.0, -joint.a_y, -joint.b_y)
                self.put(at + TERMS, 0.0, 1.0, joint.a_x, joint.b_x)
                at += 2 * TERMS
            for row in joint.rows:
                if row.hold != SPRUNG:
                    if row.least * seconds < row.impulse < row.most * seconds:
                        self.put(at, row.direction_x, row.direction_y, row.lever_a, row.lever_b)
                    else:
                        self.put(at, 0.0, 0.0, 0.0, 0.0)
                    at += TERMS
        return self.is_changed

    def put(self, at: i64, x: float, y: float, lever_a: float, lever_b: float) -> None:
        terms = self.terms
        if terms[at] != x or terms[at + 1] != y or terms[at + LEVER_A] != lever_a or terms[at + LEVER_B] != lever_b:
            terms[at], terms[at + 1], terms[at + LEVER_A], terms[at + LEVER_B], self.is_changed = (
                x,
                y,
                lever_a,
                lever_b,
                True,
            )

    def entry(self, row: i64, column: i64) -> float:
        """The change of one equation's speed for an impulse of 1 in the other."""
        mine, theirs, terms, at, to = self.owners[row], self.owners[column], self.terms, TERMS * row, TERMS * column
        cosine, value = terms[at] * terms[to] + terms[at + 1] * terms[to + 1], 0.0
        if mine.place_a == theirs.place_a:
            value += mine.inverse_mass_a * cosine + mine.inverse_inertia_a * terms[at + LEVER_A] * terms[to + LEVER_A]
        elif mine.place_a == theirs.place_b:
            value -= mine.inverse_mass_a * cosine + mine.inverse_inertia_a * terms[at + LEVER_A] * terms[to + LEVER_B]
        if mine.place_b == theirs.place_b:
            value += mine.inverse_mass_b * cosine + mine.inverse_inertia_b * terms[at + LEVER_B] * terms[to + LEVER_B]
        elif mine.place_b == theirs.place_a:
            value -= mine.inverse_mass_b * cosine + mine.inverse_inertia_b * terms[at + LEVER_B] * terms[to + LEVER_A]
        return value

    def solve(self, states: vec[float], spins: vec[float], bias_rate: float, seconds: float) -> None:
        """A limit cannot pull, nor a motor pass its force. The change stops where one would, and goes on without it."""
        for _pass in range(MOST_BOUNDS):
            if self.pack(seconds) or self.is_stale:
                self.factorise()
                self.is_stale = False
            self.measure_speeds(states, spins, bias_rate, seconds)
            self.substitute()
            share = self.share_within_bounds(seconds)
            self.push(states, spins, share, seconds)
            if share == 1.0:
                return

    def measure_speeds(self, states: vec[float], spins: vec[float], bias_rate: float, seconds: float) -> None:
        """With a bias the joints yield to their load by `GIVE`. The relax pass has neither."""
        values, gives, number, leak = self.values, self.gives, i64(0), 1.0 if bias_rate > 0.0 else 0.0
        for joint in self.joints:
            if joint.has_pin:
                x, y = joint.pin_speed(states, spins, bias_rate)
                values[number] = -x - leak * gives[number] * joint.impulse_x
                values[number + 1] = -y - leak * gives[number + 1] * joint.impulse_y
                number += 2
            for row in joint.rows:
                if row.hold != SPRUNG:
                    speed = joint.row_speed(states, spins, row) + row_bias(row, bias_rate, 1.0 / seconds)
                    values[number] = -speed - leak * gives[number] * row.impulse
                    number += 1

    def push(self, states: vec[float], spins: vec[float], share: float, seconds: float) -> None:
        values, number = self.values, i64(0)
        for joint in self.joints:
            if joint.has_pin:
                joint.push_pin(states, spins, values[number] * share, values[number + 1] * share)
                number += 2
            for row in joint.rows:
                if row.hold != SPRUNG:
                    joint.push_row(
                        states, spins, row, within_bounds(row, row.impulse + values[number] * share, seconds)
                    )
                    number += 1

    def substitute(self) -> None:
        band, firsts, starts, values = self.band, self.firsts, self.starts, self.values
        for row in range(len(values)):
            value, start = values[row], starts[row]
            for column in range(firsts[row], row):
                value -= band[start + column] * values[column]
            values[row] = value
        for row in range(len(values)):
            values[row] *= band[starts[row] + row]
        for row in range(len(values) - 1, -1, -1):
            value, start = values[row], starts[row]
            for column in range(firsts[row], row):
                values[column] -= band[start + column] * value

    def share_within_bounds(self, seconds: float) -> float:
        share, number = 1.0, i64(0)
        for joint in self.joints:
            number += 2 * i64(joint.has_pin)
            for row in joint.rows:
                if row.hold != SPRUNG:
                    more = self.values[number]
                    allowed = within_bounds(row, row.impulse + more, seconds) - row.impulse
                    if abs(allowed) * OVERSHOOT < abs(more):
                        share = min(share, allowed / more * OVERSHOOT)
                    number += 1
        return share


def direct_groups(joints: list[Constraint], joints_of: dict[int, list[Constraint]]) -> list[JointGroup]:
    groups: list[JointGroup] = []
    seen: set[Constraint] = set()
    for joint in joints:
        joint.is_direct = False
    for joint in joints:
        if joint not in seen and joint.drag is None and movable_ends(joint):
            members = breadth_first(breadth_first(joint, joints_of)[-1], joints_of)  # from one of its far ends
            seen.update(members)
            group = JointGroup(members)
            if group.is_narrow and len(group.owners) > (2 if joint.has_pin else 1):
                groups.append(group)
                for member in members:
                    member.is_direct = True
    return groups


def breadth_first(start: Constraint, joints_of: dict[int, list[Constraint]]) -> list[Constraint]:
    found, seen, bodies = [start], {start}, set[int]()
    for joint in found:
        for entity in movable_ends(joint):
            if entity not in bodies:
                bodies.add(entity)
                more = [other for other in joints_of[entity] if other not in seen and other.drag is None]
                found += more
                seen.update(more)
    return found


def movable_ends(joint: Constraint) -> list[int]:
    return [int(body.entity) for body in (joint.a, joint.b) if body.kind >= UNPUSHABLE]
