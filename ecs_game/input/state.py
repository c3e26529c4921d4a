"""The Input resource."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..core.resources import declare_resource
from ..core.transience import transient
from ..errors import MissingError, unknown
from ..geometry.shapes import Point, Vector, coordinates_of
from .keys import DIRECTIONS, KEYS, PAD_AXES, require_key

# The strengths at which a stick or trigger goes down, and comes up again. A hand's tremor must not span the gap.
_PRESS_AT = 0.4
_RELEASE_BELOW = 0.25

_ACTIONS = {
    name: (name, letter, f"pad_{name}", f"left_stick_{name}") for name, letter in zip(DIRECTIONS, "adws", strict=True)
}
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
    added to the built-in ones: `left`, `right`, `up` and `down` on the arrows, WASD, the d-pad and the left stick,
    and the axes `horizontal` and `vertical`. `dead_zone` is the part of a stick's or trigger's travel that counts
    as none. `pointer` is in the scene's pixels; `pointer_moved` is true for one tick. `keys_just_pressed` names
    the keys and buttons that went down since the previous tick, in order, bound or not. `key_just_pressed` is the
    first of them, or None.
    """

    pointer: Vector
    pointer_moved: bool
    key_just_pressed: str | None
    keys_just_pressed: tuple[str, ...]
    _journal: list[InputEvent] | None = transient()

    def __init__(
        self,
        actions: Mapping[str, str | Iterable[str]] | None = None,
        axes: Mapping[str, tuple[str, str]] | None = None,
        *,
        dead_zone: float = 0.2,
    ) -> None:
        if not (isinstance(dead_zone, int | float) and 0 <= dead_zone < 1):
            raise ValueError(f"Input dead_zone is {dead_zone!r}. Give a number from 0 to below 1, such as 0.2.")
        self._dead_zone = dead_zone
        self.key_just_pressed = None
        self.keys_just_pressed = ()
        self.pointer = Vector(0.0, 0.0)
        self.pointer_moved = False
        self._journal = None
        self._bindings: dict[str, tuple[str, ...]] = {}
        self._keys: dict[str, float] = {}
        self._keys_down: set[str] = set()  # those of `_keys` that are pushed far enough
        self._carried: set[str] = set()  # those of `_keys_down` that went down in another scene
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
            if isinstance(key, list | tuple):
                raise TypeError(f"Action {action!r} is bound to {key!r}. Give bind() each key as its own argument.")
            require_key(key, f"Action {action!r} is bound to")
        self._bindings[action] = keys

    @property
    def bindings(self) -> dict[str, list[str]]:
        """The keys of every action, as plain data to save. It is a copy."""
        return {action: list(keys) for action, keys in self._bindings.items()}

    def load_bindings(self, saved: object) -> list[str]:
        """Take back what `bindings` gave, and return the actions whose entries could not be used in full.

        Saved data may be old or edited, so this never raises. Unknown actions and keys are passed over, and an
        action with no usable key among its saved ones keeps those that it has.
        """
        faulty = []
        for action, entry in saved.items() if isinstance(saved, Mapping) else ():
            keys = entry if isinstance(entry, list | tuple) else [entry]
            usable = [key for key in keys if isinstance(key, str) and key in KEYS]
            if action in self._bindings and (usable or not keys):
                self.bind(action, *usable)
            if action not in self._bindings or len(usable) < len(keys):
                faulty.append(str(action))
        return faulty

    def keys(self, action: str) -> tuple[str, ...]:
        """The keys that an action is bound to."""
        if action not in self._bindings:
            way_out = "Input.bind() adds one."
            if action in KEYS:
                way_out = f"{action!r} is a key. Use an action bound to it: Input({{'my_action': {action!r}}})."
            raise MissingError(f"{unknown('action', action, self._bindings)} {way_out}")
        return self._bindings[action]

    def held(self, action: str) -> bool:
        """Whether the action is down. A tap that ended before this tick counts as down for this tick."""
        return self._is_down(action) or action in self._pressed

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
            raise MissingError(f"{unknown('axis name', name, self._axes)} Input(axes=...) makes one from two actions.")
        negative, positive = (self._strength(action) or float(action in self._pressed) for action in self._axes[name])
        return positive - negative

    def direction(self, x_axis: str | None = "horizontal", y_axis: str | None = "vertical") -> Vector:
        """Two axes as one vector with a length of at most 1, so that a diagonal is no faster. None counts as 0."""
        direction = Vector(0.0 if x_axis is None else self.axis(x_axis), 0.0 if y_axis is None else self.axis(y_axis))
        while (length := direction.length) > 1:  # again if rounding left it a little too long
            direction /= length
        return direction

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

    def press_key(self, key: str, strength: float = 1.0) -> None:
        """Hold a key down until `release_key`, or push a stick or trigger part of the way, as a test does."""
        require_key(key, "Input was given")
        if not (isinstance(strength, int | float) and 0 <= strength <= 1):
            raise ValueError(f"The strength of {key!r} is {strength!r}. Give a number from 0 to 1.")
        self._feed(InputEvent("key", key, float(strength)))

    def release_key(self, key: str) -> None:
        """Let go of a key."""
        self.press_key(key, 0.0)

    def move_pointer(self, point: Point) -> None:
        """Put the pointer somewhere, as a test or an autoplayer does."""
        self._feed(InputEvent("pointer", "", *coordinates_of(point)))

    def _strength(self, action: str) -> float:
        strengths = [self._key_strength(key) for key in self.keys(action) if key in self._keys]
        return 1.0 if action in self._forced else max(strengths, default=0.0)

    def _key_strength(self, key: str) -> float:
        travel = self._keys.get(key, 0.0)
        return max(travel - self._dead_zone, 0.0) / (1 - self._dead_zone) if key in PAD_AXES else travel

    def _is_down(self, action: str) -> bool:
        return not self._keys_down.isdisjoint(self.keys(action)) or action in self._forced

    def _is_carried_over(self, action: str) -> bool:
        """Whether the action is down only by keys that were pressed in another scene."""
        down = self._keys_down.intersection(self.keys(action))
        return bool(down) and down <= self._carried and action not in self._forced

    def _would_merge(self, event: InputEvent) -> bool:
        """Whether the coming tick would lose a press, or the place of a click, if it got this event too."""
        if event.kind in ("pointer", "rest"):
            return any(key.startswith("mouse_") and key not in self._keys_down for key in self.keys_just_pressed)
        if event.kind != "key" or not event.x or event.name in self._keys_down:
            return False
        tapped = self._pressed - self._down()
        return event.name in self.keys_just_pressed or any(event.name in self._bindings[action] for action in tapped)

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
        else:
            self._move_key(event.name, event.x, is_news=event.kind == "key")
        after = self._down()
        if event.kind != "held":
            self._pressed |= after - before
        self._released |= before - after

    def _move_key(self, key: str, travel: float, *, is_news: bool) -> None:
        if travel:
            self._keys[key] = travel
        else:
            self._keys.pop(key, None)
        may_press = is_news and key not in self._keys_down
        if self._key_strength(key) < (_PRESS_AT if may_press else _RELEASE_BELOW):
            self._keys_down.discard(key)
            self._carried.discard(key)
        elif may_press:
            self._keys_down.add(key)
            self.keys_just_pressed += (key,)
            self.key_just_pressed = self.keys_just_pressed[0]
        elif key not in self._keys_down:
            self._keys_down.add(key)
            self._carried.add(key)

    def _down(self) -> set[str]:
        return set(filter(self._is_down, self._bindings))

    def _forget_presses(self) -> None:
        self._pressed.clear()
        self._released.clear()
        self.key_just_pressed = None
        self.keys_just_pressed = ()
        self.pointer_moved = False


declare_resource(Input, after_tick=Input._forget_presses)
