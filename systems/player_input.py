from ecs_game import Input, World
from ecs_game.components import PlayerControlled, Velocity


def player_input(world: World, dt: float) -> None:
    """Steer each `PlayerControlled` entity by the input axes."""
    for _, steering, velocity in world.query(PlayerControlled, Velocity):
        controls = world.resource(Input)
        if steering.player is not None:
            controls = controls.player(steering.player)
        direction = controls.direction(steering.x_axis, steering.y_axis) if steering.normalize else None
        if steering.x_axis is not None:
            velocity.x = (controls.axis(steering.x_axis) if direction is None else direction.x) * steering.speed
        if steering.y_axis is not None:
            velocity.y = (controls.axis(steering.y_axis) if direction is None else direction.y) * steering.speed
