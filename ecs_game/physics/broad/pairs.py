"""The broad phase's result."""

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from ..body import Shape
from ..packed import falses
from ..rules import can_meet
from .paths import Paths


@final
class Pairs:
    """Pairs of shapes. Most are two `slots` in `shapes`; the rest are in `firsts` and `seconds`, in step."""

    def __init__(self, paths: Paths, has_pieces: bool) -> None:
        self.shapes: Final = paths.shapes  # until the next move
        self.entities: Final = paths.entities  # for good
        self.slots = vec[i32]()
        self.firsts: Final[list[Shape]] = []
        self.seconds: Final[list[Shape]] = []
        self.has_tiles = False
        self.has_pieces = has_pieces  # some collider has several shapes
        self.far_shapes: list[Shape] = []  # they are paired with the tiles on their paths, not all in their boxes

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return iter(self.ids())

    def add(self, first: Shape, second: Shape) -> None:
        if can_meet(first, second):
            self.firsts.append(first)
            self.seconds.append(second)

    def drop_masked(self) -> None:
        """Keep of `slots` the pairs that layers and masks let collide."""
        shapes, slots = self.shapes, self.slots
        wanted = falses(len(slots) >> 1)
        for pair in range(len(wanted)):  # a pass that only reads fetches many shapes from memory at once
            wanted[pair] = can_meet(shapes[i64(slots[2 * pair])], shapes[i64(slots[2 * pair + 1])])
        kept: i64 = 0
        for pair in range(len(wanted)):
            slots[kept], slots[kept + 1] = slots[2 * pair], slots[2 * pair + 1]
            kept += 2 * i64(wanted[pair])
        self.slots = slots[:kept]

    def count(self) -> int:
        """The number of pairs of entities. All the tiles of a layer are one entity."""
        return len(self.ids()) if self.has_tiles or self.has_pieces else len(self.firsts) + len(self.slots) // 2

    def ids(self) -> set[tuple[int, int]]:
        """The entities of each pair, the lower id first."""
        ids = {ids_of(a.body.entity, b.body.entity) for a, b in zip(self.firsts, self.seconds, strict=True)}
        for pair in range(len(self.slots) >> 1):
            ids.add(ids_of(self.entities[i64(self.slots[2 * pair])], self.entities[i64(self.slots[2 * pair + 1])]))
        return {pair for pair in ids if pair[0] != pair[1]} if self.has_pieces else ids


def ids_of(a: i64, b: i64) -> tuple[int, int]:
    return int(min(a, b)), int(max(a, b))
