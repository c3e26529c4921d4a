"""Which shapes can meet, which of a pair leads, and which gives way."""

from typing import Final

from mypy_extensions import i64

from .body import STATIC, UNPUSHABLE, Body, Shape

KEY_STRIDE: Final[i64] = 4_295_007_799  # just over 2**32, so that both ids reach the low bits, which a table goes by


def key_of(a: Body, b: Body) -> i64:
    return min(a.entity, b.entity) * KEY_STRIDE + max(a.entity, b.entity)


def either_turns(a: Shape, b: Shape) -> bool:
    return a.body.turns or b.body.turns


def can_meet(a: Shape, b: Shape) -> bool:
    """Whether layers and masks let two shapes collide. Two static ones never do, nor two of one entity."""
    if a.layer & b.mask == 0 or b.layer & a.mask == 0:
        return False
    return a.body.kind + b.body.kind != STATIC and a.body.entity != b.body.entity


def leads(a: Shape, b: Shape) -> bool:
    """Whether a comes first in a contact: the more movable one does, else the older."""
    return a.body.kind > b.body.kind or (a.body.kind == b.body.kind and a.body.entity < b.body.entity)


def is_solid(a: Shape, b: Shape) -> bool:
    """Whether a pair, with a leading, is pushed apart and not only reported."""
    return a.body.kind >= UNPUSHABLE and not (a.sensor or b.sensor)


def is_mutual(a: Shape, b: Shape) -> bool:
    """Whether both of a pair give way. Otherwise only the one that leads does."""
    return b.body.kind >= UNPUSHABLE and a.body.kind == b.body.kind


def are_resting(a: Shape, b: Shape) -> bool:
    return a.body.is_resting() and b.body.is_resting()
