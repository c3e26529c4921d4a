"""Warnings about built-in components that can have no effect as they stand."""

from typing import Any

from ecs_game import Camera, Stage, World
from ecs_game.core.audit import entity_check
from ecs_game.core.diagnostics import warn
from ecs_game.core.doubts import declare_use
from ecs_game.core.internals import schedule_of, store_of

from .animation import Animation
from .button import Button
from .character import Character
from .collider import Collider
from .emitter import Emitter
from .joints import DistanceJoint, DragJoint, HingeJoint, SliderJoint, WeldJoint, WheelJoint
from .label import Label
from .layout import Column, Row, ScreenAnchor
from .motion import Acceleration, AngularVelocity, Damping, Position, Velocity
from .parent import Parent
from .player_controlled import PlayerControlled
from .renderable import Renderable
from .tile_layer import TileLayer
from .timer import Lifetime, Timer
from .tween import Tween
from .widgets import ProgressBar, Slider, TextField, Toggle

_LOOKS = (Renderable, Label, TileLayer, ProgressBar, Slider, Toggle, TextField)
_BODY = (Velocity, Acceleration, Collider)  # a game's own systems may well be all that uses these
_BEHAVIOURS = (PlayerControlled, Character, Tween, Timer, Lifetime, Animation, Emitter, Button, Parent)
_NOT_TO_EXTEND = (*_LOOKS, Collider, *_BEHAVIOURS)  # `class Target(Position)` is a fair way to get an x and a y
_JOINTS = (DistanceJoint, DragJoint, HingeJoint, SliderJoint, WeldJoint, WheelJoint)

# Places, speeds and angles are left out: one is a fair value for an event or a resource.
declare_use("component", *_LOOKS, *_BEHAVIOURS, *_JOINTS, Collider, Damping, Row, Column, ScreenAnchor)

# What each type needs beside it, and what goes wrong without.
_NEEDS: dict[type, tuple[type, str]] = {
    Renderable: (Position, "it is not drawn"),
    Label: (Position, "it is not drawn"),
    ProgressBar: (Position, "it is not drawn"),
    TileLayer: (Position, "it is not drawn and does not collide"),
    Collider: (Position, "it does not collide"),
    Emitter: (Position, "it gives off nothing"),
    AngularVelocity: (Position, "it does not turn"),
    Acceleration: (Velocity, "it does not move"),
    PlayerControlled: (Velocity, "it does not move"),
}


@entity_check(*_NEEDS)
def check_companions(world: World, entity: int, components: dict[type, Any]) -> None:
    for kind in components:
        if kind not in _NEEDS or _NEEDS[kind][0] in components:
            continue
        if any(not components[look].visible for look in _LOOKS if look in components):
            return  # put away on purpose, as in an inventory
        if kind in _LOOKS and _is_placed_by_hand(world, kind):
            continue
        needed, effect = _NEEDS[kind]
        name = needed.__name__
        remedy = f"Add {name}(0, 0)."
        if namesake := next((other for other in components if name in [base.__name__ for base in other.__mro__]), None):
            remedy = f"Its {namesake.__module__}.{namesake.__name__} does not count: use ecs_game.components.{name}."
        if _has_standard_systems(world):
            lack = f"has {kind.__name__} but no {name}"
            warn(world, lack, f"Entity {entity} {lack}, so {effect}. {remedy}")


@entity_check()
def check_subclasses(world: World, entity: int, components: dict[type, Any]) -> None:
    for kind in components:
        if kind in _NOT_TO_EXTEND or not issubclass(kind, _NOT_TO_EXTEND):
            continue
        base = next(base for base in _NOT_TO_EXTEND if issubclass(kind, base))
        own_use = _may_be_read(world, kind) and (base not in _LOOKS or _has_own_drawing(world))
        if base not in components and not own_use:
            warn(
                world,
                f"subclass {kind.__name__}",
                f"Entity {entity} has {kind.__name__}, a subclass of {base.__name__}, which the built-in systems "
                f"ignore: components are found by their exact class. Give it a plain {base.__name__}, "
                "and put your own fields in a second component.",
            )


@entity_check(ScreenAnchor)
def check_hud(world: World, entity: int, components: dict[type, Any]) -> None:
    if ScreenAnchor not in components or world.try_resource(Camera) is None:
        return
    for member in _with_members(world, entity):
        for kind in _LOOKS:
            if (look := world.try_get(member, kind)) and not look.hud and look.parallax not in (0, (0, 0)):
                problem = f"Entity {member} is placed by a ScreenAnchor, but its {kind.__name__} moves with the Camera."
                warn(world, "anchored without hud", f"{problem} Give it hud=True.")


@entity_check()
def check_systems(world: World, entity: int, components: dict[type, Any]) -> None:
    if _has_standard_systems(world):
        return
    stages = {entry.stage for entry in schedule_of(world).entries}
    for kind in components:
        if kind in _LOOKS:
            unused = Stage.DRAW not in stages or not _may_be_read(world, kind)
        elif kind in _BODY:
            unused = stages <= {Stage.DRAW}
        else:
            unused = kind in _BEHAVIOURS and not _may_be_read(world, kind)
        if unused:
            warn(
                world,
                "no standard systems",
                f"Entity {entity} has {kind.__name__}, but no system {'draws' if kind in _LOOKS else 'acts on'} it. "
                "Call add_standard_systems(world), from ecs_game.systems, in the scene's setup.",
            )


def _with_members(world: World, entity: int) -> list[int]:
    """The entity, and all that its `Row` or `Column` places, however deep."""
    found, seen = [entity], {entity}
    for owner in found:
        if line := world.try_get(owner, Row) or world.try_get(owner, Column):
            found += [member for member in line.entities if member not in seen]
            seen.update(line.entities)
    return found


def _has_standard_systems(world: World) -> bool:
    """Even one: a game that picks among them knows of them."""
    return any(_is_built_in(entry.system) for entry in schedule_of(world).entries)


def _has_own_drawing(world: World) -> bool:
    return any(entry.stage is Stage.DRAW and not _is_built_in(entry.system) for entry in schedule_of(world).entries)


def _is_placed_by_hand(world: World, kind: type) -> bool:
    """Whether a system that draws seems to query this look, and to take its place from somewhere else."""
    drawing = (entry.system for entry in schedule_of(world).entries if entry.stage is Stage.DRAW)
    named = (set(system.__code__.co_names) for system in drawing if hasattr(system, "__code__"))
    return any({"query", kind.__name__} <= names and "Position" not in names for names in named)


def _is_built_in(system: object) -> bool:
    return str(getattr(system, "__module__", "")).startswith("ecs_game.systems")


def _may_be_read(world: World, kind: type) -> bool:
    """Whether it has been queried, or a system that may not have run yet names it. An object's code is not searched."""
    codes = (getattr(entry.system, "__code__", None) for entry in schedule_of(world).entries)
    is_queried = kind in store_of(world).views_by_type
    return is_queried or any(code is None or kind.__name__ in code.co_names for code in codes)
