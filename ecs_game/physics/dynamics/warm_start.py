"""A warm start that adds no energy.

The impulses of the step before are a good first guess while the load stays. Once a blow has been stopped or a weight
taken off they would throw the bodies apart. So an island that would gain kinetic energy from them gets only the
share that leaves it with the least.
"""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from ..body import Body
from ..packed import zeros, zeros_i32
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


@final
class WarmStart:
    def __init__(self, bodies: list[Body], islands: Islands, solver: VelocitySolver) -> None:
        count: i64 = len(bodies) + 1
        self.islands = zeros_i32(count)  # by body, numbered from 1. Those that are not pressed have 0.
        self.members = vec[i32](capacity=count)  # in the order of their contacts: a sum's rounding must not vary
        numbers = zeros_i32(count)  # by root
        self.count: i64 = 1
        for end in range(2 * solver.count):
            number = i64(solver.indexes[end]) >> STATE_BITS
            if self.islands[number] == 0 and number != 0 and islands.is_marked(number):
                root = islands.root(number)
                if numbers[root] == 0:
                    numbers[root] = i32(self.count)
                    self.count += 1
                self.islands[number], self.members = numbers[root], append(self.members, i32(number))
        self.masses, weights = zeros(count), zeros(count)
        for body in bodies:
            if body.pressed:
                number = body.place() >> STATE_BITS
                self.masses[number] = 1.0 / body.inverse_mass
                weights[number] = (body.pull_x * body.pull_x + body.pull_y * body.pull_y) * self.masses[number]
        # By island: the gain that is let pass. A pile's impulses are never quite in balance with its weight.
        self.allowances = zeros(self.count)
        for member in self.members:
            self.allowances[i64(self.islands[i64(member)])] += weights[i64(member)] * UNBALANCE * UNBALANCE / 2.0

    def apply(self, solver: VelocitySolver, first_rigid: i64) -> None:
        """With a share s of the impulses, an island's energy changes by `slope * s + curve * s * s / 2`."""
        states, islands, masses = solver.states, self.islands, self.masses
        before = states[:]
        solver.warm_start()
        slopes, curves = zeros(self.count), zeros(self.count)
        for member in self.members:
            number = i64(member)
            x, y, island = before[STATE * number], before[STATE * number + 1], i64(islands[number])
            change_x, change_y = states[STATE * number] - x, states[STATE * number + 1] - y
            slopes[island] += masses[number] * (x * change_x + y * change_y)
            curves[island] += masses[number] * (change_x * change_x + change_y * change_y)
        indexes, terms = solver.indexes, solver.terms
        for row in range(first_rigid, solver.count):  # what a moving wall gives is not from nowhere
            a, b, at = i64(indexes[2 * row]) >> STATE_BITS, i64(indexes[2 * row + 1]), TERMS * row
            if terms[at + SHARE_OF_A] == 1.0:
                along = states[b] * terms[at + NORMAL_X] + states[b + 1] * terms[at + NORMAL_Y]
                across = states[b + 1] * terms[at + NORMAL_X] - states[b] * terms[at + NORMAL_Y]
                work = along * terms[at + NORMAL_IMPULSE] + across * terms[at + TANGENT_IMPULSE]
                slopes[i64(islands[a])] -= masses[a] * work
        shares, is_cut = zeros(self.count), False
        for island in range(self.count):
            shares[island] = 1.0
            if curves[island] > 0.0 and slopes[island] + curves[island] / 2.0 > self.allowances[island]:
                shares[island], is_cut = max(-slopes[island] / curves[island], 0.0), True
        if not is_cut:
            return
        for number in range(len(masses)):
            at, rest = STATE * number, 1.0 - shares[i64(islands[number])]
            states[at] -= (states[at] - before[at]) * rest
            states[at + 1] -= (states[at + 1] - before[at + 1]) * rest
        for row in range(solver.count):
            share = shares[i64(islands[i64(indexes[2 * row]) >> STATE_BITS])]
            terms[TERMS * row + NORMAL_IMPULSE] *= share
            terms[TERMS * row + TANGENT_IMPULSE] *= share
