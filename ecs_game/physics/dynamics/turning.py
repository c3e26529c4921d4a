"""The solver's contacts between bodies that turn. They share the velocities and the sub-steps of the upright ones.

The two points of a manifold are solved together, by trying each way in which they can bear the load. So a box that
lands flat does not start to rock, and a tall stack does not lean.
"""

from math import copysign
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from ..narrow.contact import ContactPair
from ..narrow.manifold import Manifold
from ..rules import is_mutual
from ..tolerances import CONTACT_MARGIN, RESTING_DEPTH, SKIN, SUBSTEPS, TURNING_DEPTH
from .solver import MOVED_X, MOVED_Y, Softness, interleaved
from .spins import INVERSE_INERTIA, TURNED


@final
class TurningContacts:
    def __init__(self) -> None:
        self.springs: Final[list[ContactPair]] = []  # between two bodies that give way
        self.walls: Final[list[ContactPair]] = []
        self.bouncing: Final[list[ContactPair]] = []  # of either kind
        self.jointed: Final[list[ContactPair]] = []  # so too
        self.rows = vec[Manifold]()  # of the springs, and once prepared then of the walls

    def add(self, contact: ContactPair, row: Manifold) -> None:
        a, b = contact.a.body, contact.b.body
        if is_mutual(contact.a, contact.b):
            self.add_spring(contact, row, a.solver_index, b.solver_index)
        else:
            self.walls.append(contact)
        if contact.bounces():
            self.bouncing.append(contact)
        if a.is_jointed or b.is_jointed:
            self.jointed.append(contact)

    def add_spring(self, contact: ContactPair, row: Manifold, a: i32, b: i32) -> None:
        start_row(contact, row, i64(a), i64(b))
        self.springs.append(contact)
        self.rows = append(self.rows, row)

    def is_empty(self) -> bool:
        return not (self.springs or self.walls)

    def prepare(self, spins: vec[float], sag: float, changes: vec[float], spin_changes: vec[float]) -> None:
        """Add what the impulses so far give each body. A spring is trusted with `sag` for each unit of its load."""
        for contact in self.walls:
            if contact.manifold is not None:
                start_row(contact, contact.manifold, contact.a.body.place(), contact.b.body.place())
                self.rows = append(self.rows, contact.manifold)
        for contact in self.jointed:  # tension may have added to their inertia
            if contact.manifold is not None:
                of_a, of_b = spins[contact.manifold.a + INVERSE_INERTIA], spins[contact.manifold.b + INVERSE_INERTIA]
                contact.manifold.weigh(contact.a, contact.b, of_a, of_b)
        for row in self.rows:
            if row.inverse_mass_b > 0.0:
                row.first_slack, row.second_slack = row.first_slack + RESTING_DEPTH, row.second_slack + RESTING_DEPTH
                row.first_gap = max(row.first_gap, -sag * row.first_give * row.first_impulse)
                row.second_gap = max(row.second_gap, -sag * row.second_give * row.second_impulse)
            row.first_gap_now, row.second_gap_now = row.first_gap, row.second_gap
            push(row, changes, spin_changes, row.first_impulse, row.second_impulse, row.slip_impulse)

    def press(self, states: vec[float], spins: vec[float], per_second: float, softness: Softness) -> None:
        """One pass over the springs. Friction can wait for the relax pass."""
        rates = per_second, softness[0], 1.0 + softness[2] / softness[1]
        solve(self.rows, 0, len(self.springs), states, spins, rates, False, False)

    def relax(self, states: vec[float], spins: vec[float], per_second: float) -> None:
        solve(self.rows, 0, len(self.springs), states, spins, (per_second, 0.0, 1.0), True, True)

    def hold_at_walls(self, states: vec[float], spins: vec[float], per_second: float, has_moved: bool) -> None:
        solve(self.rows, len(self.springs), len(self.rows), states, spins, (per_second, 0.0, 1.0), True, has_moved)

    def store_impulses(self, sag: float) -> None:
        rows, springs = self.rows, i64(len(self.springs))
        for number in range(len(rows)):
            row, contact = rows[number], self.springs[number] if number < springs else self.walls[number - springs]
            along = row.first_impulse + row.second_impulse
            contact.normal_impulse, contact.tangent_impulse = (
                along * float(SUBSTEPS),
                row.slip_impulse * float(SUBSTEPS),
            )
            contact.impulse, contact.share = contact.impulse + row.total, row.first_impulse / (along + 1e-100)
            if number < springs:
                load = sag * max(along, row.total / float(SUBSTEPS))
                row.first_slack += load * row.first_give
                row.second_slack += load * row.second_give

    def confirm_still_contacts(self, states: vec[float], spins: vec[float]) -> None:
        """The gap of a pair that has hardly slid follows from the moves, with no new test. NaN is a bent path."""
        for number in range(len(self.springs)):
            row = self.rows[number]
            first, second = openings(row, states, spins)
            across, down = (
                states[row.a + MOVED_X] - states[row.b + MOVED_X],
                states[row.a + MOVED_Y] - states[row.b + MOVED_Y],
            )
            slip = down * row.normal_x - across * row.normal_y
            slip += spins[row.a + TURNED] * row.slip_lever_a - spins[row.b + TURNED] * row.slip_lever_b
            if (
                abs(slip) <= TURNING_DEPTH
                and min(row.first_gap + first, row.second_gap + second) <= CONTACT_MARGIN / 2.0
            ):
                contact = self.springs[number]
                contact.gap += first if row.first_gap + first < row.second_gap + second else second
                contact.gap, contact.is_measured = min(contact.gap, CONTACT_MARGIN), True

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


def start_row(contact: ContactPair, row: Manifold, a: i64, b: i64) -> None:
    share = contact.share
    if max(row.first_gap, row.second_gap) > CONTACT_MARGIN:
        share = 1.0 if row.first_gap < row.second_gap else 0.0
    row.a, row.b, row.first_slack, row.second_slack = a, b, row.first_gap, row.second_gap
    row.first_impulse = contact.normal_impulse / float(SUBSTEPS) * share
    row.second_impulse = contact.normal_impulse / float(SUBSTEPS) * (1.0 - share)
    row.slip_impulse = contact.tangent_impulse / float(SUBSTEPS)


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
    rows: vec[Manifold],
    start: i64,
    end: i64,
    states: vec[float],
    spins: vec[float],
    rates: tuple[float, float, float],
    grips: bool,
    has_moved: bool,
) -> None:
    """The rates: at which a gap may close, at which an overlap opens, and by which a point gives more than if rigid."""
    per_second, bias_rate, give = rates
    half = (end - start + 1) >> 1
    for turn in range(end - start):
        row = rows[start + interleaved(turn, half)]
        a, b, normal_x, normal_y = row.a, row.b, row.normal_x, row.normal_y
        if has_moved:
            first, second = openings(row, states, spins)
            row.first_gap_now, row.second_gap_now = row.first_gap + first, row.second_gap + second
        first = row.first_give * row.first_impulse + row.coupling * row.second_impulse
        second = row.second_give * row.second_impulse + row.coupling * row.first_impulse
        first -= max(row.first_gap_now * bias_rate, row.first_gap_now * per_second)
        second -= max(row.second_gap_now * bias_rate, row.second_gap_now * per_second)
        a_x, a_y, b_x, b_y, spin_a, spin_b = states[a], states[a + 1], states[b], states[b + 1], spins[a], spins[b]
        approach = (b_x - a_x) * normal_x + (b_y - a_y) * normal_y
        first += approach + (spin_b * row.first_lever_b - spin_a * row.first_lever_a)
        second += approach + (spin_b * row.second_lever_b - spin_a * row.second_lever_a)
        first, second = shared_load(first, second, row.first_give * give, row.second_give * give, row.coupling)
        more_first, more_second, more_slip = first - row.first_impulse, second - row.second_impulse, 0.0
        row.first_impulse, row.second_impulse = first, second
        spin_a += (more_first * row.first_lever_a + more_second * row.second_lever_a) * row.inverse_inertia_a
        spin_b -= (more_first * row.first_lever_b + more_second * row.second_lever_b) * row.inverse_inertia_b
        if grips:
            slip = (
                (b_y - a_y) * normal_x - (b_x - a_x) * normal_y + spin_b * row.slip_lever_b - spin_a * row.slip_lever_a
            )
            most = row.friction * (first + second)
            more_slip = min(max(row.slip_impulse + slip * row.slip_mass, -most), most) - row.slip_impulse
            row.slip_impulse += more_slip
            spin_a += more_slip * (row.slip_lever_a * row.inverse_inertia_a)
            spin_b -= more_slip * (row.slip_lever_b * row.inverse_inertia_b)
        if has_moved:
            row.total += first + second
        along = more_first + more_second
        x, y = along * normal_x - more_slip * normal_y, along * normal_y + more_slip * normal_x
        states[a], states[a + 1], spins[a] = a_x + x * row.inverse_mass_a, a_y + y * row.inverse_mass_a, spin_a
        states[b], states[b + 1], spins[b] = b_x - x * row.inverse_mass_b, b_y - y * row.inverse_mass_b, spin_b


def shared_load(
    first: float, second: float, first_give: float, second_give: float, coupling: float
) -> tuple[float, float]:
    """The impulses, neither below 0, that take these speeds of approach away from two points.

    Each is what it would be with the other or alone: the less of the two if the other helps, else the greater.
    """
    sign, scale = copysign(1.0, coupling), 1.0 / (first_give * second_give - coupling * coupling)
    zero, crossed = 0.0 * coupling, abs(coupling) * scale  # against a constant, `max` is compiled as a branch
    of_first = min(first * (second_give * scale * sign) - second * crossed, first * (sign / first_give))
    of_second = min(second * (first_give * scale * sign) - first * crossed, second * (sign / second_give))
    return max(of_first * sign, zero), max(of_second * sign, zero)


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
