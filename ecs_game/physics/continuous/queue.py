"""The impacts still to come in this tick, earliest first: a binary heap over packed arrays."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..narrow.contact import ContactPair, facing_of


@final
class ImpactQueue:
    def __init__(self) -> None:
        self.contacts: list[ContactPair] = []  # all that were ever pushed
        self.ranks = vec[float]()  # in step with `contacts`
        self.heap = vec[i64]()  # the first `count` are indexes into both
        self.count: i64 = 0

    def push(self, contact: ContactPair) -> None:
        number = len(self.ranks)
        self.contacts.append(contact)
        self.ranks = append(self.ranks, contact.rank)
        self.heap = append(self.heap, number)
        self.count += 1
        self.rise(self.count - 1, number)

    def pop(self) -> ContactPair:
        """Move the hole at the top down to a leaf, and let the last entry rise from there."""
        heap = self.heap
        earliest = heap[0]
        self.count -= 1
        slot: i64 = 0
        while 2 * slot + 2 <= self.count:
            child = 2 * slot + 1
            child += i64(self.is_earlier(heap[child + 1], heap[child]))  # a sum, as a branch here is a coin toss
            heap[slot] = heap[child]
            slot = child
        self.rise(slot, heap[self.count])
        return self.contacts[earliest]

    def rise(self, slot: i64, number: i64) -> None:
        heap = self.heap
        while slot > 0 and self.is_earlier(number, heap[(slot - 1) >> 1]):
            heap[slot] = heap[(slot - 1) >> 1]
            slot = (slot - 1) >> 1
        heap[slot] = number

    def is_earlier(self, first: i64, second: i64) -> bool:
        """Ties go by facing, by entity id, and then to the newer forecast: the order of finding never matters."""
        rank, other_rank = self.ranks[first], self.ranks[second]
        if rank != other_rank:
            return rank < other_rank
        a, b = self.contacts[first], self.contacts[second]
        if facing_of(a) != facing_of(b):
            return facing_of(a) < facing_of(b)
        return a.key < b.key or (a.key == b.key and a.versions > b.versions)
