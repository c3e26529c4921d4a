"""Buttons, laid out."""

import reprlib
from collections.abc import Iterable, Mapping
from typing import Any

from ecs_game import Input, World
from ecs_game.components import Button, Label, Position, Renderable, Slider, TextField, Toggle
from ecs_game.core.checks import is_pair, require
from ecs_game.core.widgets import WidgetLook
from ecs_game.geometry.shapes import Point, coordinates_of
from ecs_game.input.internals import bind_menu_actions

from ..press_buttons import dress

PADDING = 0.4  # of a row's height, at each of its ends


def spawn_menu(
    world: World,
    point: Point,
    names: Iterable[str | tuple[str, Slider | Toggle | TextField]],
    *,
    columns: int = 1,
    size: tuple[float, float] = (240, 48),
    gap: float = 12,
) -> list[int]:
    """Spawn a labelled `Button` on the HUD for each name, in reading order, and give their entities.

    `point` is the middle of the first row. The first button takes the focus. In place of a name, a pair such as
    `("Music", Slider(0.5))` gives a button with that widget, which is fitted into it.
    """
    require("spawn_menu names", names, not isinstance(names, str), "a list, as in ['Play', 'Quit']")
    require("spawn_menu columns", columns, isinstance(columns, int) and columns > 0, "a whole number from 1 up")
    require("spawn_menu size", size, is_pair(size) and min(size) > 0, "a width and a height, as in (240, 48)")
    x, y = coordinates_of(point)
    rows = _rows_of(names)
    if (controls := world.try_resource(Input)) is not None:
        bind_menu_actions(controls)
    (width, height), middle, entities = size, (min(columns, len(rows)) - 1) / 2, []
    for number, (name, widget) in enumerate(rows):
        row, column = divmod(number, columns)
        place = Position(x + (column - middle) * (width + gap), y + row * (height + gap))
        look = Renderable(size=size, rounding=min(size) // 5, hud=True)
        button, label = Button(name, focused=number == 0), Label(name, size=round(min(size) * 0.45), hud=True)
        entities.append(world.spawn(button, place, look, label))
        if widget is not None:
            _fit(widget, label, width, height)
            world.add(entities[-1], widget)
        dress(world, entities[-1])
    return entities


def _rows_of(names: Iterable[object]) -> list[tuple[Any, Slider | Toggle | TextField | None]]:
    if isinstance(names, Mapping) and any(isinstance(value, WidgetLook) for value in names.values()):
        raise TypeError("spawn_menu was given a dict, of which it would use only the names. Give its .items().")
    rows = [_name_and_widget(entry) for entry in names]
    owners: dict[int, object] = {}
    for name, widget in rows:
        if widget is not None and id(widget) in owners:
            raise ValueError(
                f"spawn_menu was given one {type(widget).__name__} for both {owners[id(widget)]!r} and {name!r}. "
                "Make one for each."
            )
        owners[id(widget)] = name
    return rows


def _name_and_widget(entry: object) -> tuple[Any, Slider | Toggle | TextField | None]:
    match entry:
        case (name, Slider() | Toggle() | TextField() as widget):
            return name, widget
        case tuple() | list() | Slider() | Toggle() | TextField():
            given = f"a {type(entry).__name__} with no name" if isinstance(entry, WidgetLook) else reprlib.repr(entry)
            raise ValueError(
                f"spawn_menu was given {given}. "
                "Give a name, or a name with a Slider, Toggle or TextField, as in ('Music', Slider(0.5))."
            )
    return entry, None


def _fit(widget: Slider | Toggle | TextField, label: Label, width: float, height: float) -> None:
    """The name goes to the left end of the button, and the widget to the right end."""
    room, knob = max(width - 2 * PADDING * height, 1), round(height / 4) * 2
    label.width, label.align, label.anchor = room, "left", (0.5, 0.5)
    if isinstance(widget, TextField):
        widget.size = (round(room * 0.6), round(height * 0.75))
    else:
        widget.size = (round(room * 0.45) if isinstance(widget, Slider) else 2 * knob, knob)
    widget.offset, widget.hud = ((room - widget.size[0]) / 2, 0), True
