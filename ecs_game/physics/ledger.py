"""Which pairs are touching: the one part of the physics that is game state."""

from typing import Any, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from ..core.fields import MutableVector
from .body import Body, Piece, can_meet, is_solid, leads
from .collision import Collision, CollisionEnded, CollisionStarted, end_of, start_of, touch_of
from .contact import Contact, Touches, key_of
from .measure import gap_between
from .space import Space
from .tolerances import CONTACT_MARGIN, FLOOR_COSINE, SKIN
from .visits import Visits


@final
class Ledger:
    """The contacts that have started and not ended, oldest first. It is a resource, and so in snapshots."""

    def __init__(self, saved: Any = ()) -> None:
        self.contacts: dict[int, Contact] = {}
        self.started: list[CollisionStarted] = []
        self.ended: list[CollisionEnded] = []
        self.by_entity: dict[int, list[Contact]] | None = None
        self.visits = Visits()
        for a, b, first, gap, normal_x, normal_y, push, grip, *tile in saved:
            second = stand_in(b)
            if tile:
                second.part, second.piece = tile[0], Piece(tile[1], tile[2], None)
            contact = Contact(stand_in(a), second, 1.0, gap, normal_x, normal_y)
            contact.first, contact.push, contact.grip = first, push, grip
            self.contacts[contact.key] = contact
            if tile:
                self.visits.add(contact, tuple(tile[3]))

    def __reduce__(self) -> tuple[Any, ...]:
        saved: list[Any] = []
        for each in self.contacts.values():
            a, b, piece = each.a, each.b, each.b.piece
            row: Any = (a.entity, b.entity, each.first, each.gap, each.normal_x, each.normal_y, each.push, each.grip)
            saved.append(
                row if piece is None else (*row, b.part, piece.column, piece.row, self.visits.by_key[each.key])
            )
        return Ledger, (saved,)

    def in_order(self, near: Touches) -> tuple[list[Contact], list[Contact]]:
        """Split this tick's contacts into lasting ones, with their impulses, and new ones.

        Both are in an order that does not depend on how the broad phase came across them.
        """
        unclaimed = KeyTable(near.keys)
        lasting: list[Contact] = []
        for contact in self.contacts.values():
            number = unclaimed.claim(contact.key)
            if number >= 0 and near.is_alive(number):
                near.update(contact, number)
                lasting.append(contact)
        fresh: list[Contact] = []
        for number in range(len(near.keys)):
            if unclaimed.holds(number) and near.is_alive(number):
                fresh.append(near.contact(number))
        fresh.sort(key=key_of)
        return lasting, fresh

    def begin(self, space: Space, contact: Contact) -> None:
        """Note that two bodies have met, unless they were touching already."""
        if self.contacts.setdefault(contact.key, contact) is not contact:
            return
        if contact.b.part == 0 or self.visits.enter(space.terrain, contact):
            self.started.append(start_of(contact))

    def close_tick(self, space: Space) -> None:
        """End each contact that no longer holds where the bodies have ended up."""
        parted: list[Contact] = []
        for contact in self.contacts.values():
            if not still_holds(space, contact):
                parted.append(contact)
        for contact in parted:
            if contact.b.part != 0:
                self.hand_over(space, contact)
        for contact in parted:
            del self.contacts[contact.key]
            if contact.b.part == 0:
                self.ended.append(end_of(contact))
            elif (cell := self.visits.leave(contact)) is not None:
                self.ended.append(CollisionEnded(contact.a.entity, contact.b.entity, cell))
        self.visits.fresh.clear()
        self.by_entity = None

    def hand_over(self, space: Space, parted: Contact) -> None:
        """Begin the contacts with the tiles that a body has slid on to, so that no tick ends with neither."""
        a = space.current(parted.a)
        if a is None:
            return
        x, y, reach_x, reach_y = a.x_at(1.0), a.y_at(1.0), a.half_width + a.radius, a.half_height + a.radius
        found: list[Body] = []
        space.terrain.search(x - reach_x, y - reach_y, x + reach_x, y + reach_y, found)
        for tile in found:
            if can_meet(a, tile) and is_solid(a, tile):
                gap, normal_x, normal_y = gap_between(space, a, tile, 1.0)
                contact = Contact(a, tile, 1.0, gap, normal_x, normal_y)
                if gap <= CONTACT_MARGIN and self.visits.faces_alike(parted, contact, FLOOR_COSINE):
                    self.begin(space, contact)

    def contacts_of(self, entity: int) -> list[Contact]:
        if self.by_entity is None:
            self.by_entity = {}
            for contact in self.contacts.values():
                self.by_entity.setdefault(contact.a.entity, []).append(contact)
                self.by_entity.setdefault(contact.b.entity, []).append(contact)
        return self.by_entity.get(entity, [])

    def blocking(self, space: Space, entity: int) -> list[tuple[Body, float, float]]:
        """The bodies that an entity rests or presses on, each with the normal that points at the entity."""
        found: list[tuple[Body, float, float]] = []
        for contact in self.contacts_of(entity):
            a, b = space.current(contact.a), space.current(contact.b)
            if a is not None and b is not None and is_solid(a, b):
                sign = 1.0 if a.entity == entity else -1.0
                found.append((b if a.entity == entity else a, sign * contact.normal_x, sign * contact.normal_y))
        return found

    def touching(self, space: Space, entity: int) -> list[Collision]:
        found: list[Collision] = []
        for contact in self.contacts_of(entity):
            a, b = space.collidable(contact.a.entity), space.current(contact.b)
            if a is not None and b is not None:
                collision = touch_of(contact, a, b)
                found.append(collision if a.entity == entity else collision._turned())
        return found


@final
class KeyTable:
    """Finds a key's place in an array. It is a hash table with chains; a dict would make an object of each key."""

    def __init__(self, keys: vec[i64]) -> None:
        size: i64 = 1
        while size < 4 * len(keys):
            size *= 2
        self.mask = size - 1
        self.keys = keys[:]
        self.heads = vec[i32]([-1] * size)
        self.links = vec[i32]([-1] * len(keys))
        for number in range(len(keys)):
            self.links[number] = self.heads[keys[number] & self.mask]
            self.heads[keys[number] & self.mask] = i32(number)

    def claim(self, key: i64) -> i64:
        """Strike a key out, and return its place, or -1."""
        place: i64 = -1
        number = i64(self.heads[key & self.mask])
        while number >= 0:
            if self.keys[number] == key:
                self.keys[number] = -1
                place = max(place, number)
            number = i64(self.links[number])
        return place

    def holds(self, number: i64) -> bool:
        return self.keys[number] >= 0


def stand_in(entity: int) -> Body:
    """A body that only names its entity, until the next tick looks up the real one."""
    body = Body(entity, MutableVector())
    body.alive = False
    return body


def still_holds(space: Space, contact: Contact) -> bool:
    a = contact.a if contact.a.alive else space.collidable(contact.a.entity)
    b = contact.b if contact.b.alive and contact.b.part == 0 else space.current(contact.b)
    if a is None or b is None or not can_meet(a, b):
        return False
    if not leads(a, b):
        a, b = b, a
    contact.a, contact.b = a, b
    contact.gap, contact.normal_x, contact.normal_y = gap_between(space, a, b, 1.0)
    return contact.gap <= (CONTACT_MARGIN if is_solid(a, b) else -SKIN / 2.0)
