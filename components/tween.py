"""Fields that change smoothly."""

import dataclasses
from dataclasses import dataclass, field
from typing import Any, Self

from ecs_game.core.checks import is_number, refuse_kind, require, require_seconds
from ecs_game.core.fields import float_fields_of
from ecs_game.core.values import layout_of
from ecs_game.errors import unknown
from ecs_game.graphics.animation.blending import channels, is_color, is_numeric
from ecs_game.graphics.animation.easing import EASINGS
from ecs_game.graphics.animation.field_tween import FieldTween


@dataclass(slots=True)
class Tween:
    """Changes fields of this entity's components over time: `Tween().to(...).to(...)`.

    It stays when it has finished, so that `world.get(entity, Tween).to(...)` can start more.
    For a type that the entity lacks, such as `Camera`, it changes the world's resource.
    """

    _changes: list[FieldTween] = field(default_factory=list, init=False)

    @property
    def running(self) -> bool:
        """Whether any field is still changing, or waiting to start."""
        return bool(self._changes)

    def to(
        self,
        component: type,
        field: str,
        end: Any,
        *,
        seconds: float,
        ease: str = "linear",
        start: Any = None,
        delay: float = 0,
        yoyo: bool = False,
        repeat: bool = False,
    ) -> Self:
        """Change a field gradually to `end`: a number, a tuple of numbers or a colour. Returns this `Tween`.

        It begins after `delay`, from `start` or from the field's value at that time, and replaces any earlier tween of
        that field. With `yoyo` it then goes back, which takes `seconds` again. With `repeat` it never ends.
        """
        declared = _declared_type(component, field)
        whole = declared in (int, "int")
        name = f"Tween of {component.__name__}.{field}:"
        if whole or declared in (float, "float"):
            require(f"{name} the end", end, is_number(end), "a finite number")
            require(f"{name} the start", start, start is None or is_number(start), "a finite number")
        require(f"{name} the end", end, is_numeric(end) or is_color(end), "a number, a tuple of numbers or a colour")
        require_seconds(f"{name} seconds", seconds)
        require_seconds(f"{name} delay", delay)
        require(f"{name} seconds", seconds, seconds > 0 or not repeat, "more than 0 for a tween that repeats")
        if not isinstance(ease, str) or ease not in EASINGS:
            raise ValueError(f"{name} {unknown('easing', ease, EASINGS)}")
        for value in (start, end):
            if isinstance(value, str):
                try:
                    channels(value)
                except ValueError as error:
                    raise ValueError(f"{name} {error}") from None
        change = FieldTween(component, field, end, seconds, ease, start, yoyo, repeat, whole, -delay)
        if start is not None:
            change.check_start("Tween")
        # Of its rivals, only those that come before it in time stay: it is the newer wish.
        self._changes = [
            other for other in self._changes if not change.rivals(other) or (delay and other.elapsed > -delay)
        ]
        self._changes.append(change)
        return self


def changes_of(tween: Tween) -> list[FieldTween]:
    """The tween's own list, for `run_tweens` to edit."""
    return tween._changes


def _declared_type(component: type, name: str) -> object:
    """A field's annotation, if it has one. Refuses a field that the class is known not to have."""
    if not isinstance(component, type):
        refuse_kind(component)
    layout = layout_of(component)
    if issubclass(component, tuple) or (layout is not None and layout.frozen):
        raise TypeError(f"Tween of {component.__name__}.{name}: the class is frozen. Use a plain dataclass.")
    if layout is None:
        return None
    fields: dict[str, object] = dict.fromkeys(layout.slots)
    fields |= dict.fromkeys(float_fields_of(component), float)
    fields |= {key: None for key in dir(component) if getattr(getattr(component, key, None), "fset", None)}
    if dataclasses.is_dataclass(component):
        fields |= {each.name: each.type for each in dataclasses.fields(component)}
    elif component.__dictoffset__:  # only an instance can tell what its __init__ sets
        return getattr(component, "__annotations__", {}).get(name)
    if name not in fields:
        public = [key for key in fields if not key.startswith("_")]
        raise ValueError(f"Tween of {component.__name__}: {unknown('field', name, public)}")
    return fields[name]
