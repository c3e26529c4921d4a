"""The standard pipeline, in one place."""

from ecs_game import Input, Stage, World

from .broad_phase import broad_phase
from .move_camera import move_camera
from .characters import control_characters, sense_characters
from .movement import movement
from .narrow_phase import narrow_phase
from .player_input import player_input
from .render import render
from .response import response


def add_standard_systems(world: World) -> None:
    """Schedule input, movement, collision and drawing, and add an `Input` resource if there is none."""
    if world.try_resource(Input) is None:
        world.add_resource(Input())
    world.add_system(player_input, Stage.INPUT)
    world.add_system(control_characters, Stage.MOVEMENT)
    world.add_system(movement, Stage.MOVEMENT)
    world.add_system(broad_phase, Stage.BROAD_PHASE)
    world.add_system(narrow_phase, Stage.NARROW_PHASE)
    world.add_system(response, Stage.RESPONSE)
    world.add_system(sense_characters, Stage.RESPONSE)
    world.add_system(move_camera, Stage.REACT)
    world.add_system(render, Stage.DRAW)
