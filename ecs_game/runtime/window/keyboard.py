"""Gives each key its name, in any keyboard layout.

SDL reports a key's position (its scancode) and what it types (its keycode). A key is named by what it types. If
that has no name, or the layout is not Latin, it is named by its position on a US keyboard.
"""

from string import ascii_lowercase

from ...graphics.backend import pygame
from ...input.keys import KEYBOARD

_KEYCODES = {name: getattr(pygame, constant) for name, constant in KEYBOARD.items()}
_NAMES = {keycode: name for name, keycode in _KEYCODES.items()}
_SCANCODE_CONSTANTS = {"quote": "APOSTROPHE", "backquote": "GRAVE"}  # the others are spelt as their keycodes are

# The keys that type a visible character, by scancode. Only these differ between layouts.
_US_NAMES = {
    getattr(pygame, f"KSCAN_{_SCANCODE_CONSTANTS.get(name, KEYBOARD[name][2:].upper())}"): name
    for name, keycode in _KEYCODES.items()
    if ord("!") <= keycode <= ord("~")
}

# pygame's only way to ask the present layout: indexed by a keycode, this gives the scancode that types it, or 0.
_SCANCODE_OF = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]


class Keyboard:
    """Remembers the name under which each key went down, because the layout may change before it comes up."""

    def __init__(self) -> None:
        self._down: dict[int, str | None] = {}

    def name(self, event: pygame.event.Event) -> str | None:
        """The name of the key in a KEYDOWN or KEYUP event, if it has one."""
        scancode = getattr(event, "scancode", 0)  # a posted event may have none
        if scancode not in _US_NAMES:
            return _NAMES.get(event.key)
        if event.type == pygame.KEYUP:
            return self._down.pop(scancode, None)
        self._down[scancode] = _name_in_layout(scancode, event.key)
        return self._down[scancode]


def _name_in_layout(scancode: int, keycode: int) -> str | None:
    latin_letters = sum(bool(_SCANCODE_OF[_KEYCODES[letter]]) for letter in ascii_lowercase)
    if latin_letters < len(ascii_lowercase) / 2:
        return _US_NAMES[scancode]  # even where it types a named character: the Hebrew W types a quote
    if keycode in _NAMES:
        return _NAMES[keycode]
    # If another key types this key's US name, take that key's US name instead, so that no two keys share one.
    name: str | None = _US_NAMES[scancode]
    for _ in _US_NAMES:
        if name is None or not (owner := _SCANCODE_OF[_KEYCODES[name]]):
            return name
        name = _US_NAMES.get(owner)
    return None
