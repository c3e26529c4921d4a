"""Joins a body's contacts with the cells of one surface, so that crossing it gives one start and one end."""

from typing import Final, final

from ..body import is_solid
from ..broad.terrain import Terrain
from ..narrow.contact import ContactPair, Visit

SAME_WAY: Final = 0.99  # the least cosine between two normals of one surface


@final
class Visits:
    def __init__(self) -> None:
        self.by_entity: dict[int, dict[int, ContactPair]] = {}  # a body's contacts with tiles, by serial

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
                if other.visit is not None and continues(terrain, contact, other):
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
