"""Entities that are attached to others by a `Parent`."""

from math import sqrt
from typing import Final, final

from mypy_extensions import i64

from ..core.fields import MutableAngle, MutableVector, assign, assign_angle
from ..geometry.hulls import CORNER, Hull
from .body import UNPUSHABLE, Shape
from .casts import Cast, cast_of
from .data import ColliderData, ParentData
from .physics import Physics
from .rotor import rotated
from .rules import is_solid

Pace = tuple[float, float]

MOST_SURFACES: Final[i64] = 3  # that a body is foreseen to slide along in one tick
INSET: Final = 0.01  # pixels. A body that looks ahead is this much smaller, so that its floor hides no wall.


@final
class Link:
    """The components of one entity of a chain."""

    def __init__(self, entity: int) -> None:
        self.entity = entity
        self.position: MutableVector | None = None
        self.velocity: MutableVector | None = None
        self.acceleration: MutableVector | None = None
        self.collider: ColliderData | None = None
        self.parent: ParentData | None = None
        self.rotation: MutableAngle | None = None
        self.angular_velocity: MutableAngle | None = None
        self.above: Link | None = None  # its parent's, as it was last placed
        self.turns_along = False  # with that
        self.spin = 0.0  # that it is handed down
        self.swing: Pace = (0.0, 0.0)  # what turning adds to the pace of its Position
        self.round: i64 = -1  # the latest in which it was reached
        self.is_placed = False  # in that round
        self.head: Link | None = None  # of its chain, unless that is itself


@final
class Attachments:
    def __init__(self, physics: Physics) -> None:
        self.physics = physics
        self.store, self.types = physics.space.store, physics.space.types
        types = self.types
        self.watcher = self.store.watch(
            (
                types.position,
                types.velocity,
                types.acceleration,
                types.collider,
                types.parent,
                types.rotation,
                types.angular_velocity,
            )
        )
        self.links: dict[int, Link] = {}
        self.round: i64 = 0

    def link_of(self, entity: int) -> Link:
        link = self.links.get(entity)
        if link is None:
            link, store, types = Link(entity), self.store, self.types
            link.position, link.velocity = store.try_get(entity, types.position), store.try_get(entity, types.velocity)
            link.acceleration = store.try_get(entity, types.acceleration)
            link.collider, link.parent = store.try_get(entity, types.collider), store.try_get(entity, types.parent)
            link.rotation = store.try_get(entity, types.rotation)
            link.angular_velocity = store.try_get(entity, types.angular_velocity)
            if link.position is not None or link.parent is not None:  # of any other, the end would not be heard
                self.links[entity] = link
        return link

    def place_children(self) -> list[Link]:
        """Put each child at its offset, parents first, and despawn the orphans. Returns those that were placed."""
        rows = self.store.view((self.types.parent,), ()).in_order()
        if self.watcher.has_news():
            for entity in self.store.take_changes(self.watcher, self.links, self.types.parent):
                self.links.pop(entity, None)
        self.round += 1
        placed: list[Link] = []
        chain: list[Link] = []  # a child, and those of its forebears that are still to be placed
        for row in rows:
            link = self.link_of(row[0])
            while link.parent is not None and link.round != self.round:
                link.round, link.is_placed = self.round, False
                chain.append(link)
                link = self.link_of(link.parent.entity)
            if link.parent is not None and not link.is_placed:
                refuse_cycle([each.entity for each in chain], link.entity)
            while chain:
                child = chain.pop()
                if self.place(child, link):
                    placed.append(child)
                link = child
        return placed

    def place(self, child: Link, above: Link) -> bool:
        child.is_placed, child.head = True, None
        anchor, position, parent = above.position, child.position, child.parent
        if anchor is None and not self.store.alive(above.entity):
            self.store.despawn(child.entity)
            child.position = None
        if anchor is None or position is None or parent is None:
            return False
        offset = parent.offset
        across: float = offset[0]
        down: float = offset[1]
        child.above, child.turns_along = above, above.rotation is not None and parent.rotation is not None
        if above.rotation is not None and parent.rotation is not None:
            across, down = rotated(across, down, above.rotation.degrees)
            self.turn(child, above.rotation.degrees + parent.rotation)
        if position.x != anchor.x + across or position.y != anchor.y + down:
            assign(position, anchor.x + across, anchor.y + down)
        child.head = above if above.head is None else above.head
        return True

    def turn(self, child: Link, degrees: float) -> None:
        if child.rotation is None:
            child.rotation = self.types.rotation(degrees)
            self.store.add(child.entity, child.rotation)
        elif child.rotation.degrees != degrees:
            assign_angle(child.rotation, degrees)

    def hand_down_spin(self, child: Link, above: Link, dt: float) -> None:
        """Work out what its forebears' turning adds to its move, and let its collider be swept round with them."""
        if above.head is None or above.parent is None:
            above.spin = 0.0 if above.angular_velocity is None else above.angular_velocity.degrees
            above.swing = self.swing_of_head(above, dt) if above.spin != 0.0 else (0.0, 0.0)
        child.spin, child.swing = above.spin if child.turns_along else 0.0, above.swing
        if child.spin != 0.0 and child.position is not None and above.position is not None:
            x, y = swing_of(child.position.x - above.position.x, child.position.y - above.position.y, child.spin, dt)
            child.swing = above.swing[0] + x, above.swing[1] + y
        if child.turns_along and child.angular_velocity is not None:
            assign_angle(child.angular_velocity, child.spin)
        elif child.spin != 0.0 and child.collider is not None:
            self.store.add(child.entity, self.types.angular_velocity(child.spin))

    def swing_of_head(self, head: Link, dt: float) -> Pace:
        """Its Position goes round its centre of mass."""
        self.physics.space.sync()
        body = self.physics.space.bodies.get(head.entity)
        x, y = (0.0, 0.0) if body is None or body.rotor is None else body.rotor.arm(body.placement()[2])
        return swing_of(-x, -y, head.spin, dt)

    def hand_down_velocities(self, children: list[Link], turn: i64, dt: float) -> None:
        """Give each child that has a Velocity or a Collider the pace of its chain's head."""
        unblocked: dict[Link, Pace] = {}
        lacking: list[tuple[int, Pace]] = []
        for child in children:
            head, collider = child.head, child.collider
            if child.above is not None:
                self.hand_down_spin(child, child.above, dt)
            if head is None or (
                child.velocity is None and (collider is None or (head.velocity is None and child.spin == 0.0))
            ):
                continue
            if collider is not None and not (collider.sensor or collider.kinematic):
                raise ValueError(
                    f"Entity {child.entity} moves with its Parent, so its Collider cannot be pushed. "
                    "Give it sensor=True or kinematic=True."
                )
            pace = pace_of(head, dt)
            if collider is not None and head.collider is not None and head.velocity is not None:
                if not unblocked:
                    self.physics.queries.refresh(turn)
                if head not in unblocked:
                    unblocked[head] = self.unblocked(head.entity, pace, dt)
                pace = unblocked[head]
            if child.swing[0] != 0.0 or child.swing[1] != 0.0:
                pace = pace[0] + child.swing[0], pace[1] + child.swing[1]
            if child.velocity is None:
                lacking.append((child.entity, pace))
            else:
                assign(child.velocity, pace[0], pace[1])
        for entity, pace in lacking:
            self.store.add(entity, self.types.velocity(pace[0], pace[1]))

    def unblocked(self, entity: int, pace: Pace, dt: float) -> Pace:
        """What walls and floors will leave of a pace. Without this, a sword would reach through them."""
        space = self.physics.space
        body = space.bodies.get(entity)
        if body is None or body.kind < UNPUSHABLE:
            return pace
        shapes = [shape for shape in body.shapes() if not shape.sensor]
        for contact in self.physics.cache.contacts_of(entity):
            a, b = space.current(contact.a), space.current(contact.b)
            if a is not None and a.body is body and b is not None and b.body.velocity is None and is_solid(a, b):
                pace = slid(pace, contact.normal_x, contact.normal_y, 1.0)
        for _pass in range(MOST_SURFACES):
            if pace[0] == 0.0 and pace[1] == 0.0:
                break
            cast = self.physics.queries.cast_all(
                [look_ahead(each, pace, dt) for each in shapes], int(shapes[0].mask), False
            )
            if cast.first is None or self.store.try_get(int(cast.first.body.entity), self.types.velocity) is not None:
                break
            distance = cast.time * sqrt(cast.move_x * cast.move_x + cast.move_y * cast.move_y)
            reach = sqrt(pace[0] * pace[0] + pace[1] * pace[1]) * dt
            pace = slid(pace, cast.normal_x, cast.normal_y, 1.0 - distance / reach)
        return pace


def look_ahead(shape: Shape, pace: Pace, dt: float) -> Cast:
    if shape.is_general:
        hull = shape.placed_hull()
        corners = [
            (hull.x + hull.points[at], hull.y + hull.points[at + 1]) for at in range(0, len(hull.points), CORNER)
        ]
        return cast_of(Hull(corners, hull.radius - INSET), pace[0] * dt, pace[1] * dt)
    x, y = shape.placed_x(), shape.placed_y()
    end_x, end_y = x + pace[0] * dt, y + pace[1] * dt
    if shape.radius > 0.0:
        return Cast(x, y, (0.0, 0.0, max(shape.radius - INSET, 0.0)), end_x - x, end_y - y)
    half_width, half_height = max(shape.half_width - INSET, 0.0), max(shape.half_height - INSET, 0.0)
    # Rounded as a Box's centre is: replays hold the last digit.
    x, y = x - half_width + half_width, y - half_height + half_height
    return Cast(x, y, (half_width, half_height, 0.0), end_x - x, end_y - y)


def swing_of(x: float, y: float, spin: float, dt: float) -> Pace:
    """The pace along the chord on which a point goes round the origin in a tick."""
    turned_x, turned_y = rotated(x, y, spin * dt)
    return (turned_x - x) / dt, (turned_y - y) / dt


def pace_of(link: Link, dt: float) -> Pace:
    """The velocity that an entity is about to move at, if nothing stops it."""
    velocity, pull = link.velocity, link.acceleration
    if velocity is None:
        return 0.0, 0.0
    return (velocity.x, velocity.y) if pull is None else (velocity.x + pull.x * dt, velocity.y + pull.y * dt)


def slid(pace: Pace, normal_x: float, normal_y: float, share: float) -> Pace:
    """Less a share of the part that goes into a surface."""
    inward = min(pace[0] * normal_x + pace[1] * normal_y, 0.0) * share
    return pace[0] - inward * normal_x, pace[1] - inward * normal_y


def refuse_cycle(chain: list[int], again: int) -> None:
    cycle = " -> ".join([str(entity) for entity in [*chain[chain.index(again) :], again]])
    raise ValueError(f"Entities are each other's Parent in a cycle: {cycle}. Remove the Parent of one.")
