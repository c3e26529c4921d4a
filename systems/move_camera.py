from ecs_game import Camera, World
from ecs_game.components import Position
from ecs_game.graphics.camera import advance_camera


def move_camera(world: World, dt: float) -> None:
    """Bring the `Camera`, if there is one, after its target and within its limits, and let its shake die away."""
    if camera := world.try_resource(Camera):
        target = world.try_get(camera.target, Position) if isinstance(camera.target, int) else None
        advance_camera(camera, target, dt, world.tick)
