"""Buttons, laid out."""

from collections.abc import Iterable

from ecs_game import Input, World
from ecs_game.components import Button, Label, Position, Renderable
from ecs_game.core.checks import is_pair, require
from ecs_game.geometry.shapes import Point, coordinates_of

from ..press_buttons import bind_actions, dress


def spawn_menu(
    world: World,
    point: Point,
    names: Iterable[str],
    *,
    columns: int = 1,
    size: tuple[float, float] = (240, 48),
    gap: float = 12,
) -> list[int]:
    """Spawn a labelled `Button` on the HUD for each name, in reading order, and give their entities.

    `point` is the middle of the first row. The first button takes the focus.
    """
    require("spawn_menu names", names, not isinstance(names, str), "a list, as in ['Play', 'Quit']")
    require("spawn_menu columns", columns, isinstance(columns, int) and columns > 0, "a whole number from 1 up")
    require("spawn_menu size", size, is_pair(size) and min(size) > 0, "a width and a height, as in (240, 48)")
    x, y = coordinates_of(point)
    buttons = [Button(name, focused=number == 0) for number, name in enumerate(names)]
    if (controls := world.try_resource(Input)) is not None:
        bind_actions(controls)
    (width, height), middle, entities = size, (min(columns, len(buttons)) - 1) / 2, []
    for number, button in enumerate(buttons):
        row, column = divmod(number, columns)
        place = Position(x + (column - middle) * (width + gap), y + row * (height + gap))
        look = Renderable(size=size, rounding=min(size) // 5, hud=True)
        entities.append(world.spawn(button, place, look, Label(button.name, size=round(min(size) * 0.45), hud=True)))
        dress(world, entities[-1])
    return entities
