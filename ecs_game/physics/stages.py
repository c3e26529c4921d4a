"""The resources in which the collision stages leave their results, and the ways between them and the engine."""

from collections.abc import Iterable, Iterator
from typing import final

from ..core.resources import Role, declare_resource
from ..errors import MissingError
from .body import Shape
from .broad.pairs import Pairs
from .events import Collision, collision_of
from .narrow.contact import ContactPair
from .narrow.phase import collide
from .narrow.result import NarrowPhaseResult
from .packed import boxes_overlap
from .physics import Physics
from .rules import are_resting, can_meet, leads
from .space import Space


@final
class CandidatePairs:
    """The resource that `broad_phase` leaves: pairs of entities that may collide in this tick.

    It iterates as `(lower id, higher id)`, in order. Make one from a list to feed `narrow_phase` alone.
    """

    def __init__(self, pairs: Iterable[tuple[int, int]] = ()) -> None:
        self._found = pairs if isinstance(pairs, Pairs) else None
        self._given = {(min(a, b), max(a, b)) for a, b in pairs if a != b} if self._found is None else None

    def __len__(self) -> int:
        return len(self._ids()) if self._found is None else self._found.count()

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return iter(sorted(self._ids()))

    def __repr__(self) -> str:
        return f"CandidatePairs({list(self)})"

    def _ids(self) -> set[tuple[int, int]]:
        return (self._given or set()) if self._found is None else self._found.ids()


@final
class Contacts:
    """The resource that `narrow_phase` leaves: a `Collision` for each pair that touches or will in this tick.

    It iterates in time order. Make one from a list to feed `response` alone.
    """

    def __init__(self, collisions: Iterable[Collision] = ()) -> None:
        self._given = list(collisions)
        self._found: NarrowPhaseResult | None = None
        self._spent = False

    def __len__(self) -> int:
        return len(self._given) if self._found is None else self._found.meetings()

    def __iter__(self) -> Iterator[Collision]:
        return iter(self._given if self._found is None else collisions_in(self._found))

    def __repr__(self) -> str:
        return f"Contacts({list(self)})"


declare_resource(
    CandidatePairs, Role.DERIVED, remedy="Run broad_phase first, or add world.add_resource(CandidatePairs([(a, b)]))."
)
declare_resource(
    Contacts,
    Role.DERIVED,
    remedy="Run narrow_phase first, or add world.add_resource(Contacts([Collision(a, b, normal=(0, -1), depth=1)])).",
)


def contacts_from(found: NarrowPhaseResult) -> Contacts:
    contacts = Contacts()
    contacts._found = found
    return contacts


def collisions_in(found: NarrowPhaseResult) -> list[Collision]:
    return sorted([collision_of(contact) for contact in found.contacts()], key=lambda each: (each.time, each.a, each.b))


def pairs_of_shapes(physics: Physics, candidates: CandidatePairs) -> Pairs:
    """The shapes of the candidates. A game's own broad phase need not know of tiles, so their pairs are added here."""
    broad, space = physics.broad, physics.space
    if broad.pairs is not None and candidates._found is broad.pairs:
        return broad.pairs
    pairs = Pairs(broad.paths, space.has_pieces)
    for first, second in candidates._ids():
        if candidates._found is None:
            a, b = collider_of(space, first), collider_of(space, second)
        else:  # they are those of an earlier tick, and some may have gone since
            a, b = space.shape_of(first), space.shape_of(second)
        for of_a, of_b in near_pairs(a, b):
            if not are_resting(of_a, of_b):
                pairs.add(of_a, of_b)
    broad.pair_with_tiles(pairs)
    if broad.pairs is None:
        broad.pairs = pairs
    return pairs


def near_pairs(a: Shape | None, b: Shape | None) -> list[tuple[Shape, Shape]]:
    """Of these two shapes and those that follow each, the pairs whose boxes overlap."""
    found: list[tuple[Shape, Shape]] = []
    while a is not None:
        other = b
        while other is not None:
            if boxes_overlap(a.box(), other.box()):
                found.append((a, other))
            other = other.next
        a = a.next
    return found


def take_contacts(physics: Physics, contacts: Contacts) -> NarrowPhaseResult:
    """The contacts to respond to. They are responded to once."""
    was_spent, contacts._spent = contacts._spent, True
    if contacts._found is not None and not was_spent:
        return contacts._found
    found = NarrowPhaseResult(physics.space, False)
    measured: set[tuple[object, ...]] = set()
    for collision in [] if was_spent else contacts._given:
        contact = contact_of(physics.space, collision)
        if contact is None or are_resting(contact.a, contact.b):
            continue
        a, b = contact.a, contact.b
        if a.is_general or b.is_general:  # one point and normal cannot stand for all of such a contact
            name = (int(a.body.entity), int(b.body.entity), int(a.part), int(b.part), collision.cell)
            for of_a, of_b in [] if name in measured else near_pairs(a, b):
                if of_a.part == a.part and of_b.part == b.part:
                    collide(physics.broad, of_a, of_b, found)
            measured.add(name)
        elif contact.time > 0.0:
            found.add_meeting(contact.a, contact.b, contact.time, contact.normal_x, contact.normal_y, contact.time)
        else:
            found.add_near(contact.a, contact.b, contact.gap, contact.normal_x, contact.normal_y, 0.0)
    return found


def contact_of(space: Space, collision: Collision) -> ContactPair | None:
    """None if one of the two is gone, or if they cannot meet."""
    a = shape_in(space, collision.a, collision.cell, collision.part_a)
    b = shape_in(space, collision.b, collision.cell, collision.part_b)
    if a is None or b is None or not can_meet(a, b):
        return None
    normal_x, normal_y = collision.normal
    if not leads(a, b):
        a, b, normal_x, normal_y = b, a, -normal_x, -normal_y
    return ContactPair(a, b, collision.time, -collision.depth, normal_x, normal_y)


def shape_in(space: Space, entity: int, cell: tuple[int, int] | None, part: int) -> Shape | None:
    tiles = space.terrain.known.get(entity)
    tile = None if tiles is None or cell is None else tiles.at(cell[0], cell[1])
    shape = collider_of(space, entity) if tile is None else tile
    while shape is not None and shape.part != part:
        shape = shape.next
    return shape


def collider_of(space: Space, entity: int) -> Shape | None:
    shape = space.shape_of(entity)
    if shape is None and space.store.alive(entity) and entity not in space.terrain.known:
        raise MissingError(f"Entity {entity} is in a pair or contact, but lacks a Position or a Collider. Add both.")
    return shape
