"""The bases of the widget components, with the fields that are drawn."""

from dataclasses import dataclass
from pathlib import Path

from .checks import is_number, is_pair, require
from .look import Color, SpriteLook


@dataclass(slots=True, kw_only=True)
class WidgetLook(SpriteLook):
    """What `ProgressBar`, `Slider`, `Toggle` and `TextField` share. Use one of those: it is no component itself."""

    size: tuple[float, float] = (160, 24)
    """Its width and height."""
    offset: tuple[float, float] = (0, 0)
    """From the entity's `Position` to its middle. It stays upright, whatever the entity's `Rotation`."""
    color: Color = "#52d98b"
    """Of the filled part, or of the text."""
    back_color: Color = "#12162a"
    """Of the rest."""


class ProgressBarData(WidgetLook):
    __slots__ = ()
    value: float
    maximum: float


class SliderData(WidgetLook):
    __slots__ = ()
    value: float
    maximum: float


class ToggleData(WidgetLook):
    __slots__ = ()
    on: bool


class TextFieldData(WidgetLook):
    __slots__ = ()
    text: str
    font: str | Path | None
    editing: bool
    composing: str
    spelling: bool


def check_box(look: WidgetLook, owner: str = "") -> None:
    require(f"{owner}size", look.size, is_pair(look.size, 0), "a width and a height, as in (160, 24)")
    require(f"{owner}offset", look.offset, is_pair(look.offset), "two numbers, as in (0, -20)")


def share_of(look: ProgressBarData | SliderData, owner: str = "") -> float:
    """How much of it is filled: 1 is all."""
    value, maximum = look.value, look.maximum
    if not (is_number(value) and is_number(maximum) and maximum > 0):
        require(f"{owner}value", value, is_number(value), "a finite number")
        require(f"{owner}maximum", maximum, False, "a number above 0")
    return value / maximum
