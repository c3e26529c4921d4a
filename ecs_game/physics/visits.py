"""Joins a body's contacts with the cells of one surface, so that crossing it gives one start and one end."""

from typing import Final, final

from .body import is_solid
from .contact import Contact
from .terrain import Terrain

SAME_WAY: Final = 0.99  # the least cosine between two normals of one surface

# A number that tells it from the body's other visits, the column and row at which it began, and the normal there.
Visit = tuple[int, int, int, float, float]


@final
class Visits:
    def __init__(self) -> None:
        self.by_key: dict[int, Visit] = {}
        self.by_entity: dict[int, list[Contact]] = {}
        self.fresh: set[int] = set()  # the keys of the contacts that began in this tick

    def add(self, contact: Contact, visit: Visit) -> None:
        self.by_key[contact.key] = visit
        self.by_entity.setdefault(contact.a.entity, []).append(contact)

    def enter(self, terrain: Terrain, contact: Contact) -> bool:
        """Note a new contact with a tile, and tell whether it starts a visit."""
        piece = contact.b.piece
        assert piece is not None
        self.fresh.add(contact.key)
        number = 0
        for other in self.by_entity.get(contact.a.entity, []):
            visit = self.by_key[other.key]
            if self.continues(terrain, contact, other):
                self.add(contact, visit)
                return False
            number = max(number, visit[0] + 1)
        self.add(contact, (number, piece.column, piece.row, contact.normal_x, contact.normal_y))
        return True

    def continues(self, terrain: Terrain, contact: Contact, other: Contact) -> bool:
        a, b = contact.a, contact.b
        if b.entity != other.b.entity or not is_solid(a, b) or not self.faces_alike(other, contact, SAME_WAY):
            return False
        if other.key in self.fresh and max(a.bounce, b.bounce) > 0.0:
            return False  # a ball that strikes two bricks has hit both
        tile = terrain.current(other.b)
        if tile is None or tile.sensor or tile.piece is None or b.piece is None:
            return False
        return bool(tile.piece.tile.properties == b.piece.tile.properties)

    def faces_alike(self, known: Contact, new: Contact, least_cosine: float) -> bool:
        visit = self.by_key[known.key]
        return visit[3] * new.normal_x + visit[4] * new.normal_y >= least_cosine

    def leave(self, contact: Contact) -> tuple[int, int] | None:
        """Forget a contact. If that ends its visit, return the cell at which the visit began."""
        visit = self.by_key.pop(contact.key)
        others = self.by_entity[contact.a.entity]
        others.remove(contact)
        if not others:
            del self.by_entity[contact.a.entity]
        for other in others:
            if self.by_key[other.key][0] == visit[0]:
                return None
        return visit[1], visit[2]
