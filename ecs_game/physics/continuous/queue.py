"""The impacts still to come in this tick, earliest first: a binary heap over packed arrays."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..narrow.contact import ContactPair, facing_of


@final
class ImpactQueue:
    def __init__(self, room: i64) -> None:
        self.contacts = vec[ContactPair](capacity=room)  # all that were ever pushed
        self.heap = vec[i64](capacity=room)  # the first `count` are indexes into those
        self.ranks = vec[float](capacity=room)  # in step with `heap`
        self.count: i64 = 0

    def push(self, contact: ContactPair) -> None:
        self.contacts = append(self.contacts, contact)
        self.heap, self.ranks = append(self.heap, 0), append(self.ranks, 0.0)
        self.count += 1
        self.rise(self.count - 1, len(self.contacts) - 1, contact.rank)

    def pop(self) -> ContactPair:
        """Move the hole at the top down to a leaf, and let the last entry rise from there."""
        heap, ranks, count = self.heap, self.ranks, self.count - 1
        earliest, self.count = heap[0], count
        slot: i64 = 0
        while 2 * slot + 2 <= count:
            child = 2 * slot + 1
            if ranks[child] == ranks[child + 1]:
                child += i64(self.wins_tie(heap[child + 1], heap[child]))
            else:
                child += i64(ranks[child + 1] < ranks[child])  # a sum, as a branch here is a coin toss
            heap[slot], ranks[slot] = heap[child], ranks[child]
            slot = child
        self.rise(slot, heap[count], ranks[count])
        return self.contacts[earliest]

    def rise(self, slot: i64, number: i64, rank: float) -> None:
        heap, ranks = self.heap, self.ranks
        while slot > 0:
            above = (slot - 1) >> 1
            if rank > ranks[above] or (rank == ranks[above] and not self.wins_tie(number, heap[above])):
                break
            heap[slot], ranks[slot] = heap[above], ranks[above]
            slot = above
        heap[slot], ranks[slot] = number, rank

    def wins_tie(self, first: i64, second: i64) -> bool:
        """Ties go by facing, by entity id, and then to the newer forecast: the order of finding never matters."""
        a, b = self.contacts[first], self.contacts[second]
        if facing_of(a) != facing_of(b):
            return facing_of(a) < facing_of(b)
        return a.key < b.key or (a.key == b.key and a.versions > b.versions)
