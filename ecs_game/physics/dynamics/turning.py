"""The solver's contacts between bodies that turn. They share the velocities and the sub-steps of the upright ones.

The two points of a manifold are solved together, by trying each way in which they can bear the load. So a box that
lands flat does not start to rock, and a tall stack does not lean.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..narrow.contact import ContactPair
from ..narrow.manifold import Manifold
from ..rules import is_mutual
from ..tolerances import CONTACT_MARGIN, RESTING_DEPTH, SKIN
from .solver import MOVED_X, MOVED_Y, Softness, interleaved
from .spins import INVERSE_INERTIA, TURNED

STIFFNESS: Final = 1.0 + 1e-6  # keeps the two equations apart when the points are one


@final
class TurningContacts:
    def __init__(self) -> None:
        self.springs: Final[list[ContactPair]] = []  # between two bodies that give way
        self.walls: Final[list[ContactPair]] = []
        self.bouncing: Final[list[ContactPair]] = []  # of both
        self.rows = vec[Manifold]()  # of the springs, and then of the walls

    def add(self, contact: ContactPair) -> None:
        (self.springs if is_mutual(contact.a, contact.b) else self.walls).append(contact)
        if contact.bounces():
            self.bouncing.append(contact)

    def is_empty(self) -> bool:
        return not (self.springs or self.walls)

    def prepare(self, spins: vec[float], share: float, sag: float) -> None:
        """A sub-step is this `share` of a tick. A spring is trusted with `sag` for each unit of its load."""
        rows = vec[Manifold](capacity=len(self.springs) + len(self.walls))
        for contact in self.springs:
            row = row_of(contact, spins, share, True)
            row.first_slack, row.second_slack = row.first_gap + RESTING_DEPTH, row.second_gap + RESTING_DEPTH
            row.first_gap = max(row.first_gap, -sag * row.first_give * row.first_impulse)
            row.second_gap = max(row.second_gap, -sag * row.second_give * row.second_impulse)
            rows = append(rows, row)
        for contact in self.walls:
            row = row_of(contact, spins, share, False)
            row.first_slack, row.second_slack = row.first_gap, row.second_gap
            rows = append(rows, row)
        self.rows = rows

    def add_changes(self, changes: vec[float], spin_changes: vec[float]) -> None:
        """Add what the impulses so far give each body."""
        for row in self.rows:
            push(row, changes, spin_changes, row.first_impulse, row.second_impulse, row.slip_impulse)

    def press(self, states: vec[float], spins: vec[float], per_second: float, softness: Softness) -> None:
        """One pass over the springs. Friction can wait for the relax pass."""
        rows, count, give = self.rows, i64(len(self.springs)), softness[2] / softness[1]
        for turn in range(count):
            solve(rows[interleaved(turn, (count + 1) >> 1)], states, spins, per_second, softness[0], give, False)

    def relax(self, states: vec[float], spins: vec[float], per_second: float) -> None:
        rows, count = self.rows, i64(len(self.springs))
        for turn in range(count):
            solve(rows[interleaved(turn, (count + 1) >> 1)], states, spins, per_second, 0.0, 0.0, True)

    def hold_at_walls(self, states: vec[float], spins: vec[float], per_second: float) -> None:
        for number in range(len(self.springs), len(self.rows)):
            solve(self.rows[number], states, spins, per_second, 0.0, 0.0, True)

    def end_step(self) -> None:
        for row in self.rows:
            row.total += row.first_impulse + row.second_impulse

    def store_impulses(self, share: float, sag: float) -> None:
        for contacts in (self.springs, self.walls):
            for contact in contacts:
                row = contact.manifold
                if row is not None:
                    contact.normal_impulse = (row.first_impulse + row.second_impulse) / share
                    contact.tangent_impulse = row.slip_impulse / share
                    contact.impulse += row.total
                    if row.inverse_mass_b > 0.0:
                        load = sag * max(row.first_impulse + row.second_impulse, row.total * share)
                        row.first_slack += load * row.first_give
                        row.second_slack += load * row.second_give

    def push_apart(self, states: vec[float], spins: vec[float]) -> bool:
        """Move the bodies, unturned and at the same speeds, so that no point closes by more than its slack."""
        deepest = 0.0
        for row in self.rows:
            first, second = openings(row, states, spins)
            depth = -min(first + row.first_slack, second + row.second_slack)
            if depth > 0.0:
                deepest, depth = max(deepest, depth), depth / (row.inverse_mass_a + row.inverse_mass_b)
                states[row.a + MOVED_X] += row.normal_x * depth * row.inverse_mass_a
                states[row.a + MOVED_Y] += row.normal_y * depth * row.inverse_mass_a
                states[row.b + MOVED_X] -= row.normal_x * depth * row.inverse_mass_b
                states[row.b + MOVED_Y] -= row.normal_y * depth * row.inverse_mass_b
        return deepest > SKIN


def row_of(contact: ContactPair, spins: vec[float], share: float, is_spring: bool) -> Manifold:
    row, a, b = contact.manifold, contact.a.body.place(), contact.b.body.place()
    assert row is not None
    row.a, row.b, row.friction = a, b, contact.friction()
    row.inverse_mass_a, row.inverse_inertia_a = contact.a.body.inverse_mass, spins[a + INVERSE_INERTIA]
    if is_spring:
        row.inverse_mass_b, row.inverse_inertia_b = contact.b.body.inverse_mass, spins[b + INVERSE_INERTIA]
    linear, of_a, of_b = row.inverse_mass_a + row.inverse_mass_b, row.inverse_inertia_a, row.inverse_inertia_b
    first_a, first_b, second_a, second_b = row.first_lever_a, row.first_lever_b, row.second_lever_a, row.second_lever_b
    row.first_give = (linear + of_a * first_a * first_a + of_b * first_b * first_b) * STIFFNESS
    row.second_give = (linear + of_a * second_a * second_a + of_b * second_b * second_b) * STIFFNESS
    row.coupling = linear + of_a * first_a * second_a + of_b * first_b * second_b
    row.slip_mass = 1.0 / (
        linear + of_a * row.slip_lever_a * row.slip_lever_a + of_b * row.slip_lever_b * row.slip_lever_b
    )
    of_first = row.share_of_first()
    if max(row.first_gap, row.second_gap) > CONTACT_MARGIN:
        of_first = 1.0 if row.first_gap < row.second_gap else 0.0
    row.first_impulse = contact.normal_impulse * share * of_first
    row.second_impulse = contact.normal_impulse * share * (1.0 - of_first)
    row.slip_impulse = contact.tangent_impulse * share
    return row


def openings(row: Manifold, states: vec[float], spins: vec[float]) -> tuple[float, float]:
    """How much the gap at each point has grown since the tick began."""
    a, b = row.a, row.b
    apart = (states[a + MOVED_X] - states[b + MOVED_X]) * row.normal_x + (
        states[a + MOVED_Y] - states[b + MOVED_Y]
    ) * row.normal_y
    of_a, of_b = spins[a + TURNED], spins[b + TURNED]
    return (
        apart + of_a * row.first_lever_a - of_b * row.first_lever_b,
        apart + of_a * row.second_lever_a - of_b * row.second_lever_b,
    )


def solve(
    row: Manifold, states: vec[float], spins: vec[float], per_second: float, bias_rate: float, give: float, grips: bool
) -> None:
    """An overlap opens at `bias_rate`, and yields by the share `give` of its load. A gap may just be closed."""
    a, b, normal_x, normal_y = row.a, row.b, row.normal_x, row.normal_y
    first_gap, second_gap = openings(row, states, spins)
    first_gap, second_gap = first_gap + row.first_gap, second_gap + row.second_gap
    first_is_open, second_is_open = first_gap > 0.0, second_gap > 0.0
    a_x, a_y, b_x, b_y, spin_a, spin_b = states[a], states[a + 1], states[b], states[b + 1], spins[a], spins[b]
    approach = (b_x - a_x) * normal_x + (b_y - a_y) * normal_y
    first = approach + spin_b * row.first_lever_b - spin_a * row.first_lever_a
    second = approach + spin_b * row.second_lever_b - spin_a * row.second_lever_a
    first += row.first_give * row.first_impulse + row.coupling * row.second_impulse
    second += row.second_give * row.second_impulse + row.coupling * row.first_impulse
    first, second = shared_load(
        first - first_gap * (per_second if first_is_open else bias_rate),
        second - second_gap * (per_second if second_is_open else bias_rate),
        row.first_give * (1.0 if first_is_open else 1.0 + give),
        row.second_give * (1.0 if second_is_open else 1.0 + give),
        row.coupling,
    )
    more_first, more_second, more_slip = first - row.first_impulse, second - row.second_impulse, 0.0
    row.first_impulse, row.second_impulse = first, second
    spin_a += (more_first * row.first_lever_a + more_second * row.second_lever_a) * row.inverse_inertia_a
    spin_b -= (more_first * row.first_lever_b + more_second * row.second_lever_b) * row.inverse_inertia_b
    if grips:
        slip = (b_y - a_y) * normal_x - (b_x - a_x) * normal_y + spin_b * row.slip_lever_b - spin_a * row.slip_lever_a
        most = row.friction * (first + second)
        more_slip = min(max(row.slip_impulse + slip * row.slip_mass, -most), most) - row.slip_impulse
        row.slip_impulse += more_slip
        spin_a += more_slip * row.slip_lever_a * row.inverse_inertia_a
        spin_b -= more_slip * row.slip_lever_b * row.inverse_inertia_b
    along = more_first + more_second
    x, y = along * normal_x - more_slip * normal_y, along * normal_y + more_slip * normal_x
    states[a], states[a + 1], spins[a] = a_x + x * row.inverse_mass_a, a_y + y * row.inverse_mass_a, spin_a
    states[b], states[b + 1], spins[b] = b_x - x * row.inverse_mass_b, b_y - y * row.inverse_mass_b, spin_b


def shared_load(
    first: float, second: float, first_give: float, second_give: float, coupling: float
) -> tuple[float, float]:
    """The impulses, neither below 0, that take these speeds of approach away from two points."""
    of_first, of_second = first * second_give - second * coupling, second * first_give - first * coupling
    if min(of_first, of_second) >= 0.0:
        scale = 1.0 / (first_give * second_give - coupling * coupling)
        return of_first * scale, of_second * scale
    if first > 0.0 and of_second < 0.0:
        return first / first_give, 0.0
    return 0.0, max(second, 0.0) / second_give


def push(row: Manifold, states: vec[float], spins: vec[float], first: float, second: float, slip: float) -> None:
    a, b, along = row.a, row.b, first + second
    x, y = along * row.normal_x - slip * row.normal_y, along * row.normal_y + slip * row.normal_x
    states[a], states[a + 1] = states[a] + x * row.inverse_mass_a, states[a + 1] + y * row.inverse_mass_a
    states[b], states[b + 1] = states[b] - x * row.inverse_mass_b, states[b + 1] - y * row.inverse_mass_b
    spins[a] += (
        first * row.first_lever_a + second * row.second_lever_a + slip * row.slip_lever_a
    ) * row.inverse_inertia_a
    spins[b] -= (
        first * row.first_lever_b + second * row.second_lever_b + slip * row.slip_lever_b
    ) * row.inverse_inertia_b
