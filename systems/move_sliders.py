import math

from ecs_game import Input, World
from ecs_game.components import Slider
from ecs_game.input.internals import bind_menu_actions, is_down

from ._widgets import ValueChanged, button_of, is_focused
from .queries.buttons import Shown, button_at, shown_buttons


def move_sliders(world: World, dt: float) -> None:
    """Set each `Slider` by dragging, or by `left` and `right` while it has the focus, and emit `ValueChanged`."""
    for entity, slider in world.query(Slider):
        button, controls = button_of(world, entity, slider), world.resource(Input)
        bind_menu_actions(controls)
        value, has_focus = slider.value, is_focused(world, entity, button)
        step = controls.repeated("right") - controls.repeated("left") if has_focus else 0
        if (share := _drag(world, entity, slider, controls)) is not None:
            value = slider.maximum if share >= 1 else _at_step(slider, round(share * slider.maximum / slider.step))
        elif step:
            steps = round(value / slider.step, 6)  # a value between two steps goes to the next one
            value = _at_step(slider, math.floor(steps) + 1 if step > 0 else math.ceil(steps) - 1)
        if value != slider.value:
            slider.value = value
            world.emit(ValueChanged(entity, button.name, value))


def _drag(world: World, entity: int, slider: Slider, controls: Input) -> float | None:
    """How far along the track the pointer holds the knob, or None if it does not."""
    if slider.dragged and not is_down(controls, "click"):  # the pointer may have moved on since it let go
        slider.dragged = False
    if not (slider.dragged or controls.just_pressed("click")):
        return None
    shown, share = shown_buttons(world), None
    own = next((one for one in shown if one.entity == entity and one.button.enabled), None)
    if own is not None:
        x, (width, height) = _from_the_middle(own, slider, controls.pointer.x), slider.size
        if slider.dragged or (button_at(shown, *controls.pointer) is own and abs(x) <= (width + height) / 2):
            share = 0.5 + x / max(width - height, 1)  # the knob is as wide as the slider is high
    slider.dragged = share is not None and is_down(controls, "click")
    return share


def _from_the_middle(own: Shown, slider: Slider, x: float) -> float:
    return (x - own.position_x) / own.zoom - slider.offset[0]


def _at_step(slider: Slider, number: int) -> float:
    """Rounded, so that three steps of 0.1 are 0.3."""
    return min(max(round(number * slider.step, 9), 0), slider.maximum)
