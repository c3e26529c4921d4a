"""Asking where the colliders are, and which entity is nearest."""

import math
from typing import NamedTuple, TypeAlias

from ecs_game import World
from ecs_game.components import Position
from ecs_game.core.checks import entity_id, is_number, require
from ecs_game.core.internals import store_of
from ecs_game.core.queries import Without
from ecs_game.core.rows import view_of
from ecs_game.geometry import Box, Capsule, Chain, Circle, Point, Polygon, Vector
from ecs_game.geometry.relations import as_rounded, hulls_of
from ecs_game.geometry.shapes import coordinates_of
from ecs_game.physics.casts import Cast, cast_of
from ecs_game.physics.queries import QueryIndex, nearest_in
from ecs_game.physics.tolerances import LIMIT

from .._physics import physics_of, turn_of

_AnyShape: TypeAlias = Box | Circle | Polygon | Capsule | Chain


class Hit(NamedTuple):
    """What a cast met first: the `point` and outward `normal` on the `entity`, after travelling `distance`.

    For a tile, `entity` is its layer and `cell` its `(column, row)`.
    """

    entity: int
    point: Vector
    normal: Vector
    distance: float
    cell: tuple[int, int] | None = None


def entities_at(world: World, point: Point, *, mask: int = -1, sensors: bool = True) -> list[int]:
    """The entities whose collider contains a point and has a layer in `mask`, by ascending id."""
    return _index(world).at(*_checked(point), mask, sensors)


def entities_in(world: World, shape: _AnyShape, *, mask: int = -1, sensors: bool = True) -> list[int]:
    """The entities whose collider overlaps a shape and has a layer in `mask`, by ascending id."""
    index = _index(world)
    return sorted({entity for probe in _casts(shape, None) for entity in index.within(probe, mask, sensors)})


def ray_cast(world: World, start: Point, end: Point, *, mask: int = -1, sensors: bool = False) -> Hit | None:
    """The first collider on a line. A collider that contains `start` is ignored."""
    return shape_cast(world, Circle(*_checked(start), 0.0), end, mask=mask, sensors=sensors)


def shape_cast(world: World, shape: _AnyShape, end: Point, *, mask: int = -1, sensors: bool = False) -> Hit | None:
    """The first collider that a shape meets as its centre moves to `end`. One that it starts in is ignored."""
    cast = _index(world).cast_all(_casts(shape, end), mask, sensors)
    if cast.first is None:
        return None
    point = Vector(*cast.point_on(cast.first, cast.time, cast.normal_x, cast.normal_y))
    distance = cast.time * math.sqrt(cast.move_x * cast.move_x + cast.move_y * cast.move_y)
    normal, cell = Vector(cast.normal_x, cast.normal_y), cast.first.cell
    return Hit(cast.first.body.entity, point, normal, distance, None if cell is None else cell.place())


def nearest_entity(
    world: World, point: Point, *kinds: type, within: float = math.inf, without: Without = (), ignore: int | None = None
) -> int | None:
    """The entity with all of `kinds` whose `Position` is nearest to a point, or None if none is `within` that distance.

    It needs no collider. Of two that are equally near, it is the older. `ignore` leaves out one, such as the asker.
    """
    if kinds and is_number(kinds[-1]):
        raise TypeError(f"Expected a class, not {kinds[-1]}. Give the distance by name: within={kinds[-1]}.")
    require("within", within, within == math.inf or is_number(within, 0), "a distance in pixels, 0 or more")
    rows = view_of(store_of(world), (Position, *[kind for kind in kinds if kind is not Position]), without).in_order()
    return nearest_in(rows, *_checked(point), float(within), None if ignore is None else entity_id(ignore))


def _casts(shape: _AnyShape, end: Point | None) -> list[Cast]:
    """One for each convex piece."""
    hulls = None if isinstance(shape, Box | Circle) else hulls_of(shape)
    x, y = _checked(shape.center)
    end_x, end_y = (x, y) if end is None else _checked(end)
    if isinstance(shape, Box | Circle):
        return [Cast(x, y, as_rounded(shape), end_x - x, end_y - y)]
    return [cast_of(hull, end_x - x, end_y - y) for hull in hulls or ()]


def _checked(point: Point) -> tuple[float, float]:
    x, y = coordinates_of(point)
    if not (abs(x) <= LIMIT and abs(y) <= LIMIT):
        raise ValueError(f"The query point ({x:g}, {y:g}) must be finite and within {LIMIT:g} of 0.")
    return x, y


def _index(world: World) -> QueryIndex:
    index = physics_of(world).queries
    index.refresh(turn_of(world))
    return index
