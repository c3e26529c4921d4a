"""Looks that show a value. The player can change all but a progress bar's."""

from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits
from typing import TYPE_CHECKING, NoReturn

from ecs_game import transient
from ecs_game.core.checks import is_number, require
from ecs_game.core.doubts import check_share
from ecs_game.core.look import Color
from ecs_game.core.widgets import ProgressBarData, SliderData, TextFieldData, ToggleData, check_box, share_of


@dataclass(slots=True)
class ProgressBar(ProgressBarData):
    """A bar that fills from the left, on the HUD or over an enemy. It is drawn over the entity's `Renderable`."""

    value: float = 1
    """It is drawn empty at 0 or less, and full at `maximum` or more."""
    maximum: float = 1
    """The value of a full bar."""

    def __post_init__(self) -> None:
        _check_value(self, "ProgressBar")


@dataclass(slots=True)
class Slider(SliderData):
    """Lets the player set a number, on an entity with a `Button`. `move_sliders` emits `ValueChanged`."""

    value: float = 0
    """From 0 to `maximum`."""
    maximum: float = 1
    """The value at the right end."""
    _: KW_ONLY
    step: float = 0.1
    """What one press adds or takes away. Dragging gives multiples of it."""
    dragged: bool = field(default=False, init=False)
    """Whether the pointer holds the knob."""

    def __post_init__(self) -> None:
        _check_value(self, "Slider")
        check_box(self, "Slider ")
        require("Slider step", self.step, is_number(self.step, 1e-6), "a number from 0.000001 up")


@dataclass(slots=True)
class Toggle(ToggleData):
    """Lets the player switch something, on an entity with a `Button`. `flip_toggles` emits `ValueChanged`."""

    on: bool = False
    """Choosing the button flips it."""
    _: KW_ONLY
    size: tuple[float, float] = (48, 24)
    """Its width and height."""

    def __post_init__(self) -> None:
        require("Toggle on", self.on, self.on in (True, False), "True or False. Its name belongs in the Button")

    if not TYPE_CHECKING:  # or type checkers would accept any misspelt field

        def __getattr__(self, name):
            _refuse_field(self, name, "on")


@dataclass(slots=True)
class TextField(TextFieldData):
    """Lets the player write a line, on an entity with a `Button`. `edit_text_fields` emits `ValueChanged`."""

    text: str = ""
    """What it holds. If that is too wide for the field, its end shows."""
    _: KW_ONLY
    max_length: int = 16
    """The player can enter this many characters."""
    alphabet: str = ascii_uppercase + ascii_lowercase + digits + " -"
    """The characters that a gamepad offers. A keyboard can type any."""
    font: str | Path | None = None
    """As in a `Label`. Its size follows the field's height."""
    size: tuple[float, float] = (200, 36)
    """Its width and height."""
    color: Color = "white"
    """Of the text."""
    editing: bool = field(default=False, init=False)
    """Whether it has the focus, and so takes what is typed."""
    composing: str = transient("")
    """The unfinished text of an input method, which is drawn after `text`."""
    spelling: bool = field(default=False, init=False)
    """Whether a gamepad is choosing the last character."""

    def __post_init__(self) -> None:
        require("TextField text", self.text, isinstance(self.text, str), "a text")
        length, alphabet = self.max_length, self.alphabet
        require("TextField max_length", length, isinstance(length, int) and length > 0, "a whole number from 1 up")
        require("TextField alphabet", alphabet, isinstance(alphabet, str) and alphabet != "", "a text, as in 'ABC'")

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            _refuse_field(self, name, "text")


def _check_value(widget: ProgressBar | Slider, owner: str) -> None:
    share_of(widget, f"{owner} ")
    if widget.maximum == 1 and widget.value > 1:
        check_share(f"{owner} value", widget.value, f"Give the maximum too, as in {owner}(50, 100).")


def _refuse_field(widget: Toggle | TextField, name: str, value_field: str) -> NoReturn:
    """A `Slider` and a `ValueChanged` have a `value`, so it is the name that one tries first."""
    hint = f" Its value is in {value_field!r}." if name == "value" else ""
    raise AttributeError(f"{type(widget).__name__} has no field {name!r}.{hint}", name=name, obj=widget)
