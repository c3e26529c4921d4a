"""The names of keys and buttons."""

from string import ascii_lowercase, digits

from ..errors import did_you_mean

_SAME_IN_PYGAME = (
    "left right up down space escape tab backspace delete insert home end "
    "comma period slash backslash semicolon minus equals"
)

# Our name for each key, and the name of pygame's constant for it.
KEYBOARD = {
    **{name: f"K_{name}" for name in ascii_lowercase + digits},
    **{name: f"K_{name.upper()}" for name in _SAME_IN_PYGAME.split()},
    **{f"f{number}": f"K_F{number}" for number in range(1, 13)},
    **{f"keypad_{digit}": f"K_KP{digit}" for digit in digits},
    **{f"keypad_{name}": f"K_KP_{name.upper()}" for name in ("enter", "plus", "minus", "multiply", "divide", "period")},
    **{
        f"{side}_{name}": f"K_{side[0].upper()}{name.upper()}"
        for side in ("left", "right")
        for name in ("shift", "ctrl", "alt")
    },
    "enter": "K_RETURN",
    "page_up": "K_PAGEUP",
    "page_down": "K_PAGEDOWN",
    "left_bracket": "K_LEFTBRACKET",
    "right_bracket": "K_RIGHTBRACKET",
    "quote": "K_QUOTE",
    "backquote": "K_BACKQUOTE",
}

# By pygame's button number.
MOUSE = {1: "mouse_left", 2: "mouse_middle", 3: "mouse_right", 4: "wheel_up", 5: "wheel_down"}

DIRECTIONS = ("left", "right", "up", "down")

# Our name for each button of a gamepad, and the name of pygame's constant for it.
PAD_BUTTONS = {
    **{f"pad_{name}": f"CONTROLLER_BUTTON_{name.upper()}" for name in ("a", "b", "x", "y", "back", "start", "guide")},
    **{f"pad_{name}": f"CONTROLLER_BUTTON_DPAD_{name.upper()}" for name in DIRECTIONS},
    "left_shoulder": "CONTROLLER_BUTTON_LEFTSHOULDER",
    "right_shoulder": "CONTROLLER_BUTTON_RIGHTSHOULDER",
    "left_stick_click": "CONTROLLER_BUTTON_LEFTSTICK",
    "right_stick_click": "CONTROLLER_BUTTON_RIGHTSTICK",
}

# Likewise for each half of a gamepad's axis, with the sign of that half.
PAD_AXES = {
    **{
        f"{side}_stick_{direction}": (f"CONTROLLER_AXIS_{side.upper()}{axis}", sign)
        for side in ("left", "right")
        for direction, axis, sign in zip(DIRECTIONS, "XXYY", (-1, 1, -1, 1), strict=True)
    },
    "left_trigger": ("CONTROLLER_AXIS_TRIGGERLEFT", 1),
    "right_trigger": ("CONTROLLER_AXIS_TRIGGERRIGHT", 1),
}

PAD_KEYS = frozenset([*PAD_BUTTONS, *PAD_AXES])
KEYS = frozenset([*KEYBOARD, *MOUSE.values(), *PAD_KEYS])

# Those that change a text, or where it goes. It matters whether they came before a typed letter or after it.
EDITING_KEYS = frozenset(
    ["backspace", "delete", "enter", "keypad_enter", "tab", "escape", "home", "end", "mouse_left", *DIRECTIONS]
)

_OTHER_NAMES = {"return": "enter", "esc": "escape", "shift": "left_shift", "ctrl": "left_ctrl", "alt": "left_alt"}


def require_key(key: object, use: str) -> None:
    """`use` opens the message, as in "Action 'jump' is bound to"."""
    if not isinstance(key, str):
        raise TypeError(f"{use} {key!r}. Give keys by name, such as 'space' or 'mouse_left'.")
    if key not in KEYS:
        hint = did_you_mean(_OTHER_NAMES.get(key.lower(), key), sorted(KEYS))
        raise ValueError(f"{use} the unknown key {key!r}.{hint} docs/input.md lists them all.")
