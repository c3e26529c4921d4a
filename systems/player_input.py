from ecs_game import Input, World
from ecs_game.components import PlayerControlled, Velocity


def player_input(world: World, dt: float) -> None:
    """Steer each `PlayerControlled` entity by the input axes."""
    for _, player, velocity in world.query(PlayerControlled, Velocity):
        controls = world.resource(Input)
        direction = controls.direction(player.x_axis, player.y_axis) if player.normalize else None
        if player.x_axis is not None:
            velocity.x = (controls.axis(player.x_axis) if direction is None else direction.x) * player.speed
        if player.y_axis is not None:
            velocity.y = (controls.axis(player.y_axis) if direction is None else direction.y) * player.speed
