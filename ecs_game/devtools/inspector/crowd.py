"""Outlines thousands of plain boxes and circles in a frame, as one list of blits of a few pictures."""

from math import floor
from operator import attrgetter
from typing import Any, Final

from ...core.fields import MutableVector

_FIELDS: Final[Any] = attrgetter("width", "height", "radius", "sensor", "shape", "offset", "parts")


def stamp_outlines(
    colliders: list[Any], view: Any, size: tuple[int, int], picture_of: Any
) -> tuple[list[Any], list[Any]]:
    """The blits, and the colliders that are left to draw, each an `(entity, position, degrees, collider, role)`.

    `picture_of(collider, role)` gives a surface to centre on the position, or None if there is no such picture.
    """
    left: float = view.left
    top: float = view.top
    scale: float = view.scale
    pictures: dict[object, tuple[object, float, float]] = {}
    blits: list[Any] = []
    others: list[Any] = []
    former: object = None
    picture: tuple[object, float, float] = (None, 0.0, 0.0)
    for row in colliders:
        collider = row[3]
        if row[2] is not None or collider.parts:
            others.append(row)
            continue
        key = (_FIELDS(collider), row[4])
        if key != former:
            former = key
            try:
                picture = pictures[key]
            except KeyError:
                surface = picture_of(collider, row[4])
                width, height = (0, 0) if surface is None else surface.get_size()
                picture = pictures[key] = (surface, width / 2, height / 2)
            except TypeError:  # a field holds a list
                picture = (None, 0.0, 0.0)
        if picture[0] is None:
            others.append(row)
            continue
        position: MutableVector = row[1]
        x, y = left + position.x * scale - picture[1], top + position.y * scale - picture[2]
        if -2.0 * picture[1] < x < size[0] and -2.0 * picture[2] < y < size[1]:
            blits.append((picture[0], (floor(x + 0.5), floor(y + 0.5))))
    return blits, others
