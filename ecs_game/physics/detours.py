"""An index of the bodies that a bounce has sent far outside the box that the broad phase filed them under.

An Index cannot grow, so arrivals wait in a short list. A full list becomes an Index, and indexes of equal size
merge, like the digits of a binary counter.
"""

from typing import Final, final

from .body import Body
from .index import Index, index_of

MOST_WAITING: Final = 16


@final
class Detours:
    def __init__(self) -> None:
        self.waiting: list[Body] = []
        self.groups: list[list[Body]] = []
        self.indexes: list[Index] = []

    def add(self, body: Body) -> None:
        body.fit_box()
        self.waiting.append(body)
        if len(self.waiting) < MOST_WAITING:
            return
        group = self.waiting
        self.waiting = []
        while self.groups and len(self.groups[-1]) <= len(group):
            group += self.groups.pop()
            self.indexes.pop()
        group = list(dict.fromkeys(group))
        self.groups.append(group)
        self.indexes.append(index_of(group))

    def search(self, left: float, top: float, right: float, bottom: float, found: list[Body]) -> None:
        """Add to `found` the bodies whose new boxes overlap this one. A body may come more than once."""
        for index in self.indexes:
            index.search(left, top, right, bottom, found)
        for body in self.waiting:
            if body.box_overlaps(left, top, right, bottom):
                found.append(body)
