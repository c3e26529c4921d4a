"""The changes of input that a device, a test or a replay hands to `Input`."""

from typing import Literal, NamedTuple


class InputEvent(NamedTuple):
    """One change of input.

    | kind | meaning |
    |---|---|
    | key, action | `name` now has the strength `x`, from 0 (up) to 1 (down) |
    | held | the same for a key that went down before this scene could see it, so that it is no press |
    | pointer, rest | the pointer has moved to `x` and `y`, or was there already |
    | text, composing | `name` was typed, or is an input method's unfinished text |
    | join, leave | `player` is now in the game, or out of it |
    | focus_lost | the window has lost the focus |

    `player` is the number of the pad, or of the player whose action it is. It is 0 for the keyboard and the mouse.
    """

    kind: Literal["key", "held", "action", "pointer", "rest", "text", "composing", "join", "leave", "focus_lost"]
    name: str = ""
    x: float = 0.0
    y: float = 0.0
    player: int = 0
