from ecs_game import World

from ._space import space_of


def movement(world: World, dt: float) -> None:
    """Add each `Acceleration` to its `Velocity`, and each `Velocity` to its `Position`, noting where it started."""
    space_of(world).move(dt)
