"""What the engine's other packages may reach inside an `Input`. Games do not: none of this is public."""

from .events import InputEvent
from .state import Input

_MENU_ACTIONS = {"choose": ("enter", "keypad_enter", "space", "pad_a"), "click": ("mouse_left",)}


def feed(controls: Input, event: InputEvent) -> None:
    controls._feed(event)


def set_journal(controls: Input, journal: list[InputEvent] | None) -> None:
    """Have every event that it gets added to a list."""
    controls._journal = journal


def wants_text(controls: Input) -> bool:
    """Whether `typed` was read in the latest tick."""
    return controls._wants_text


def is_down(controls: Input, action: str) -> bool:
    """As `held`, but false for a tap that has ended."""
    return controls._is_down(action)


def is_carried_over(controls: Input, action: str) -> bool:
    """Whether the action is down only by keys that were pressed in another scene."""
    return controls._is_carried_over(action)


def bind_default(controls: Input, action: str, *keys: str) -> None:
    """Make an action unless the game has bound it. A key that went down in this tick counts as its press."""
    if action not in controls._bindings:
        controls.bind(action, *keys)
        if not set(keys).isdisjoint(controls.keys_just_pressed):
            controls._pressed.add(action)
            if controls._is_down(action):
                controls._held_ticks[action] = 0


def bind_menu_actions(controls: Input) -> None:
    """Add those that the game has not bound itself. A world with no buttons never gets them."""
    for action, keys in _MENU_ACTIONS.items():
        bind_default(controls, action, *keys)
