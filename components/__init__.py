"""The built-in components. They hold data only."""

if __name__ != "ecs_game.components":
    raise ImportError("Import this folder as ecs_game.components. Under another name its classes would be duplicates.")

from .character import Character
from .collider import Collider
from .label import Label
from .motion import Acceleration, Position, Velocity
from .player_controlled import PlayerControlled
from .renderable import Renderable
from .tile_layer import TileLayer

__all__ = [
    "Acceleration",
    "Character",
    "Collider",
    "Label",
    "PlayerControlled",
    "Position",
    "Renderable",
    "TileLayer",
    "Velocity",
]
