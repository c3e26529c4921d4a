"""Joins a world to its physics, which can import neither the components nor the World's insides."""

from ecs_game import System, World
from ecs_game.components import (
    Acceleration,
    AngularVelocity,
    Character,
    Collider,
    Damping,
    DistanceJoint,
    DragJoint,
    HingeJoint,
    Parent,
    Position,
    Rotation,
    SliderJoint,
    TileLayer,
    Velocity,
    WeldJoint,
    WheelJoint,
)
from ecs_game.core.internals import event_log_of, is_mid_tick, resources_of, schedule_of, store_of
from ecs_game.physics.attachments import Attachments
from ecs_game.physics.data import ComponentTypes
from ecs_game.physics.dynamics.cache import ContactCache
from ecs_game.physics.events import CollisionEnded, CollisionStarted
from ecs_game.physics.physics import Physics

_JOINTS = (DistanceJoint, DragJoint, HingeJoint, SliderJoint, WeldJoint, WheelJoint)
TYPES = ComponentTypes(
    Position,
    Velocity,
    Acceleration,
    Collider,
    TileLayer,
    Character,
    Parent,
    Rotation,
    AngularVelocity,
    Damping,
    _JOINTS,
)


def physics_of(world: World) -> Physics:
    return world.cache(_new_physics)


def attachments_of(world: World) -> Attachments:
    return world.cache(_new_attachments)


def turn_of(world: World) -> int:
    """A number for this call of the system that is running, or -1 outside a system."""
    return event_log_of(world).turn if is_mid_tick(world) else -1


def will_run(world: World, system: System) -> bool:
    return schedule_of(world).is_running(system)


def publish(world: World, cache: ContactCache) -> None:
    """Emit the tick's collision events. From the first response on, the cache is part of the world's state."""
    resources_of(world)[ContactCache] = cache
    if cache.started:
        event_log_of(world).batch(CollisionStarted).extend(cache.started)
    if cache.ended:
        event_log_of(world).batch(CollisionEnded).extend(cache.ended)


def _new_physics(world: World) -> Physics:
    return Physics(store_of(world), TYPES, world.try_resource(ContactCache) or ContactCache())


def _new_attachments(world: World) -> Attachments:
    return Attachments(physics_of(world))
