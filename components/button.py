"""Something to choose."""

from dataclasses import KW_ONLY, dataclass, field

from ecs_game.core.checks import require
from ecs_game.core.look import Color


@dataclass(slots=True)
class Button:
    """Lets the player choose the entity's `Renderable`, by mouse, keys or pad. `press_buttons` emits `ButtonChosen`.

    The `Renderable` needs a `size` or a `radius`, and is given the button's colours.
    """

    name: str
    """Comes back in the event, to tell buttons apart."""
    _: KW_ONLY
    enabled: bool = True
    """If false it cannot be chosen, the focus passes over it, and its `Label` is dimmed."""
    pointer_only: bool = False
    """It never takes the focus, so it can stay on the screen while the keys and the pad play the game."""
    focused: bool = False
    """Whether the `choose` action would choose it. If several have this set, the youngest keeps it."""
    color: Color = "#262d52"
    """At rest."""
    focus_color: Color = "#3d5fd9"
    """While it has the focus."""
    held_color: Color = "#2c449c"
    """While it is `held`."""
    held: bool = field(default=False, init=False)
    """The mouse button went down on it, and is still down."""

    def __post_init__(self) -> None:
        require("Button name", self.name, isinstance(self.name, str), "a text, which comes back in ButtonChosen")
