"""Which pairs are touching: the one part of the physics that is game state."""

from typing import Any, final

from ..core.fields import MutableVector
from .body import Body, can_meet, is_solid, leads
from .collision import Collision, CollisionEnded, CollisionStarted, end_of, start_of, touch_of
from .contact import Contact, key_of
from .measure import gap_between
from .space import Space
from .tolerances import CONTACT_MARGIN, SKIN


@final
class Ledger:
    """The contacts that have started and not ended, oldest first. It is a resource, and so in snapshots."""

    def __init__(self, saved: Any = ()) -> None:
        self.contacts: dict[int, Contact] = {}
        self.started: list[CollisionStarted] = []
        self.ended: list[CollisionEnded] = []
        self.by_entity: dict[int, list[Contact]] | None = None
        for a, b, first, gap, normal_x, normal_y, push, grip in saved:
            contact = Contact(stand_in(a), stand_in(b), 1.0, gap, normal_x, normal_y)
            contact.first, contact.push, contact.grip = first, push, grip
            self.contacts[contact.key] = contact

    def __reduce__(self) -> tuple[Any, ...]:
        saved = [
            (each.a.entity, each.b.entity, each.first, each.gap, each.normal_x, each.normal_y, each.push, each.grip)
            for each in self.contacts.values()
        ]
        return Ledger, (saved,)

    def in_order(self, near: list[Contact]) -> tuple[list[Contact], list[Contact]]:
        """Split this tick's contacts into lasting ones, with their impulses, and new ones.

        Both are in an order that does not depend on how the broad phase came across them.
        """
        fresh: list[Contact] = []
        for contact in near:
            if not (contact.a.alive and contact.b.alive):
                continue
            known = self.contacts.get(contact.key)
            if known is None:
                fresh.append(contact)
            else:
                known.a, known.b, known.gap, known.friction = contact.a, contact.b, contact.gap, contact.friction
                known.normal_x, known.normal_y = contact.normal_x, contact.normal_y
                known.pending = True
        lasting: list[Contact] = []
        for contact in self.contacts.values():
            if contact.pending:
                contact.pending = False
                lasting.append(contact)
        fresh.sort(key=key_of)
        return lasting, fresh

    def begin(self, contact: Contact) -> None:
        """Note that two bodies have met, unless they were touching already."""
        if self.contacts.setdefault(contact.key, contact) is contact:
            self.started.append(start_of(contact))

    def close_tick(self, space: Space) -> None:
        """End each contact that no longer holds where the bodies have ended up."""
        parted: list[Contact] = []
        for contact in self.contacts.values():
            if not still_holds(space, contact):
                parted.append(contact)
        for contact in parted:
            del self.contacts[contact.key]
            self.ended.append(end_of(contact))
        self.by_entity = None

    def touching(self, space: Space, entity: int) -> list[Collision]:
        if self.by_entity is None:
            self.by_entity = {}
            for contact in self.contacts.values():
                self.by_entity.setdefault(contact.a.entity, []).append(contact)
                self.by_entity.setdefault(contact.b.entity, []).append(contact)
        found: list[Collision] = []
        for contact in self.by_entity.get(entity, []):
            a, b = space.collidable(contact.a.entity), space.collidable(contact.b.entity)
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
    a = contact.a if contact.a.alive else space.collidable(contact.a.entity)
    b = contact.b if contact.b.alive else space.collidable(contact.b.entity)
    if a is None or b is None or not can_meet(a, b):
        return False
    if not leads(a, b):
        a, b = b, a
    contact.a, contact.b = a, b
    contact.gap, contact.normal_x, contact.normal_y = gap_between(space, a, b, 1.0)
    return contact.gap <= (CONTACT_MARGIN if is_solid(a, b) else -SKIN / 2.0)
