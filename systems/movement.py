"""The first collision stage. It moves each body as if nothing were in the way, and leaves the path to the others."""

from ecs_game import World

from ._physics import physics_of, will_run


def movement(world: World, dt: float) -> None:
    """Add each `Acceleration` to its `Velocity`, and each `Velocity` to its `Position`, noting where it started.

    Each `AngularVelocity` is added to its `Rotation` in the same way.
    """
    physics = physics_of(world)
    physics.start_tick()  # spawns, despawns and edits, none of which a game has to announce
    physics.wake_edited(world.tick, dt)  # a body that is still asleep after this costs nothing
    physics.integrate(world.tick, dt)  # velocity += acceleration * dt, then position += velocity * dt, and so for turns


def mark_starts(world: World, dt: float) -> None:
    """Record where each body starts, so that a replacement for `movement` is swept. Otherwise it does nothing."""
    if not will_run(world, movement):
        physics = physics_of(world)
        physics.start_tick()
        physics.mark_starts()
