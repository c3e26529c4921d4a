"""What has collided, and what is touching."""

from collections.abc import Iterator
from typing import overload

from ecs_game import World
from ecs_game.physics.events import Collision, CollisionEnded, CollisionStarted, turned

from .._physics import physics_of


@overload
def collisions(world: World, a: type, b: type, event: type[CollisionStarted] = ...) -> Iterator[CollisionStarted]: ...
@overload
def collisions(world: World, a: type, b: type, event: type[CollisionEnded]) -> Iterator[CollisionEnded]: ...
def collisions(
    world: World, a: type, b: type, event: type[CollisionStarted | CollisionEnded] = CollisionStarted
) -> Iterator[CollisionStarted | CollisionEnded]:
    """Yield the collision events between an entity with component `a` and one with `b`, in that order.

    If the loop despawns an entity, that entity's remaining events are skipped.
    """
    for hit in world.events(event):
        if world.has(hit.a, a) and world.has(hit.b, b):
            yield hit
        elif world.has(hit.b, a) and world.has(hit.a, b):
            yield turned(hit)


def touching(world: World, entity: int) -> list[Collision]:
    """What an entity was resting on, pressing or overlapping when `response` last ran. It is `a` in each."""
    return physics_of(world).touching(entity)
