"""Entities that are attached to others. One system stands on each side of the physics."""

import math

from ecs_game import World
from ecs_game.components import Acceleration, Collider, Parent, Position, Velocity
from ecs_game.geometry import Box, Circle
from ecs_game.physics.ledger import Ledger

from ._space import space_of
from .queries.spatial import shape_cast

Pace = tuple[float, float]

MOST_SURFACES = 3  # that a body is foreseen to slide along in one tick
INSET = 0.01  # pixels. A body that looks ahead is this much smaller, so that the floor it slides on hides no wall.


def follow_parents(world: World, dt: float) -> None:
    """Put each entity with a `Parent` at its offset, and despawn those whose parent is gone, down whole chains."""
    _place_children(world)


def carry_children(world: World, dt: float) -> None:
    """As `follow_parents`, and give each child the `Velocity` of its chain's head, so that its collider is swept."""
    for child, head in _place_children(world).items():
        velocity, collider = world.try_get(child, Velocity), world.try_get(child, Collider)
        if velocity is None and collider is None:
            continue
        pace = _pace(world, head, dt)
        if velocity is None and pace is None:
            continue
        if collider is not None and not (collider.sensor or collider.kinematic):
            raise ValueError(
                f"Entity {child} moves with its Parent, so its Collider cannot be pushed. "
                "Give it sensor=True or kinematic=True."
            )
        if collider is not None and pace is not None:
            pace = _unblocked(world, head, pace, dt)
        if velocity is None:
            world.add(child, velocity := Velocity())
        velocity.x, velocity.y = pace or (0.0, 0.0)


def _place_children(world: World) -> dict[int, int]:
    """Returns, for each child that was placed, the entity at the head of its chain."""
    waiting = dict(world.query(Parent))
    heads: dict[int, int] = {}
    for entity in list(waiting):
        for child, parent in reversed(_take_chain(entity, waiting).items()):
            anchor = world.try_get(parent.entity, Position)
            if anchor is None:
                if not world.alive(parent.entity):
                    world.despawn(child)
            elif (position := world.try_get(child, Position)) is not None:
                position.x, position.y = anchor.x + parent.offset[0], anchor.y + parent.offset[1]
                heads[child] = heads.get(parent.entity, parent.entity)
    return heads


def _take_chain(entity: int, waiting: dict[int, Parent]) -> dict[int, Parent]:
    """Take an entity and its forebears out of `waiting`, the child first."""
    chain: dict[int, Parent] = {}
    while entity in waiting:
        chain[entity] = waiting.pop(entity)
        entity = chain[entity].entity
    if entity in chain:
        links = list(chain)
        cycle = " -> ".join(map(str, [*links[links.index(entity) :], entity]))
        raise ValueError(f"Entities are each other's Parent in a cycle: {cycle}. Remove the Parent of one.")
    return chain


def _pace(world: World, entity: int, dt: float) -> Pace | None:
    """The velocity that an entity is about to move at, if nothing stops it."""
    velocity = world.try_get(entity, Velocity)
    if velocity is None:
        return None
    pull = world.try_get(entity, Acceleration) or Acceleration()
    return velocity.x + pull.x * dt, velocity.y + pull.y * dt


def _unblocked(world: World, entity: int, pace: Pace, dt: float) -> Pace:
    """What walls and floors will leave of a pace. Without this, a sword would reach through them."""
    collider = world.try_get(entity, Collider)
    if collider is None or collider.sensor or collider.kinematic:
        return pace
    if (ledger := world.try_resource(Ledger)) is not None:
        space = space_of(world)
        space.sync()
        for body, normal_x, normal_y in ledger.blocking(space, entity):
            if body.velocity is None:
                pace = _slid(pace, normal_x, normal_y, 1.0)
    x, y = world.get(entity, Position)
    width, height = max(collider.width - 2 * INSET, 0), max(collider.height - 2 * INSET, 0)
    box = Box(x - width / 2, y - height / 2, width, height)
    shape = Circle(x, y, max(collider.radius - INSET, 0)) if collider.radius else box
    for _ in range(MOST_SURFACES):
        reach = math.sqrt(pace[0] * pace[0] + pace[1] * pace[1]) * dt
        hit = shape_cast(world, shape, (x + pace[0] * dt, y + pace[1] * dt), mask=collider.mask) if reach else None
        if hit is None or world.has(hit.entity, Velocity):
            break
        pace = _slid(pace, hit.normal.x, hit.normal.y, 1 - hit.distance / reach)
    return pace


def _slid(pace: Pace, normal_x: float, normal_y: float, share: float) -> Pace:
    """Less a share of the part that goes into a surface."""
    inward = min(pace[0] * normal_x + pace[1] * normal_y, 0.0) * share
    return pace[0] - inward * normal_x, pace[1] - inward * normal_y
