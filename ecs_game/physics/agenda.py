"""The impacts still to come in this tick, earliest first: a binary heap that compares packed fields."""

from typing import final

from mypy_extensions import i64

from .contact import Contact


@final
class Agenda:
    def __init__(self) -> None:
        self.heap: list[Contact] = []

    def push(self, contact: Contact) -> None:
        heap = self.heap
        slot: i64 = len(heap)
        heap.append(contact)
        while slot > 0:
            parent = heap[(slot - 1) >> 1]
            if not is_earlier(contact, parent):
                break
            heap[slot] = parent
            slot = (slot - 1) >> 1
        heap[slot] = contact

    def pop(self) -> Contact:
        heap = self.heap
        earliest = heap[0]
        last = heap.pop()
        count: i64 = len(heap)
        slot: i64 = 0
        while 2 * slot + 1 < count:
            child = 2 * slot + 1
            if child + 1 < count and is_earlier(heap[child + 1], heap[child]):
                child += 1
            if not is_earlier(heap[child], last):
                break
            heap[slot] = heap[child]
            slot = child
        if count:
            heap[slot] = last
        return earliest


def is_earlier(a: Contact, b: Contact) -> bool:
    """Ties go by entity id, and then to the newer forecast, so that the order of finding never matters."""
    if a.rank != b.rank:
        return a.rank < b.rank
    return a.key < b.key or (a.key == b.key and a.versions > b.versions)
