"""A warm start that adds no energy.

The impulses of the step before are a good first guess while the load stays. Once a blow has been stopped or a weight
taken off they would throw the bodies apart. So an island that would gain kinetic energy from them gets only the
share that leaves it with the least.
"""

from math import inf
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from ..body import Body
from ..packed import falses, zeros, zeros_i32
from ..tolerances import UNBALANCE
from .islands import Islands
from .solver import (
    NORMAL_IMPULSE,
    NORMAL_X,
    NORMAL_Y,
    SHARE_OF_A,
    STATE,
    STATE_BITS,
    TANGENT_IMPULSE,
    TERMS,
    VelocitySolver,
)

# The places of a member's terms. Each vector has x, then y.
PULL: Final[i64] = 0  # its gain of velocity in a sub-step
BEFORE: Final[i64] = 2  # its velocity before the contacts acted in the latest sub-step
MASS: Final[i64] = 4
MEMBER: Final[i64] = 5


@final
class WarmStart:
    """Starts each sub-step. What the contacts gave a body in the one before is its change of velocity."""

    def __init__(self, islands: Islands, solver: VelocitySolver) -> None:
        self.islands: Final = islands.roots_if_marked()  # by body
        self.members = members_of(solver, self.islands)
        self.terms: Final = zeros(MEMBER * len(self.islands))  # by body
        # By island: the gain that is let pass. A pile's impulses are never quite in balance with its weight.
        self.allowances: Final = zeros(len(self.islands))
        self.roots = vec[i32]()

    def trust(self, place: i64) -> None:
        """Leave a body's island its whole warm start. The energy of spins, springs and motors is not counted."""
        self.allowances[i64(self.islands[place >> STATE_BITS])] = inf

    def load(self, bodies: list[Body], solver: VelocitySolver, changes: vec[float]) -> None:
        """`changes` is what the impulses of the tick before give each body in a sub-step."""
        terms, states, share, allowances, islands = (
            self.terms,
            solver.states,
            solver.share,
            self.allowances,
            self.islands,
        )
        weights, is_member = zeros(len(islands)), falses(len(islands))
        for member in self.members:
            is_member[i64(member)] = True
        for body in bodies:
            if body.pressed:
                place, number, pull_x, pull_y = body.place(), body.place() >> STATE_BITS, body.pull_x, body.pull_y
                if allowances[i64(islands[number])] != inf:
                    pull_x, pull_y = steady_pull(body, -changes[place] / share, -changes[place + 1] / share)
                x, y, at = (
                    body.velocity_x - pull_x,
                    body.velocity_y - pull_y,
                    MEMBER * number,
                )  # it has all of that already
                states[place], states[place + 1], terms[at + MASS] = x, y, 1.0 / body.inverse_mass
                terms[at + PULL], terms[at + PULL + 1] = pull_x * share, pull_y * share
                terms[at + BEFORE], terms[at + BEFORE + 1] = x - changes[place], y - changes[place + 1]
                weights[number] = (body.pull_x * body.pull_x + body.pull_y * body.pull_y) * terms[at + MASS]
                if not is_member[number]:
                    self.members = append(self.members, i32(number))
        for member in self.members:
            island = i64(islands[i64(member)])
            allowances[island] += weights[i64(member)] * UNBALANCE * UNBALANCE / 2.0
            if island == i64(member):
                self.roots = append(self.roots, member)

    def apply(self, solver: VelocitySolver, first_rigid: i64, behind: vec[float]) -> None:
        """With a share s of the impulses, an island's energy changes by `slope * s + curve * s * s / 2`.

        `behind` is what joints add to a body's change by having turned. It is used up.
        """
        states, islands, terms = solver.states, self.islands, self.terms
        for number in range(len(behind) >> STATE_BITS):
            for axis in range(2):
                terms[MEMBER * number + BEFORE + axis] -= behind[STATE * number + axis]
                behind[STATE * number + axis] = 0.0
        slopes, curves = zeros(len(islands)), zeros(len(islands))
        for member in self.members:
            place, at, island = STATE * i64(member), MEMBER * i64(member), i64(islands[i64(member)])
            change_x, change_y = states[place] - terms[at + BEFORE], states[place + 1] - terms[at + BEFORE + 1]
            x, y, mass = states[place] + terms[at + PULL], states[place + 1] + terms[at + PULL + 1], terms[at + MASS]
            terms[at + BEFORE], terms[at + BEFORE + 1] = x, y
            states[place], states[place + 1] = x + change_x, y + change_y
            slopes[island] += mass * (x * change_x + y * change_y)
            curves[island] += mass * (change_x * change_x + change_y * change_y)
        self.allow_for_walls(solver, first_rigid, slopes)
        cuts = vec[float]()
        for root in self.roots:
            island = i64(root)
            if curves[island] > 0.0 and slopes[island] + curves[island] / 2.0 > self.allowances[island]:
                cuts = cuts if len(cuts) else zeros(len(islands))
                cuts[island] = 1.0 - max(-slopes[island] / curves[island], 0.0)
        if len(cuts):
            self.cut(solver, cuts)

    def allow_for_walls(self, solver: VelocitySolver, first_rigid: i64, slopes: vec[float]) -> None:
        """What a moving wall gives is not from nowhere."""
        states, indexes, terms = solver.states, solver.indexes, solver.terms
        for row in range(first_rigid, solver.count):
            a, b, at = i64(indexes[2 * row]) >> STATE_BITS, i64(indexes[2 * row + 1]), TERMS * row
            if b != 0 and terms[at + SHARE_OF_A] == 1.0:
                along = states[b] * terms[at + NORMAL_X] + states[b + 1] * terms[at + NORMAL_Y]
                across = states[b + 1] * terms[at + NORMAL_X] - states[b] * terms[at + NORMAL_Y]
                work = along * terms[at + NORMAL_IMPULSE] + across * terms[at + TANGENT_IMPULSE]
                slopes[i64(self.islands[a])] -= self.terms[MEMBER * a + MASS] * work

    def cut(self, solver: VelocitySolver, cuts: vec[float]) -> None:
        """Take back a share of each island's impulses."""
        states, indexes, rows, islands, terms = solver.states, solver.indexes, solver.terms, self.islands, self.terms
        for member in self.members:
            place, at, cut = STATE * i64(member), MEMBER * i64(member), cuts[i64(islands[i64(member)])]
            states[place] -= (states[place] - terms[at + BEFORE]) * cut
            states[place + 1] -= (states[place + 1] - terms[at + BEFORE + 1]) * cut
        for row in range(solver.count):
            share = 1.0 - cuts[i64(islands[i64(indexes[2 * row]) >> STATE_BITS])]
            rows[TERMS * row + NORMAL_IMPULSE] *= share
            rows[TERMS * row + TANGENT_IMPULSE] *= share


def members_of(solver: VelocitySolver, islands: vec[i32]) -> vec[i32]:
    """The bodies that are in an island, in the order of their contacts: the rounding of a sum must not vary."""
    members, unmet, count = zeros_i32(len(islands) + 1), islands[:], i64(0)
    for place in solver.indexes[: 2 * solver.count]:
        number = i64(place) >> STATE_BITS
        members[count] = i32(number)
        count += i64(unmet[number] != 0)
        unmet[number] = 0
    return members[:count]


def steady_pull(body: Body, resisted_x: float, resisted_y: float) -> tuple[float, float]:
    """The part of a body's velocity to spread over the sub-steps as a steady force.

    That is its acceleration's, and whatever else the contacts resisted in the tick before and meet again.
    So a crowd whose velocities a game sets in each tick is as easy to solve as a pile under gravity.
    """
    more_x, more_y = resisted_x - body.pull_x, resisted_y - body.pull_y
    met = (body.velocity_x - body.pull_x) * more_x + (body.velocity_y - body.pull_y) * more_y
    share = min(max(met / (more_x * more_x + more_y * more_y + 1e-100), 0.0), 1.0)
    return body.pull_x + more_x * share, body.pull_y + more_y * share
