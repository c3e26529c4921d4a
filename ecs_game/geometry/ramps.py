"""A point against a rounded ramp centred on the origin.

A ramp is a box with one corner cut off by a slope. Adding a box to it gives a larger ramp with the same slope, and
adding a circle rounds it, so every shape against a ramp reduces to this one case. Each function first mirrors the
problem, so that the missing corner is the one at positive x and y.
"""

from math import sqrt
from typing import Final

from .rounded import LEAST_APPROACH, NEVER, sign_of, slab

# Half width, half height, radius, the slope's outward unit normal, and the slope's distance from the centre.
Ramp = tuple[float, float, float, float, float, float]

HEAD_START: Final = 1e-7  # pixels; ranks a slope before the corner of a box that is buried flush with it


def ramp_separation(x: float, y: float, ramp: Ramp, skin: float) -> tuple[float, float, float]:
    """The gap to the surface, negative inside, and the outward normal. Within `skin` of a tie, the slope wins."""
    half_width, half_height, radius, slope_x, slope_y, offset = ramp
    sign_x, sign_y = sign_of(slope_x), sign_of(slope_y)
    x, y, slope_x, slope_y = x * sign_x, y * sign_y, abs(slope_x), abs(slope_y)
    gap, normal_x, normal_y = abs(y) - half_height, 0.0, sign_of(y)
    if abs(x) - half_width > gap:
        gap, normal_x, normal_y = abs(x) - half_width, sign_of(x), 0.0
    above = x * slope_x + y * slope_y - offset
    if above >= gap - skin:
        gap, normal_x, normal_y = above, slope_x, slope_y
    if gap > skin:
        # The nearest point is that of the box, unless that has been cut off. Then it is on the slope.
        near_x, near_y = min(max(x, -half_width), half_width), min(max(y, -half_height), half_height)
        if near_x * slope_x + near_y * slope_y > offset:
            near_x = min(max(x - above * slope_x, (offset - slope_y * half_height) / slope_x), half_width)
            near_y = (offset - slope_x * near_x) / slope_y
        distance = sqrt((x - near_x) * (x - near_x) + (y - near_y) * (y - near_y))
        if distance > gap + 1e-12:
            gap, normal_x, normal_y = distance, (x - near_x) / distance, (y - near_y) / distance
    return gap - radius, normal_x * sign_x, normal_y * sign_y


def ramp_sweep(
    x: float, y: float, move_x: float, move_y: float, ramp: Ramp, skin: float
) -> tuple[float, float, float, float]:
    """When a moving point meets the ramp: the fraction of the move (or NEVER), the normal and a rank, as `sweep`."""
    radius = ramp[2]
    depth = min(skin, radius / 2.0) if radius > 0.0 else skin
    gap, normal_x, normal_y = ramp_separation(x, y, ramp, 0.0)
    if gap < -depth:
        if move_x * normal_x + move_y * normal_y < -LEAST_APPROACH:
            return 0.0, normal_x, normal_y, 0.0
        return NEVER, 0.0, 0.0, NEVER
    sign_x, sign_y = sign_of(ramp[3]), sign_of(ramp[4])
    path = x * sign_x, y * sign_y, move_x * sign_x, move_y * sign_y
    if radius > 0.0:
        if _enter_rounded(path, ramp, radius - depth) > 1.0:
            return NEVER, 0.0, 0.0, NEVER
        time = _enter_rounded(path, ramp, radius) if gap > 1e-9 else 0.0
        _gap, normal_x, normal_y = ramp_separation(x + move_x * time, y + move_y * time, ramp, 0.0)
        return time, normal_x, normal_y, time
    enter, leave, normal_x, normal_y = _clip(path, ramp, -depth)
    if enter > 1.0 or enter > leave or leave <= 0.0:
        return NEVER, 0.0, 0.0, NEVER
    time = max(min(_clip(path, ramp, 0.0)[0], enter), 0.0)
    approach = -(move_x * ramp[3] + move_y * ramp[4])
    above = (x + move_x * time) * ramp[3] + (y + move_y * time) * ramp[4] - ramp[5]
    if approach > LEAST_APPROACH and above >= -abs(skin):
        return time, ramp[3], ramp[4], time - HEAD_START / max(approach, 0.01)
    return time, normal_x * sign_x, normal_y * sign_y, time


def _clip(path: tuple[float, float, float, float], ramp: Ramp, grown: float) -> tuple[float, float, float, float]:
    """When a path enters and leaves the ramp with each face moved out by `grown`, and the face that it enters by."""
    x, y, move_x, move_y = path
    slope_x, slope_y = abs(ramp[3]), abs(ramp[4])
    enter, leave = slab(y, move_y, ramp[1] + grown)
    normal_x, normal_y = 0.0, -sign_of(move_y)
    enter_x, leave_x = slab(x, move_x, ramp[0] + grown)
    if enter_x > enter:
        enter, normal_x, normal_y = enter_x, -sign_of(move_x), 0.0
    leave = min(leave, leave_x)
    above = x * slope_x + y * slope_y - ramp[5] - grown
    approach = -(move_x * slope_x + move_y * slope_y)
    if abs(approach) < 1e-100:
        return NEVER if above >= 0.0 else enter, leave, normal_x, normal_y
    if approach < 0.0:
        return enter, min(leave, above / approach), normal_x, normal_y
    if above / approach > enter:
        return above / approach, leave, slope_x, slope_y
    return enter, leave, normal_x, normal_y


def _enter_rounded(path: tuple[float, float, float, float], ramp: Ramp, radius: float) -> float:
    """When a path from outside first comes within `radius` of the ramp's outline."""
    across, down, slope_x, slope_y, offset = ramp[0], ramp[1], abs(ramp[3]), abs(ramp[4]), ramp[5]
    foot, peak = (offset - slope_x * across) / slope_y, (offset - slope_y * down) / slope_x
    time = _enter_edge(path, -across, -down, 0.0, -1.0, 2.0 * across, radius)
    time = min(time, _enter_edge(path, across, -down, 1.0, 0.0, foot + down, radius))
    time = min(time, _enter_edge(path, across, foot, slope_x, slope_y, (across - peak) / slope_y, radius))
    time = min(time, _enter_edge(path, peak, down, 0.0, 1.0, peak + across, radius))
    return min(time, _enter_edge(path, -across, down, -1.0, 0.0, 2.0 * down, radius))


def _enter_edge(
    path: tuple[float, float, float, float],
    corner_x: float,
    corner_y: float,
    normal_x: float,
    normal_y: float,
    length: float,
    radius: float,
) -> float:
    """The same for one edge, which runs clockwise from a corner, and for that corner."""
    x, y, move_x, move_y = path[0] - corner_x, path[1] - corner_y, path[2], path[3]
    above, approach = x * normal_x + y * normal_y - radius, -(move_x * normal_x + move_y * normal_y)
    if approach > 1e-100 and above >= -1e-9:
        time = max(above / approach, 0.0)
        if 0.0 <= (y + move_y * time) * normal_x - (x + move_x * time) * normal_y <= length:
            return time
    towards, speed_squared = -(x * move_x + y * move_y), move_x * move_x + move_y * move_y
    if towards <= 0.0 or speed_squared < 1e-100:
        return NEVER
    across = x * move_y - y * move_x
    room = radius * radius - across * across / speed_squared
    return max(towards / speed_squared - sqrt(room / speed_squared), 0.0) if room > 0.0 else NEVER
