"""Which pairs are touching, and which bodies are asleep: the one part of the physics that is game state."""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..broad.terrain import Terrain
from ..events import CollisionEnded, CollisionStarted, end_of, start_of
from ..joints.constraint import Binding
from ..keys import KeyTable
from ..narrow.contact import ContactPair
from ..packed import sorted_order
from .islands import ContactIndex, SleepingIsland
from .rows import Stored, contacts_from_rows, joints_from_rows, rows_of, rows_of_joints
from .visits import Visits


@final
class ContactCache:
    """The contacts that have started and not ended. It is a resource, and so in snapshots."""

    def __init__(self, stored: Stored | None = None) -> None:
        self.awake: list[ContactPair] = []  # oldest first, once `put_in_order` has run
        self.places = KeyTable()  # of the keys in `awake`
        self.is_shuffled = False
        self.index: ContactIndex | None = None  # of `awake`
        self.islands: dict[int, SleepingIsland] = {}  # by each entity that is asleep
        self.leaned_on: dict[int, dict[SleepingIsland, None]] = {}  # by each static entity that they touch
        self.drowsy: dict[
            int, tuple[float, float, float]
        ] = {}  # the still bodies' places and angles at the latest look
        self.joints: Final[dict[int, Binding]] = {}  # by entity
        self.tick: i64 = -1  # of the latest response
        self.visits = Visits()
        self.serial: i64 = 0  # of the next contact
        self.first_of_tick: i64 = 0
        self.started: list[CollisionStarted] = []  # the events of the response under way
        self.starters: list[ContactPair] = []  # in step with those
        self.ended: list[CollisionEnded] = []
        if stored is not None:
            self.load(stored)

    def __reduce__(self) -> tuple[Any, ...]:
        return ContactCache, (self.stored(),)

    def stored(self) -> Stored:
        """As plain data, which does not depend on how the cache came to be."""
        islands = sorted([sorted(island.fingerprints.items()) for island in self.sleeping_islands()])
        drowsy = sorted([(entity, place[0], place[1], place[2]) for entity, place in self.drowsy.items()])
        rows, notes = rows_of(self.everything(), self.places)
        return Stored(rows, notes, islands, drowsy, self.tick if islands else -1, rows_of_joints(self.joints))

    def load(self, stored: Stored) -> None:
        for members in stored.islands:
            island = SleepingIsland()
            for entity, fingerprint in members:
                island.fingerprints[entity] = fingerprint
                self.islands[entity] = island
        self.drowsy = {entity: (x, y, degrees) for entity, x, y, degrees in stored.drowsy}
        self.joints.update(joints_from_rows(stored.joints))
        self.tick = stored.tick
        for contact, is_asleep in contacts_from_rows(stored):
            contact.serial = self.serial
            self.serial += 1
            if contact.visit is not None:
                self.visits.add(contact, contact.visit)
            elif contact.is_shared:
                self.visits.share(contact)
            if not (is_asleep and self.lay_down(contact)) and self.places.add(contact.key):
                self.awake.append(contact)

    def sleeping_islands(self) -> list[SleepingIsland]:
        return list(dict.fromkeys(self.islands.values()))

    def everything(self) -> list[ContactPair]:
        """Awake or not, oldest first."""
        contacts = self.awake.copy()
        for island in self.sleeping_islands():
            contacts += island.contacts
        return oldest_first(contacts)

    def contacts_of(self, entity: i64) -> list[ContactPair]:
        """Oldest first."""
        index, found = self.index, list[ContactPair]()
        if index is None:
            index = self.index = ContactIndex(self.awake)
        index.collect(entity, found)
        if self.islands:
            island = self.islands.get(int(entity))
            for each in self.leaned_on.get(int(entity), {}) if island is None else {island: None}:
                each.collect(entity, found)
        return oldest_first(found) if self.islands or self.is_shuffled else found

    def begin_tick(self, tick: i64) -> None:
        self.tick, self.first_of_tick = tick, self.serial
        self.started, self.starters, self.ended = [], [], []

    def begin(self, terrain: Terrain, contact: ContactPair) -> ContactPair:
        """Note that two shapes have met, unless they were touching already. Returns the contact that is kept."""
        if not self.places.add(contact.key):
            return self.awake[self.places.number_of(contact.key)]
        contact.serial = self.serial
        self.serial += 1
        self.awake.append(contact)
        self.index = None
        if contact.b.cell is not None:
            is_start = self.visits.enter(terrain, contact, self.first_of_tick)
        else:
            is_start = (contact.a.is_alone() and contact.b.is_alone()) or self.visits.share(contact)
        if is_start:
            self.started.append(start_of(contact))
            self.starters.append(contact)
        return contact

    def end(self, contact: ContactPair) -> None:
        """Report a contact that has been taken out of `awake`."""
        visit = contact.visit
        if visit is None:
            if not contact.is_shared or self.visits.unshare(contact):
                self.ended.append(end_of(contact))
        elif self.visits.leave(contact, visit):
            cell = (int(visit.column), int(visit.row))
            self.ended.append(
                CollisionEnded(contact.a.body.entity, contact.b.body.entity, cell, part_a=int(contact.first_part))
            )

    def replace_from(self, place: i64, contacts: list[ContactPair]) -> None:
        """Only the end of the list is written again: it is mostly young contacts that part."""
        if 2 * place < len(self.awake):
            contacts = self.awake[:place] + contacts
            self.awake, self.places, place = [], KeyTable(len(contacts)), 0
        self.places.keep_first(place)
        self.awake[place:] = contacts
        self.index = None
        for contact in contacts:
            self.places.add(contact.key)

    def put_in_order(self) -> None:
        if self.is_shuffled:
            self.replace_from(0, oldest_first(self.awake))
            self.is_shuffled = False

    def lay_down(self, contact: ContactPair) -> bool:
        """Hand a contact to the island that one of its bodies sleeps in, if there is one."""
        island = self.islands.get(int(contact.a.body.entity))
        if island is None:
            return False
        contact.is_measured = False  # an impact may wake it in the middle of a tick
        island.contacts.append(contact)
        if int(contact.b.body.entity) not in island.fingerprints:
            self.leaned_on.setdefault(int(contact.b.body.entity), {})[island] = None
        return True

    def wake(self, island: SleepingIsland) -> None:
        for entity in island.fingerprints:
            self.islands.pop(entity, None)
        for contact in island.contacts:
            if self.places.add(contact.key):
                self.awake.append(contact)
            leaning = self.leaned_on.get(int(contact.b.body.entity))
            if leaning is not None:
                leaning.pop(island, None)
                if not leaning:
                    del self.leaned_on[int(contact.b.body.entity)]
        self.is_shuffled, self.index = True, None


def oldest_first(contacts: list[ContactPair]) -> list[ContactPair]:
    if len(contacts) < 2:
        return contacts
    return [contacts[i64(index)] for index in sorted_order(vec[i64]([contact.serial for contact in contacts]))]
