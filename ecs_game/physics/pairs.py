"""The broad phase's result."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i32, i64

from .body import Body, can_meet


@final
class Pairs:
    """Pairs of bodies. Most are two `slots` in `movers`; the rest are in `firsts` and `seconds`, in step.

    `movers` may change once the tick's response has run. `entities`, which goes by the same slots, never does.
    """

    def __init__(self, movers: list[Body], entities: vec[i64]) -> None:
        self.movers = movers
        self.entities = entities
        self.slots = vec[i32]()
        self.firsts: list[Body] = []
        self.seconds: list[Body] = []

    def add(self, first: Body, second: Body) -> None:
        if can_meet(first, second):
            self.firsts.append(first)
            self.seconds.append(second)

    def drop_masked(self) -> None:
        """Keep of `slots` the pairs that layers and masks let collide."""
        movers, slots = self.movers, self.slots
        wanted = vec[bool]([False] * (len(slots) >> 1))
        for pair in range(len(wanted)):  # a pass that only reads fetches many bodies from memory at once
            wanted[pair] = can_meet(movers[i64(slots[2 * pair])], movers[i64(slots[2 * pair + 1])])
        kept: i64 = 0
        for pair in range(len(wanted)):
            slots[kept], slots[kept + 1] = slots[2 * pair], slots[2 * pair + 1]
            kept += 2 * i64(wanted[pair])
        self.slots = slots[:kept]

    def count(self) -> int:
        """The number of pairs of entities. All the tiles of a layer are one entity."""
        if any(body.part != 0 for body in self.seconds):
            return len(self.ids())
        return len(self.firsts) + len(self.slots) // 2

    def ids(self) -> set[tuple[int, int]]:
        """The entities of each pair, the lower id first."""
        ids = [(int(a.entity), int(b.entity)) for a, b in zip(self.firsts, self.seconds, strict=True)]
        for pair in range(len(self.slots) >> 1):
            first, second = i64(self.slots[2 * pair]), i64(self.slots[2 * pair + 1])
            ids.append((int(self.entities[first]), int(self.entities[second])))
        return {(min(a, b), max(a, b)) for a, b in ids}


def no_pairs() -> Pairs:
    return Pairs([], vec[i64]())
