"""What counts as a system, what it is called and how it is run."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard

import esper

if TYPE_CHECKING:
    from .world import World

Run: TypeAlias = Callable[["World", float], object]
System: TypeAlias = Callable[["World", float], object] | esper.Processor
"""A function `(world, dt)`, any other such callable, or an `esper.Processor`."""
Condition: TypeAlias = Callable[["World"], object]


def name_of(system: object) -> str:
    """A function's name, or the class name of an object."""
    if isinstance(system, partial):
        return name_of(system.func)
    return getattr(system, "__name__", type(system).__name__)


def as_function(system: System) -> Run:
    """Check a system's signature, and give the function `(world, dt)` that runs it."""
    name = name_of(system)
    if isinstance(system, type):
        raise TypeError(f"System {name} is a class. Pass an instance: {name}().")
    if is_processor(system):
        if _accepts(system.process, 1):
            return lambda world, dt: system.process(dt)
        if _accepts(system.process, 0):
            return lambda world, dt: system.process()
        raise TypeError(f"{name}.process{_parameters(system.process)} must be process(self) or process(self, dt).")
    if not callable(system):
        raise TypeError(
            f"{system!r} is not a system. Pass the function itself, with no call: world.add_system(my_system)."
        )
    if not _accepts(system, 2):
        raise TypeError(f"System {name}{_parameters(system)} must take two arguments: def {name}(world, dt).")
    if _is_swapped(system):
        raise TypeError(f"System {name}{_parameters(system)} has its arguments swapped: def {name}(world, dt).")
    if inspect.isgeneratorfunction(system) or inspect.iscoroutinefunction(system):
        raise TypeError(
            f"System {name} uses yield or async, so calling it would run nothing. Make it a plain function."
        )
    return system


def is_processor(system: object) -> TypeGuard[esper.Processor]:
    """esper takes any object that has `process`, and so do we."""
    return isinstance(system, esper.Processor) or (not callable(system) and callable(getattr(system, "process", None)))


def checked_condition(when: Condition, system: str) -> Condition:
    start = f"The condition of system {system}"
    if isinstance(when, type):
        raise TypeError(f"{start} is a class. To run it while an entity has one: when=any_with({when.__name__}).")
    if not callable(when):
        raise TypeError(f"{start} is {when!r}. Pass a function, with no call: when=lambda world: ...")
    if not _accepts(when, 1):
        raise TypeError(f"{start}, {name_of(when)}{_parameters(when)}, must take one argument: the world.")
    return when


def is_same(one: object, other: object) -> bool:
    """Two equal dataclass objects are two systems, but `thing.method` is a new object each time it is written."""
    return one is other or (inspect.ismethod(one) and one == other)


def _accepts(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * count)
    except TypeError:
        return False
    except ValueError:  # a built-in that does not publish its signature
        return True
    return True


def _is_swapped(function: Callable[..., Any]) -> bool:
    try:
        return list(inspect.signature(function).parameters)[:2] == ["dt", "world"]
    except ValueError:  # as above
        return False


def _parameters(function: Callable[..., Any]) -> str:
    return f"({', '.join(inspect.signature(function).parameters)})"
