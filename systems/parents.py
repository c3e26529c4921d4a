"""Entities that are attached to others. One system stands on each side of the physics."""

from ecs_game import World
from ecs_game.components import Acceleration, Collider, Parent, Position, Velocity

from .collisions import touching

DEEPEST_REST = 0.5  # pixels. A tile that a body is further into than this is a sensor, and does not block it.


def follow_parents(world: World, dt: float) -> None:
    """Put each entity with a `Parent` at its offset, and despawn those whose parent is gone, down whole chains."""
    _place_children(world)


def carry_children(world: World, dt: float) -> None:
    """As `follow_parents`, and give each child the `Velocity` of its chain's head, so that its collider is swept."""
    paces: dict[int, tuple[float, float] | None] = {}
    for child, head in _place_children(world).items():
        velocity, collider = world.try_get(child, Velocity), world.try_get(child, Collider)
        if velocity is None and collider is None:
            continue
        if head not in paces:
            paces[head] = _pace(world, head, dt)
        pace = paces[head]
        if velocity is None and pace is None:
            continue
        if collider is not None and not (collider.sensor or collider.kinematic):
            raise ValueError(
                f"Entity {child} moves with its Parent, so its Collider cannot be pushed. "
                "Give it sensor=True or kinematic=True."
            )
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


def _pace(world: World, entity: int, dt: float) -> tuple[float, float] | None:
    """The velocity that an entity is about to move at, less what goes into a wall or floor that it touches."""
    velocity, collider = world.try_get(entity, Velocity), world.try_get(entity, Collider)
    if velocity is None:
        return None
    x, y = velocity
    if (acceleration := world.try_get(entity, Acceleration)) is not None:
        x, y = x + acceleration.x * dt, y + acceleration.y * dt
    if collider is None or collider.sensor or collider.kinematic:
        return x, y
    for contact in touching(world, entity):
        other, normal = world.try_get(contact.b, Collider), contact.normal
        solid = contact.depth < DEEPEST_REST if other is None else not other.sensor
        if solid and not world.has(contact.b, Velocity):
            inward = min(x * normal.x + y * normal.y, 0.0)
            x, y = x - inward * normal.x, y - inward * normal.y
    return x, y
