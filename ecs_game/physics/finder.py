"""Spatial queries: what is at a point, in a shape, or first along a path."""

from math import sqrt
from typing import Final, final

from mypy_extensions import i64

from ..core.fields import MutableVector
from ..geometry.rounded import NEVER, surface_coordinate, sweep
from .body import DYNAMIC, Body
from .index import Index, index_of, room_for
from .measure import landing, plain_gap
from .paths import pack
from .slopes import meet_ramp, point_on_ramp
from .space import Space
from .terrain import follow
from .tolerances import CONTACT_MARGIN, SKIN

FIRST_STRIDE: Final = 64.0  # pixels; a cast looks this far first, and twice as far each time after
RAY_SKIN: Final = -1e-9  # a ray along the seam between two boxes must not slip through


@final
class Finder:
    """An index of where the colliders are, apart from the one that the collision stages are using."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.moving_index = index_of([])
        self.places: list[float] = []
        self.changes: i64 = -1
        self.turn: i64 = -1

    def refresh(self, turn: i64) -> None:
        """Catch up with the world. Positions are checked once in each system's `turn`; always, if it is -1."""
        space = self.space
        space.sync()
        if turn >= 0 and turn == self.turn and self.changes == space.changes:
            return
        space.index_statics()
        if self.changes != space.changes or self.any_moved():
            self.places = []
            for body in space.movers:
                body.check_vectors()
                self.places.append(body.position.x)
                self.places.append(body.position.y)
            self.index_movers()
        self.turn = turn
        self.changes = space.changes

    def any_moved(self) -> bool:
        for body in self.space.movers:
            if body.position.x != self.places[2 * body.slot] or body.position.y != self.places[2 * body.slot + 1]:
                return True
        return False

    def index_movers(self) -> None:
        """Index the movers where they stand. Their own boxes stay as they are: response may still need them."""
        movers = self.space.movers
        boxes = room_for(movers)
        for body in movers:
            x, y = body.position.x, body.position.y
            reach_x = body.half_width + body.radius + CONTACT_MARGIN
            reach_y = body.half_height + body.radius + CONTACT_MARGIN
            pack(boxes, body.slot, x - reach_x, y - reach_y, x + reach_x, y + reach_y)
        self.moving_index = Index(movers, boxes)

    def near(self, left: float, top: float, right: float, bottom: float, mask: int, sensors: bool) -> list[Body]:
        found: list[Body] = []
        self.space.static_index.search(left, top, right, bottom, found)
        self.moving_index.search(left, top, right, bottom, found)
        return [body for body in found if is_wanted(body, mask, sensors)]

    def layers_in(self, x: float, y: float, size: tuple[float, float, float], mask: int, sensors: bool) -> list[int]:
        """The tile layers that overlap a shape. Chunk by chunk, as the first tile that does settles it."""
        reach_x, reach_y = size[0] + size[2], size[1] + size[2]
        entities: list[int] = []
        for tiles in self.space.terrain.layers:
            window = tiles.window(x - reach_x, y - reach_y, x + reach_x, y + reach_y)
            for place in tiles.places(window, -1) if is_wanted(tiles.model, mask, True) else []:
                found = [tile for tile in tiles.in_chunk(place, window) if sensors or not tile.sensor]
                if any(plain_gap(tile, x, y, size) < 0.0 for tile in found):
                    entities.append(tiles.entity)
                    break
        return entities

    def tiles_along(
        self, x: float, y: float, size: tuple[float, float, float], move_x: float, move_y: float, mask: int
    ) -> list[Body]:
        found: list[Body] = []
        if self.space.terrain.layers:
            caster = Body(0, MutableVector(x, y))
            caster.half_width, caster.half_height, caster.radius = size
            caster.move_x, caster.move_y, caster.kind = move_x, move_y, DYNAMIC
            for tiles in self.space.terrain.layers:
                if is_wanted(tiles.model, mask, True):
                    follow(caster, tiles, found)
        return found

    def at(self, x: float, y: float, mask: int, sensors: bool) -> list[int]:
        entities: set[int] = set()
        found = self.near(x, y, x, y, mask, sensors)
        self.space.terrain.search(x, y, x, y, found)
        for body in found:
            if not is_wanted(body, mask, sensors) or (body.is_ramp and plain_gap(body, x, y, (0.0, 0.0, 0.0)) > 0.0):
                continue
            from_x, from_y = x - body.position.x, y - body.position.y
            in_box = -body.half_width <= from_x < body.half_width and -body.half_height <= from_y < body.half_height
            if in_box or from_x * from_x + from_y * from_y < body.radius * body.radius:
                entities.add(body.entity)
        return sorted(entities)

    def within(self, x: float, y: float, size: tuple[float, float, float], mask: int, sensors: bool) -> list[int]:
        reach_x, reach_y = size[0] + size[2], size[1] + size[2]
        found = self.near(x - reach_x, y - reach_y, x + reach_x, y + reach_y, mask, sensors)
        entities = {int(body.entity) for body in found if plain_gap(body, x, y, size) < 0.0}
        return sorted(entities.union(self.layers_in(x, y, size, mask, sensors)))

    def cast(
        self,
        x: float,
        y: float,
        size: tuple[float, float, float],
        move_x: float,
        move_y: float,
        mask: int,
        sensors: bool,
    ) -> tuple[Body | None, float, float, float, float, float]:
        """The body that a moving shape meets first, if any, the fraction of the move, the point and the normal."""
        reach_x, reach_y = size[0] + size[2], size[1] + size[2]
        stride = FIRST_STRIDE / max(sqrt(move_x * move_x + move_y * move_y), FIRST_STRIDE)
        first: Body | None = None
        time, normal_x, normal_y, rank = NEVER, 0.0, 0.0, NEVER
        for tile in self.tiles_along(x, y, size, move_x, move_y, mask):
            hit = cast_at(tile, x, y, size, move_x, move_y)
            if hit[3] < rank and (sensors or not tile.sensor):
                first = tile
                time, normal_x, normal_y, rank = hit
        start = 0.0
        while start < min(time, 1.0):
            stop = min(start + stride, 1.0)
            left = x + min(move_x * start, move_x * stop) - reach_x
            right = x + max(move_x * start, move_x * stop) + reach_x
            top = y + min(move_y * start, move_y * stop) - reach_y
            bottom = y + max(move_y * start, move_y * stop) + reach_y
            for body in self.near(left, top, right, bottom, mask, sensors):
                hit = cast_at(body, x, y, size, move_x, move_y)
                if hit[3] < rank or (hit[3] == rank and first is not None and body.entity < first.entity):
                    first = body
                    time, normal_x, normal_y, rank = hit
            start = stop
            stride *= 2.0
        if first is None:
            return None, 0.0, 0.0, 0.0, 0.0, 0.0
        at = first.position
        point_x = surface_coordinate(x + move_x * time, size[0], at.x, first.half_width, first.radius, normal_x)
        point_y = surface_coordinate(y + move_y * time, size[1], at.y, first.half_height, first.radius, normal_y)
        if first.is_ramp:
            point_x, point_y = point_on_ramp(first, x + move_x * time, y + move_y * time, size, normal_x, normal_y)
        return first, time, point_x, point_y, normal_x, normal_y


def is_wanted(body: Body, mask: int, sensors: bool) -> bool:
    return int(body.layer) & mask != 0 and (sensors or not body.sensor)


def cast_at(
    body: Body, x: float, y: float, size: tuple[float, float, float], move_x: float, move_y: float
) -> tuple[float, float, float, float]:
    if plain_gap(body, x, y, size) < -2.0 * SKIN:
        return NEVER, 0.0, 0.0, NEVER  # so that a cast can start inside whoever makes it
    from_x, from_y = x - body.position.x, y - body.position.y
    half_width, half_height, radius = size[0] + body.half_width, size[1] + body.half_height, size[2] + body.radius
    skin = RAY_SKIN if size[0] + size[1] + size[2] + body.radius == 0.0 else SKIN
    if body.is_ramp:
        return meet_ramp(body, from_x, from_y, size, move_x, move_y, skin, body.one_way)
    if body.one_way:
        return landing(size[0] == 0.0, from_x, -from_y - half_height - radius, move_x, move_y, half_width)
    return sweep(from_x, from_y, move_x, move_y, half_width, half_height, radius, skin)
