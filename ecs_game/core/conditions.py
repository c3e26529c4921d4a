"""Conditions for `World.add_system(when=...)`."""

from collections.abc import Callable

from .checks import refuse_kind
from .ticking import AnyWith
from .world import World


def any_with(*kinds: type) -> Callable[[World], bool]:
    """A condition for `add_system(when=...)`: true while any entity has one of these components."""
    if not kinds:
        raise TypeError("any_with() needs at least one component type, as in any_with(Enemy).")
    for kind in kinds:
        if not isinstance(kind, type):
            refuse_kind(kind)
    return AnyWith(kinds)
