"""A pair of bodies that touch, or will within the tick."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ..geometry.rounded import NEVER
from .body import DYNAMIC, STATIC, Body, can_meet, is_solid, leads
from .measure import gap_between, meeting, stay_apart
from .pairs import Pairs
from .space import Space
from .tolerances import CONTACT_MARGIN, SKIN

KEY_STRIDE: Final[i64] = (
    4_295_007_799  # a little over 2**32, so that both ids reach the low bits, which a table goes by
)


@final
@mypyc_attr(acyclic=True)
class Contact:
    """`a` leads, and the normal points from b to a. `time` is a fraction of the tick."""

    def __init__(self, a: Body, b: Body, time: float, gap: float, normal_x: float, normal_y: float) -> None:
        self.a = a
        self.b = b
        self.normal_x = normal_x
        self.normal_y = normal_y
        self.gap = gap
        self.mass = 0.0  # what an impulse between the two has to move
        self.push = 0.0  # the impulses that the solver has built up, along the normal and across it
        self.grip = 0.0
        self.borne = 0.0  # the push that it began the tick with
        self.friction = max(a.friction, b.friction)
        self.time = time
        self.rank = time
        self.key: i64 = pair_key(a, b)
        self.versions: i64 = a.version + b.version
        self.first: i64 = a.entity  # the `a` of its events, even if the roles swap while it lasts

    def has_its_bodies(self) -> bool:
        """Whether `a` and `b` still stand for the two colliders, and in the right order."""
        return self.a.alive and self.b.alive and self.b.part == 0 and leads(self.a, self.b)

    def approach(self) -> float:
        """The speed at which the two close along the normal."""
        a, b = self.a, self.b
        return (b.velocity_x - a.velocity_x) * self.normal_x + (b.velocity_y - a.velocity_y) * self.normal_y

    def closing(self) -> float:
        """How far their paths close along the normal over a whole tick."""
        a, b = self.a, self.b
        return (b.move_x - a.move_x) * self.normal_x + (b.move_y - a.move_y) * self.normal_y

    def bounces(self, approach: float) -> bool:
        """Whether the two rebound, rather than come to rest."""
        a, b = self.a, self.b
        rest_speed = max(a.rest_speed, b.rest_speed)
        return max(a.bounce, b.bounce) > 0.0 and (rest_speed == 0.0 or approach > rest_speed)


@final
class Touches:
    """The pairs that touch at the start of a tick. Most have a Contact from earlier ticks, so none is made here."""

    def __init__(self, space: Space, room: i64) -> None:
        self.changes = space.changes  # while these are equal, no body has been edited or dropped
        self.count: i64 = 0
        self.bodies: list[Body] = []  # a, b
        self.measures = vec[float]([0.0] * (3 * room))  # gap, normal_x, normal_y
        self.keys = vec[i64]([0] * room)
        self.is_pressed = vec[bool]([False] * len(space.movers))  # by slot: whether it is in a solid pair

    def add(self, a: Body, b: Body, gap: float, normal_x: float, normal_y: float) -> None:
        number, measures = self.count, self.measures
        measures[3 * number], measures[3 * number + 1], measures[3 * number + 2] = gap, normal_x, normal_y
        self.keys[number] = pair_key(a, b)
        self.bodies.append(a)
        self.bodies.append(b)
        self.count += 1
        if is_solid(a, b):
            self.is_pressed[a.slot] = True
            if b.kind != STATIC:
                self.is_pressed[b.slot] = True

    def is_alive(self, number: i64) -> bool:
        return self.bodies[2 * number].alive and self.bodies[2 * number + 1].alive

    def contact(self, number: i64) -> Contact:
        a, b, at = self.bodies[2 * number], self.bodies[2 * number + 1], 3 * number
        return Contact(a, b, 0.0, self.measures[at], self.measures[at + 1], self.measures[at + 2])

    def renew(self, space: Space, contact: Contact, number: i64) -> bool:
        """Bring a contact of earlier ticks up to date, unless one of its bodies is gone."""
        if self.changes != space.changes or not contact.has_its_bodies():
            if not self.is_alive(number):
                return False
            contact.a, contact.b = self.bodies[2 * number], self.bodies[2 * number + 1]
        contact.friction = max(contact.a.friction, contact.b.friction)
        contact.gap = self.measures[3 * number]
        contact.normal_x = self.measures[3 * number + 1]
        contact.normal_y = self.measures[3 * number + 2]
        return True


@final
class Findings:
    """The narrow phase's result: the contacts at the start of the tick, and those foreseen on the paths."""

    def __init__(self, space: Space, room: i64) -> None:
        self.near = Touches(space, room)
        self.foreseen: list[Contact] = []

    def contacts(self) -> list[Contact]:
        return [self.near.contact(number) for number in range(self.near.count)] + self.foreseen


def pair_key(a: Body, b: Body) -> i64:
    return min(a.entity, b.entity) * KEY_STRIDE + max(a.entity, b.entity) + b.part  # a tile never leads


def key_of(contact: Contact) -> int:
    return contact.key


def facing_of(contact: Contact) -> float:
    """Orders the walls that a body meets at one moment, floors first, whichever of them was made first."""
    return 0.0 if contact.b.kind == DYNAMIC else contact.normal_y + contact.normal_x / 4.0


def foresee(a: Body, b: Body) -> Contact | None:
    """The contact at which the rest of two paths meet. `a` leads."""
    time, normal_x, normal_y, rank = meeting(a, b)
    if time == NEVER:
        return None
    contact = Contact(a, b, time, 0.0, normal_x, normal_y)
    contact.rank = rank
    return contact


def find_contacts(space: Space, pairs: Pairs) -> Findings:
    """Test each candidate pair exactly: first where the two start, then along their paths."""
    is_unedited = space.paths.changes == space.changes
    slots = space.paths.close_pairs(pairs.slots) if is_unedited else pairs.slots
    findings = Findings(space, len(slots) // 2 + len(pairs.firsts))
    movers = pairs.movers
    for pair in range(len(slots) >> 1):
        examine(space, movers[i64(slots[2 * pair])], movers[i64(slots[2 * pair + 1])], findings)
    for index in range(len(pairs.firsts)):
        if not stay_apart(pairs.firsts[index], pairs.seconds[index]):
            examine(space, pairs.firsts[index], pairs.seconds[index], findings)
    return findings


def examine(space: Space, a: Body, b: Body, findings: Findings) -> None:
    if not (a.alive and b.alive and can_meet(a, b)):
        return
    if leads(b, a):
        examine(space, b, a, findings)
        return
    gap, normal_x, normal_y = gap_between(space, a, b, 0.0)
    if gap <= (CONTACT_MARGIN if is_solid(a, b) else -SKIN):
        findings.near.add(a, b, gap, normal_x, normal_y)
    else:
        contact = foresee(a, b)
        if contact is not None:
            findings.foreseen.append(contact)
