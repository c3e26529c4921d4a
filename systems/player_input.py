from ecs_game import Input, World
from ecs_game.components import PlayerControlled, Velocity


def player_input(world: World, dt: float) -> None:
    """Steer each `PlayerControlled` entity by the input axes."""
    for _, player, velocity in world.query(PlayerControlled, Velocity):
        controls = world.resource(Input)
        if player.x_axis is not None:
            velocity.x = controls.axis(player.x_axis) * player.speed
        if player.y_axis is not None:
            velocity.y = controls.axis(player.y_axis) * player.speed
