"""The resources in which the collision stages leave their results, and the ways between them and the engine."""

from collections.abc import Iterable, Iterator
from typing import final

from ..core.resources import Role, declare_resource
from ..errors import MissingError
from .body import Shape, are_resting, boxes_overlap, can_meet, leads
from .broad.pairs import Pairs
from .events import Collision, collision_of
from .narrow.contact import ContactPair
from .narrow.result import NarrowPhaseResult
from .physics import Physics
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
    pairs = Pairs(broad.paths)
    for first, second in candidates._ids():
        if candidates._found is None:
            a, b = collider_of(space, first), collider_of(space, second)
        else:  # they are those of an earlier tick, and some may have gone since
            a, b = space.shape_of(first), space.shape_of(second)
        if a is not None and b is not None and boxes_overlap(a.box(), b.box()) and not are_resting(a, b):
            pairs.add(a, b)
    broad.pair_with_tiles(pairs)
    if broad.pairs is None:
        broad.pairs = pairs
    return pairs


def take_contacts(physics: Physics, contacts: Contacts) -> NarrowPhaseResult:
    """The contacts to respond to. They are responded to once."""
    was_spent, contacts._spent = contacts._spent, True
    if contacts._found is not None and not was_spent:
        return contacts._found
    found = NarrowPhaseResult(physics.space, False)
    for collision in [] if was_spent else contacts._given:
        contact = contact_of(physics.space, collision)
        if contact is None or are_resting(contact.a, contact.b):
            continue
        if contact.time > 0.0:
            found.add_meeting(contact.a, contact.b, contact.time, contact.normal_x, contact.normal_y, contact.time)
        else:
            found.add_near(contact.a, contact.b, contact.gap, contact.normal_x, contact.normal_y, 0.0)
    return found


def contact_of(space: Space, collision: Collision) -> ContactPair | None:
    """None if one of the two is gone, or if they cannot meet."""
    a, b = shape_in(space, collision.a, collision.cell), shape_in(space, collision.b, collision.cell)
    if a is None or b is None or not can_meet(a, b):
        return None
    normal_x, normal_y = collision.normal
    if not leads(a, b):
        a, b, normal_x, normal_y = b, a, -normal_x, -normal_y
    return ContactPair(a, b, collision.time, -collision.depth, normal_x, normal_y)


def shape_in(space: Space, entity: int, cell: tuple[int, int] | None) -> Shape | None:
    tiles = space.terrain.known.get(entity)
    tile = None if tiles is None or cell is None else tiles.at(cell[0], cell[1])
    return collider_of(space, entity) if tile is None else tile


def collider_of(space: Space, entity: int) -> Shape | None:
    shape = space.shape_of(entity)
    if shape is None and space.store.alive(entity) and entity not in space.terrain.known:
        raise MissingError(f"Entity {entity} is in a pair or contact, but lacks a Position or a Collider. Add both.")
    return shape
