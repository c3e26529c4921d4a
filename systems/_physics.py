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
from ecs_game.physics.attachments import Attachments
from ecs_game.physics.data import ComponentTypes
from ecs_game.physics.dynamics.cache import ContactCache
from ecs_game.physics.events import CollisionEnded, CollisionStarted
from ecs_game.physics.physics import Physics

_JOINTS = (DistanceJoint, DragJoint, HingeJoint, SliderJoint, WeldJoint, WheelJoint)
_TYPES = ComponentTypes(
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
    return -1 if world._events.window_start is None else world._events.turn


def will_run(world: World, system: System) -> bool:
    return world._schedule.is_running(system)


def publish(world: World, cache: ContactCache) -> None:
    """Emit the tick's collision events. From the first response on, the cache is part of the world's state."""
    world._resources[ContactCache] = cache
    if cache.started:
        world._events.batch(CollisionStarted).extend(cache.started)
    if cache.ended:
        world._events.batch(CollisionEnded).extend(cache.ended)


def _new_physics(world: World) -> Physics:
    return Physics(world._store, _TYPES, world.try_resource(ContactCache) or ContactCache())


def _new_attachments(world: World) -> Attachments:
    return Attachments(physics_of(world))
