"""The tile layers of one world, and the search for the tiles along a path.

A tile's body may be forgotten and made again at any moment, so it is known by its entity and `part`, never by identity.
"""

from typing import Any, Final, final

from ..core.store import Store
from ..geometry.rounded import NEVER, sweep
from .body import DYNAMIC, Body, can_meet
from .tiles import Tiles
from .tolerances import CONTACT_MARGIN, SKIN

STRIDE: Final = 2.0  # cells; a longer path is searched piece by piece


@final
class Terrain:
    def __init__(self, store: Store, position: type, tile_layer: type) -> None:
        self.store = store
        self.types = (position, tile_layer)
        self.watcher = store.watch((tile_layer,))
        self.components: dict[int, Any] = {}
        self.known: dict[int, Tiles] = {}
        self.layers: list[Tiles] = []  # those that have something to collide with

    def sync(self) -> None:
        """Take in new and removed layers, and edits to their tiles, settings and positions. Only `Space` calls it."""
        if self.watcher.has_news():
            for entity in self.store.take_changes(self.watcher, self.components, self.types[1]):
                self.components[entity] = self.store.try_get(entity, self.types[1])
                if self.components[entity] is None:
                    del self.components[entity]
        if not (self.components or self.known):
            return
        known: dict[int, Tiles] = {}
        for entity in sorted(self.components):
            layer, position = self.components[entity], self.store.try_get(entity, self.types[0])
            if position is not None and layer.orientation == "orthogonal":
                tiles = self.known.get(entity)
                if tiles is None or not tiles.is_current(position, layer):
                    tiles = Tiles(entity, position, layer, tiles)
                known[entity] = tiles
        self.known = known
        self.layers = [each for each in known.values() if each.collides]

    def search(self, left: float, top: float, right: float, bottom: float, found: list[Body]) -> None:
        """Add to `found` the tiles whose boxes overlap this one."""
        for tiles in self.layers:
            tiles.search(left, top, right, bottom, found)

    def current(self, former: Body) -> Body | None:
        """The body that a tile has now, or None if its cell holds something else."""
        tiles, piece = self.known.get(former.entity), former.piece
        if tiles is not None and piece is not None:
            for body in tiles.at(piece.column, piece.row):
                if body.part == former.part:
                    return body
        return None

    def along(self, body: Body) -> list[Body]:
        """The tiles near the rest of a body's path. For a long path, only those up to one that must stop it."""
        found: list[Body] = []
        for tiles in self.layers:
            if not can_meet(body, tiles.model) or body.entity == tiles.entity:
                continue
            if is_long(body, tiles, 1.0 - body.time):
                follow(body, tiles, found)
            else:
                left, top, right, bottom = body.path_box(CONTACT_MARGIN)
                tiles.search(left, top, right, bottom, found)
        return found

    def is_far(self, body: Body) -> bool:
        """Whether `along` may leave out tiles that are in the box round the body's path."""
        return any(is_long(body, tiles, 1.0 - body.time) for tiles in self.layers)


def is_long(body: Body, tiles: Tiles, span: float) -> bool:
    size = max(max(tiles.width, tiles.height), max(body.half_width, body.half_height) + body.radius)
    return max(abs(body.move_x), abs(body.move_y)) * span > STRIDE * size


def follow(body: Body, tiles: Tiles, found: list[Body]) -> None:
    """Halve the path until its pieces are short, nearest first, passing over those that cross no chunk."""
    reach_x, reach_y = body.half_width + body.radius + CONTACT_MARGIN, body.half_height + body.radius + CONTACT_MARGIN
    seen: set[int] = set()
    spans = [(body.time, 1.0)]
    stop = NEVER
    while spans:
        start, end = spans.pop()
        if start > stop:
            return
        left, right = min(body.x_at(start), body.x_at(end)) - reach_x, max(body.x_at(start), body.x_at(end)) + reach_x
        top, bottom = min(body.y_at(start), body.y_at(end)) - reach_y, max(body.y_at(start), body.y_at(end)) + reach_y
        if is_long(body, tiles, end - start):
            if tiles.places(tiles.window(left, top, right, bottom), 1):
                spans.append(((start + end) / 2.0, end))
                spans.append((start, (start + end) / 2.0))
            continue
        near: list[Body] = []
        tiles.search(left, top, right, bottom, near)
        for tile in near:
            if tile.part not in seen:
                seen.add(tile.part)
                found.append(tile)
                stop = min(stop, sure_stop(body, tile))


def sure_stop(body: Body, tile: Body) -> float:
    """The moment at which a tile is certain to end a path, or NEVER."""
    if body.kind != DYNAMIC or body.sunk or tile.sensor or tile.one_way or tile.is_ramp:
        return NEVER
    rest = 1.0 - body.time
    half_width, half_height = body.half_width + tile.half_width, body.half_height + tile.half_height
    x, y, radius = body.x - tile.x, body.y - tile.y, body.radius + tile.radius
    time = sweep(x, y, body.move_x * rest, body.move_y * rest, half_width, half_height, radius, SKIN)[0]
    return body.time + time * rest if 0.0 < time < NEVER else NEVER
