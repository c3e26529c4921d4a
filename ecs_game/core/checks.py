"""Checks of arguments and settings. They run before compiled code does, so a mistake reads the same either way."""

import math
from operator import index
from typing import Any, NoReturn


def is_number(value: object, least: float = -math.inf, most: float = math.inf) -> bool:
    if not isinstance(value, (int, float)) or isinstance(value, bool):  # a tuple is quicker to test than a union
        return False
    return least <= value <= most and math.isfinite(value)


def is_pair(value: object, least: float = -math.inf) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and all(is_number(part, least) for part in value)


def require(name: str, value: object, holds: bool, wanted: str) -> None:
    if not holds:
        raise ValueError(f"{name} is {value!r}. Give {wanted}.")


def require_seconds(name: str, value: object) -> None:
    require(name, value, is_number(value, 0), "a finite number of seconds, 0 or more")


def require_instance(value: object, role: str) -> None:
    if isinstance(value, type):
        raise TypeError(f"The {role} {value.__name__} is a class. Pass an instance: {value.__name__}().")


def entity_id(entity: Any) -> int:
    """An id as an `int`. It may be one of NumPy's, from `World.arrays`."""
    try:
        return index(entity)
    except TypeError:
        raise TypeError(
            f"{entity!r} is not an entity. Pass the id that spawn() returned, or the first of a query's row."
        ) from None


def require_ticks(ticks: object) -> None:
    if not (isinstance(ticks, int) and ticks >= 0):
        require("ticks", ticks, False, "a whole number of ticks, 0 or more, not a time in seconds")


def refuse_kind(kind: object) -> NoReturn:
    if isinstance(kind, str):
        raise TypeError(f"Expected a class, not the text {kind!r}. Write it with no quotes.")
    if isinstance(kind, int):
        raise TypeError(f"Expected a class, not {kind!r}. The entity comes first, as in world.get(entity, Position).")
    raise TypeError(f"Expected a class, not {kind!r}. Write {type(kind).__name__} alone.")


def refuse_components(components: tuple[object, ...]) -> NoReturn:
    for component in components:
        require_instance(component, "component")
    kinds = [type(component) for component in components]
    twice = next(kind for kind in kinds if kinds.count(kind) > 1)
    raise ValueError(f"spawn() was given two {twice.__name__} components. An entity holds one of each type.")
