"""The velocity solver: sequential impulses over packed arrays, which stay in the processor's cache.

Each contact in turn gets the impulse that would satisfy it alone, starting from the impulse that it had before
(a warm start). A soft contact is a damped spring. Impulses are divided by a contact's mass, which makes them speeds.
"""

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i32, i64

from ..body import Body
from ..narrow.contact import ContactPair
from ..packed import zeros, zeros_i32
from ..rules import is_mutual
from ..tolerances import SKIN

# The places of a contact's terms.
NORMAL_X: Final[i64] = 0
NORMAL_Y: Final[i64] = 1
GAP: Final[i64] = 2  # as the tick starts
FRICTION: Final[i64] = 3
SHARE_OF_A: Final[i64] = 4  # of a change in their relative velocity
NORMAL_IMPULSE: Final[i64] = 5
TANGENT_IMPULSE: Final[i64] = 6
GAP_NOW: Final[i64] = 7
TERMS: Final[i64] = 8

# The places in a body's state, which starts with its velocity.
MOVED_X: Final[i64] = 2
MOVED_Y: Final[i64] = 3
STATE_BITS: Final[i64] = 2
STATE: Final[i64] = 1 << STATE_BITS

# The speed of parting for a pixel of overlap, the share of an error to correct, and that of the impulse to let go.
Softness = tuple[float, float, float]


def interleaved(turn: i64, half: i64) -> i64:
    """Takes turns between two halves of a list. Neighbours often share a body, and one would wait for the other."""
    return (turn >> 1) + (turn & 1) * half


@final
class VelocitySolver:
    """`share` is the part of a tick that one step covers."""

    def __init__(self, room: i64, share: float, dt: float) -> None:
        self.share = share
        self.per_second = 1.0 / (dt * share)
        self.states = vec[float]()  # by a body's `place`
        self.count: i64 = 0
        self.contacts = vec[ContactPair](capacity=room)
        self.indexes = zeros_i32(2 * room)  # by contact: a's place, b's
        self.terms = zeros(TERMS * room)
        self.masses = zeros(room)
        self.totals = vec[float]()  # by contact: the normal impulses of the steps so far

    def add(self, contact: ContactPair) -> None:
        masses = contact.a.body.inverse_mass, inverse_mass_of_b(contact)
        self.add_row(contact, contact.a.body.solver_index, contact.b.body.solver_index, masses, contact.friction())

    def add_row(
        self, contact: ContactPair, a: i32, b: i32, inverse_masses: tuple[float, float], friction: float
    ) -> None:
        number, at = self.count, TERMS * self.count
        if number == len(self.masses):
            self.indexes, self.masses = extend(self.indexes, zeros_i32(2)), extend(self.masses, zeros(1))
            self.terms = extend(self.terms, zeros(TERMS))
        self.count += 1
        self.contacts = append(self.contacts, contact)
        indexes, terms, masses = self.indexes, self.terms, self.masses
        of_a, of_b = inverse_masses
        indexes[2 * number], indexes[2 * number + 1] = a, b
        masses[number] = 1.0 / (of_a + of_b)
        terms[at + NORMAL_X] = contact.normal_x
        terms[at + NORMAL_Y] = contact.normal_y
        terms[at + GAP], terms[at + GAP_NOW] = contact.gap, contact.gap
        terms[at + FRICTION] = friction
        terms[at + SHARE_OF_A] = of_a / (of_a + of_b)
        terms[at + NORMAL_IMPULSE] = contact.normal_impulse * (of_a + of_b) * self.share
        terms[at + TANGENT_IMPULSE] = contact.tangent_impulse * (of_a + of_b) * self.share

    def keep(self, numbers: vec[i32]) -> None:
        """Keep only these contacts, in this order."""
        self.count = len(numbers)
        indexes, terms, masses = zeros_i32(2 * self.count), zeros(TERMS * self.count), zeros(self.count)
        for place in range(self.count):
            number = i64(numbers[place])
            indexes[2 * place], indexes[2 * place + 1] = self.indexes[2 * number], self.indexes[2 * number + 1]
            masses[place] = self.masses[number]
            for term in range(TERMS):
                terms[TERMS * place + term] = self.terms[TERMS * number + term]
        self.contacts = vec[ContactPair]([self.contacts[i64(each)] for each in numbers])
        self.indexes, self.terms, self.masses = indexes, terms, masses

    def load_velocities(self, bodies: list[Body]) -> None:
        states = self.states = zeros(STATE * (len(bodies) + 1))
        for body in bodies:
            states[body.place()], states[body.place() + 1] = body.velocity_x, body.velocity_y

    def warm_start(self) -> None:
        """For one step of a whole tick. Replays hold the last digit of this arithmetic."""
        for contact in self.contacts:
            body, along, across = contact.a.body, contact.normal_impulse, contact.tangent_impulse
            impulse_x = along * contact.normal_x - across * contact.normal_y
            impulse_y = along * contact.normal_y + across * contact.normal_x
            self.states[body.place()] += impulse_x * body.inverse_mass
            self.states[body.place() + 1] += impulse_y * body.inverse_mass

    def changes_of_velocity(self) -> vec[float]:
        """What the impulses so far give each body, by its `place`."""
        changes, indexes, terms = zeros(len(self.states)), self.indexes, self.terms
        for number in range(self.count):
            a, b, at = i64(indexes[2 * number]), i64(indexes[2 * number + 1]), TERMS * number
            normal_x, normal_y, share = terms[at + NORMAL_X], terms[at + NORMAL_Y], terms[at + SHARE_OF_A]
            along, across = terms[at + NORMAL_IMPULSE], terms[at + TANGENT_IMPULSE]
            change_x, change_y = along * normal_x - across * normal_y, along * normal_y + across * normal_x
            changes[a] += change_x * share
            changes[a + 1] += change_y * share
            changes[b] -= change_x * (1.0 - share)
            changes[b + 1] -= change_y * (1.0 - share)
        return changes

    def take_back(self, first: i64, end: i64) -> None:
        """Undo the normal impulses of some of the contacts."""
        states, indexes, terms = self.states, self.indexes, self.terms
        for number in range(first, end):
            a, b, at = i64(indexes[2 * number]), i64(indexes[2 * number + 1]), TERMS * number
            along, share = terms[at + NORMAL_IMPULSE], terms[at + SHARE_OF_A]
            states[a] -= along * terms[at + NORMAL_X] * share
            states[a + 1] -= along * terms[at + NORMAL_Y] * share
            states[b] += along * terms[at + NORMAL_X] * (1.0 - share)
            states[b + 1] += along * terms[at + NORMAL_Y] * (1.0 - share)
            terms[at + NORMAL_IMPULSE] = 0.0

    def press(self, count: i64, softness: Softness) -> None:
        """One pass over the first contacts, as damped springs. Friction can wait for the relax pass."""
        states, indexes, terms, per_second = self.states, self.indexes, self.terms, self.per_second
        bias_rate, mass_scale, impulse_scale = softness
        half = (count + 1) >> 1
        for turn in range(count):
            number = interleaved(turn, half)
            a, b, at = i64(indexes[2 * number]), i64(indexes[2 * number + 1]), TERMS * number
            a_x, a_y, b_x, b_y = states[a], states[a + 1], states[b], states[b + 1]
            normal_x, normal_y, gap = terms[at + NORMAL_X], terms[at + NORMAL_Y], terms[at + GAP_NOW]
            approach, along = (b_x - a_x) * normal_x + (b_y - a_y) * normal_y, terms[at + NORMAL_IMPULSE]
            speculative = approach - gap * per_second
            sprung = mass_scale * (approach - gap * bias_rate) - impulse_scale * along
            more = max(speculative if gap > 0.0 else sprung, -along)
            terms[at + NORMAL_IMPULSE] = along + more
            share = terms[at + SHARE_OF_A]
            states[a], states[a + 1] = a_x + more * (normal_x * share), a_y + more * (normal_y * share)
            share = 1.0 - share
            states[b], states[b + 1] = b_x - more * (normal_x * share), b_y - more * (normal_y * share)

    def iterate(self, first: i64, end: i64, half: i64 = 0) -> float:
        """One pass over some of the contacts, as rigid. Returns the largest change of speed.

        Given their `half`, it takes them interleaved.
        """
        states, indexes, terms, per_second = self.states, self.indexes, self.terms, self.per_second
        largest = 0.0
        for turn in range(first, end):
            number = interleaved(turn, half) if half else turn
            a, b, at = i64(indexes[2 * number]), i64(indexes[2 * number + 1]), TERMS * number
            a_x, a_y, b_x, b_y = states[a], states[a + 1], states[b], states[b + 1]
            normal_x, normal_y, gap = terms[at + NORMAL_X], terms[at + NORMAL_Y], terms[at + GAP_NOW]
            approach = (b_x - a_x) * normal_x + (b_y - a_y) * normal_y
            slip = (b_y - a_y) * normal_x - (b_x - a_x) * normal_y
            along, across = terms[at + NORMAL_IMPULSE], terms[at + TANGENT_IMPULSE]
            allowed = (gap + abs(gap)) * 0.5 * per_second  # across a gap, the two may close by just that
            more_along = max(approach - allowed, -along)
            most_across = terms[at + FRICTION] * (along + more_along)
            more_across = min(max(slip, -most_across - across), most_across - across)
            terms[at + NORMAL_IMPULSE] = along + more_along
            terms[at + TANGENT_IMPULSE] = across + more_across
            change_x = more_along * normal_x - more_across * normal_y
            change_y = more_along * normal_y + more_across * normal_x
            share = terms[at + SHARE_OF_A]
            states[a] = a_x + change_x * share
            states[a + 1] = a_y + change_y * share
            states[b] = b_x - change_x * (1.0 - share)
            states[b + 1] = b_y - change_y * (1.0 - share)
            largest = max(largest, abs(more_along) + abs(more_across))
        return largest

    def move(self, seconds: float) -> None:
        """Move the bodies, and measure the gaps again."""
        states, indexes, terms = self.states, self.indexes, self.terms
        for number in range(len(states) >> STATE_BITS):
            states[STATE * number + MOVED_X] += states[STATE * number] * seconds
            states[STATE * number + MOVED_Y] += states[STATE * number + 1] * seconds
        for number in range(self.count):
            a, b, at = i64(indexes[2 * number]), i64(indexes[2 * number + 1]), TERMS * number
            moved_x, moved_y = states[a + MOVED_X] - states[b + MOVED_X], states[a + MOVED_Y] - states[b + MOVED_Y]
            terms[at + GAP_NOW] = terms[at + GAP] + moved_x * terms[at + NORMAL_X] + moved_y * terms[at + NORMAL_Y]

    def end_step(self) -> None:
        terms, totals = self.terms, self.totals if len(self.totals) else zeros(self.count)
        for number in range(self.count):
            totals[number] += terms[TERMS * number + NORMAL_IMPULSE]
        self.totals = totals

    def push_apart(self, slack: vec[float]) -> bool:
        """Move the bodies, at the same speeds, so that no contact closes by more than its slack. Tells if it did."""
        states, indexes, terms = self.states, self.indexes, self.terms
        deepest = 0.0
        for number in range(self.count):
            a, b, at = i64(indexes[2 * number]) + MOVED_X, i64(indexes[2 * number + 1]) + MOVED_X, TERMS * number
            normal_x, normal_y = terms[at + NORMAL_X], terms[at + NORMAL_Y]
            depth = (states[b] - states[a]) * normal_x + (states[b + 1] - states[a + 1]) * normal_y - slack[number]
            if depth > 0.0:
                share, deepest = terms[at + SHARE_OF_A], max(deepest, depth)
                states[a] += normal_x * depth * share
                states[a + 1] += normal_y * depth * share
                states[b] -= normal_x * depth * (1.0 - share)
                states[b + 1] -= normal_y * depth * (1.0 - share)
        return deepest > SKIN

    def store_impulses(self, number: i64) -> None:
        contact, terms, at, mass = self.contacts[number], self.terms, TERMS * number, self.masses[number]
        contact.normal_impulse = terms[at + NORMAL_IMPULSE] * mass / self.share
        contact.tangent_impulse = terms[at + TANGENT_IMPULSE] * mass / self.share
        contact.impulse += self.totals[number] * mass


def inverse_mass_of_b(contact: ContactPair) -> float:
    return contact.b.body.inverse_mass if is_mutual(contact.a, contact.b) else 0.0
