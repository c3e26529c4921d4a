"""Warnings about what a look is given as its colour."""

from pathlib import PurePath

from ecs_game.core.diagnostics import warn
from ecs_game.core.scalars import is_surface
from ecs_game.files.atlas import Region


def check_color(owner: str, color: object) -> None:
    if isinstance(color, tuple | list):
        if _is_from_0_to_1(color):
            scaled = tuple(round(part * 255) for part in color)
            problem = f"{owner} color {color!r} is almost black: its parts run from 0 to 255, not to 1."
            warn(None, "color from 0 to 1", f"{problem} Give {scaled}.")
    elif owner == "Renderable" and _is_image(color):
        given = repr(str(color)) if isinstance(color, str | PurePath) else "..."
        problem = f"Renderable({given}) gives an image as the color, which is the first argument."
        warn(None, "image as color", f"{problem} Write Renderable(image={given}).")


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
