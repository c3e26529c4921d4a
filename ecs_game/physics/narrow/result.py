"""What the narrow phase hands to the response."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i32, i64

from ...geometry.rounded import NEVER
from ..body import Body, Shape
from ..packed import falses, nones, zeros, zeros_i64
from ..rules import is_solid
from ..space import Space
from .contact import ContactPair, closing_of, is_for_solver, pair_key
from .manifold import Manifold

# The places of a near pair's measures, after its gap and its normal.
TIME: Final[i64] = 3  # at which they meet, or NEVER
SPEED: Final[i64] = 4  # this and the rest are only for a pair of a crowd
FRICTION: Final[i64] = 5
INVERSE_MASS_OF_A: Final[i64] = 6
INVERSE_MASS_OF_B: Final[i64] = 7
MEASURES: Final[i64] = 8

# The places of its ends, after the indexes of its two shapes.
MOVERS: Final[i64] = 2  # the slots of the two bodies, for a pair of a crowd; otherwise -1
MANIFOLD: Final[i64] = 3  # or, after a -1, the index of its manifold, if it has one
ENDS: Final[i64] = 4


@final
class NarrowPhaseResult:
    """The near pairs, which are the solver's, and the impacts foreseen on the paths.

    A pair is near if it touches as the tick starts. Two slow dynamic bodies are also near across a speculative
    margin: the solver lets them close by their gap and no more. Most near pairs have a ContactPair from earlier ticks,
    so none is made here.
    """

    def __init__(self, space: Space, has_many: bool) -> None:
        self.is_near: Final = falses(len(space.movers) if has_many else 0)  # by a mover's slot: in a solid near pair
        self.revision = space.revision  # while `Space.revision` equals it, no body has been edited or dropped
        self.count: i64 = 0  # of near pairs
        self.shapes: list[Shape] = []
        self.keys = vec[i64]()  # these three go by pair, and may have room to spare
        self.measures = vec[float]()
        self.ends = vec[i32]()
        self.manifolds: Final[list[Manifold]] = []
        self.foreseen: Final[list[ContactPair]] = []
        self.at_seams: Final[list[Body]] = []  # turning ones whose paths meet a shape first where it has no surface

    def add_near(self, a: Shape, b: Shape, gap: float, normal_x: float, normal_y: float, time: float) -> None:
        number, at, first = self.count, MEASURES * self.count, i32(len(self.shapes))
        if number == len(self.keys):
            self.make_room(number // 2 + 8)
        self.count += 1
        self.shapes.append(a)
        self.shapes.append(b)
        measures, ends, self.keys[number] = self.measures, self.ends, pair_key(a, b)
        measures[at], measures[at + 1], measures[at + 2], measures[at + TIME] = gap, normal_x, normal_y, time
        ends[ENDS * number], ends[ENDS * number + 1] = first, first + 1
        if is_solid(a, b):
            self.mark(a.body)
            self.mark(b.body)

    def add_turning(self, a: Shape, b: Shape, manifold: Manifold, time: float) -> None:
        self.add_near(a, b, manifold.gap(), manifold.normal_x, manifold.normal_y, time)
        self.ends[ENDS * (self.count - 1) + MANIFOLD] = i32(len(self.manifolds))
        self.manifolds.append(manifold)

    def manifold(self, number: i64) -> Manifold | None:
        if self.ends[ENDS * number + MOVERS] >= 0 or self.ends[ENDS * number + MANIFOLD] < 0:
            return None
        return self.manifolds[i64(self.ends[ENDS * number + MANIFOLD])]

    def make_room(self, more: i64) -> None:
        if self.count:
            self.keys, self.ends = extend(self.keys, zeros_i64(more)), extend(self.ends, nones(ENDS * more))
            self.measures = extend(self.measures, zeros(MEASURES * more))
        else:
            self.keys, self.ends, self.measures = zeros_i64(more), nones(ENDS * more), zeros(MEASURES * more)

    def a(self, number: i64) -> Shape:
        return self.shapes[i64(self.ends[ENDS * number])]

    def b(self, number: i64) -> Shape:
        return self.shapes[i64(self.ends[ENDS * number + 1])]

    def mark(self, body: Body) -> None:
        slot = i64(body.slot)
        if not body.is_resting() and slot < len(self.is_near):
            self.is_near[slot] = True

    def add_meeting(self, a: Shape, b: Shape, time: float, normal_x: float, normal_y: float, rank: float) -> None:
        if is_for_solver(a, b, normal_x, normal_y):
            self.add_near(a, b, closing_of(a, b, normal_x, normal_y) * time, normal_x, normal_y, time)
        else:
            contact = ContactPair(a, b, time, 0.0, normal_x, normal_y)
            contact.rank, contact.speed = rank, max(contact.approach(), 0.0)
            self.foreseen.append(contact)

    def is_alive(self, number: i64) -> bool:
        return self.a(number).body.alive and self.b(number).body.alive

    def meets(self, number: i64) -> bool:
        return self.measures[MEASURES * number + TIME] != NEVER

    def contact(self, number: i64) -> ContactPair:
        a, b, at = self.a(number), self.b(number), MEASURES * number
        time = self.measures[at + TIME] if self.meets(number) else 0.0
        contact = ContactPair(a, b, time, self.measures[at], self.measures[at + 1], self.measures[at + 2])
        contact.manifold = self.manifold(number)
        return contact

    def renew(self, contact: ContactPair, number: i64, revision: i64) -> bool:
        """Bring a contact of earlier ticks up to date, unless one of its bodies is gone."""
        if self.revision != revision or not contact.has_its_shapes():
            if not self.is_alive(number):
                return False
            contact.a, contact.b = self.a(number), self.b(number)
        self.measure(contact, number)
        contact.revision, contact.manifold = revision, self.manifold(number)
        return True

    def measure(self, contact: ContactPair, number: i64) -> None:
        measures, at = self.measures, MEASURES * number
        contact.gap, contact.normal_x, contact.normal_y = measures[at], measures[at + 1], measures[at + 2]

    def meetings(self) -> int:
        return len(self.foreseen) + sum(1 for number in range(self.count) if self.meets(number))

    def contacts(self) -> list[ContactPair]:
        """One for each pair that touches or will."""
        return [self.contact(number) for number in range(self.count) if self.meets(number)] + self.foreseen
