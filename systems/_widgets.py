"""What the systems of the widgets share."""

from dataclasses import dataclass
from typing import Any

from ecs_game import Input, World
from ecs_game.components import Button, Renderable
from ecs_game.input.keys import KEYBOARD, MOUSE

_SILENT_KEYS = {"left", "right", "up", "down", "enter", "keypad_enter", "tab", "page_up", "page_down"}


@dataclass(frozen=True, slots=True)
class ValueChanged:
    """The player changed the `Slider`, `Toggle` or `TextField` of `entity`, whose `Button` has this `name`."""

    entity: int
    name: str
    value: Any
    """The new number, flag or text."""


def button_of(world: World, entity: int, widget: object) -> Button:
    button = world.try_get(entity, Button)
    if button is None:
        raise ValueError(
            f"Entity {entity} has a {type(widget).__name__} but no Button, so it cannot take the focus. "
            f"Add one, or use spawn_menu(world, point, [('Name', {type(widget).__name__}())])."
        )
    return button


def is_focused(world: World, entity: int, button: Button) -> bool:
    """A button that was just disabled or hidden is `focused` until `press_buttons` runs."""
    look = world.try_get(entity, Renderable)
    return button.focused and button.enabled and (look is None or look.visible)


def is_pressed_by_typing(controls: Input, action: str) -> bool:
    """Whether it went down by keys that write, as W and Space do."""
    keys = _keys_that_pressed(controls, action)
    return bool(keys) and all(key in KEYBOARD and key not in _SILENT_KEYS for key in keys)


def is_pressed_by_pad(controls: Input, action: str) -> bool:
    return any(key not in KEYBOARD and key not in MOUSE.values() for key in _keys_that_pressed(controls, action))


def _keys_that_pressed(controls: Input, action: str) -> list[str]:
    return [key for key in controls.keys_just_pressed if key in controls.keys(action)]
