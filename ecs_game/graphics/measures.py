"""Reads the size and the outline of a `Renderable`, and refuses what is neither. Both back ends paint from these."""

import math
from typing import Any

from ..core.checks import is_pair, require
from ..core.look import pair_of
from .pictures.contours import Contour, box_contour, contours_of, contours_of_points


def figure_of(look: Any, collider: Any, turns: bool, is_stretched: bool) -> tuple[Contour, ...] | None:
    """The polygons of a look with no image, or None for a box or a circle that needs none."""
    if look.nine_slice != 0:
        raise ValueError("has nine_slice but no image. Give it image=, or use rounding= and outline=.")
    if look.points is not None:
        return contours_of_points(look)
    is_plain = collider is None or (collider.shape is None and not collider.parts and collider.offset == (0, 0))
    if is_plain and not turns:
        return None
    turns = turns and (is_stretched or not _is_disc(look, collider) or any(off_centre(look)))
    contours = _contours(look, collider, turns)
    return _anchored_contours(contours, look, collider, is_plain) if contours else None


def box_of(look: Any, collider: Any) -> tuple[float, float, float]:
    """The whole width and height of a box or a circle, and the radius if it is a circle."""
    if look.size is not None:
        (width, height), radius = sides_of(look.size), 0
    elif look.radius is not None:
        width, height, radius = 0, 0, look.radius
    elif collider is not None:
        width, height, radius = collider.width, collider.height, collider.radius
    else:
        raise ValueError("has no shape. Give it size=, radius=, points= or image=, or give the entity a Collider.")
    return width + 2 * radius, height + 2 * radius, radius


def off_centre(look: Any) -> tuple[float, float]:
    """From a Renderable's anchor to its middle, in shares of its size. The anchor is mirrored with an image."""
    anchor = look.anchor
    if type(anchor) is tuple and anchor == (0.5, 0.5):
        return 0.0, 0.0
    require("anchor", anchor, is_pair(anchor), "two shares of the size, as in (0.5, 1) for the middle of the bottom")
    across, down, flips = 0.5 - anchor[0], 0.5 - anchor[1], look.image is not None
    return -across if flips and look.flip_x else across, -down if flips and look.flip_y else down


def _anchored_contours(contours: tuple[Contour, ...], look: Any, collider: Any, is_plain: bool) -> tuple[Contour, ...]:
    """A collider of any other shape than a centred box or circle is drawn where it is."""
    across, down = off_centre(look)
    if not (across or down) or (look.size is None and look.radius is None and not is_plain):
        return contours
    width, height, _ = box_of(look, collider)
    return tuple(contour.moved(across * width, down * height) for contour in contours)


def scale_of(look: Any) -> tuple[float, float]:
    if look.scale == 1:
        return 1, 1
    across, down = pair_of(look.scale, "scale")
    if across < 0 or down < 0:
        raise ValueError(f"scale is {look.scale!r}. Give 0 or more, and mirror it with flip_x or flip_y.")
    return across, down


def _is_disc(look: Any, collider: Any) -> bool:
    return look.size is None and bool(look.radius if look.radius is not None else collider and collider.radius)


def _contours(look: Any, collider: Any, turns: bool) -> tuple[Contour, ...]:
    """What to draw as a figure. A centred box or circle gives nothing unless it `turns`: a picture is quicker."""
    if look.size is not None or look.radius is not None:
        if not turns:
            return ()
        width, height = (2 * look.radius, 2 * look.radius) if look.size is None else sides_of(look.size)
        for side in width, height:
            pixels_of(side)  # which refuses what is no size
        return (box_contour(width, height, look.radius if look.size is None else look.rounding),)
    if collider is None or not (turns or collider.shape is not None or collider.parts or any(collider.offset)):
        return ()
    found = list(contours_of(collider, look.rounding))
    return tuple(contour for contour, sensor in found if not sensor) or tuple(contour for contour, _ in found)


def sides_of(size: Any) -> tuple[float, float]:
    try:
        width, height = size
    except (TypeError, ValueError):
        raise ValueError(f"size is {size!r}. Give two numbers: (width, height).") from None
    return width, height


def pixels_of(length: float, factor: float = 1) -> int:
    if not 0 <= length * factor < math.inf:
        raise ValueError(f"is {length} pixels across. Give a finite size, 0 or more.")
    return max(round(length * factor), 1)
