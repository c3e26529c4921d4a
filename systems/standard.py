"""The standard pipeline, in one place."""

from ecs_game import Input, Stage, World, any_with
from ecs_game.components import (
    Animation,
    Button,
    Character,
    Column,
    Damping,
    Emitter,
    Lifetime,
    Parent,
    Particle,
    PlayerControlled,
    Row,
    ScreenAnchor,
    Slider,
    TextField,
    Timer,
    Toggle,
    Tween,
)

from .animate import animate
from .arrange_layouts import arrange_layouts
from .broad_phase import broad_phase
from .characters import control_characters, sense_characters
from .count_down import count_down
from .edit_text_fields import edit_text_fields
from .flip_toggles import flip_toggles
from .forces import damp
from .move_camera import move_camera
from .move_sliders import move_sliders
from .movement import mark_starts, movement
from .narrow_phase import narrow_phase
from .parents import carry_children, follow_parents
from .particles import age_particles, emit_particles
from .player_input import player_input
from .press_buttons import press_buttons
from .render import render
from .response import response
from .run_tweens import run_tweens


def add_standard_systems(world: World) -> None:
    """Schedule input, time, physics, animation and drawing, and add an `Input` resource if there is none."""
    if world.try_resource(Input) is None:
        world.add_resource(Input())
    world.add_system(player_input, Stage.INPUT, when=any_with(PlayerControlled))
    # Before press_buttons, so that the press that brings the focus to a slider does not also move it.
    world.add_system(move_sliders, Stage.INPUT, when=any_with(Slider))
    world.add_system(press_buttons, Stage.INPUT, when=any_with(Button))
    world.add_system(flip_toggles, Stage.INPUT, when=any_with(Toggle))
    world.add_system(edit_text_fields, Stage.INPUT, when=any_with(TextField))
    world.add_system(age_particles, Stage.INPUT, when=any_with(Particle))
    # Before count_down, so that a burst outlasts any Lifetime.
    world.add_system(emit_particles, Stage.INPUT, when=any_with(Emitter))
    world.add_system(run_tweens, Stage.INPUT, when=any_with(Tween))
    world.add_system(count_down, Stage.INPUT, when=any_with(Timer, Lifetime))
    world.add_system(damp, Stage.MOVEMENT, when=any_with(Damping))
    world.add_system(control_characters, Stage.MOVEMENT, when=any_with(Character))
    world.add_system(carry_children, Stage.MOVEMENT, when=any_with(Parent))
    world.add_system(mark_starts, Stage.MOVEMENT)
    world.add_system(movement, Stage.MOVEMENT)
    world.add_system(broad_phase, Stage.BROAD_PHASE)
    world.add_system(narrow_phase, Stage.NARROW_PHASE)
    world.add_system(response, Stage.RESPONSE)
    world.add_system(sense_characters, Stage.RESPONSE, when=any_with(Character))
    world.add_system(arrange_layouts, Stage.FINISH, when=any_with(Row, Column, ScreenAnchor))
    world.add_system(follow_parents, Stage.FINISH, when=any_with(Parent))
    world.add_system(animate, Stage.FINISH, when=any_with(Animation))
    world.add_system(move_camera, Stage.FINISH)
    world.add_system(render, Stage.DRAW)
