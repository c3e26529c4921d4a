"""The hooks by which the engine's own resources work with a World, which cannot import them."""

from typing import Any, TypeVar

from ..errors import MissingError
from .system import name_of

T = TypeVar("T")

_ending_ticks: list[type] = []


def is_derived(kind: type) -> bool:
    """Whether a class says with `_derived` that it is worked out afresh, and so is no part of the state."""
    return hasattr(kind, "_derived")


def kept_by_restore(resources: dict[type, Any]) -> dict[type, Any]:
    """Those that belong to the screen or the player. Other derived ones describe the state that is being replaced."""
    return {kind: resource for kind, resource in resources.items() if hasattr(kind, "_kept_by_restore")}


def introduce(resource: object, world: object) -> None:
    """Call `_added_to`, if the class has it."""
    if added_to := getattr(type(resource), "_added_to", None):
        added_to(resource, world)


def missing_resource(kind: type) -> MissingError:
    """The class may give the way out, in `_when_missing`."""
    name = name_of(kind)
    remedy = getattr(kind, "_when_missing", f"Add one first: world.add_resource({name}(...)).")
    return MissingError(f"The world has no {name} resource. {remedy}")


def ends_ticks(kind: type[T]) -> type[T]:
    """Decorates a class whose `_end_tick` is to be called after each tick's last system."""
    _ending_ticks.append(kind)
    return kind


def end_tick(resources: dict[type, Any]) -> None:
    for kind in _ending_ticks:
        if kind in resources:
            resources[kind]._end_tick()
