"""Islands: the groups of bodies that contacts join. What cannot be pushed joins nothing."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from ..keys import KeyTable
from ..narrow.contact import ContactPair
from ..packed import falses, nones, zeros_i32

MOST_SCANS: Final[i64] = 4  # of a list of contacts. Indexing it costs several.


@final
class Islands:
    """Union-find over numbered bodies. Each island is marked or not."""

    def __init__(self, count: i64) -> None:
        self.parents: Final = zeros_i32(count)
        self.marks: Final = falses(count)
        for number in range(count):
            self.parents[number] = i32(number)

    def root(self, number: i64) -> i64:
        above = i64(self.parents[number])
        while i64(self.parents[above]) != above:
            above = i64(self.parents[above])
            self.parents[number] = i32(above)
            number, above = above, i64(self.parents[above])
        return above

    def join(self, first: i64, second: i64, mark: bool = False) -> None:
        first, second = self.root(first), self.root(second)
        low, high = min(first, second), max(first, second)
        self.parents[high] = i32(low)
        self.marks[low] = mark or self.marks[low] or self.marks[high]

    def flatten(self) -> None:
        """Point each body straight at its root, which always has a lower number. Asking is then free of guesses."""
        parents = self.parents
        for number in range(len(parents)):
            parents[number] = parents[i64(parents[number])]

    def mark(self, number: i64) -> None:
        self.marks[self.root(number)] = True

    def roots_if_marked(self) -> vec[i32]:
        """By body: the root of its island, or 0 if that is not marked. Call `flatten` first."""
        marks = self.marks
        return vec[i32]([root * i32(marks[i64(root)]) for root in self.parents])

    def is_marked(self, number: i64) -> bool:
        return self.marks[self.root(number)]


@final
class ContactIndex:
    """Finds an entity's contacts in a list, in the list's order.

    Most games ask about one or two entities in a tick, so the first searches read the list. After those, each entity
    gets a linked list of its contacts' ends.
    """

    def __init__(self, contacts: list[ContactPair]) -> None:
        self.contacts = contacts
        self.searches: i64 = 0
        self.entities = KeyTable()
        self.heads = vec[i32]()
        self.nexts = vec[i32]()

    def link_all(self) -> None:
        count: i64 = len(self.contacts)
        self.entities, self.heads, self.nexts = KeyTable(count), nones(2 * count), nones(2 * count)
        for number in range(count - 1, -1, -1):
            self.link(self.contacts[number].first, 2 * number)
            self.link(self.contacts[number].second(), 2 * number + 1)

    def link(self, entity: i64, end: i64) -> None:
        self.entities.add(entity)
        place = self.entities.number_of(entity)
        self.nexts[end], self.heads[place] = self.heads[place], i32(end)

    def collect(self, entity: i64, found: list[ContactPair]) -> None:
        self.searches += 1
        if self.searches <= MOST_SCANS:
            for contact in self.contacts:
                if contact.first == entity or contact.second() == entity:
                    found.append(contact)
            return
        if self.searches == MOST_SCANS + 1:
            self.link_all()
        place = self.entities.number_of(entity)
        end = i64(-1) if place < 0 else i64(self.heads[place])
        while end >= 0:
            found.append(self.contacts[end >> 1])
            end = i64(self.nexts[end])


@final
class SleepingIsland:
    """Bodies that are asleep, each with a fingerprint of itself and its surroundings, and their contacts."""

    def __init__(self) -> None:
        self.fingerprints: dict[int, int] = {}
        self.contacts: list[ContactPair] = []
        self.index: ContactIndex | None = None

    def collect(self, entity: i64, found: list[ContactPair]) -> None:
        index = self.index
        if index is None:
            index = self.index = ContactIndex(self.contacts)
        index.collect(entity, found)
