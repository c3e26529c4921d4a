"""The built-in components. They hold data only."""

if __name__ != "ecs_game.components":
    raise ImportError("Import this folder as ecs_game.components. Under another name its classes would be duplicates.")

from .animation import Animation, Clip
from .button import Button
from .character import Character
from .collider import Collider
from .emitter import Emitter, Particle
from .label import Label
from .motion import Acceleration, Position, Velocity
from .parent import Parent
from .player_controlled import PlayerControlled
from .renderable import Renderable
from .tile_layer import TileLayer
from .timer import Lifetime, Timer
from .tween import Tween

__all__ = [
    "Acceleration",
    "Animation",
    "Button",
    "Character",
    "Clip",
    "Collider",
    "Emitter",
    "Label",
    "Lifetime",
    "Parent",
    "Particle",
    "PlayerControlled",
    "Position",
    "Renderable",
    "TileLayer",
    "Timer",
    "Tween",
    "Velocity",
]
