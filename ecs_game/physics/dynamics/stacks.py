"""Solves straight stacks and rows exactly, whatever their length and their masses.

Iterations pass an impulse slowly along a row, and hardly at all from a heavy body through a light one. But where
normals lie along one axis the problem has one dimension: no body may close on the one that it rests on. Over a tree
of such links that is isotonic regression, which pooling adjacent violators solves in one pass each way.
"""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from ..body import Body
from ..narrow.contact import ContactPair
from ..packed import falses, nones, zeros
from ..rules import is_mutual
from ..tolerances import CONTACT_MARGIN
from .solver import GAP, MOVED_X, NORMAL_IMPULSE, NORMAL_X, NORMAL_Y, TERMS, VelocitySolver, inverse_mass_of_b


@final
class Stacks:
    """A forest whose nodes are bodies along one axis. Each comes after its parent, which is what it rests on."""

    def __init__(self) -> None:
        self.links = vec[i32]()  # the solver's contacts that it has taken over
        self.link_of = vec[i32]()  # by node: the one to its parent or immovable base. The root of a free row has none.
        self.parents = vec[i32]()
        self.places = vec[i32]()  # of its velocity in the solver's states
        self.bases = vec[i32]()  # the same, of the other body of its link
        self.signs = vec[float]()  # the way along the axis that leads away from the root
        self.masses = vec[float]()

    def grow(self, solver: VelocitySolver, numbers: vec[i32], dt: float) -> None:
        """Link as many of these contacts as a forest can hold."""
        straight, has_row, terms = vec[i32](), False, solver.terms
        for number in numbers:
            if terms[TERMS * i64(number) + NORMAL_X] * terms[TERMS * i64(number) + NORMAL_Y] == 0.0:
                contact = solver.contacts[i64(number)]
                if contact.gap <= CONTACT_MARGIN or contact.approach() * dt > contact.gap:
                    straight = append(straight, number)
                    has_row = has_row or is_mutual(contact.a, contact.b)
        if has_row:
            Planter(self, solver, straight).plant()

    def add(self, body: Body, axis: i64, sign: float, parent: i64, link: i32, base: i64) -> None:
        self.link_of = append(self.link_of, -1 if link < 0 else i32(len(self.links)))
        if link >= 0:
            self.links = append(self.links, link)
        self.parents, self.bases = append(self.parents, i32(parent)), append(self.bases, i32(base))
        self.places = append(self.places, i32(body.place() + axis))
        self.signs, self.masses = append(self.signs, sign), append(self.masses, 1.0 / body.inverse_mass)

    def solve_velocities(self, solver: VelocitySolver, first_row: i64) -> None:
        """Stop each link from closing by more than its gap. The links are the solver's rows from `first_row` on."""
        count, states, terms = len(self.parents), solver.states, solver.terms
        if not count:
            return
        slack = zeros(count)
        for node in range(count):
            if self.link_of[node] >= 0:
                moved = states[i64(self.places[node]) + MOVED_X] - states[i64(self.bases[node]) + MOVED_X]
                gap = terms[TERMS * (first_row + i64(self.link_of[node])) + GAP] + moved * self.signs[node]
                slack[node] = max(gap, 0.0) * solver.per_second
        impulses = self.project(states, 0, slack)
        for node in range(count):
            if impulses[node] > 0.0 and self.link_of[node] >= 0:
                parent = i64(self.parents[node])
                inverse_mass = 1.0 / self.masses[node] + (0.0 if parent < 0 else 1.0 / self.masses[parent])
                terms[TERMS * (first_row + i64(self.link_of[node])) + NORMAL_IMPULSE] += impulses[node] * inverse_mass

    def solve_overlaps(self, solver: VelocitySolver, first_row: i64, slack_of_rows: vec[float]) -> None:
        """Change how far the bodies have moved, and not their speeds, so that no link ends too deep."""
        slack = zeros(len(self.parents))
        for node in range(len(slack)):
            if self.link_of[node] >= 0:
                slack[node] = slack_of_rows[first_row + i64(self.link_of[node])]
        self.project(solver.states, MOVED_X, slack)

    def project(self, states: vec[float], shift: i64, slack: vec[float]) -> vec[float]:
        """Make the least change by which no node closes on its parent by more than its slack. Returns the impulses."""
        count, parents, masses = len(slack), self.parents, self.masses
        values = zeros(count)  # with the slack from the root added, so that each need only reach its parent's
        for node in range(count):
            if parents[node] >= 0:
                slack[node] += slack[i64(parents[node])]
            values[node] = states[i64(self.places[node]) + shift] * self.signs[node] + slack[node]
        results = pooled_means(values, masses, parents)
        impulses = zeros(count)
        for node in range(count):
            if parents[node] >= 0:
                results[node] = max(results[node], results[i64(parents[node])])
            elif self.link_of[node] >= 0:
                results[node] = max(results[node], states[i64(self.bases[node]) + shift] * self.signs[node])
            change = results[node] - values[node]
            states[i64(self.places[node]) + shift] += change * self.signs[node]
            impulses[node] = change * masses[node]
        for node in range(count - 1, -1, -1):
            parent = i64(parents[node])
            if parent >= 0 and results[node] > results[parent]:
                impulses[node] = 0.0  # but for rounding, it is that already
            elif parent >= 0:
                impulses[parent] += impulses[node]
        return impulses


def pooled_means(values: vec[float], masses: vec[float], parents: vec[i32]) -> vec[float]:
    """For each node, its mean with all above it that press on it. Leaves go first, and each keeps a heap of pools."""
    count = len(values)
    means, weights = values[:], masses[:]
    above, lefts, rights = nones(count), nones(count), nones(count)
    for node in range(count - 1, -1, -1):
        lowest = i64(above[node])
        while lowest >= 0 and means[lowest] < means[node]:
            weights[node] += weights[lowest]
            means[node] += (means[lowest] - means[node]) * weights[lowest] / weights[node]
            rest = meld(i64(lefts[lowest]), i64(rights[lowest]), means, lefts, rights)
            lowest = meld(rest, i64(above[lowest]), means, lefts, rights)
        above[node] = i32(lowest)
        parent = i64(parents[node])
        if parent >= 0:
            above[parent] = i32(meld(i64(above[parent]), node, means, lefts, rights))
    return means


def meld(first: i64, second: i64, keys: vec[float], lefts: vec[i32], rights: vec[i32]) -> i64:
    """Join two skew heaps, and return the root."""
    if first < 0 or second < 0:
        return max(first, second)
    if keys[second] < keys[first]:
        first, second = second, first
    root = first
    while second >= 0:
        following = i64(rights[first])
        if following < 0 or keys[second] < keys[following]:
            following, second = second, following
        rights[first], lefts[first] = lefts[first], i32(following)
        first = following
    return root


@final
class Planter:
    """Grows the trees breadth first: from what is immovable, and then from one end of each free row."""

    def __init__(self, stacks: Stacks, solver: VelocitySolver, numbers: vec[i32]) -> None:
        contacts, places = [solver.contacts[i64(number)] for number in numbers], len(solver.states)
        self.stacks = stacks
        self.numbers = numbers
        self.contacts = contacts
        self.is_planted = falses(places)  # by the place of a body's velocity along an axis, as is the next
        self.heads = nones(places)  # its first contact's end: twice the contact's number, plus 1 for b
        self.nexts = nones(2 * len(contacts))
        self.grown: i64 = 0
        for end in range(len(self.nexts) - 1, -1, -1):
            if is_mutual(contacts[end >> 1].a, contacts[end >> 1].b):
                place = self.place_of(end)
                self.nexts[end], self.heads[place] = self.heads[place], i32(end)

    def plant(self) -> None:
        for number in range(len(self.contacts)):
            contact = self.contacts[number]
            if not is_mutual(contact.a, contact.b) and self.has_load(2 * number):
                self.add(2 * number, -1)
        self.spread()
        is_supported = falses(len(self.heads))
        for end in range(len(self.nexts)):
            if self.is_free(end) and self.sign_of(end) < 0.0:
                is_supported[self.place_of(end)] = True
        for end in range(len(self.nexts)):
            if self.is_free(end) and self.sign_of(end) > 0.0 and not is_supported[self.place_of(end)]:
                self.is_planted[self.place_of(end)] = True
                self.stacks.add(self.body_of(end), axis_of(self.contacts[end >> 1]), -1.0, -1, -1, 0)
                self.spread()

    def spread(self) -> None:
        stacks = self.stacks
        while self.grown < len(stacks.places):
            end = i64(self.heads[i64(stacks.places[self.grown])])
            while end >= 0:
                if self.sign_of(end ^ 1) == stacks.signs[self.grown]:
                    self.add(end ^ 1, self.grown)
                end = i64(self.nexts[end])
            self.grown += 1

    def add(self, end: i64, parent: i64) -> None:
        if not self.is_planted[self.place_of(end)]:
            self.is_planted[self.place_of(end)] = True
            axis, link = axis_of(self.contacts[end >> 1]), self.numbers[end >> 1]
            self.stacks.add(self.body_of(end), axis, self.sign_of(end), parent, link, self.place_of(end ^ 1))

    def has_load(self, base: i64) -> bool:
        """Whether another body lies on the far side of this one."""
        end = i64(self.heads[self.place_of(base)])
        while end >= 0 and self.sign_of(end) == self.sign_of(base):
            end = i64(self.nexts[end])
        return end >= 0

    def is_free(self, end: i64) -> bool:
        contact = self.contacts[end >> 1]
        planted = self.is_planted[self.place_of(end)] or self.is_planted[self.place_of(end ^ 1)]
        return inverse_mass_of_b(contact) > 0.0 and not planted

    def body_of(self, end: i64) -> Body:
        return self.contacts[end >> 1].b.body if end & 1 else self.contacts[end >> 1].a.body

    def place_of(self, end: i64) -> i64:
        return self.body_of(end).place() + axis_of(self.contacts[end >> 1])

    def sign_of(self, end: i64) -> float:
        """The way along its axis in which the contact pushes this end."""
        contact = self.contacts[end >> 1]
        return 1.0 if (contact.normal_x + contact.normal_y > 0.0) == (end & 1 == 0) else -1.0


def axis_of(contact: ContactPair) -> i64:
    return i64(contact.normal_x == 0.0)
