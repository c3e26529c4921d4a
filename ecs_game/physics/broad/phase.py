"""The paths of one tick, the spatial hash over them, and the pairs that it finds."""

from typing import Final, final

from mypy_extensions import i64

from ..body import DYNAMIC, Shape
from ..packed import AABB, pack, union, zeros
from ..space import Space
from .pairs import Pairs
from .paths import Paths
from .spatial_hash import SpatialHash
from .terrain import is_clear, search_path


@final
class BroadPhase:
    def __init__(self, space: Space) -> None:
        self.space: Final = space
        self.paths: Final = Paths()
        self.are_paths_spent = True  # a response has used them up, or there never were any
        self.has_new_paths = False  # which have not been noted
        self.fitted_tick: i64 = -1
        self.moving: SpatialHash | None = None  # built when it is first needed, as are the `obstacles`
        self.former: SpatialHash | None = None
        self.obstacles: SpatialHash | None = None
        self.pairs: Pairs | None = None  # of the paths as they were last fitted

    def integrate(self, dt: float) -> None:
        """Accelerate and move each awake body that has a velocity, and note the path that it took."""
        space, paths = self.space, self.paths
        self.begin_paths()
        paths.begin(space.changes, len(space.movers))
        for body in space.movers:
            body.advance(dt)
            paths.note(body)
        paths.end(space.changes)
        self.has_new_paths, space.mailbox.is_written = False, False
        for body in space.drifters:
            body.advance(dt)

    def begin_paths(self) -> None:
        self.are_paths_spent, self.fitted_tick, self.space.stirred = False, -1, None
        self.has_new_paths = True

    def end_paths(self) -> None:
        self.are_paths_spent, self.fitted_tick, self.pairs, self.space.stirred = True, -1, None, None

    def fit_boxes(self, tick: i64) -> None:
        """Give each moving shape its swept bounding box. A body that has been teleported has no path."""
        space, paths = self.space, self.paths
        if self.are_paths_spent or self.has_new_paths or paths.changes != space.changes or space.has_displaced_mover():
            paths.begin(space.changes, len(space.movers))
            for body in space.movers:
                if self.are_paths_spent or body.is_displaced():
                    body.stand()
                    body.read_velocity()
                paths.note(body)
            paths.end(space.changes)
            self.has_new_paths = False
        self.former = self.former if self.moving is None else self.moving
        self.fitted_tick, self.moving, self.obstacles, self.pairs = tick, None, None, None

    def hash(self) -> SpatialHash:
        moving = self.moving
        if moving is None:
            moving = self.moving = SpatialHash(
                self.paths.shapes, self.paths.boxes, self.space.shared_flags, self.former
            )
            self.former = None
        return moving

    def search(self, box: AABB, layer: i64, mask: i64, found: list[Shape]) -> None:
        """Add to `found` the colliders whose boxes overlap this one, less some that the flags rule out."""
        self.space.resting.search(box, layer, mask, found)
        self.hash().search(box, layer, mask, found)

    def search_obstacles(self, box: AABB, shape: Shape, found: list[Shape]) -> None:
        """As `search`, without the dynamic bodies that are awake."""
        obstacles = self.obstacles
        if obstacles is None:
            shapes = [each for each in self.paths.shapes if each.body.kind != DYNAMIC]
            boxes = zeros(4 * len(shapes))
            for slot in range(len(boxes) >> 2):
                filed = self.paths.box(i64(shapes[slot].slot))
                pack(boxes, slot, filed[0], filed[1], filed[2], filed[3])
            obstacles = self.obstacles = SpatialHash(shapes, boxes, 0)
        self.space.resting.search(box, shape.layer, shape.mask, found)
        obstacles.search(box, shape.layer, shape.mask, found)

    def pair_moving(self) -> Pairs:
        """The pairs of moving shapes whose boxes overlap."""
        pairs = self.pairs = Pairs(self.paths, self.space.has_pieces)
        pairs.slots = self.hash().pair_up()
        if self.space.shared_flags == 0:
            pairs.drop_masked()
        return pairs

    def pair_with_resting(self, pairs: Pairs) -> None:
        """Add the pairs of a moving shape with a static or sleeping one. The smaller side asks the other."""
        shapes, found = self.paths.shapes, list[Shape]()
        for grid in self.space.resting.grids:
            if grid.count == 0:
                continue
            if 4 * len(grid.shapes) < len(shapes):
                for resting in grid.shapes:
                    if resting is not None:
                        self.hash().search(resting.box(), resting.layer, resting.mask, found)
                        pair_with_found(resting, found, pairs)
            elif grid.layers & grid.masks & self.space.shared_flags != 0:
                hits = grid.search_all(self.paths.boxes, len(shapes))
                for hit in range(len(hits) >> 1):
                    resting = grid.shapes[i64(hits[2 * hit + 1])]
                    if resting is not None:
                        pairs.add(shapes[i64(hits[2 * hit])], resting)
            else:
                for shape in shapes:
                    if grid.layers & shape.mask != 0 and grid.masks & shape.layer != 0:
                        grid.search(self.paths.box(i64(shape.slot)), found)
                        pair_with_found(shape, found, pairs)

    def pair_with_tiles(self, pairs: Pairs) -> None:
        """Add the pairs of a moving shape with the tiles near its path."""
        terrain, shapes = self.space.terrain, self.paths.shapes
        if not (terrain.layers and shapes):
            return
        layers = terrain.layers_at(self.bounds()) if terrain.extents.count else terrain.layers
        ask_for_each = len(layers) > 8
        found, count = list[Shape](), i64(len(shapes))
        for slot in range(count):
            near = terrain.layers_at(self.paths.box(slot)) if ask_for_each else layers
            if not is_clear(self.paths.box(slot), near) and search_path(shapes[slot], near, found):
                pairs.far_shapes.append(shapes[slot])
            if found:
                pairs.has_tiles = True
                pair_with_found(shapes[slot], found, pairs)

    def bounds(self) -> AABB:
        """The box round all the paths."""
        bounds, count = self.paths.box(0), i64(len(self.paths.shapes))
        for slot in range(count):
            bounds = union(bounds, self.paths.box(slot))
        return bounds


def pair_with_found(shape: Shape, found: list[Shape], pairs: Pairs) -> None:
    if found:
        for other in found:
            pairs.add(shape, other)
        found.clear()
