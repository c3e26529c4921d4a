"""Warns of a tweened collider that will pass through a sensor unnoticed."""

from ecs_game import World
from ecs_game.components import Collider, Parent, Position, Velocity
from ecs_game.core.checks import is_number
from ecs_game.core.diagnostics import warn
from ecs_game.geometry import Box
from ecs_game.graphics.animation.field_tween import FieldTween
from ecs_game.physics.tolerances import LIMIT

from .queries.spatial import entities_in


def check_tweened_collider(world: World, entity: int, change: FieldTween) -> None:
    """Call it as a change of `Position` begins. Two static colliders are never paired, however they are moved."""
    collider, position = world.try_get(entity, Collider), world.get(entity, Position)
    if collider is None or not _is_static(world, entity):
        return
    ends = {"x": [position.x], "y": [position.y], change.field: [change.start, change.end]}
    if not all(is_number(end, -LIMIT / 2, LIMIT / 2) for end in ends["x"] + ends["y"]):
        return
    before = entities_in(world, _swept_box(collider, [position.x], [position.y]), mask=collider.mask)
    for other in entities_in(world, _swept_box(collider, ends["x"], ends["y"]), mask=collider.mask):
        met = world.try_get(other, Collider)
        if met and met.sensor and met.mask & collider.layer and other not in before and _is_static(world, other):
            warn(
                world,
                "tweened static collider",
                f"Entity {entity} is tweened into the sensor of entity {other}, but neither has a Velocity, "
                f"and two static colliders never meet. Add Velocity(0, 0) to entity {entity}, "
                "and kinematic=True to its Collider.",
            )


def _is_static(world: World, entity: int) -> bool:
    return not (world.has(entity, Velocity) or world.has(entity, Parent))


def _swept_box(collider: Collider, xs: list[float], ys: list[float]) -> Box:
    """Any shape but a box or a circle counts as a pixel at its centre."""
    width, height = (max(side, 2 * collider.radius, 1) for side in (collider.width, collider.height))
    left, top = min(xs) + collider.offset[0] - width / 2, min(ys) + collider.offset[1] - height / 2
    return Box(left, top, max(xs) - min(xs) + width, max(ys) - min(ys) + height)
