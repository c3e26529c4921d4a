"""The built-in components. They hold data only."""

if __name__ != "ecs_game.components":
    raise ImportError("Import this folder as ecs_game.components. Under another name its classes would be duplicates.")

from ecs_game.audio.cues import SoundLoop

from . import _checks  # noqa: F401, importing it registers them
from .animation import Animation, Clip
from .button import Button
from .character import Character
from .collider import Collider
from .emitter import Emitter, Particle
from .joints import DistanceJoint, DragJoint, HingeJoint, SliderJoint, WeldJoint, WheelJoint
from .label import Label
from .layout import Column, Row, ScreenAnchor
from .motion import Acceleration, AngularVelocity, Damping, Position, Rotation, Velocity
from .parent import Parent
from .player_controlled import PlayerControlled
from .renderable import Renderable
from .tile_layer import TileLayer
from .timer import Lifetime, Timer
from .tween import Tween
from .widgets import ProgressBar, Slider, TextField, Toggle

__all__ = [
    "Acceleration",
    "AngularVelocity",
    "Animation",
    "Button",
    "Character",
    "Clip",
    "Collider",
    "Column",
    "Damping",
    "DistanceJoint",
    "DragJoint",
    "Emitter",
    "HingeJoint",
    "Label",
    "Lifetime",
    "Parent",
    "Particle",
    "PlayerControlled",
    "Position",
    "ProgressBar",
    "Renderable",
    "Rotation",
    "Row",
    "ScreenAnchor",
    "Slider",
    "SliderJoint",
    "SoundLoop",
    "TextField",
    "TileLayer",
    "Timer",
    "Toggle",
    "Tween",
    "Velocity",
    "WeldJoint",
    "WheelJoint",
]
