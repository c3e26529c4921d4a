"""Text on the screen."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Literal

from ecs_game.core.doubts import check_share
from ecs_game.core.look import Color, TextLook

from ._look_checks import check_anchor, check_color


@dataclass(slots=True)
class Label(TextLook):
    """Text of one or more lines at the entity's `Position`, over its `Renderable` if their `z` is equal."""

    text: str
    """A line feed starts another line."""
    color: Color = "white"
    """Of the letters."""
    _: KW_ONLY
    size: int = 20
    """The font's size in pixels."""
    font: str | Path | None = None
    """A TTF or OTF file, or None for pygame's own. A relative path starts from the game's folder."""
    align: Literal["left", "center", "right"] = "center"
    """Which edge of the lines is straight. With no `anchor`, that edge is at the position."""
    width: float | None = None
    """Lines that are wider than this many pixels are wrapped."""
    anchor: tuple[float, float] | None = None
    """Which point of its box is at the position, in shares of the width and height. (0, 0) is the top left.

    The box is as wide as `width`, or as the widest line. With no anchor, the text is centred vertically.
    """
    outline: float = 0
    """The width in pixels of a rim round the letters."""
    outline_color: Color = "black"
    """Of that rim."""
    reveal: float | None = None
    """Show only this many characters of the text, each in the place that it has in the whole."""

    def __post_init__(self) -> None:
        if type(self.color) is not str:  # looks are made in every frame, so a name skips the call
            check_color("Label", self.color)
        if self.anchor is not None:
            check_anchor("Label", self.anchor)
        if type(self.opacity) is int and self.opacity > 1:
            check_share("Label opacity", self.opacity)

    def measure(self) -> tuple[int, int]:
        """The width of the widest line and the height of all the lines, in pixels. It needs no window.

        It follows wrapping, and ignores `outline`, `reveal` and the camera's zoom.
        """
        from ecs_game.graphics.pictures.labels import measure_label  # here, so that the components load no pygame

        try:
            return measure_label(self)
        except ValueError as error:
            raise ValueError(f"Label {error}") from None
