"""Warnings about what a look is given as its colour or its anchor."""

from pathlib import PurePath
from typing import Any

from ecs_game.core.checks import is_pair
from ecs_game.core.diagnostics import warn
from ecs_game.core.scalars import is_surface
from ecs_game.files.atlas import Region

_FAR_ANCHOR = 8


def check_color(owner: str, color: object) -> None:
    if isinstance(color, tuple | list):
        if _is_from_0_to_1(color):
            scaled = tuple(round(part * 255) for part in color)
            problem = f"{owner} color {color!r} is almost black: its parts run from 0 to 255, not to 1."
            warn(None, "color from 0 to 1", f"{problem} Give {scaled}.")
        elif owner == "Renderable" and len(color) == 2 and is_pair(color):
            problem = f"Renderable({color!r}) gives a size as the color, which is the first argument."
            warn(None, "size as color", f"{problem} Write Renderable(size={color!r}).")
        elif owner == "Renderable" and color and isinstance(color[0], tuple | list):
            problem = "Renderable([...]) gives points as the color, which is the first argument."
            warn(None, "points as color", f"{problem} Write Renderable(points=[...]).")
    elif owner == "Renderable" and _is_image(color):
        given = repr(str(color)) if isinstance(color, str | PurePath) else "..."
        problem = f"Renderable({given}) gives an image as the color, which is the first argument."
        warn(None, "image as color", f"{problem} Write Renderable(image={given}).")


def check_anchor(owner: str, anchor: Any) -> None:
    if is_pair(anchor) and max(map(abs, anchor)) >= _FAR_ANCHOR:
        problem = f"{owner} anchor {anchor!r} is far outside it: an anchor is in shares of the size, not in pixels."
        warn(None, "anchor in pixels", f"{problem} (0, 0) is the top left, and (0.5, 1) the middle of the bottom.")


def _is_from_0_to_1(color: tuple[object, ...] | list[object]) -> bool:
    """Long decimals are passed over: they come from arithmetic, as at the dark end of a fade."""
    for part in color:
        if not isinstance(part, int | float) or not 0 <= part <= 1 or round(part, 3) != part:
            return False
    return any(isinstance(part, float) and part > 0 for part in color)


def _is_image(color: object) -> bool:
    if isinstance(color, str):
        return "." in color  # no colour's name has a dot
    return isinstance(color, PurePath | Region) or is_surface(color)
