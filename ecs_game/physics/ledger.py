"""Which pairs are touching: the one part of the physics that is game state."""

from typing import Any, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from ..core.fields import MutableVector
from .body import Body, Piece, can_meet, is_solid, leads
from .collision import Collision, CollisionEnded, CollisionStarted, end_of, start_of, touch_of
from .contact import Contact, Touches, key_of
from .keys import KeyTable
from .measure import gap_between
from .space import Space
from .tolerances import CONTACT_MARGIN, FLOOR_COSINE, SKIN
from .visits import Visits


@final
class Ledger:
    """The contacts that have started and not ended, oldest first. It is a resource, and so in snapshots."""

    def __init__(self, saved: Any = ()) -> None:
        self.current: list[Contact] = []
        self.places = KeyTable()  # of the keys in `current`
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
            if self.places.add(contact.key):
                self.current.append(contact)
            if tile:
                self.visits.add(contact, tuple(tile[3]))

    def __reduce__(self) -> tuple[Any, ...]:
        saved: list[Any] = []
        for each in self.current:
            a, b, piece = each.a, each.b, each.b.piece
            row: Any = (a.entity, b.entity, each.first, each.gap, each.normal_x, each.normal_y, each.push, each.grip)
            saved.append(
                row if piece is None else (*row, b.part, piece.column, piece.row, self.visits.by_key[each.key])
            )
        return Ledger, (saved,)

    def match(self, near: Touches) -> tuple[vec[i32], list[Contact]]:
        """For each of `current`, its place in `near` or -1; and a contact for each pair that is new.

        Both are in an order that does not depend on how the broad phase came across them.
        """
        places = self.places.numbers_of(near.keys, near.count)
        numbers = vec[i32]([-1] * len(self.current))
        fresh: list[Contact] = []
        for number in range(near.count):
            if places[number] >= 0:
                numbers[i64(places[number])] = i32(number)
            elif near.is_alive(number):
                fresh.append(near.contact(number))
        fresh.sort(key=key_of)
        return numbers, fresh

    def begin(self, space: Space, contact: Contact) -> None:
        """Note that two bodies have met, unless they were touching already."""
        if not self.places.add(contact.key):
            return
        self.current.append(contact)
        if contact.b.part == 0 or self.visits.enter(space.terrain, contact):
            self.started.append(start_of(contact))

    def close_tick(self, space: Space) -> None:
        """End each contact that no longer holds where the bodies have ended up."""
        parted: list[Contact] = []
        later: list[Contact] = []  # those that hold, after the first that does not
        for contact in self.current:
            if not still_holds(space, contact):
                parted.append(contact)
            elif parted:
                later.append(contact)
        known: i64 = len(self.current)
        for contact in parted:
            if contact.b.part != 0:
                self.hand_over(space, contact)
        if parted:
            self.replace_from(known - len(parted) - len(later), later + self.current[known:])
        for contact in parted:
            if contact.b.part == 0:
                self.ended.append(end_of(contact))
            elif (cell := self.visits.leave(contact)) is not None:
                self.ended.append(CollisionEnded(contact.a.entity, contact.b.entity, cell))
        self.visits.fresh.clear()
        self.by_entity = None

    def replace_from(self, place: i64, contacts: list[Contact]) -> None:
        """Only the end of the ledger is written again: it is mostly young contacts that part."""
        self.places.keep_first(place)
        self.current[place:] = contacts
        for contact in contacts:
            self.places.add(contact.key)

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
            for contact in self.current:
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


def stand_in(entity: int) -> Body:
    """A body that only names its entity, until the next tick looks up the real one."""
    body = Body(entity, MutableVector())
    body.alive = False
    return body


def still_holds(space: Space, contact: Contact) -> bool:
    if not contact.has_its_bodies():
        a, b = space.current(contact.a), space.current(contact.b)
        if a is None or b is None or not can_meet(a, b):
            return False
        contact.a, contact.b = (a, b) if leads(a, b) else (b, a)
    return holds_at_end(space, contact, contact.a, contact.b)


def holds_at_end(space: Space, contact: Contact, a: Body, b: Body) -> bool:
    if not can_meet(a, b):
        return False
    contact.gap, contact.normal_x, contact.normal_y = gap_between(space, a, b, 1.0)
    return contact.gap <= (CONTACT_MARGIN if is_solid(a, b) else -SKIN / 2.0)
