"""The bodies of one world, kept in step with its components.

A body that moves is read in each tick. One that rests, because it is static or asleep, lies in a hash and costs
nothing until one of its components reports a write. All that is here can be worked out again from the state.
"""

from typing import Any, Final, final

from mypy_extensions import i32, i64

from ..core.fields import Mailbox, MutableAngle, MutableVector
from ..core.store import Store, entities_with
from .body import Body, Shape
from .broad.linked_hash import LinkedHash
from .broad.size_classes import ANY_LAYER
from .broad.terrain import Terrain
from .data import ColliderData, ComponentTypes
from .joints.constraint import Constraint
from .keys import KeyTable
from .packed import AABB
from .rotor import Rotor
from .rules import key_of
from .shapes.colliders import read_collider

FEW_STIRRED: Final = 64


@final
class Space:
    def __init__(self, store: Store, types: ComponentTypes) -> None:
        self.store: Final = store
        self.types: Final = types
        self.watcher: Final = store.watch(
            (types.position, types.velocity, types.acceleration, types.collider, types.rotation, types.angular_velocity)
        )
        self.mailbox: Final = Mailbox()
        self.bodies: Final[dict[int, Body]] = {}
        self.movers: Final[list[Body]] = []  # awake, with a Velocity and a Collider
        self.drifters: Final[list[Body]] = []  # they move, but have no collider
        self.resting: Final = LinkedHash()
        self.terrain: Final = Terrain(store, types)
        self.polled: dict[int, Body] = {}  # the resting bodies that cannot report a move
        self.deaf: set[Body] = set()  # and all that cannot, if they have a collider
        self.rotations: Final = store.watch((types.rotation, types.angular_velocity))
        self.has_pieces = False  # some collider has, or had, several shapes
        self.may_turn = False  # some entity has, or had, a Rotation or an AngularVelocity
        self.unrotated: dict[int, None] = {}  # those with only the latter
        self.joints_of: dict[int, list[Constraint]] = {}  # by the entity of either body
        self.joined = KeyTable()  # the pairs of entities that a joint keeps from colliding
        self.are_joints_stale = False  # a jointed body has changed
        self.sleepers: i64 = 0
        self.disturbed: dict[int, None] = {}  # sleeping entities that were edited, or have a changed neighbour
        self.stirred: list[Body] | None = None  # the movers that changed since queries indexed them all, if they have
        self.shared_flags: i64 = -1  # in every mover's layer and mask. If there is one, all of their pairs can meet.
        self.changes: i64 = 0  # rises whenever a mover is made, edited or dropped
        self.revision: i64 = 0  # and this whenever any body with a collider is

    def __del__(self) -> None:
        for body in self.bodies.values():
            body.release()

    def sync(self) -> None:
        """Take in spawns, despawns, added and removed components, and edits to colliders and tiles."""
        previous = self.store.begin_write()
        try:
            if self.watcher.has_news():
                entities: list[Any] = self.store.take_changes(self.watcher, self.bodies, self.types.position)
                self.look_for_rotations()
                for entity in entities:
                    self.terrain.is_stale = self.terrain.is_stale or entity in self.terrain.components
                    self.load(entity)
            if self.mailbox.edited:
                self.read_edits()
            if self.terrain.has_news():
                for box in self.terrain.read():
                    self.disturb(box)
        except BaseException:
            self.watcher.everything = True  # so that mending the component is enough to carry on
            raise
        finally:
            self.store.leave(previous)

    def look_for_rotations(self) -> None:
        if self.rotations.has_news():
            kinds = self.types.rotation, self.types.angular_velocity
            self.may_turn = self.may_turn or bool(entities_with(kinds[0]) or entities_with(kinds[1]))
            self.rotations.changed.clear()
            self.rotations.everything = False

    def read_edits(self) -> None:
        edited = self.mailbox.edited
        for entity in list(edited):
            body = self.bodies.get(entity)
            if body is not None and body.collider is not None:
                self.reread(body, body.collider)
            del edited[entity]

    def read_moves(self) -> None:
        """Take in writes to the Position, Velocity or Acceleration of resting bodies."""
        moved = self.mailbox.moved
        while moved:
            body = self.bodies.get(moved[-1])
            if body is not None and body.is_resting():
                self.read_move(body)
            elif body is not None:
                self.stir(body)
            moved.pop()
        for body in self.polled.values():
            self.read_move(body)

    def read_move(self, body: Body) -> None:
        if body.is_displaced():
            body.check_vectors()
            self.unfile(body)
            self.file(body)
        elif body.asleep and has_new_motion(body):
            self.disturbed[int(body.entity)] = None
        body.is_armed = True

    def load(self, entity: Any) -> None:
        """`entity` stays the store's own object: as a compiled `int`, each body's key would be a new one."""
        store, types, body = self.store, self.types, self.bodies.get(entity)
        position: MutableVector | None = store.try_get(entity, types.position)
        if position is None:
            if body is not None:
                self.drop(body)
            return
        velocity: MutableVector | None = store.try_get(entity, types.velocity)
        acceleration: MutableVector | None = store.try_get(entity, types.acceleration)
        collider: ColliderData | None = store.try_get(entity, types.collider)
        rotor = self.rotor_of(entity) if self.may_turn else None
        if velocity is None and rotor is not None and rotor.angular_velocity is not None:
            is_known = body is not None and body.velocity is not None and not has_velocity(body)
            velocity, acceleration = body.velocity if body is not None and is_known else MutableVector(), None
        if body is not None:
            same_kinds = type(body.velocity) is type(velocity) and (body.collider is None) == (collider is None)
            if (
                body.position is position and same_kinds and is_same_rotor(body.rotor, rotor)
            ):  # an edit: the body keeps its path and its pairs
                if (
                    velocity is not body.velocity
                    or acceleration is not body.acceleration
                    or collider is not body.collider
                ):
                    self.refit(body, velocity, acceleration, collider)
                return
            self.drop(body)
        if velocity is None and collider is None:
            return
        fresh = Body(entity, position, self.mailbox)
        fresh.velocity, fresh.acceleration, fresh.rotor = velocity, acceleration, rotor
        try:
            fresh.check_vectors()
            if collider is not None:
                read_collider(fresh, collider, has_velocity(fresh))
            fresh.settle()
        except ValueError:
            fresh.release()
            raise
        self.bodies[entity], self.mailbox.is_written = fresh, True
        self.file(fresh)
        fresh.listen()
        self.poll_if_deaf(fresh)

    def rotor_of(self, entity: Any) -> Rotor | None:
        rotation: MutableAngle | None = self.store.try_get(entity, self.types.rotation)
        angular_velocity: MutableAngle | None = self.store.try_get(entity, self.types.angular_velocity)
        if rotation is None and angular_velocity is not None:
            rotation, self.unrotated[entity] = MutableAngle(), None
        return None if rotation is None else Rotor(rotation, angular_velocity)

    def add_rotations(self) -> None:
        """Give a Rotation to each body that has only an AngularVelocity. That is state, so only the move may do it."""
        store, types = self.store, self.types
        for entity in self.unrotated:
            if (
                store.try_get(entity, types.angular_velocity) is not None
                and store.try_get(entity, types.rotation) is None
            ):
                store.add(entity, types.rotation())
        self.unrotated.clear()
        self.sync()

    def refit(
        self,
        body: Body,
        velocity: MutableVector | None,
        acceleration: MutableVector | None,
        collider: ColliderData | None,
    ) -> None:
        self.mailbox.is_written = True
        body.stop_listening()
        body.velocity, body.acceleration = velocity, acceleration
        try:
            if collider is not None and collider is not body.collider:
                self.reread(body, collider)
        finally:
            body.listen()
        self.poll_if_deaf(body)
        if body.asleep:
            self.disturbed[int(body.entity)] = None

    def reread(self, body: Body, collider: ColliderData) -> None:
        was_resting = body.is_resting()
        self.are_joints_stale = self.are_joints_stale or body.is_jointed
        if was_resting:
            self.unfile(body)
        try:
            read_collider(body, collider, has_velocity(body))
            body.listen()  # it may have new parts
        finally:
            if was_resting:
                self.file(body)
            else:
                self.has_pieces = self.has_pieces or (body.shape is not None and body.shape.next is not None)
                self.note_change(body)
        self.poll_if_deaf(body)

    def poll_if_deaf(self, body: Body) -> None:
        if not body.is_deaf or body.collider is None:
            return
        self.deaf.add(body)
        if body.is_resting():
            self.polled[int(body.entity)] = body
        else:
            self.stir(body)

    def drop(self, body: Body) -> None:
        entity = int(body.entity)
        self.unfile(body)
        self.sleepers -= i64(body.asleep)
        self.polled.pop(entity, None)
        self.deaf.discard(body)
        del self.bodies[entity]
        self.are_joints_stale = self.are_joints_stale or body.is_jointed
        body.release()

    def set_asleep(self, body: Body, asleep: bool) -> None:
        """Move a body between the movers and the resting bodies. Its neighbours need not know."""
        if asleep:
            self.unlist(body)
            body.asleep = True
            self.rest(body)
            self.poll_if_deaf(body)
        else:
            for shape in body.shapes():
                self.resting.remove(shape)
            body.asleep = False
            self.polled.pop(int(body.entity), None)
            self.file(body)
        self.sleepers += 1 if asleep else -1

    def file(self, body: Body) -> None:
        self.has_pieces = self.has_pieces or (body.shape is not None and body.shape.next is not None)
        if body.shape is None or not body.is_resting():
            group = self.drifters if body.collider is None else self.movers
            body.slot = i32(len(group))
            group.append(body)
            self.note_change(body)
            return
        self.rest(body)
        self.revision += 1
        self.disturb_round(body)

    def rest(self, body: Body) -> None:
        body.settle()
        for shape in body.shapes():
            shape.slot = self.resting.add(shape, shape.box())
        body.is_armed = True

    def unfile(self, body: Body) -> None:
        if body.shape is None or not body.is_resting():
            self.unlist(body)
            return
        self.revision += 1
        self.disturb_round(body)
        for shape in body.shapes():
            self.resting.remove(shape)

    def unlist(self, body: Body) -> None:
        group = self.drifters if body.collider is None else self.movers
        last = group.pop()
        if last is not body:
            group[i64(body.slot)] = last
            last.slot = body.slot
        self.note_change(body)

    def note_change(self, body: Body) -> None:
        if body.collider is not None:
            self.changes += 1
            self.revision += 1
            self.stir(body)
            body.has_slots = False
            if not self.movers:
                self.shared_flags = -1
            shape = body.shape
            while shape is not None and self.movers:
                self.shared_flags &= shape.layer & shape.mask
                shape = shape.next

    def stir(self, body: Body) -> None:
        if self.stirred is not None:
            self.stirred.append(body)
            if len(self.stirred) > FEW_STIRRED + len(self.movers) // 2:  # indexing them all again is cheaper
                self.stirred = None

    def disturb_round(self, body: Body) -> None:
        if self.sleepers:
            for shape in body.shapes():
                self.disturb(shape.box())
        if body.asleep:
            self.disturbed[int(body.entity)] = None
        if body.is_jointed:
            for joint in self.joints_of.get(int(body.entity), []):
                self.disturb_ends(joint)

    def disturb_ends(self, joint: Constraint) -> None:
        if self.sleepers:
            self.disturbed[int(joint.a.entity)] = self.disturbed[int(joint.b.entity)] = None

    def are_joined(self, a: Shape, b: Shape) -> bool:
        return a.body.is_jointed and b.body.is_jointed and self.joined.number_of(key_of(a.body, b.body)) >= 0

    def disturb(self, box: AABB) -> None:
        if self.sleepers:
            found: list[Shape] = []
            self.resting.search(box, ANY_LAYER, -1, found)
            for shape in found:
                if shape.body.asleep:
                    self.disturbed[int(shape.body.entity)] = None

    def may_be_written(self) -> bool:
        """Whether a game may have written to a body's vectors since the move."""
        return self.mailbox.is_written or len(self.deaf) > 0

    def has_displaced_mover(self) -> bool:
        return self.may_be_written() and any(body.is_displaced() for body in self.movers)

    def shape_of(self, entity: int) -> Shape | None:
        body = self.bodies.get(entity)
        return None if body is None else body.shape

    def current(self, former: Shape) -> Shape | None:
        """The shape that now stands for the same collider or tile."""
        if former.cell is not None:
            return self.terrain.current(former)
        if former.body.alive and former.mask != 0:
            return former
        shape = self.shape_of(int(former.body.entity))
        while shape is not None and shape.tag != former.tag:
            shape = shape.next
        return shape


def has_velocity(body: Body) -> bool:
    """A component, and not the stand-in of a body that only turns."""
    return type(body.velocity) is not MutableVector


def is_same_rotor(known: Rotor | None, new: Rotor | None) -> bool:
    if known is None or new is None:
        return known is new
    return known.rotation is new.rotation and known.angular_velocity is new.angular_velocity


def has_new_motion(body: Body) -> bool:
    """Whether a sleeping body's Velocity or Acceleration differs from what it fell asleep with."""
    velocity, acceleration, rotor = body.velocity, body.acceleration, body.rotor
    if rotor is not None and rotor.angular_velocity is not None and rotor.angular_velocity.degrees != rotor.spin:
        return True
    if velocity is not None and (velocity.x != body.velocity_x or velocity.y != body.velocity_y):
        return True
    if acceleration is None:
        return False
    return acceleration.x * body.pace != body.pull_x or acceleration.y * body.pace != body.pull_y
