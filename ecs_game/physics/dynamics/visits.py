"""Joins a body's contacts with the cells or pieces of one surface, so that crossing it gives one start and one end."""

from typing import Final, final

from ..broad.terrain import Terrain
from ..narrow.contact import ContactPair, Visit
from ..rules import is_solid

SAME_WAY: Final = 0.99  # the least cosine between two normals of one surface

Parts = tuple[tuple[int, int], tuple[int, int]]  # two entities, each with a part


@final
class Visits:
    def __init__(self) -> None:
        self.by_entity: dict[int, dict[int, ContactPair]] = {}  # a body's contacts with tiles, by serial
        self.shared: dict[Parts, tuple[int, int]] = {}  # how many contacts two parts have, and which entity is first

    def add(self, contact: ContactPair, visit: Visit) -> None:
        contact.visit = visit
        visit.contacts += 1
        contacts = self.by_entity.get(int(contact.a.body.entity))
        if contacts is None:
            contacts = self.by_entity[int(contact.a.body.entity)] = {}
        contacts[int(contact.serial)] = contact

    def enter(self, terrain: Terrain, contact: ContactPair, first_of_tick: int) -> bool:
        """Note a new contact with a tile, and tell whether it starts a visit. `first_of_tick` is a serial."""
        cell, others = contact.b.cell, self.by_entity.get(int(contact.a.body.entity))
        assert cell is not None
        if others is not None and is_solid(contact.a, contact.b):
            is_bouncy = max(contact.a.bounce, contact.b.bounce) > 0.0
            for other in others.values():
                if is_bouncy and other.serial >= first_of_tick:
                    break  # a ball that strikes two bricks has hit both
                if (
                    other.visit is not None
                    and other.first_part == contact.first_part
                    and continues(terrain, contact, other)
                ):
                    self.add(contact, other.visit)
                    return False
        self.add(contact, Visit(cell.column, cell.row, contact.normal_x, contact.normal_y))
        return True

    def leave(self, contact: ContactPair, visit: Visit) -> bool:
        """Forget a contact, and tell whether that ends its visit."""
        others = self.by_entity[int(contact.a.body.entity)]
        del others[int(contact.serial)]
        if not others:
            del self.by_entity[int(contact.a.body.entity)]
        visit.contacts -= 1
        return visit.contacts == 0

    def share(self, contact: ContactPair) -> bool:
        """Note a contact of two parts that may have several, and tell whether it is their only one."""
        count, first = self.shared.get(parts_of(contact), (0, int(contact.first)))
        self.shared[parts_of(contact)], contact.is_shared = (count + 1, first), True
        if first != contact.first:
            contact.first, contact.first_part, contact.second_part = first, contact.second_part, contact.first_part
        return count == 0

    def unshare(self, contact: ContactPair) -> bool:
        """Forget such a contact, and tell whether it was the last."""
        count, first = self.shared.pop(parts_of(contact))
        if count > 1:
            self.shared[parts_of(contact)] = count - 1, first
        return count == 1


def parts_of(contact: ContactPair) -> Parts:
    first, second = (int(contact.first), int(contact.first_part)), (int(contact.second()), int(contact.second_part))
    return (first, second) if first[0] < second[0] else (second, first)


def continues(terrain: Terrain, contact: ContactPair, other: ContactPair) -> bool:
    b = contact.b
    if b.body.entity != other.b.body.entity or not faces_alike(other, contact.normal_x, contact.normal_y, SAME_WAY):
        return False
    shape = terrain.current(other.b)
    if shape is None or shape.sensor or shape.cell is None or b.cell is None:
        return False
    known, new = shape.cell.tile, b.cell.tile
    return known is new or (known is not None and new is not None and bool(known.properties == new.properties))


def faces_alike(known: ContactPair, normal_x: float, normal_y: float, least_cosine: float) -> bool:
    visit = known.visit
    return visit is not None and visit.normal_x * normal_x + visit.normal_y * normal_y >= least_cosine
