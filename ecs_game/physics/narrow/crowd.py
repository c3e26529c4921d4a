"""Tests the pairs of a crowd or a pile from packed arrays. Each shape is then fetched once, and not for each neighbour.

It takes only the commonest case, two dynamic shapes that touch and do not bounce, and gives what `collide` would.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from ...geometry.rounded import separation
from ..body import DYNAMIC, Shape
from ..broad.paths import Paths
from ..packed import nones, zeros, zeros_i32
from ..rules import KEY_STRIDE
from ..tolerances import CONTACT_MARGIN, CRATE_SKIN
from .result import ENDS, FRICTION, INVERSE_MASS_OF_A, INVERSE_MASS_OF_B, MEASURES, MOVERS, SPEED, NarrowPhaseResult

# The places of a shape's traits, after its half width and half height.
RADIUS: Final[i64] = 2
VELOCITY: Final[i64] = 3  # x, then y
OWN_FRICTION: Final[i64] = 5
INVERSE_MASS: Final[i64] = 6
PLACE: Final[i64] = 7  # x, then y
TRAITS: Final[i64] = 9


def collide_touching(paths: Paths, slots: vec[i32], result: NarrowPhaseResult) -> vec[i32]:
    """Add those of these pairs that it can take to an empty result, and return the others."""
    traits, movers = traits_of(paths.shapes)
    result.shapes = paths.shapes.copy()
    result.make_room(len(slots) >> 1)
    entities, keys, measures, ends = paths.entities, result.keys, result.measures, result.ends
    others, passed, count, is_near = zeros_i32(len(slots)), i64(0), i64(0), result.is_near
    for pair in range(len(slots) >> 1):
        a, b = i64(slots[2 * pair]), i64(slots[2 * pair + 1])
        to_swap = (b - a) * i64(entities[a] > entities[b])  # the older leads. A branch here would be a coin toss.
        a, b = a + to_swap, b - to_swap
        of_a, of_b, mover_a, mover_b = TRAITS * a, TRAITS * b, movers[a], movers[b]
        x, y = traits[of_a + PLACE] - traits[of_b + PLACE], traits[of_a + PLACE + 1] - traits[of_b + PLACE + 1]
        half_width, half_height = traits[of_a] + traits[of_b], traits[of_a + 1] + traits[of_b + 1]
        radius = traits[of_a + RADIUS] + traits[of_b + RADIUS]
        gap, normal_x, normal_y = separation(x, y, half_width, half_height, radius)
        is_grazing = radius == 0.0 and (half_width - abs(x) if normal_x == 0.0 else half_height - abs(y)) <= CRATE_SKIN
        if gap > CONTACT_MARGIN or mover_a | mover_b < 0 or is_grazing or abs(x) + abs(y) == 0.0:
            others[passed], others[passed + 1] = i32(a), i32(b)
            passed += 2
            continue
        keys[count], at, end = entities[a] * KEY_STRIDE + entities[b], MEASURES * count, ENDS * count
        ends[end], ends[end + 1], ends[end + MOVERS], ends[end + MOVERS + 1] = i32(a), i32(b), mover_a, mover_b
        is_near[i64(mover_a)], is_near[i64(mover_b)] = True, True
        closing_x = traits[of_b + VELOCITY] - traits[of_a + VELOCITY]
        approach = closing_x * normal_x + (traits[of_b + VELOCITY + 1] - traits[of_a + VELOCITY + 1]) * normal_y
        measures[at], measures[at + 1], measures[at + 2] = gap, normal_x, normal_y
        measures[at + SPEED] = (approach + abs(approach)) * 0.5
        measures[at + FRICTION] = max(traits[of_a + OWN_FRICTION], traits[of_b + OWN_FRICTION])
        measures[at + INVERSE_MASS_OF_A] = traits[of_a + INVERSE_MASS]
        measures[at + INVERSE_MASS_OF_B] = traits[of_b + INVERSE_MASS]
        count += 1
    result.count = count
    return others[:passed]


def traits_of(shapes: list[Shape]) -> tuple[vec[float], vec[i32]]:
    """Also the slot of each one's body among the movers, or -1 if its pairs need the full test."""
    traits, movers, slot = zeros(TRAITS * len(shapes)), nones(len(shapes)), i64(0)
    for shape in shapes:
        if (
            shape.body.kind == DYNAMIC
            and shape.body.reach_x >= 0.0
            and not shape.body.is_jointed
            and shape.bounce == 0.0
        ):
            at, movers[slot] = TRAITS * slot, shape.body.slot
            traits[at], traits[at + 1], traits[at + RADIUS] = shape.half_width, shape.half_height, shape.radius
            traits[at + VELOCITY], traits[at + VELOCITY + 1] = shape.body.velocity_x, shape.body.velocity_y
            traits[at + OWN_FRICTION], traits[at + INVERSE_MASS] = shape.friction, shape.body.inverse_mass
            traits[at + PLACE], traits[at + PLACE + 1] = shape.body.x, shape.body.y
        slot += 1
    return traits, movers
