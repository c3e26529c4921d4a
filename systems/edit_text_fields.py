from ecs_game import Input, World
from ecs_game.components import TextField
from ecs_game.input.internals import bind_default, bind_menu_actions

from ._widgets import ValueChanged, button_of, is_focused, is_pressed_by_pad, is_pressed_by_typing


def edit_text_fields(world: World, dt: float) -> None:
    """Add what is typed, or spelt with a gamepad, to the `TextField` that has the focus, and emit `ValueChanged`."""
    for entity, field in world.query(TextField):
        button, controls = button_of(world, entity, field), world.resource(Input)
        bind_menu_actions(controls)
        bind_default(controls, "erase", "backspace")
        has_focus, text = is_focused(world, entity, button), field.text
        if has_focus and (field.editing or not _came_by_typing(controls)):
            text = _typed(_spelt(field, controls), field.max_length, controls)
        state = (True, controls.composing, field.spelling) if has_focus else (False, "", False)
        if (field.editing, field.composing, field.spelling) != state:  # each write has it painted again
            field.editing, field.composing, field.spelling = state
        if text != field.text:
            field.text = text
            world.emit(ValueChanged(entity, button.name, text))


def _came_by_typing(controls: Input) -> bool:
    """The S that moves the focus down to a field must not land in it."""
    return any(is_pressed_by_typing(controls, action) for action in ("up", "down", "left", "right"))


def _typed(text: str, max_length: int, controls: Input) -> str:
    text += controls.typed[: max(max_length - len(text), 0)]
    return text[:-1] if controls.repeated("erase") else text


def _spelt(field: TextField, controls: Input) -> str:
    """As on an arcade machine: up and down change the last character, right adds one, and left takes it away."""
    text, alphabet = field.text, field.alphabet
    if controls.just_pressed("choose") or controls.typed:
        field.spelling = not field.spelling and is_pressed_by_pad(controls, "choose")
        return text or alphabet[0] if field.spelling else text
    if not field.spelling:
        return text
    step = controls.repeated("down") - controls.repeated("up")
    if controls.just_pressed("left"):
        return text[:-1]
    if (controls.just_pressed("right") or (step and not text)) and len(text) < field.max_length:
        return text + (text[-1] if text and text[-1] in alphabet else alphabet[0])
    if step:
        return text[:-1] + alphabet[(alphabet.find(text[-1]) + step) % len(alphabet)]
    return text
