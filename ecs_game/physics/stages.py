"""The resources in which the collision stages leave their results."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, final

from ..errors import MissingError
from .body import Body, can_meet, leads
from .collision import Collision, collision_of
from .contact import Contact, Findings
from .pairs import Pairs, no_pairs
from .space import Space


@final
class CandidatePairs:
    """The resource that `broad_phase` leaves: pairs of entities that may collide in this tick.

    It iterates as `(lower id, higher id)`, in order. Make one from a list to feed `narrow_phase` alone.
    """

    _derived: ClassVar[bool] = True
    _added_to: ClassVar[object] = None  # `add_resource` asks in every tick, and a missing attribute is slow
    _when_missing: ClassVar[str] = "Run broad_phase first, or add world.add_resource(CandidatePairs([(a, b)]))."

    def __init__(self, pairs: Iterable[tuple[int, int]] = ()) -> None:
        self._given = {(min(a, b), max(a, b)) for a, b in pairs if a != b}
        self._found: Pairs | None = None

    def __len__(self) -> int:
        return len(self._given) if self._found is None else self._found.count()

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return iter(sorted(self._given if self._found is None else self._found.ids()))

    def __repr__(self) -> str:
        return f"CandidatePairs({list(self)})"

    def _bodies(self, space: Space) -> Pairs:
        if self._found is space.pairs:
            return space.pairs
        pairs = no_pairs()
        for first, second in self._given if self._found is None else still_collidable(space, self._found):
            a, b = body_of(space, first), body_of(space, second)
            if a is not None and b is not None:
                pairs.add(a, b)
            for body, layer in ((a, second), (b, first)):
                if body is not None and layer in space.terrain.known:
                    for tile in space.terrain.along(body):
                        if tile.entity == layer:
                            pairs.add(body, tile)
        return pairs


@final
class Contacts:
    """The resource that `narrow_phase` leaves: a `Collision` for each pair that touches or will in this tick.

    It iterates in time order. Make one from a list to feed `response` alone.
    """

    _derived: ClassVar[bool] = True
    _added_to: ClassVar[object] = None
    _when_missing: ClassVar[str] = (
        "Run narrow_phase first, or add world.add_resource(Contacts([Collision(a, b, normal=(0, -1), depth=1)]))."
    )

    def __init__(self, collisions: Iterable[Collision] = ()) -> None:
        self._given = list(collisions)
        self._found: Findings | None = None
        self._spent = False

    def __len__(self) -> int:
        return len(self._given) if self._found is None else self._found.near.count + len(self._found.foreseen)

    def __iter__(self) -> Iterator[Collision]:
        if self._found is None:
            return iter(self._given)
        found = [collision_of(contact) for contact in self._found.contacts()]
        return iter(sorted(found, key=lambda collision: (collision.time, collision.a, collision.b)))

    def __repr__(self) -> str:
        return f"Contacts({list(self)})"

    def _take(self, space: Space) -> Findings:
        """The contacts to respond to. They are responded to once."""
        if self._spent:
            return Findings(space, 0)
        self._spent = True
        if self._found is not None:
            return self._found
        findings = Findings(space, len(self._given))
        for collision in self._given:
            a, b = body_of(space, collision.a), body_of(space, collision.b)
            if collision.cell is not None:
                a, b = (
                    tile_of(space, collision.a, collision.cell) or a,
                    tile_of(space, collision.b, collision.cell) or b,
                )
            if a is None or b is None or not can_meet(a, b):
                continue
            normal_x, normal_y = collision.normal
            if not leads(a, b):
                a, b, normal_x, normal_y = b, a, -normal_x, -normal_y
            if collision.time > 0.0:
                findings.foreseen.append(Contact(a, b, collision.time, -collision.depth, normal_x, normal_y))
            else:
                findings.near.add(a, b, -collision.depth, normal_x, normal_y)
        return findings


def still_collidable(space: Space, earlier: Pairs) -> set[tuple[int, int]]:
    """What is left of the pairs of an earlier broad phase."""
    return {
        pair
        for pair in earlier.ids()
        if all(space.collidable(entity) is not None or entity in space.terrain.known for entity in pair)
    }


def tile_of(space: Space, entity: int, cell: tuple[int, int]) -> Body | None:
    tiles = space.terrain.known.get(entity)
    bodies = [] if tiles is None else tiles.at(cell[0], cell[1])
    return bodies[0] if bodies else None


def body_of(space: Space, entity: int) -> Body | None:
    body = space.collidable(entity)
    if body is None and space.store.alive(entity) and entity not in space.terrain.known:
        raise MissingError(f"Entity {entity} is in a pair or contact, but lacks a Position or a Collider. Add both.")
    return body
