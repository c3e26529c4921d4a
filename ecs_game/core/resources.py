"""How a World treats the engine's own resources. It cannot import them, so each declares what it needs."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import MissingError
from .doubts import declare_use
from .system import name_of

if TYPE_CHECKING:
    from .world import World

T = TypeVar("T")


class Role(Enum):
    STATE = auto()  # snapshots, hashes and saves hold it
    DERIVED = auto()  # each tick works it out afresh, and `restore` drops it
    DEVICE = auto()  # it belongs to the screen or the player, and `restore` keeps it


@dataclass(frozen=True, slots=True)
class Declaration:
    role: Role = Role.STATE
    remedy: str | None = None


_declarations: dict[type, Declaration] = {object: Declaration()}
ON_ADD: dict[type, Callable[[Any, "World"], None]] = {}
AFTER_TICK: list[tuple[type, Callable[[Any], None]]] = []


def declare_resource(
    kind: type[T],
    role: Role = Role.STATE,
    *,
    remedy: str | None = None,
    on_add: Callable[[T, "World"], None] | None = None,
    after_tick: Callable[[T], None] | None = None,
) -> None:
    """Say how worlds treat a class of resource. This is no decorator, because mypyc cannot compile a decorated class.

    `remedy` ends the error for a world that lacks it. `on_add` is called by `add_resource`, and `after_tick` after each
    tick's last system.
    """
    _declarations[kind] = Declaration(role, remedy)
    declare_use("resource", kind)
    if on_add is not None:
        ON_ADD[kind] = on_add
    if after_tick is not None:
        AFTER_TICK.append((kind, after_tick))


def is_derived(kind: type) -> bool:
    """Whether a class of resource is no part of the state."""
    return _declaration_of(kind).role is not Role.STATE


def is_declared(kind: type) -> bool:
    """Whether it is one of the engine's own classes of resource, and no subclass."""
    return kind in _declarations


def kept_by_restore(resources: dict[type, Any]) -> dict[type, Any]:
    return {kind: resource for kind, resource in resources.items() if _declaration_of(kind).role is Role.DEVICE}


def missing_resource(kind: type, was_left_behind: bool) -> MissingError:
    name = name_of(kind)
    remedy = f"Add one first: world.add_resource({name}(...))."
    if was_left_behind:
        remedy += f" To keep that of the scene before, give carry=[{name}] to ReplaceScene or PushScene."
    return MissingError(f"The world has no {name} resource. {_declaration_of(kind).remedy or remedy}")


def built_cache(world: "World", kind: type[T]) -> T | None:
    """The cache of a class, if `World.cache` has built one. It is for code that only looks, and must build nothing."""
    return next((cache for cache in world._caches.values() if isinstance(cache, kind)), None)


def _declaration_of(kind: type) -> Declaration:
    return next(_declarations[base] for base in kind.__mro__ if base in _declarations)
