"""Spatial queries: what is at a point, in a shape, or first along a path."""

from math import sqrt
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..core.fields import MutableVector
from ..geometry.hulls import holds_point
from ..geometry.rounded import NEVER
from .body import DYNAMIC, Body, Shape
from .broad.linked_hash import LinkedHash
from .broad.size_classes import ANY_LAYER
from .broad.spatial_hash import SpatialHash
from .broad.terrain import follow
from .casts import Cast
from .narrow.seams import PROBE, plain_gap
from .narrow.time_of_impact import Impact
from .packed import AABB, pack, zeros
from .space import Space
from .tolerances import CONTACT_MARGIN, SKIN

FIRST_STRIDE: Final = 64.0  # pixels; a cast looks this far first, and twice as far each time after


@final
class QueryIndex:
    """Where the moving colliders stand, apart from the swept boxes that the collision stages are using.

    All are filed in one go after each move. Those that change after that are filed again, one by one.
    """

    def __init__(self, space: Space) -> None:
        self.space = space
        self.moving = SpatialHash([], vec[float](), 0)
        self.recent = LinkedHash()
        self.filed_again: i64 = 0  # of `Space.stirred`
        self.polled: list[Body] = []  # the movers that cannot report a move
        self.places: list[tuple[float, float, float]] = []  # and where they were filed
        self.revision: i64 = -1
        self.turn: i64 = -1

    def refresh(self, turn: i64) -> None:
        """Catch up with the world. Positions are checked once in each system's `turn`; always, if it is -1."""
        space = self.space
        space.sync()
        if turn >= 0 and turn == self.turn and self.revision == space.revision and space.stirred is not None:
            return
        space.read_moves()
        for number, body in enumerate(self.polled if space.stirred is not None else []):
            if body.placement() != self.places[number]:
                self.places[number] = body.placement()
                space.stir(body)
        stirred = space.stirred
        if stirred is None:
            self.file_all()
        else:
            while self.filed_again < len(stirred):
                self.file_again(stirred[self.filed_again])
                self.filed_again += 1
        self.turn, self.revision = turn, space.revision

    def file_all(self) -> None:
        self.recent, self.filed_again, self.polled, self.places = LinkedHash(), 0, [], []
        shapes: list[Shape] = []
        for body in self.space.movers:
            self.follow(body)
            shape = body.shape
            while shape is not None:
                shapes.append(shape)
                shape = shape.next
        boxes = zeros(4 * len(shapes))
        for slot in range(len(boxes) >> 2):
            box = shapes[slot].placed_box()
            pack(boxes, slot, box[0], box[1], box[2], box[3])
        self.moving = SpatialHash(shapes, boxes, -1)
        self.space.stirred = []

    def file_again(self, body: Body) -> None:
        """Its old entries stay. They do no harm, as each find is then tested where it stands."""
        if body.alive and not body.is_resting():
            self.follow(body)
            for shape in body.shapes():
                self.recent.add(shape, shape.placed_box())

    def follow(self, body: Body) -> None:
        body.check_vectors()
        if not body.is_deaf:
            body.is_armed = True
        else:
            self.polled.append(body)
            self.places.append(body.placement())

    def near(self, box: AABB, mask: int, sensors: bool) -> list[Shape]:
        found, flags = list[Shape](), low_bits(mask)
        self.space.resting.search(box, ANY_LAYER, flags, found)
        self.moving.search(box, ANY_LAYER, flags, found)
        self.recent.search(box, ANY_LAYER, flags, found)
        return [shape for shape in found if shape.body.alive and is_wanted(shape, mask, sensors)]

    def at(self, x: float, y: float, mask: int, sensors: bool) -> list[int]:
        found = self.near((x, y, x, y), mask, sensors)
        self.space.terrain.search((x, y, x, y), found)
        return sorted({int(each.body.entity) for each in found if is_wanted(each, mask, sensors) and holds(each, x, y)})

    def within(self, probe: Cast, mask: int, sensors: bool) -> set[int]:
        box = probe.box_at(0.0)
        entities = {int(each.body.entity) for each in self.near(box, mask, sensors) if probe.gap_to(each) < 0.0}
        for tiles in self.space.terrain.layers_at(box):
            window = tiles.window(box)
            for across, down in tiles.places(window, -1) if is_wanted(tiles.model, mask, True) else []:
                found: list[Shape] = []  # chunk by chunk, as the first tile that overlaps settles it
                tiles.search_chunk(across, down, window, box, found)
                if any((sensors or not tile.sensor) and probe.gap_to(tile) < 0.0 for tile in found):
                    entities.add(int(tiles.entity))
                    break
        return entities

    def cast_all(self, casts: list[Cast], mask: int, sensors: bool) -> Cast:
        """Of the pieces of one shape, the one that meets something first. All pass what any of them starts in."""
        passed: set[int] = set()
        for cast in casts:
            for shape in self.near(cast.box_at(0.0), mask, sensors):
                if not (len(casts) == 1 and shape.is_alone()) and cast.starts_in(shape):
                    passed.add(int(shape.body.entity))
        first = casts[0]
        for cast in casts:
            self.cast(cast, mask, sensors, passed)
            first = cast if cast.rank < first.rank else first
        return first

    def cast(self, cast: Cast, mask: int, sensors: bool, passed: set[int]) -> None:
        if self.space.terrain.layers:
            self.cast_at_tiles(cast, mask, sensors)
        stride = FIRST_STRIDE / max(sqrt(cast.move_x * cast.move_x + cast.move_y * cast.move_y), FIRST_STRIDE)
        start = 0.0
        while start < min(cast.time, 1.0):
            stop = min(start + stride, 1.0)
            for shape in self.near(cast.box(start, stop), mask, sensors):
                if not (passed and int(shape.body.entity) in passed):
                    cast.offer(shape, cast.impact_on(shape))
            start = stop
            stride *= 2.0

    def cast_at_tiles(self, cast: Cast, mask: int, sensors: bool) -> None:
        caster = Shape(Body(0, MutableVector(cast.x, cast.y)))
        caster.half_width, caster.half_height, caster.radius = cast.size
        caster.is_general = cast.is_general
        caster.body.move_x, caster.body.move_y, caster.body.kind = cast.move_x, cast.move_y, DYNAMIC
        for tiles in self.space.terrain.layers_at(cast.box(0.0, 1.0)):
            if not is_wanted(tiles.model, mask, True):
                continue
            found: list[Shape] = []
            tiles.search(grown(cast.box_at(0.0)), found)
            passed = {tile.tag: tile for tile in tiles_started_in(cast, found) if sensors or not tile.sensor}
            caster.body.sunk, found = len(passed) > 0, []
            follow(caster, tiles, found)
            impacts = [(cast.impact_on(tile), tile) for tile in found if sensors or not tile.sensor]
            if passed:
                impacts.sort(key=rank_of)
            for impact, tile in impacts:
                if impact[0] == NEVER or tile.tag in passed:
                    continue
                if passed:  # the tiles that it starts in, and those that it enters straight from them, are one box
                    x, y = cast.point_on(tile, impact[0], impact[1], impact[2])
                    beside: list[Shape] = []
                    tiles.search(grown((x, y, x, y)), beside)
                    if any(is_continued_by(passed.get(each.tag), tile, x, y) for each in beside):
                        passed[tile.tag] = tile
                        continue
                cast.offer(tile, impact)


def nearest_in(rows: list[Any], x: float, y: float, within: float, ignore: int | None) -> int | None:
    """Of a query's rows that start with an entity and its position, by ascending id."""
    nearest: int | None = None
    least = within * within
    for index in range(len(rows) - 1, -1, -1):
        row: tuple[Any, ...] = rows[index]
        position: MutableVector = row[1]
        squared = (position.x - x) * (position.x - x) + (position.y - y) * (position.y - y)
        if squared <= least and row[0] != ignore:
            nearest, least = row[0], squared
    return nearest


def tiles_started_in(cast: Cast, near: list[Shape]) -> list[Shape]:
    """A point on the seam between tiles is inside none of them, and yet inside the solid that they make."""
    inside = [tile for tile in near if cast.starts_in(tile)]
    if inside or not near:
        return inside
    for x in (cast.x - 2.0 * PROBE, cast.x + 2.0 * PROBE):
        for y in (cast.y - 2.0 * PROBE, cast.y + 2.0 * PROBE):
            round_probe = [tile for tile in near if gap_to_point(tile, x, y) <= 0.0]
            if not round_probe:
                return []
            inside += round_probe
    return inside


def is_continued_by(passed: Shape | None, tile: Shape, x: float, y: float) -> bool:
    if passed is None or passed.sensor != tile.sensor or passed.one_way != tile.one_way:
        return False
    return gap_to_point(passed, x, y) <= SKIN


def gap_to_point(shape: Shape, x: float, y: float) -> float:
    return plain_gap(shape, x, y, (0.0, 0.0, 0.0))


def rank_of(found: tuple[Impact, Shape]) -> float:
    return found[0][3]


def grown(box: AABB) -> AABB:
    return box[0] - CONTACT_MARGIN, box[1] - CONTACT_MARGIN, box[2] + CONTACT_MARGIN, box[3] + CONTACT_MARGIN


def low_bits(mask: int) -> i64:
    """A query's mask may be of any length. A longer one than a layer can be rules nothing out here."""
    return mask if mask.bit_length() < 64 else -1


def is_wanted(shape: Shape, mask: int, sensors: bool) -> bool:
    return int(shape.layer) & mask != 0 and (sensors or not shape.sensor)


def holds(shape: Shape, x: float, y: float) -> bool:
    """Whether a point is in a shape. A box owns its left and top edges."""
    if shape.is_general:
        return holds_point(shape.placed_hull(), x, y)
    if shape.slope is not None and gap_to_point(shape, x, y) > 0.0:
        return False
    x, y = x - shape.placed_x(), y - shape.placed_y()
    in_box = -shape.half_width <= x < shape.half_width and -shape.half_height <= y < shape.half_height
    return in_box or x * x + y * y < shape.radius * shape.radius
