"""The tile layers of one world, and the search for the tiles along a path.

A tile's shape may be forgotten and made again, so it is known by its entity and `tag`, never by identity.
"""

from typing import Final, final

from mypy_extensions import i64

from ...core.fields import MutableVector
from ...core.store import Store
from ...geometry.rounded import NEVER, sweep
from ...maps.layer import TileGrid
from ..body import UNPUSHABLE, Shape
from ..data import ComponentTypes
from ..packed import AABB, boxes_overlap, union
from ..rules import can_meet
from ..shapes.tiles import Tiles
from ..tolerances import CONTACT_MARGIN, SKIN
from .linked_hash import LinkedHash
from .size_classes import ANY_LAYER

STRIDE: Final = 2.0  # cells; a longer path is searched piece by piece
FEW_LAYERS: Final = 3  # testing this many is quicker than asking a hash


@final
class Terrain:
    def __init__(self, store: Store, types: ComponentTypes) -> None:
        self.store = store
        self.types = types
        self.watcher = store.watch((types.tile_layer,))
        self.components: dict[int, TileGrid] = {}
        self.known: dict[int, Tiles] = {}  # the orthogonal layers that have a Position
        self.left_out: list[TileGrid] = []  # the others
        self.layers: list[Tiles] = []  # those of `known` that have something to collide with, by entity
        self.extents = LinkedHash()  # of `layers`
        self.is_stale = False

    def has_news(self) -> bool:
        if self.is_stale or self.watcher.has_news() or self.left_out:
            return True
        return len(self.known) > 0 and any(not tiles.is_current() for tiles in self.known.values())

    def read(self) -> list[AABB]:
        """Take in new and removed layers, and edits to their tiles, settings and positions. Returns where."""
        self.is_stale = True  # until this has gone through
        if self.watcher.has_news():
            for entity in self.store.take_changes(self.watcher, self.components, self.types.tile_layer):
                self.components.pop(entity, None)
                if (added := self.store.try_get(entity, self.types.tile_layer)) is not None:
                    self.components[entity] = added
        known: dict[int, Tiles] = {}
        changed: list[AABB] = []
        self.left_out = []
        for entity in sorted(self.components):
            layer, former = self.components[entity], self.known.get(entity)
            position: MutableVector | None = self.store.try_get(entity, self.types.position)
            if position is None or layer.orientation != "orthogonal":
                self.left_out.append(layer)
            elif former is not None and former.layer is layer and former.position is position and former.is_current():
                known[entity] = former
            else:
                tiles = known[entity] = Tiles(entity, position, layer, former)
                changed += [tiles.bounds] if former is None else tiles.changes_since(former)
        changed += [tiles.bounds for entity, tiles in self.known.items() if entity not in known]
        self.known, self.is_stale = known, False
        self.layers = [tiles for tiles in known.values() if tiles.has_shapes()]
        self.extents = LinkedHash()
        if len(self.layers) > FEW_LAYERS:
            for tiles in self.layers:
                self.extents.add(tiles.model, tiles.bounds)
        return changed

    def layers_at(self, box: AABB) -> list[Tiles]:
        """At least those layers that reach a box, by entity."""
        if len(self.layers) <= FEW_LAYERS:
            return self.layers
        models: list[Shape] = []
        self.extents.search(box, ANY_LAYER, -1, models)
        layers = [self.known[int(model.body.entity)] for model in models]
        if len(layers) > 1:
            layers.sort(key=entity_of)
        return layers

    def search(self, box: AABB, found: list[Shape]) -> None:
        """Add to `found` the tiles whose boxes overlap this one."""
        for tiles in self.layers_at(box):
            tiles.search(box, found)

    def current(self, former: Shape) -> Shape | None:
        """The shape that a tile has now, or None if its cell holds something else."""
        tiles, cell = self.known.get(int(former.body.entity)), former.cell
        shape = None if tiles is None or cell is None else tiles.at(cell.column, cell.row)
        while shape is not None and shape.tag != former.tag:
            shape = shape.next
        return shape


def entity_of(tiles: Tiles) -> int:
    return int(tiles.entity)


def is_clear(box: AABB, layers: list[Tiles]) -> bool:
    """Whether a quick test shows that no tile is in a box."""
    return all(not boxes_overlap(tiles.bounds, box) or tiles.is_clear(box) for tiles in layers)


def search_path(shape: Shape, layers: list[Tiles], found: list[Shape]) -> bool:
    """Add to `found` the tiles near the rest of a shape's path.

    Of a long path, only those up to one that must stop it are added. Returns whether it was a long one.
    """
    box, was_long = shape.swept_box(CONTACT_MARGIN), False
    for tiles in layers:
        if not (boxes_overlap(tiles.bounds, box) and can_meet(shape, tiles.model)):
            continue
        if is_long(shape, tiles, 1.0 - shape.body.time):
            was_long = True
            follow(shape, tiles, found)
        else:
            tiles.search(box, found)
    return was_long


def is_long(shape: Shape, tiles: Tiles, span: float) -> bool:
    size = max(max(tiles.width, tiles.height), max(shape.half_width, shape.half_height) + shape.radius)
    return max(abs(shape.body.move_x), abs(shape.body.move_y)) * span > STRIDE * size


def follow(shape: Shape, tiles: Tiles, found: list[Shape]) -> None:
    """Halve the path until its pieces are short, nearest first, passing over those that cross no chunk."""
    seen: set[i64] = set()
    spans = [(shape.body.time, 1.0)]
    stop = NEVER
    while spans:
        start, end = spans.pop()
        if start > stop:
            return
        first = shape.box_at(shape.x_at(start), shape.y_at(start), CONTACT_MARGIN)
        last = shape.box_at(shape.x_at(end), shape.y_at(end), CONTACT_MARGIN)
        box = union(first, last)
        if is_long(shape, tiles, end - start):
            if tiles.places(tiles.window(box), 1):
                spans.append(((start + end) / 2.0, end))
                spans.append((start, (start + end) / 2.0))
            continue
        near: list[Shape] = []
        tiles.search(box, near)
        for tile in near:
            if tile.tag not in seen:
                seen.add(tile.tag)
                found.append(tile)
                stop = min(stop, sure_stop(shape, tile))


def sure_stop(shape: Shape, tile: Shape) -> float:
    """The moment at which a tile is certain to end a path, or NEVER."""
    body = shape.body
    if body.kind < UNPUSHABLE or body.sunk or shape.sensor or tile.sensor or tile.one_way or tile.slope is not None:
        return NEVER
    if shape.is_general or tile.is_general:
        return NEVER
    rest = 1.0 - body.time
    half_width, half_height = shape.half_width + tile.half_width, shape.half_height + tile.half_height
    x, y = shape.x_at(body.time) - tile.offset_x, shape.y_at(body.time) - tile.offset_y
    time = sweep(
        x, y, body.move_x * rest, body.move_y * rest, half_width, half_height, shape.radius + tile.radius, SKIN
    )
    return body.time + time[0] * rest if 0.0 < time[0] < NEVER else NEVER
