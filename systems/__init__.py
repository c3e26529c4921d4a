"""The built-in systems, their events and resources, and functions that query the world or spawn things."""

if __name__ != "ecs_game.systems":
    raise ImportError("Import this folder as ecs_game.systems. Under another name its systems would be duplicates.")

from ecs_game.maps.paths.finder import FlowField
from ecs_game.physics.events import Collision, CollisionEnded, CollisionStarted
from ecs_game.physics.stages import CandidatePairs, Contacts

from ._widgets import ValueChanged
from .animate import AnimationEnded, animate
from .arrange_layouts import arrange_layouts
from .broad_phase import broad_phase
from .characters import control_characters, sense_characters
from .count_down import TimerRang, count_down
from .edit_text_fields import edit_text_fields
from .flip_toggles import flip_toggles
from .forces import apply_force, apply_impulse, apply_torque, damp
from .move_camera import move_camera
from .move_sliders import move_sliders
from .movement import mark_starts, movement
from .narrow_phase import narrow_phase
from .parents import carry_children, follow_parents
from .particles import age_particles, emit_particles
from .player_input import player_input
from .press_buttons import ButtonChosen, is_pointer_on_button, press_buttons
from .queries.collisions import collisions, touching
from .queries.paths import find_path, flow_field
from .queries.spatial import Hit, entities_at, entities_in, nearest_entity, ray_cast, shape_cast
from .queries.stages import report_contacts, sweep_test, swept_path
from .render import drawn_position, render, reset_interpolation
from .response import JointBroke, response
from .run_tweens import TweenEnded, run_tweens
from .spawning.menu import spawn_menu
from .spawning.text_map import spawn_text_map
from .spawning.tiled_map import spawn_tiled_map
from .standard import add_standard_systems

__all__ = [
    "AnimationEnded",
    "ButtonChosen",
    "CandidatePairs",
    "Collision",
    "CollisionEnded",
    "CollisionStarted",
    "Contacts",
    "FlowField",
    "Hit",
    "JointBroke",
    "TimerRang",
    "TweenEnded",
    "ValueChanged",
    "add_standard_systems",
    "age_particles",
    "animate",
    "apply_force",
    "apply_impulse",
    "apply_torque",
    "arrange_layouts",
    "broad_phase",
    "carry_children",
    "collisions",
    "control_characters",
    "count_down",
    "damp",
    "drawn_position",
    "edit_text_fields",
    "emit_particles",
    "entities_at",
    "entities_in",
    "find_path",
    "flip_toggles",
    "flow_field",
    "follow_parents",
    "is_pointer_on_button",
    "mark_starts",
    "move_camera",
    "move_sliders",
    "movement",
    "narrow_phase",
    "nearest_entity",
    "player_input",
    "press_buttons",
    "ray_cast",
    "render",
    "report_contacts",
    "reset_interpolation",
    "response",
    "run_tweens",
    "sense_characters",
    "shape_cast",
    "spawn_menu",
    "spawn_text_map",
    "spawn_tiled_map",
    "sweep_test",
    "swept_path",
    "touching",
]
