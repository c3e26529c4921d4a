"""Text on the screen."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import ClassVar, Literal

from ecs_game.core.look import Color, Look

from ._colors import check_color


@dataclass(slots=True)
class Label(Look):
    """Text of one or more lines at the entity's `Position`, over its `Renderable` if their `z` is equal."""

    _is_text: ClassVar[bool] = True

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
    """Which edge of the lines is at the position. Vertically the text is centred."""

    def __post_init__(self) -> None:
        if type(self.color) is not str:  # looks are made in every frame, so a name skips the call
            check_color("Label", self.color)
