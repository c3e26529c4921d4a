"""The bodies of one world, kept in step with its components, and the index over them."""

from typing import Any, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from ..core.fields import EDITS, MutableVector
from ..core.store import Store
from .body import STATIC, Body
from .index import Index, index_of
from .pairs import Pairs, no_pairs
from .paths import Paths
from .terrain import Terrain
from .tolerances import LIMIT, REST_TICKS


@final
class Space:
    """Holds nothing that cannot be worked out again from the components."""

    def __init__(
        self, store: Store, position: type, velocity: type, acceleration: type, collider: type, tile_layer: type
    ) -> None:
        self.store = store
        self.types = (position, velocity, acceleration, collider)
        self.watcher = store.watch((position, velocity, acceleration, collider))
        self.bodies: dict[int, Body] = {}
        self.movers: list[Body] = []
        self.statics: list[Body] = []
        self.drifters: list[Body] = []  # they move, but have no collider
        self.terrain = Terrain(store, position, tile_layer)
        self.far_movers: list[Body] = []  # they are paired with the tiles on their paths, not all in their boxes
        self.walkers: dict[int, bool] = {}  # the characters of this tick, and whether each starts it on a floor
        self.edits_seen: i64 = -1
        self.static_index = index_of([])
        self.static_positions = vec[MutableVector]()  # packed, to check many thousands in microseconds
        self.static_coordinates = vec[float]()
        self.statics_changed = False
        self.moving_index = index_of([])
        self.paths = Paths()
        self.pairs = no_pairs()
        self.indexed_tick: i64 = -1
        self.paths_spent = False
        self.changes: i64 = 0  # rises whenever a body is made, edited or dropped

    def sync(self) -> None:
        """Take in spawns, despawns, added and removed components, and edits to colliders and tiles."""
        previous = self.store.begin_write()
        try:
            if self.watcher.has_news():
                for entity in self.store.take_changes(self.watcher, self.bodies, self.types[0]):
                    self.load(entity)
            self.terrain.sync()
        except BaseException:
            self.watcher.everything = True  # so that mending the component is enough to carry on
            raise
        finally:
            self.store.leave(previous)
        if self.edits_seen != EDITS.count:
            self.reread_edited(self.movers)
            self.reread_edited(self.statics)
            self.edits_seen = EDITS.count

    def move(self, dt: float) -> None:
        """Accelerate, then move, each body that has a velocity, and note the path that it took."""
        self.sync()
        self.indexed_tick = -1
        self.paths_spent = False
        paths = self.paths
        paths.begin(len(self.movers), self.changes)
        for body in self.movers:
            advance(body, dt)
            paths.note(body)
        paths.changes = self.changes
        for body in self.drifters:
            advance(body, dt)

    def index(self, tick: i64) -> None:
        """File each collider under the box round its path, and find the pairs whose boxes overlap."""
        self.sync()
        self.index_statics()
        paths = self.paths
        if self.paths_spent or paths.changes != self.changes or not paths.end_at_positions():
            self.note_paths_again()
        room = len(self.pairs.slots)
        self.moving_index = index_of([])  # freed first, so that the next is built in the same memory
        self.moving_index = Index(self.movers, paths.boxes)
        self.pairs = Pairs(self.movers, paths.entities)
        self.pairs.slots = vec[i32](capacity=room + room // 8)
        self.moving_index.pair_up(self.static_index, self.pairs)
        if paths.shared_flags == 0:
            self.pairs.drop_masked()
        self.pair_with_tiles()
        self.indexed_tick = tick

    def note_paths_again(self) -> None:
        self.paths.begin(len(self.movers), self.changes)
        for body in self.movers:
            if self.paths_spent or body.is_displaced():  # a teleport is not swept
                body.stand()
            self.paths.note(body)
        self.paths.changes = self.changes

    def pair_with_tiles(self) -> None:
        self.far_movers = []
        if not self.terrain.layers:
            return
        for body in self.movers:
            for tile in self.terrain.along(body):
                self.pairs.add(body, tile)
            if self.terrain.is_far(body):
                self.far_movers.append(body)

    def ensure_indexed(self, tick: i64) -> None:
        """For a later stage that runs alone, or after a user's own broad phase."""
        if self.indexed_tick == tick:
            self.sync()
        else:
            self.index(tick)

    def index_statics(self) -> None:
        if not (self.statics_changed or self.any_static_moved()):
            return
        self.statics_changed = True  # until this has gone through
        coordinates = vec[float]([0.0] * (2 * len(self.statics)))
        for body in self.statics:
            body.stand()
            body.fit_box()
            coordinates[2 * body.slot] = body.x
            coordinates[2 * body.slot + 1] = body.y
        self.static_positions = vec[MutableVector]([body.position for body in self.statics])
        self.static_coordinates = coordinates
        self.static_index = index_of(self.statics)
        self.statics_changed = False

    def any_static_moved(self) -> bool:
        positions, coordinates = self.static_positions, self.static_coordinates
        for slot in range(len(positions)):
            if positions[slot].x != coordinates[2 * slot] or positions[slot].y != coordinates[2 * slot + 1]:
                return True
        return False

    def search(self, left: float, top: float, right: float, bottom: float, found: list[Body]) -> None:
        """Add to `found` the bodies whose indexed boxes overlap this one. Tiles are not among them."""
        self.static_index.search(left, top, right, bottom, found)
        self.moving_index.search(left, top, right, bottom, found)

    def collidable(self, entity: int) -> Body | None:
        body = self.bodies.get(entity)
        return body if body is not None and body.collider is not None else None

    def current(self, former: Body) -> Body | None:
        """The body that now stands for the same collider or tile."""
        if former.part != 0:
            return self.terrain.current(former)
        return former if former.alive else self.collidable(former.entity)

    def load(self, entity: int) -> None:
        body = self.bodies.get(entity)
        position = self.store.try_get(entity, self.types[0])
        if position is None:
            if body is not None:
                self.drop(body)
            return
        velocity = self.store.try_get(entity, self.types[1])
        acceleration = self.store.try_get(entity, self.types[2])
        collider = self.store.try_get(entity, self.types[3])
        if body is not None:
            same_kinds = (body.velocity is None) == (velocity is None) and (body.collider is None) == (collider is None)
            if body.position is position and same_kinds:
                self.refit(body, velocity, acceleration, collider)
                return
            self.drop(body)
        if velocity is None and collider is None:
            return
        fresh = Body(entity, position)
        fresh.velocity, fresh.acceleration, fresh.collider = velocity, acceleration, collider
        fresh.check_vectors()
        if collider is not None:
            fresh.read_collider(collider)
        group = self.changing_group_of(fresh)
        fresh.slot = len(group)
        group.append(fresh)
        self.bodies[entity] = fresh

    def refit(self, body: Body, velocity: Any, acceleration: Any, collider: Any) -> None:
        """Take a replaced component as an edit to the old one, so that the body keeps its path and its pairs."""
        body.velocity, body.acceleration = velocity, acceleration
        if collider is not None and (collider is not body.collider or body.revision < 0):
            self.changing_group_of(body)
            body.collider, body.revision = collider, -1  # which it stays if the collider is refused
            body.read_collider(collider)

    def drop(self, body: Body) -> None:
        group = self.changing_group_of(body)
        last = group.pop()
        if last is not body:
            group[body.slot] = last
            last.slot = body.slot
        body.alive = False
        del self.bodies[body.entity]

    def changing_group_of(self, body: Body) -> list[Body]:
        """The list that a body belongs in, ready to be changed: an index keeps the list that it was made from."""
        self.changes += 1
        if body.collider is None:
            return self.drifters
        if body.kind != STATIC:
            if self.indexed_tick >= 0 and self.movers is self.moving_index.bodies:
                self.movers = self.movers.copy()
            return self.movers
        self.statics_changed = True
        if self.statics is self.static_index.bodies:
            self.statics = self.statics.copy()
        return self.statics

    def reread_edited(self, bodies: list[Body]) -> None:
        for body in bodies:
            collider = body.collider
            if collider is not None and collider._revision != body.revision:
                self.changing_group_of(body)
                body.read_collider(collider)


def advance(body: Body, dt: float) -> None:
    # No locals for the components: compiled, each would cost a write to its reference count.
    if body.velocity is None:
        return
    x, y, velocity_x, velocity_y = body.position.x, body.position.y, body.velocity.x, body.velocity.y
    body.rest_speed = 0.0
    if body.acceleration is not None:
        velocity_x += body.acceleration.x * dt
        velocity_y += body.acceleration.y * dt
        body.rest_speed = (abs(body.acceleration.x) + abs(body.acceleration.y)) * dt * REST_TICKS
    if not abs(x) + abs(y) + abs(velocity_x) + abs(velocity_y) <= LIMIT:
        body.check_vectors()
    if body.acceleration is not None:
        body.velocity.x = velocity_x
        body.velocity.y = velocity_y
    body.x = x
    body.y = y
    body.move_x = velocity_x * dt
    body.move_y = velocity_y * dt
    body.time = 0.0
    body.pace = dt
    body.position.x = x + body.move_x
    body.position.y = y + body.move_y
