"""Corner correction: a character that only just clips a static corner is moved past it, before it moves."""

from typing import Final

from mypy_extensions import i64

from ...core.fields import MutableVector, assign
from ...geometry.rounded import NEVER, sign_of
from ..body import STATIC, Shape
from ..narrow.time_of_impact import impact_along
from ..packed import union
from ..rules import can_meet, is_solid
from ..space import Space
from ..tolerances import CONTACT_MARGIN, FLOOR_COSINE

MOST_CORNERS: Final[i64] = 4  # that one shift can clear, as among small tiles

Pair = tuple[float, float]
Obstacle = tuple[Shape | None, float, float]  # with the time at which it is met, and the y of its normal


def correct_corners(space: Space, shape: Shape, velocity: MutableVector, most: float, pull: Pair, dt: float) -> None:
    """Shift it by up to `most` pixels. `pull` is the velocity that this tick's acceleration is about to add."""
    move = (velocity.x + pull[0]) * dt, (velocity.y + pull[1]) * dt
    if move[1] < 0.0:
        slip_past_ceiling(space, shape, move, most)
    if move[0] != 0.0 and slip_into_opening(space, shape, move, most):
        assign(velocity, velocity.x, -pull[1])  # it goes in level


def slip_past_ceiling(space: Space, shape: Shape, move: Pair, most: float) -> None:
    best = NEVER
    for way in (-1.0, 1.0):
        if way * move[0] >= 0.0:  # never against its run
            shift = shift_to_clear(space, shape, move, (way, 0.0), most)
            best = way * shift if shift < abs(best) else best
    if best != NEVER and best != 0.0:
        assign(shape.body.position, shape.body.position.x + best, shape.body.position.y)


def slip_into_opening(space: Space, shape: Shape, move: Pair, most: float) -> bool:
    """Returns whether it was shifted into an opening so low that it must stop rising or falling."""
    x, y = shape.placed_x(), shape.placed_y()
    run = move[0] + sign_of(move[0]) * shape.radius, 0.0  # a circle is in only when its middle is
    best, is_tight = NEVER, False
    for way in (-1.0, 1.0):
        # An opening that it would fall or rise past within the tick counts too.
        shift = shift_to_clear(space, shape, run, (0.0, way), most + max(way * move[1], 0.0))
        if 0.0 < shift < abs(best):
            tight = first_obstacle(space, shape, (x + run[0], y + way * shift), (0.0, move[1]))[0] is not None
            if shift <= most or tight:
                best, is_tight = way * shift, tight
    if best != NEVER:
        assign(shape.body.position, shape.body.position.x, shape.body.position.y + best)
    return is_tight


def shift_to_clear(space: Space, shape: Shape, move: Pair, way: Pair, most: float) -> float:
    """How far it has to go one way for a move to clear a ceiling or, if `way` is vertical, a wall. Or NEVER."""
    x, y, shift = shape.placed_x(), shape.placed_y(), 0.0
    for _ in range(MOST_CORNERS + 1):
        start = x + way[0] * shift, y + way[1] * shift
        other, time, normal_y = first_obstacle(space, shape, start, move)
        if other is None or not (normal_y > 0.0 if way[1] == 0.0 else normal_y >= -FLOOR_COSINE):
            is_free = shift == 0.0 or first_obstacle(space, shape, (x, y), (start[0] - x, start[1] - y))[0] is None
            return shift if is_free else NEVER
        if way[1] == 0.0:
            past = (start[0] + move[0] * time - other.placed_x()) * sign_of(way[0])
            shift += shape.half_width + other.half_width + shape.radius + other.radius - past
        else:
            past = (start[1] - other.placed_y()) * sign_of(way[1])
            shift += shape.half_height + other.half_height + shape.radius + other.radius - past
        if shift > most:
            break
    return NEVER


def first_obstacle(space: Space, shape: Shape, start: Pair, move: Pair) -> Obstacle:
    x, y = start
    box = union(shape.box_at(x, y, CONTACT_MARGIN), shape.box_at(x + move[0], y + move[1], CONTACT_MARGIN))
    found: list[Shape] = []
    space.resting.search(box, shape.layer, shape.mask, found)
    space.terrain.search(box, found)
    first: Obstacle = (None, NEVER, 0.0)
    order = (NEVER, 0, 0)
    for other in found:
        if other.body.kind == STATIC and can_meet(shape, other) and is_solid(shape, other):
            hit = impact_along(shape, other, 0.0, x - other.placed_x(), y - other.placed_y(), move[0], move[1])
            if hit[0] != NEVER and (hit[3], int(other.body.entity), int(other.tag)) < order:
                first, order = (other, hit[0], hit[2]), (hit[3], int(other.body.entity), int(other.tag))
    return first
