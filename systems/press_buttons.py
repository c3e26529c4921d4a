from dataclasses import dataclass

from ecs_game import Input, World
from ecs_game.components import Button, Label, Renderable

from .queries.buttons import Shown, button_at, shown_buttons

ACTIONS = {"choose": ("enter", "keypad_enter", "space", "pad_a"), "click": ("mouse_left",)}
DIMMED = 0.35  # the opacity of a disabled button's label
_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_TOUCHING = 0.5  # pixels by which neighbours may overlap, through rounding, and still count as side by side


@dataclass(frozen=True, slots=True)
class ButtonChosen:
    """The player chose the `Button` of `entity`, which has this `name`."""

    entity: int
    name: str


def press_buttons(world: World, dt: float) -> None:
    """Move the focus between `Button`s, colour them, and emit `ButtonChosen`, at most once a tick."""
    buttons = list(world.query(Button))
    if not buttons:
        return
    controls, shown = world.resource(Input), shown_buttons(world)
    bind_actions(controls)
    under = button_at(shown, *controls.pointer)
    focus = _focus(shown, under, controls)
    for entity, button in buttons:
        is_under = under is not None and under.entity == entity
        button.focused = focus is not None and focus.entity == entity
        button.held = button.enabled and (is_under if controls.just_pressed("click") else button.held)
    clicked = under is not None and under.button.held and not controls._is_down("click")
    chosen = under if clicked else focus if controls.just_pressed("choose") else None
    if chosen is not None:
        world.emit(ButtonChosen(chosen.entity, chosen.button.name))
    for entity, button in buttons:
        button.held = button.held and chosen is None and controls._is_down("click")
        dress(world, entity, is_under=under is not None and under.entity == entity)


def bind_actions(controls: Input) -> None:
    """Add those that the game has not bound itself. A world with no buttons never gets them."""
    for action, keys in ACTIONS.items():
        if action not in controls._bindings:
            controls.bind(action, *keys)
            if set(keys) & set(controls.keys_just_pressed):  # it went down before there was an action to note it
                controls._pressed.add(action)


def dress(world: World, entity: int, *, is_under: bool = False) -> None:
    button, look = world.get(entity, Button), world.get(entity, Renderable)
    lit = button.focused or (button.pointer_only and button.enabled and is_under)
    look.color = button.held_color if button.held and is_under else button.focus_color if lit else button.color
    if (label := world.try_get(entity, Label)) is not None:
        label.visible, label.opacity = look.visible, look.opacity * (1 if button.enabled else DIMMED)


def _focus(shown: list[Shown], under: Shown | None, controls: Input) -> Shown | None:
    usable = [one for one in shown if one.button.enabled and not one.button.pointer_only]
    if not usable:
        return None
    focus = next((one for one in reversed(usable) if one.button.focused), usable[0])
    if under is not None and under in usable and (controls.pointer_moved or controls.just_pressed("click")):
        focus = under
    for action, step in _STEPS.items():
        if controls.just_pressed(action):
            focus = _neighbour(focus, usable, *step)
    return focus


def _neighbour(start: Shown, usable: list[Shown], right: int, down: int) -> Shown:
    """The next in line; or else the nearest that lies that way; or else the one at the line's other end."""
    ranked = []
    for one in usable:
        x, y = one.x - start.x, one.y - start.y
        wide, high = start.half_width + one.half_width - _TOUCHING, start.half_height + one.half_height - _TOUCHING
        ahead, aside = x * right + y * down, abs(x * down + y * right)
        clear_ahead, clear_aside = (wide, high) if right else (high, wide)
        if aside < clear_aside and ahead:
            ranked.append((0 if ahead > 0 else 2, ahead, aside, one))
        elif ahead >= clear_ahead:
            ranked.append((1, ahead * ahead + aside * aside, aside, one))
    return min(ranked, key=lambda entry: entry[:3])[3] if ranked else start
