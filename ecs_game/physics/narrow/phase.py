"""Tests each candidate pair exactly: first where the two start, then along their paths."""

from librt.vecs import vec
from mypy_extensions import i32, i64

from ...geometry.rounded import NEVER
from ..body import Shape
from ..broad.pairs import Pairs
from ..broad.paths import speculative_margin
from ..broad.phase import BroadPhase
from ..packed import falses
from ..rules import can_meet, either_turns, is_solid, leads
from ..tolerances import CONTACT_MARGIN, SKIN
from .contact import is_for_solver
from .crowd import collide_touching
from .distance import gap_between
from .result import NarrowPhaseResult
from .time_of_impact import stay_apart, time_of_impact
from .turning import collide_turning


def collide_moving(broad: BroadPhase, pairs: Pairs) -> NarrowPhaseResult:
    """Test the pairs of moving shapes. A test of bounding circles along their paths dismisses most of them."""
    paths, slots = broad.paths, pairs.slots
    result = NarrowPhaseResult(broad.space, len(slots) + len(pairs.firsts) > 1)
    if paths.changes == broad.space.changes:  # else the packed paths are out of date
        if len(slots) > len(paths.shapes) > 2 * paths.others:
            slots = collide_touching(paths, slots, result)
        slots = paths.close_pairs(slots)
    if len(slots) > len(pairs.shapes):
        result.make_room(len(slots) >> 1)
    collide_slots(broad, pairs.shapes, slots, result)
    return result


def collide_slots(broad: BroadPhase, shapes: list[Shape], slots: vec[i32], result: NarrowPhaseResult) -> None:
    is_worth = falses(len(shapes))
    if len(slots) < len(is_worth):  # either way, a short loop of its own fetches many of them from memory at once
        for slot in slots:
            is_worth[i64(slot)] = is_worth_testing(shapes[i64(slot)])
    else:
        for number in range(len(is_worth)):
            is_worth[number] = is_worth_testing(shapes[number])
    for pair in range(len(slots) >> 1):
        if is_worth[i64(slots[2 * pair])] and is_worth[i64(slots[2 * pair + 1])]:
            collide(broad, shapes[i64(slots[2 * pair])], shapes[i64(slots[2 * pair + 1])], result)


def is_worth_testing(shape: Shape) -> bool:
    """It also reads a little of each part that the tests and the response will need."""
    body = shape.body
    return body.alive and shape.mask != 0 and body.velocity is not None and body.pace + body.inverse_mass >= 0.0


def collide_pairs(broad: BroadPhase, pairs: Pairs, result: NarrowPhaseResult) -> None:
    """Test the pairs with resting shapes and tiles, and those that were given."""
    for index in range(len(pairs.firsts)):
        a, b = pairs.firsts[index], pairs.seconds[index]
        if a.body.kind == b.body.kind or not stay_apart(a, b):
            collide(broad, a, b, result)


def collide(broad: BroadPhase, a: Shape, b: Shape, result: NarrowPhaseResult) -> None:
    if not (a.body.alive and b.body.alive and can_meet(a, b)) or broad.space.are_joined(a, b):
        return
    if leads(b, a):
        a, b = b, a
    if either_turns(a, b) and is_solid(a, b):
        collide_turning(broad, a, b, result)
        return
    gap, normal_x, normal_y = gap_between(broad, a, b, 0.0)
    if gap <= (CONTACT_MARGIN if is_solid(a, b) else -SKIN):
        result.add_near(a, b, gap, normal_x, normal_y, 0.0)
        return
    time, met_x, met_y, rank = time_of_impact(a, b)
    if time != NEVER:
        result.add_meeting(a, b, time, met_x, met_y, rank)
    elif is_for_solver(a, b, normal_x, normal_y) and is_within_margin(a, b, gap, normal_x, normal_y):
        result.add_near(a, b, gap, normal_x, normal_y, NEVER)


def is_within_margin(a: Shape, b: Shape, gap: float, normal_x: float, normal_y: float) -> bool:
    """Whether the two would close their gap if one of them were stopped."""
    of_a = -(a.body.move_x * normal_x + a.body.move_y * normal_y)
    of_b = b.body.move_x * normal_x + b.body.move_y * normal_y
    return gap <= max(min(of_a, speculative_margin(a)), min(of_b, speculative_margin(b)))
