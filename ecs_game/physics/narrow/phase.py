"""Tests each candidate pair exactly: first where the two start, then along their paths."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from ...geometry.rounded import NEVER
from ..body import Body, Shape, can_meet, is_solid, leads
from ..broad.pairs import Pairs
from ..broad.paths import speculative_margin
from ..broad.phase import BroadPhase
from ..packed import falses
from ..space import Space
from ..tolerances import CONTACT_MARGIN, SKIN
from .contact import ContactPair, closing_of, is_for_solver, pair_key
from .distance import gap_between
from .time_of_impact import stay_apart, time_of_impact

MEASURES: Final[i64] = 4  # gap, normal_x, normal_y, and the time at which they meet or NEVER


@final
class NarrowPhaseResult:
    """The near pairs, which are the solver's, and the impacts foreseen on the paths.

    A pair is near if it touches as the tick starts. Two slow dynamic bodies are also near across a speculative
    margin: the solver lets them close by their gap and no more. Most near pairs have a ContactPair from earlier ticks,
    so none is made here.
    """

    def __init__(self, space: Space, room: i64) -> None:
        self.is_near = falses(len(space.movers) if room > 1 else 0)  # by a mover's slot: it is in a solid near pair
        self.revision = space.revision  # while `Space.revision` equals it, no body has been edited or dropped
        self.shapes: list[Shape] = []  # a and b of each near pair
        self.measures = vec[float](capacity=MEASURES * room)
        self.keys = vec[i64](capacity=room)
        self.foreseen: list[ContactPair] = []

    def add_near(self, a: Shape, b: Shape, gap: float, normal_x: float, normal_y: float, time: float) -> None:
        self.measures = append(append(append(append(self.measures, gap), normal_x), normal_y), time)
        self.keys = append(self.keys, pair_key(a, b))
        self.shapes.append(a)
        self.shapes.append(b)
        if is_solid(a, b):
            self.mark(a.body)
            self.mark(b.body)

    def mark(self, body: Body) -> None:
        if not body.is_resting() and i64(body.slot) < len(self.is_near):
            self.is_near[i64(body.slot)] = True

    def add_meeting(self, a: Shape, b: Shape, time: float, normal_x: float, normal_y: float, rank: float) -> None:
        if is_for_solver(a, b, normal_x, normal_y):
            self.add_near(a, b, closing_of(a, b, normal_x, normal_y) * time, normal_x, normal_y, time)
        else:
            contact = ContactPair(a, b, time, 0.0, normal_x, normal_y)
            contact.rank, contact.speed = rank, max(contact.approach(), 0.0)
            self.foreseen.append(contact)

    def is_alive(self, number: i64) -> bool:
        return self.shapes[2 * number].body.alive and self.shapes[2 * number + 1].body.alive

    def meets(self, number: i64) -> bool:
        return self.measures[MEASURES * number + 3] != NEVER

    def contact(self, number: i64) -> ContactPair:
        a, b, at = self.shapes[2 * number], self.shapes[2 * number + 1], MEASURES * number
        time = self.measures[at + 3] if self.meets(number) else 0.0
        return ContactPair(a, b, time, self.measures[at], self.measures[at + 1], self.measures[at + 2])

    def renew(self, contact: ContactPair, number: i64, revision: i64) -> bool:
        """Bring a contact of earlier ticks up to date, unless one of its bodies is gone."""
        if self.revision != revision or not contact.has_its_shapes():
            if not self.is_alive(number):
                return False
            contact.a, contact.b = self.shapes[2 * number], self.shapes[2 * number + 1]
        at = MEASURES * number
        contact.gap, contact.normal_x, contact.normal_y = (
            self.measures[at],
            self.measures[at + 1],
            self.measures[at + 2],
        )
        return True

    def count(self) -> int:
        return len(self.foreseen) + sum(1 for number in range(len(self.keys)) if self.meets(number))

    def contacts(self) -> list[ContactPair]:
        """One for each pair that touches or will."""
        return [self.contact(number) for number in range(len(self.keys)) if self.meets(number)] + self.foreseen


def close_slots(broad: BroadPhase, pairs: Pairs) -> vec[i32]:
    """Of the pairs of moving shapes, those whose bounding circles come near each other along their paths."""
    is_unedited = broad.paths.changes == broad.space.changes
    return broad.paths.close_pairs(pairs.slots) if is_unedited else pairs.slots


def collide_slots(broad: BroadPhase, pairs: Pairs, slots: vec[i32]) -> NarrowPhaseResult:
    """Test these pairs of moving shapes."""
    shapes = pairs.shapes
    result = NarrowPhaseResult(broad.space, len(slots) // 2 + len(pairs.firsts))
    is_worth = falses(len(shapes))
    if len(slots) < len(is_worth):  # either way, a short loop of its own fetches many of them from memory at once
        for slot in slots:
            is_worth[i64(slot)] = is_worth_testing(shapes[i64(slot)])
    else:
        for number in range(len(is_worth)):
            is_worth[number] = is_worth_testing(shapes[number])
    for pair in range(len(slots) >> 1):
        if is_worth[i64(slots[2 * pair])] and is_worth[i64(slots[2 * pair + 1])]:
            collide(broad, shapes[i64(slots[2 * pair])], shapes[i64(slots[2 * pair + 1])], result)
    return result


def is_worth_testing(shape: Shape) -> bool:
    """It also reads a little of each part that the tests and the response will need."""
    body = shape.body
    return body.alive and shape.mask != 0 and body.velocity is not None and body.pace + body.inverse_mass >= 0.0


def collide_pairs(broad: BroadPhase, pairs: Pairs, result: NarrowPhaseResult) -> None:
    """Test the pairs with resting shapes and tiles, and those that were given."""
    for index in range(len(pairs.firsts)):
        a, b = pairs.firsts[index], pairs.seconds[index]
        if a.body.kind == b.body.kind or not stay_apart(a, b):
            collide(broad, a, b, result)


def collide(broad: BroadPhase, a: Shape, b: Shape, result: NarrowPhaseResult) -> None:
    if not (a.body.alive and b.body.alive and can_meet(a, b)):
        return
    if leads(b, a):
        a, b = b, a
    gap, normal_x, normal_y = gap_between(broad, a, b, 0.0)
    if gap <= (CONTACT_MARGIN if is_solid(a, b) else -SKIN):
        result.add_near(a, b, gap, normal_x, normal_y, 0.0)
        return
    time, met_x, met_y, rank = time_of_impact(a, b)
    if time != NEVER:
        result.add_meeting(a, b, time, met_x, met_y, rank)
    elif is_for_solver(a, b, normal_x, normal_y) and is_within_margin(a, b, gap, normal_x, normal_y):
        result.add_near(a, b, gap, normal_x, normal_y, NEVER)


def is_within_margin(a: Shape, b: Shape, gap: float, normal_x: float, normal_y: float) -> bool:
    """Whether the two would close their gap if one of them were stopped."""
    of_a = -(a.body.move_x * normal_x + a.body.move_y * normal_y)
    of_b = b.body.move_x * normal_x + b.body.move_y * normal_y
    return gap <= max(min(of_a, speculative_margin(a)), min(of_b, speculative_margin(b)))
