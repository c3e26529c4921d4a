"""The centre of mass and the moment of inertia of shapes that are evenly dense."""

from math import pi, sqrt

from ...geometry.convex import Corners
from ...geometry.polygons import Piece

Moments = tuple[float, float, float, float]  # the area, its first moments in x and y, and its polar moment


def center_and_gyration(pieces: list[Piece]) -> tuple[float, float, float]:
    """The centre, and the moment of inertia about it for a mass of 1."""
    x, y = pieces[0][0][0]  # moments about a nearby point lose fewer digits
    area, across, down, polar = 0.0, 0.0, 0.0, 0.0
    for corners, radius in pieces:
        near = tuple([(corner[0] - x, corner[1] - y) for corner in corners])
        more = moments_of_capsule(near, radius) if radius > 0.0 else moments_of_polygon(near)
        area, across, down, polar = area + more[0], across + more[1], down + more[2], polar + more[3]
    across, down = across / area, down / area
    return without_rounding(x + across), without_rounding(y + down), polar / area - across * across - down * down


def without_rounding(offset: float) -> float:
    """So that a symmetric body turns about exactly its Position."""
    return offset if abs(offset) > 1e-9 else 0.0


def moments_of_polygon(corners: Corners) -> Moments:
    area, across, down, polar = 0.0, 0.0, 0.0, 0.0
    x, y = corners[-1]
    for next_x, next_y in corners:
        triangle = (x * next_y - next_x * y) / 2.0
        area, across, down = (
            area + triangle,
            across + triangle * (x + next_x) / 3.0,
            down + triangle * (y + next_y) / 3.0,
        )
        polar += triangle * (x * x + x * next_x + next_x * next_x + y * y + y * next_y + next_y * next_y) / 6.0
        x, y = next_x, next_y
    return area, across, down, polar


def moments_of_capsule(ends: Corners, radius: float) -> Moments:
    """A circle is one of no length."""
    (start_x, start_y), (end_x, end_y) = ends[0], ends[-1]
    length = sqrt((end_x - start_x) * (end_x - start_x) + (end_y - start_y) * (end_y - start_y))
    x, y, disc, bar = (start_x + end_x) / 2.0, (start_y + end_y) / 2.0, pi * radius * radius, 2.0 * radius * length
    of_caps = disc * (radius * radius / 2.0 + length * length / 4.0 + length * 4.0 * radius / (3.0 * pi))
    of_bar = bar * (4.0 * radius * radius + length * length) / 12.0
    return disc + bar, (disc + bar) * x, (disc + bar) * y, of_caps + of_bar + (disc + bar) * (x * x + y * y)
