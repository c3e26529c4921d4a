"""How a type whose fields are hidden is stored."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Adapter(NamedTuple):
    """How to store a type whose fields are hidden. `build` takes the type, and what `fields` gave as keywords."""

    fields: Callable[[Any], dict[str, Any]]
    build: Callable[..., Any]


def checked_number(value: Any) -> Any:
    if not isinstance(value, int | float):
        raise TypeError(f"{value!r:.40} is not a number")
    return value
