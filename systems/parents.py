"""Entities that are attached to others. One system stands on each side of the physics."""

from ecs_game import World

from ._physics import attachments_of, turn_of


def follow_parents(world: World, dt: float) -> None:
    """Put each entity with a `Parent` at its offset, and despawn the descendants of parents that are gone."""
    attachments_of(world).place_children()


def carry_children(world: World, dt: float) -> None:
    """As `follow_parents`, and give each child the `Velocity` of its top parent, so that its collider is swept."""
    attachments = attachments_of(world)
    attachments.hand_down_velocities(attachments.place_children(), turn_of(world), dt)
