from ecs_game import Camera, World
from ecs_game.components import Position


def move_camera(world: World, dt: float) -> None:
    """Bring the `Camera`, if there is one, after its target and within its limits, and let its shake die away."""
    if camera := world.try_resource(Camera):
        target = world.try_get(camera.target, Position) if isinstance(camera.target, int) else None
        camera._advance(target, dt, world.tick)
