"""The Screen resource."""

from dataclasses import dataclass

from ..core.resources import Role, declare_resource


@dataclass(slots=True)
class Screen:
    """The player's choices about the real window. All the scenes of a game share one, and it is not game state."""

    fullscreen: bool = False
    """Set it to switch, from the next frame. F11 changes it too."""


declare_resource(Screen, Role.DEVICE, remedy="A running game provides it. In a bare World, add Screen() yourself.")
