"""The two halves of the character controller: one acts before the move, and one looks round after it."""

from ecs_game import Input, World
from ecs_game.components import Character
from ecs_game.input.internals import is_carried_over
from ecs_game.physics.character.controller import players, sense_surroundings, set_jump_held, steer_characters

from ._physics import physics_of


def control_characters(world: World, dt: float) -> None:
    """Turn each `Character`'s `move`, `jump` and `drop` into its `Velocity`. It runs just before `movement`."""
    physics = physics_of(world)
    for entity in players(physics):
        _read_input(world.resource(Input), world.get(entity, Character))
    steer_characters(physics, dt)


def sense_characters(world: World, dt: float) -> None:
    """Record the floor, wall and ceiling that each `Character` touches. It runs just after `response`."""
    sense_surroundings(physics_of(world))


def _read_input(controls: Input, character: Character) -> None:
    if type(character.player) is int:  # not True, which is everyone
        controls = controls.player(character.player)
    character.move = controls.axis(character.move_axis)
    character.jump = controls.held(character.jump_action)
    character.drop = character.drop_action is not None and controls.held(character.drop_action)
    if controls.just_pressed(character.jump_action):  # even if it was let go only since the last tick
        set_jump_held(character, False)
    elif is_carried_over(controls, character.jump_action):  # such as the key that closed a menu
        set_jump_held(character, True)
