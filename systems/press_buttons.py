from dataclasses import dataclass

from ecs_game import Input, World
from ecs_game.components import Button, Label, Renderable, Slider, TextField, Toggle
from ecs_game.input.internals import bind_menu_actions, is_down

from ._widgets import is_pressed_by_pad, is_pressed_by_typing
from .queries.buttons import Shown, button_at, shown_buttons

DIMMED = 0.35  # the opacity of a disabled button's label
_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_PARTS: tuple[type[Label | Slider | Toggle | TextField], ...] = (Label, Slider, Toggle, TextField)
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
    bind_menu_actions(controls)
    under = button_at(shown, *controls.pointer)
    usable = [one for one in shown if one.button.enabled and not one.button.pointer_only]
    focus = next((one for one in reversed(usable) if one.button.focused), usable[0] if usable else None)
    pressed = _presses(world, focus, controls)
    if focus is not None:
        if under is not None and under in usable:
            focus = _follow_pointer(world, focus, under, controls)
        for step in (_STEPS[action] for action in pressed if action in _STEPS):
            focus = _neighbour(focus, usable, *step)
    for entity, button in buttons:
        is_under = under is not None and under.entity == entity
        button.focused = focus is not None and focus.entity == entity
        button.held = button.enabled and (is_under if controls.just_pressed("click") else button.held)
    clicked = under is not None and under.button.held and not is_down(controls, "click")
    chosen = under if clicked else focus if "choose" in pressed else None
    if chosen is not None and not (clicked and world.has(chosen.entity, TextField)):
        world.emit(ButtonChosen(chosen.entity, chosen.button.name))
    for entity, button in buttons:
        button.held = button.held and chosen is None and is_down(controls, "click")
        dress(world, entity, is_under=under is not None and under.entity == entity)


def is_pointer_on_button(world: World) -> bool:
    """Whether a click belongs to a `Button`, and not to the world behind it.

    It is true while the pointer is over a visible button, and until a press that began on one ends.
    """
    controls = world.resource(Input)
    if any(button.held for _, button in world.query(Button)):
        return True
    if world.events(ButtonChosen) and "click" in controls.bindings and controls.just_released("click"):
        return True  # though the button may be gone by now
    return button_at(shown_buttons(world), *controls.pointer) is not None


def dress(world: World, entity: int, *, is_under: bool = False) -> None:
    """Have the entity's looks show the state of its button."""
    button, look = world.get(entity, Button), world.get(entity, Renderable)
    lit = button.focused or (button.pointer_only and button.enabled and is_under)
    look.color = button.held_color if button.held and is_under else button.focus_color if lit else button.color
    opacity = look.opacity * (1 if button.enabled else DIMMED)
    for kind in _PARTS:
        part = world.try_get(entity, kind)
        if part is not None and (part.visible, part.opacity) != (look.visible, opacity):
            part.visible, part.opacity = look.visible, opacity


def _presses(world: World, focus: Shown | None, controls: Input) -> list[str]:
    """The actions that went down, without those that the focused widget takes for itself."""
    pressed = [action for action in (*_STEPS, "choose") if controls.just_pressed(action)]
    if focus is not None and world.has(focus.entity, Slider):
        return [action for action in pressed if action not in ("left", "right")]
    if focus is not None and (field := world.try_get(focus.entity, TextField)) is not None:
        if field.spelling:
            pressed = [action for action in pressed if action == "choose"]
        elif is_pressed_by_pad(controls, "choose"):  # which starts the spelling
            return []
        return [action for action in pressed if not is_pressed_by_typing(controls, action)]
    return pressed


def _follow_pointer(world: World, focus: Shown, under: Shown, controls: Input) -> Shown:
    """A text field gains and loses the focus only by a click, so that a nudged mouse does not stop the typing."""
    slider = world.try_get(focus.entity, Slider)
    is_kept = (slider and slider.dragged) or world.has(focus.entity, TextField) or world.has(under.entity, TextField)
    return under if controls.just_pressed("click") or (controls.pointer_moved and not is_kept) else focus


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
