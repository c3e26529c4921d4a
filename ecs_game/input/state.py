"""The Input resource."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..core.values import transient
from ..errors import MissingError, unknown
from ..geometry.shapes import Vector
from .keys import require_key

_ACTIONS = {"left": ("left", "a"), "right": ("right", "d"), "up": ("up", "w"), "down": ("down", "s")}
_AXES = {"horizontal": ("left", "right"), "vertical": ("up", "down")}


class InputEvent(NamedTuple):
    """One change of input. For a key or an action `x` is its strength, from 0 (up) to 1 (down).

    "held" is a key that went down before this scene could see it, so that it is no press; "rest" is
    likewise where the pointer already was.
    """

    kind: Literal["key", "held", "action", "pointer", "rest"]
    name: str
    x: float
    y: float = 0.0


@dataclass(init=False, repr=False, eq=False)
class Input:
    """What the player is doing, as named actions and axes. It is a resource.

    `actions` maps each name to its keys, and `axes` each name to its negative and positive action. They are
    added to the built-in ones: `left`, `right`, `up` and `down` on the arrows and WASD, and the axes
    `horizontal` and `vertical`. `pointer` is in the scene's pixels; `pointer_moved` is true for one tick.
    """

    pointer: Vector
    pointer_moved: bool
    _journal: list[InputEvent] | None = transient()

    def __init__(
        self,
        actions: Mapping[str, str | Iterable[str]] | None = None,
        axes: Mapping[str, tuple[str, str]] | None = None,
    ) -> None:
        self.pointer = Vector(0.0, 0.0)
        self.pointer_moved = False
        self._journal = None
        self._bindings: dict[str, tuple[str, ...]] = {}
        self._keys: dict[str, float] = {}
        self._forced: set[str] = set()
        self._pressed: set[str] = set()
        self._released: set[str] = set()
        for action, keys in {**_ACTIONS, **(actions or {})}.items():
            self.bind(action, *(keys if isinstance(keys, Iterable) and not isinstance(keys, str) else [keys]))
        self._axes = {**_AXES, **(axes or {})}
        for axis, ends in self._axes.items():
            if not isinstance(ends, tuple | list) or len(ends) != 2:
                raise ValueError(f"Axis {axis!r} is {ends!r}. Give two actions, negative first: ('left', 'right').")
            for action in ends:
                self.keys(action)

    def __repr__(self) -> str:
        return f"<Input holding {list(filter(self.held, self._bindings))}, pointer at {tuple(self.pointer)}>"

    def bind(self, action: str, *keys: str) -> None:
        """Make an action, or change its keys."""
        for key in keys:
            require_key(key, action)
        self._bindings[action] = keys

    def keys(self, action: str) -> tuple[str, ...]:
        """The keys that an action is bound to."""
        if action not in self._bindings:
            raise MissingError(f"{unknown('action', action, self._bindings)} Input.bind() adds one.")
        return self._bindings[action]

    def held(self, action: str) -> bool:
        """Whether the action is down. A tap that ended before this tick counts as down for this tick."""
        return self._strength(action) > 0 or action in self._pressed

    def just_pressed(self, action: str) -> bool:
        """Whether the action went down since the previous tick."""
        self.keys(action)
        return action in self._pressed

    def just_released(self, action: str) -> bool:
        """Whether the action came up since the previous tick."""
        self.keys(action)
        return action in self._released

    def axis(self, name: str) -> float:
        """From -1 to 1: the positive action's strength less the negative one's."""
        if name not in self._axes:
            raise MissingError(unknown("axis name", name, self._axes))
        negative, positive = (self._strength(action) or float(action in self._pressed) for action in self._axes[name])
        return positive - negative

    def press(self, action: str) -> None:
        """Hold an action down until `release`, as a test or an autoplayer does."""
        self.keys(action)
        if action not in self._forced:
            self._feed(InputEvent("action", action, 1.0))

    def release(self, action: str) -> None:
        """Let go of an action that `press` holds."""
        self.keys(action)
        if action in self._forced:
            self._feed(InputEvent("action", action, 0.0))

    def move_pointer(self, x: float, y: float) -> None:
        """Put the pointer somewhere, as a test or an autoplayer does."""
        self._feed(InputEvent("pointer", "", float(x), float(y)))

    def _strength(self, action: str) -> float:
        strengths = [self._keys.get(key, 0.0) for key in self.keys(action)]
        return 1.0 if action in self._forced else max(strengths, default=0.0)

    def _feed(self, event: InputEvent) -> None:
        if self._journal is not None:
            self._journal.append(event)
        if event.kind in ("pointer", "rest"):
            self.pointer = Vector(event.x, event.y)
            self.pointer_moved |= event.kind == "pointer"
            return
        before = self._down()
        if event.kind == "action":
            (self._forced.add if event.x else self._forced.discard)(event.name)
        elif event.x:
            self._keys[event.name] = event.x
        else:
            self._keys.pop(event.name, None)
        after = self._down()
        if event.kind != "held":
            self._pressed |= after - before
        self._released |= before - after

    def _down(self) -> set[str]:
        return {action for action in self._bindings if self._strength(action) > 0}

    def _end_tick(self) -> None:
        self._pressed.clear()
        self._released.clear()
        self.pointer_moved = False
