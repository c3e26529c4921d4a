"""Turns the drawn components of a world into one list of blits.

Each keeps its picture until it is edited, and the list keeps its order until a `z` changes. A frame then costs
one pass that blends, culls and floors the positions.
"""

from math import floor
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from ..core.fields import MutableVector, Stamped, watch
from ..core.store import Store

# Pixels. A jump this much longer than the velocity explains is a teleport, and is not drawn part-way.
LONGEST_GLIDE: Final = 32.0


@final
@mypyc_attr(acyclic=True)
class Sprite:
    """One drawn component. `left` and `top` lead from the position to the picture's corner."""

    def __init__(self, entity: i64, rank: i64, look: Stamped, position: MutableVector) -> None:
        self.position = position
        self.look = look
        self.velocity: MutableVector | None = None
        self.collider: Stamped | None = None
        self.revision: i64 = -1
        self.picture: object = None
        self.previous_x = position.x
        self.previous_y = position.y
        self.left = 0.0
        self.top = 0.0
        self.width = 0.0
        self.height = 0.0
        self.z = 0.0
        self.entity = entity
        self.rank = rank  # among the looks of one entity
        self.alive = True

    def edits(self) -> i64:
        collider = self.collider
        return self.look._revision if collider is None else max(self.look._revision, collider._revision)

    def place(self, blend: float, dt: float) -> tuple[float, float]:
        """Where it is `blend` of the way through the latest tick."""
        x, y = self.position.x, self.position.y
        jump_x, jump_y = x - self.previous_x, y - self.previous_y
        jump = abs(jump_x) + abs(jump_y)
        if jump > LONGEST_GLIDE:
            velocity = self.velocity
            if velocity is None or jump > LONGEST_GLIDE + (abs(velocity.x) + abs(velocity.y)) * dt:
                return x, y
        return x - jump_x * (1.0 - blend), y - jump_y * (1.0 - blend)


@final
class Sprites:
    """The sprites of one world, kept in step with its components."""

    def __init__(self, store: Store, position: type, velocity: type, collider: type, *looks: type) -> None:
        self.store = store
        self.types = (position, velocity, collider)
        self.looks = looks
        self.watcher = store.watch((position, velocity, collider, *looks))
        self.by_entity: dict[int, list[Sprite]] = {}
        self.ordered: list[Sprite] = []
        self.unsorted = False
        self.some_dropped = False
        self.painter: Any = None

    def remember_places(self) -> None:
        """Note where everything is before a tick, to draw it part-way afterwards."""
        for sprite in self.ordered:
            sprite.previous_x = sprite.position.x
            sprite.previous_y = sprite.position.y

    def sync(self, painter: Any) -> None:
        """Take in structural changes, and have `painter` make the picture of each look that was edited."""
        if painter is not self.painter:
            self.painter = painter
            for sprite in self.ordered:
                sprite.revision = -1
        for entity in self.store.take_changes(self.watcher, self.by_entity, self.types[0]):
            self.load(entity)
        if self.some_dropped:
            self.ordered = [sprite for sprite in self.ordered if sprite.alive]
            self.some_dropped = False
        for sprite in self.ordered:
            if sprite.revision != sprite.edits():
                self.paint(sprite)
        if self.unsorted:
            self.ordered.sort(key=drawing_order)
            self.unsorted = False

    def blits(self, blend: float, dt: float, width: float, height: float) -> list[Any]:
        """`(picture, (x, y))` for each sprite that shows on a screen of this size, back to front."""
        found: list[Any] = []
        for sprite in self.ordered:
            x, y = sprite.place(blend, dt)
            x += sprite.left
            y += sprite.top
            if -sprite.width < x < width and -sprite.height < y < height and sprite.picture is not None:
                found.append((sprite.picture, (floor(x), floor(y))))
        return found

    def load(self, entity: int) -> None:
        former = self.by_entity.pop(entity, [])
        position = self.store.try_get(entity, self.types[0])
        current: list[Sprite] = []
        for rank, kind in enumerate(self.looks):
            look = None if position is None else self.store.try_get(entity, kind)
            if look is None:
                continue
            same = [sprite for sprite in former if sprite.look is look and sprite.position is position]
            sprite = same[0] if same else self.append(Sprite(entity, rank, look, position))
            collider = self.store.try_get(entity, self.types[2])
            if collider is not sprite.collider:
                sprite.collider = collider
                sprite.revision = -1
            sprite.velocity = self.store.try_get(entity, self.types[1])
            current.append(sprite)
        for sprite in former:
            if sprite not in current:
                sprite.alive = False
                self.some_dropped = True
        if current:
            self.by_entity[entity] = current

    def append(self, sprite: Sprite) -> Sprite:
        if self.ordered:
            last = self.ordered[-1]
            sprite.z = last.z  # so that painting it asks for a sort only if it belongs elsewhere
            self.unsorted = self.unsorted or drawing_order(sprite) < drawing_order(last)
        self.ordered.append(sprite)
        return sprite

    def paint(self, sprite: Sprite) -> None:
        look: Any = sprite.look
        picture, left, top, width, height = self.painter.picture(look, sprite.collider, sprite.entity)
        sprite.picture, sprite.left, sprite.top, sprite.width, sprite.height = picture, left, top, width, height
        z: float = look.z
        if z != sprite.z:
            sprite.z = z
            self.unsorted = True
        watch(sprite.look)
        if sprite.collider is not None:
            watch(sprite.collider)
        sprite.revision = sprite.edits()


def drawing_order(sprite: Sprite) -> tuple[float, int, int]:
    return sprite.z, sprite.entity, sprite.rank
