import math
from dataclasses import dataclass
from typing import Any

from ecs_game import World
from ecs_game.components import Position, Tween, internals
from ecs_game.core.ticks import has_reached, on_tick, wrapped
from ecs_game.errors import MissingError, unknown
from ecs_game.graphics.animation.blending import between, color_between, is_color
from ecs_game.graphics.animation.easing import EASINGS
from ecs_game.graphics.animation.field_tween import FieldTween

from ._tween_checks import check_tweened_collider

# An easing that overshoots must not take these below 0, which the drawing and the physics refuse.
_SIZES = frozenset({"scale", "size", "radius", "width", "height", "outline", "rounding"})


@dataclass(frozen=True, slots=True)
class TweenEnded:
    """The event for a tween that has finished changing the `field` of a `component` of `entity`."""

    entity: int
    component: type
    field: str


def run_tweens(world: World, dt: float) -> None:
    """Move each field in a `Tween` a tick further, and emit `TweenEnded`."""
    for entity, tween in world.query(Tween):
        going: list[FieldTween] = []
        for change in internals.changes_of(tween):
            change.elapsed = on_tick(change.elapsed + dt, dt)
            if change.elapsed <= 0 and change.elapsed < change.seconds:
                going.append(change)
                continue
            if not change.begun:
                _begin(world, entity, change)
                going = [other for other in going if not change.rivals(other)]
            if (component := _target(world, entity, change)) is None:
                continue
            if _advance(component, change, dt):
                world.emit(TweenEnded(entity, change.component, change.field))
            else:
                going.append(change)
        internals.changes_of(tween)[:] = going


def _target(world: World, entity: int, change: FieldTween) -> object:
    """The entity's component or, if it has none, the world's resource of that type."""
    component: object = world.try_get(entity, change.component)
    return world.try_resource(change.component) if component is None else component


def _begin(world: World, entity: int, change: FieldTween) -> None:
    name = change.component.__name__
    component = _target(world, entity, change)
    if component is None:
        raise MissingError(
            f"Entity {entity} has a Tween of {name}.{change.field}, but no {name}. Add one. "
            f"If it is a resource, add that: world.add_resource({name}(...))."
        )
    if not hasattr(component, change.field):
        known = getattr(component, "__dict__", ())
        raise ValueError(f"Entity {entity}: Tween of {name}: {unknown('field', change.field, known)}")
    if change.start is None:
        change.start = getattr(component, change.field)
    change.check_start(f"Entity {entity}: Tween")
    change.begun = True
    if change.component is Position:
        check_tweened_collider(world, entity, change)


def _advance(component: object, change: FieldTween, dt: float) -> bool:
    """Set the field, and tell whether it has arrived."""
    length = change.seconds * (2 if change.yoyo else 1)
    arrived = has_reached(change.elapsed, length, dt)
    if arrived and change.repeat:
        change.elapsed = wrapped(change.elapsed, length, dt)
    if arrived and not (change.repeat and change.elapsed):
        value = change.start if change.yoyo else change.end  # as it was given, with no rounding
    else:
        share = change.elapsed / change.seconds
        value = _value_at(change, EASINGS[change.ease](min(share, 2 - share)))
    setattr(component, change.field, value)
    return arrived and not change.repeat


def _value_at(change: FieldTween, share: float) -> Any:
    if is_color(change.start) and is_color(change.end):
        return color_between(change.start, change.end, share)
    value = between(change.start, change.end, share, 0 if change.field in _SIZES else -math.inf)
    return round(value) if change.whole else value
