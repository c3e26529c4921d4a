"""The velocity solver: sequential impulses over packed arrays, which stay in the processor's cache.

Each contact in turn gets the impulse that would satisfy it alone, starting from the impulse that it had before
(a warm start). A soft contact is a damped spring. Impulses are divided by a contact's mass, which makes them speeds.
"""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i32, i64

from ..body import Body, is_mutual
from ..narrow.contact import ContactPair
from ..packed import zeros, zeros_i32
from ..tolerances import SKIN

# The places of a contact's terms.
NORMAL_X: Final[i64] = 0
NORMAL_Y: Final[i64] = 1
GAP: Final[i64] = 2  # as the tick starts
FRICTION: Final[i64] = 3
SHARE_OF_A: Final[i64] = 4  # of a change in their relative velocity
NORMAL_IMPULSE: Final[i64] = 5
TANGENT_IMPULSE: Final[i64] = 6
TOTAL_IMPULSE: Final[i64] = 7
TERMS: Final[i64] = 8

# The places in a body's state, which starts with its velocity.
MOVED_X: Final[i64] = 2
MOVED_Y: Final[i64] = 3
STATE_BITS: Final[i64] = 2
STATE: Final[i64] = 1 << STATE_BITS

# The speed of parting for a pixel of overlap, the share of an error to correct, and that of the impulse to let go.
Softness = tuple[float, float, float]


def rigid() -> Softness:
    return 0.0, 1.0, 0.0


@final
class VelocitySolver:
    """`share` is the part of a tick that one step covers."""

    def __init__(self, room: i64, share: float, dt: float) -> None:
        self.share = share
        self.per_second = 1.0 / (dt * share)
        self.states = vec[float]()  # by a body's `place`
        self.count: i64 = 0
        self.contacts: list[ContactPair] = []
        self.indexes = zeros_i32(2 * room)  # by contact: a's place, b's
        self.terms = zeros(TERMS * room)
        self.masses = zeros(room)

    def add(self, contact: ContactPair) -> None:
        number, at = self.count, TERMS * self.count
        if number == len(self.masses):
            self.indexes, self.masses = extend(self.indexes, zeros_i32(2)), extend(self.masses, zeros(1))
            self.terms = extend(self.terms, zeros(TERMS))
        self.count += 1
        self.contacts.append(contact)
        of_a, of_b, terms = contact.a.body.inverse_mass, inverse_mass_of_b(contact), self.terms
        self.indexes[2 * number], self.indexes[2 * number + 1] = (
            contact.a.body.solver_index,
            contact.b.body.solver_index,
        )
        self.masses[number] = 1.0 / (of_a + of_b)
        terms[at + NORMAL_X] = contact.normal_x
        terms[at + NORMAL_Y] = contact.normal_y
        terms[at + GAP] = contact.gap
        terms[at + FRICTION] = contact.friction()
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
        self.contacts = [self.contacts[i64(each)] for each in numbers]
        self.indexes, self.terms, self.masses = indexes, terms, masses

    def load_velocities(self, bodies: list[Body]) -> None:
        states = self.states = zeros(STATE * (len(bodies) + 1))
        for body in bodies:
            states[body.place()], states[body.place() + 1] = body.velocity_x, body.velocity_y

    def warm_start_from_contacts(self) -> None:
        """As `warm_start`, for one step of a whole tick. It rounds differently, and replays hold the last digit."""
        for contact in self.contacts:
            body, along, across = contact.a.body, contact.normal_impulse, contact.tangent_impulse
            impulse_x = along * contact.normal_x - across * contact.normal_y
            impulse_y = along * contact.normal_y + across * contact.normal_x
            self.states[body.place()] += impulse_x * body.inverse_mass
            self.states[body.place() + 1] += impulse_y * body.inverse_mass

    def warm_start(self) -> None:
        states, indexes, terms = self.states, self.indexes, self.terms
        for number in range(self.count):
            a, b, at = i64(indexes[2 * number]), i64(indexes[2 * number + 1]), TERMS * number
            normal_x, normal_y, share = terms[at + NORMAL_X], terms[at + NORMAL_Y], terms[at + SHARE_OF_A]
            along, across = terms[at + NORMAL_IMPULSE], terms[at + TANGENT_IMPULSE]
            change_x, change_y = along * normal_x - across * normal_y, along * normal_y + across * normal_x
            states[a] += change_x * share
            states[a + 1] += change_y * share
            states[b] -= change_x * (1.0 - share)
            states[b + 1] -= change_y * (1.0 - share)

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

    def iterate(self, first: i64, end: i64, softness: Softness) -> float:
        """One pass over some of the contacts. Returns the largest change of speed."""
        states, indexes, terms, per_second = self.states, self.indexes, self.terms, self.per_second
        bias_rate, mass_scale, impulse_scale = softness
        largest = 0.0
        for number in range(first, end):
            a, b, at = i64(indexes[2 * number]), i64(indexes[2 * number + 1]), TERMS * number
            a_x, a_y, b_x, b_y = states[a], states[a + 1], states[b], states[b + 1]
            normal_x, normal_y = terms[at + NORMAL_X], terms[at + NORMAL_Y]
            moved_x, moved_y = states[a + MOVED_X] - states[b + MOVED_X], states[a + MOVED_Y] - states[b + MOVED_Y]
            gap = terms[at + GAP] + moved_x * normal_x + moved_y * normal_y
            approach = (b_x - a_x) * normal_x + (b_y - a_y) * normal_y
            slip = (b_y - a_y) * normal_x - (b_x - a_x) * normal_y
            along, across = terms[at + NORMAL_IMPULSE], terms[at + TANGENT_IMPULSE]
            speculative = approach - gap * per_second  # across a gap, the two may close by just that
            sprung = mass_scale * (approach - gap * bias_rate) - impulse_scale * along
            more_along = max(speculative if gap > 0.0 else sprung, -along)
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

    def accelerate(self, pulls: vec[float], share: float) -> None:
        """Add this share of a tick's acceleration. `pulls` has x and y for each body."""
        states = self.states
        for number in range(len(pulls) >> 1):
            states[STATE * number] += pulls[2 * number] * share
            states[STATE * number + 1] += pulls[2 * number + 1] * share

    def move(self, seconds: float) -> None:
        states = self.states
        for number in range(len(states) >> STATE_BITS):
            states[STATE * number + MOVED_X] += states[STATE * number] * seconds
            states[STATE * number + MOVED_Y] += states[STATE * number + 1] * seconds

    def end_step(self) -> None:
        terms = self.terms
        for number in range(self.count):
            terms[TERMS * number + TOTAL_IMPULSE] += terms[TERMS * number + NORMAL_IMPULSE]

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
        contact, at, mass = self.contacts[number], TERMS * number, self.masses[number]
        contact.normal_impulse = self.terms[at + NORMAL_IMPULSE] * mass / self.share
        contact.tangent_impulse = self.terms[at + TANGENT_IMPULSE] * mass / self.share
        contact.impulse += self.terms[at + TOTAL_IMPULSE] * mass


def inverse_mass_of_b(contact: ContactPair) -> float:
    return contact.b.body.inverse_mass if is_mutual(contact.a, contact.b) else 0.0
