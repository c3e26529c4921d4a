"""The Input resource."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from ..core.checks import require
from ..core.resources import declare_resource
from ..core.transience import transient
from ..core.world import World
from ..errors import MissingError, unknown
from ..geometry.shapes import Point, Vector, coordinates_of
from .events import InputEvent
from .key_states import KeyStates
from .keys import DIRECTIONS, EDITING_KEYS, KEYS, PAD_KEYS, require_key
from .player_keys import check_player_keys

MOST_PLAYERS = 4

_REPEAT_AFTER = 0.4  # seconds that an action is held before it repeats
_REPEAT_EVERY = 1 / 30

_ACTIONS = {
    name: (name, letter, f"pad_{name}", f"left_stick_{name}") for name, letter in zip(DIRECTIONS, "adws", strict=True)
}
_AXES = {"horizontal": ("left", "right"), "vertical": ("up", "down")}


_Actions: TypeAlias = Mapping[str, str | Iterable[str]]


@dataclass(init=False, repr=False, eq=False)
class Input:
    """What the player is doing, as named actions and axes. It is a resource.

    `actions` maps each name to its keys, and `axes` each name to its negative and positive action. They are
    added to the built-in ones: `left`, `right`, `up` and `down` on the arrows, WASD, the d-pad and the left stick,
    and the axes `horizontal` and `vertical`. `dead_zone` is the part of a stick's or trigger's travel that counts
    as none. `pointer` is in the scene's pixels; `pointer_moved` is true for one tick. `keys_just_pressed` names
    the keys and buttons that went down since the previous tick, in order, bound or not. `key_just_pressed` is the
    first of them, or None.

    It hears all players as one. `player(number)` gives the input of one of them, and `player_keys` shares out the
    keyboard: it maps a player's number to that player's actions and keys. Without it, player 1 has the keyboard.
    """

    pointer: Vector
    pointer_moved: bool
    key_just_pressed: str | None
    keys_just_pressed: tuple[str, ...]
    composing: str
    """The text that an input method has not finished yet. Show it after the text that was typed."""
    focus_lost: bool
    """Whether the window lost the focus since the previous tick."""
    _journal: list[InputEvent] | None = transient()
    _owner: "Input | None" = transient()  # of a player's input. As state, this cycle would slow every hash.
    _is_idle: bool = transient(False)  # little needs to be done when the tick ends
    _is_typed_read: bool = transient(False)  # in this tick
    _wants_text: bool = transient(False)  # `typed` was read in the previous tick

    def __init__(
        self,
        actions: Mapping[str, str | Iterable[str]] | None = None,
        axes: Mapping[str, tuple[str, str]] | None = None,
        *,
        dead_zone: float = 0.2,
        player_keys: Mapping[int, Mapping[str, str | Iterable[str]]] | None = None,
    ) -> None:
        if not (isinstance(dead_zone, int | float) and 0 <= dead_zone < 1):
            raise ValueError(f"Input dead_zone is {dead_zone!r}. Give a number from 0 to below 1, such as 0.2.")
        self._start(0, dead_zone, {**_AXES, **(axes or {})})
        for number in range(1, MOST_PLAYERS + 1):
            player = self._each[number] = Input.__new__(Input)
            player._start(number, dead_zone, self._axes)
        self._each[1]._has_keyboard = not player_keys
        for action, keys in {**_ACTIONS, **(actions or {})}.items():
            self.bind(action, *_listed(keys))
        check_player_keys(player_keys or {}, self._bindings)
        for number, own_actions in (player_keys or {}).items():
            self._give_keys(self.player(number), own_actions)
        for axis, ends in self._axes.items():
            if not isinstance(ends, tuple | list) or len(ends) != 2:
                raise ValueError(f"Axis {axis!r} is {ends!r}. Give two actions, negative first: ('left', 'right').")
            for action in ends:
                self.keys(action)

    def _start(self, number: int, dead_zone: float, axes: dict[str, tuple[str, str]]) -> None:
        self.key_just_pressed = None
        self.keys_just_pressed = ()
        self.pointer = Vector(0.0, 0.0)
        self.pointer_moved = False
        self._pointer_visible = True
        self.composing = ""
        self.focus_lost = False
        self._journal = None
        self._number = number  # 0 for the resource
        self._each: dict[int, Input] = {}
        self._joined: set[int] = set()
        self._has_keyboard = False
        self._axes = axes
        self._tick_rate = 60.0
        self._typed = ""
        self._bindings: dict[str, tuple[str, ...]] = {}
        self._key_states = KeyStates(dead_zone)
        self._forced: dict[str, set[int]] = {}  # the actions that `press` holds, and for which players
        self._pressed: set[str] = set()
        self._released: set[str] = set()
        self._held_ticks: dict[str, int] = {}  # since the press of each action that is still down

    def _give_keys(self, player: "Input", actions: _Actions) -> None:
        for action, keys in actions.items():
            player.bind(action, *_listed(keys), *player._bindings.get(action, ()))
            own = player.keys(action)
            self.bind(action, *dict.fromkeys([*self._bindings.get(action, ()), *own]))

    def __repr__(self) -> str:
        return f"<Input holding {list(filter(self.held, self._bindings))}, pointer at {tuple(self.pointer)}>"

    def bind(self, action: str, *keys: str) -> None:
        """Make an action, or change its keys."""
        for key in keys:
            if isinstance(key, list | tuple):
                raise TypeError(f"Action {action!r} is bound to {key!r}. Give bind() each key as its own argument.")
            require_key(key, f"Action {action!r} is bound to")
        self._bindings[action] = keys
        on_pad = tuple(key for key in keys if key in PAD_KEYS)
        for player in self._each.values():
            own = tuple(key for key in player._bindings.get(action, ()) if key not in PAD_KEYS)
            player._bindings[action] = keys if player._has_keyboard else own + on_pad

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

    def repeated(self, action: str) -> bool:
        """As `just_pressed`, and true again 30 times a second once the action has been held for 0.4 seconds."""
        rate = self._everyone._tick_rate
        late = self._held_ticks.get(action, 0) - max(round(_REPEAT_AFTER * rate), 1)
        is_due = late >= 0 and late % max(round(_REPEAT_EVERY * rate), 1) == 0
        return self.just_pressed(action) or (is_due and self._is_down(action))

    @property
    def typed(self) -> str:
        """The text typed since the previous tick.

        The window takes text only while a system reads this in every tick. An input method may then take keys.
        """
        self._everyone._is_typed_read = True
        return self._typed

    @property
    def pointer_visible(self) -> bool:
        """Set it to False to hide the mouse cursor while this scene is on top. All players share it."""
        return self._everyone._pointer_visible

    @pointer_visible.setter
    def pointer_visible(self, visible: bool) -> None:
        require("Input pointer_visible", visible, visible in (True, False), "True or False")
        self._everyone._pointer_visible = bool(visible)

    def player(self, number: int) -> "Input":
        """The input of one player, from 1 to 4: the pad with that number, and the player's part of the keyboard."""
        if type(number) is not int or not 1 <= number <= MOST_PLAYERS:
            raise ValueError(f"There is no player {number!r}. Give a whole number from 1 to {MOST_PLAYERS}.")
        player = self._everyone._each[number]
        player._owner = self._everyone  # each time, because a snapshot's copy still names the original
        return player

    @property
    def players(self) -> tuple[int, ...]:
        """The numbers of the players in the game. One joins by pressing something, and leaves by pulling the pad."""
        return tuple(sorted(self._everyone._joined))

    def add_player(self, number: int) -> None:
        """Put a player into `players` without a press, as after loading a saved game."""
        self._everyone._feed(InputEvent("join", player=self.player(number)._number))

    def remove_player(self, number: int) -> None:
        """Take a player out of `players`, until that player's next press."""
        self._everyone._feed(InputEvent("leave", player=self.player(number)._number))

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
        if self._number not in self._forced.get(action, ()):
            self._everyone._feed(InputEvent("action", action, 1.0, player=self._number))

    def release(self, action: str) -> None:
        """Let go of an action that `press` holds."""
        self.keys(action)
        if self._number in self._forced.get(action, ()):
            self._everyone._feed(InputEvent("action", action, 0.0, player=self._number))

    def press_key(self, key: str, strength: float = 1.0) -> None:
        """Hold a key down until `release_key`, or push a stick or trigger part of the way, as a test does."""
        require_key(key, "Input was given")
        if not (isinstance(strength, int | float) and 0 <= strength <= 1):
            raise ValueError(f"The strength of {key!r} is {strength!r}. Give a number from 0 to 1.")
        self._everyone._feed(InputEvent("key", key, float(strength), player=self._number if key in PAD_KEYS else 0))

    def release_key(self, key: str) -> None:
        """Let go of a key."""
        self.press_key(key, 0.0)

    def move_pointer(self, point: Point) -> None:
        """Put the pointer somewhere, as a test or an autoplayer does."""
        self._everyone._feed(InputEvent("pointer", "", *coordinates_of(point)))

    @property
    def _everyone(self) -> "Input":
        """The resource, where every event enters."""
        return self if self._owner is None else self._owner

    def _strength(self, action: str) -> float:
        keys = self._key_states
        strengths = [keys.strength(key) for key in self.keys(action) if key in keys.furthest]
        return 1.0 if action in self._forced else max(strengths, default=0.0)

    def _is_down(self, action: str) -> bool:
        return not self._key_states.down.isdisjoint(self.keys(action)) or action in self._forced

    def _is_carried_over(self, action: str) -> bool:
        down = self._key_states.down.intersection(self.keys(action))
        return bool(down) and down <= self._key_states.carried and action not in self._forced

    def _would_merge(self, event: InputEvent) -> bool:
        """Whether the coming tick would lose a press, the place of a click or the order of an edit, by this event."""
        if event.kind in ("pointer", "rest"):
            return any(key.startswith("mouse_") and key not in self._key_states.down for key in self.keys_just_pressed)
        if event.kind == "text":
            return not EDITING_KEYS.isdisjoint(self.keys_just_pressed)
        if event.kind != "key" or not event.x:
            return False
        if event.player in self._each and self._each[event.player]._would_merge(event):
            return True
        if event.name in self._key_states.down:
            return False
        if event.name in self.keys_just_pressed or (self._typed and event.name in EDITING_KEYS):
            return True
        return any(event.name in self._bindings[action] for action in self._pressed - self._down())

    def _feed(self, event: InputEvent) -> None:
        """Call it on the resource, which hands the event on to the players whom it concerns."""
        if self._journal is not None:
            self._journal.append(event)
        if event.kind == "leave":
            self._joined.discard(event.player)
            return
        self._apply(event)
        is_shared = not (event.player or event.kind == "action" or event.name in PAD_KEYS)
        for number, player in self._each.items():
            if (is_shared or event.kind in ("text", "composing") or number == event.player) and player._apply(event):
                self._joined.add(number)

    def _apply(self, event: InputEvent) -> bool:
        """Gives whether a player joins by it."""
        self._is_idle = False
        match event.kind:
            case "pointer" | "rest":
                self.pointer = Vector(event.x, event.y)
                self.pointer_moved |= event.kind == "pointer"
            case "text":
                self._typed += event.name
            case "composing":
                self.composing = event.name
            case "focus_lost":
                self.focus_lost = True
            case "key" | "held" | "action":
                return self._change_actions(event)
        return event.kind == "join"

    def _change_actions(self, event: InputEvent) -> bool:
        """Gives whether it was a press of an action, or of anything on a pad."""
        before, keys_before = self._down(), len(self.keys_just_pressed)
        if event.kind == "action":
            holders = self._forced.setdefault(event.name, set())
            (holders.add if event.x else holders.discard)(event.player)
            if not holders:
                del self._forced[event.name]
        elif self._key_states.move(event):
            self.keys_just_pressed += (event.name,)
            self.key_just_pressed = self.keys_just_pressed[0]
        after = self._down()
        pressed = set() if event.kind == "held" else after - before
        self._pressed |= pressed
        self._released |= before - after
        ticks = self._held_ticks | dict.fromkeys(sorted(pressed), 0)
        self._held_ticks = {action: count for action, count in ticks.items() if action in after}
        return bool(pressed or (event.player and len(self.keys_just_pressed) > keys_before))

    def _down(self) -> set[str]:
        return set(filter(self._is_down, self._bindings))

    def _end_tick(self) -> None:
        self._wants_text, self._is_typed_read = self._is_typed_read, False
        self._pressed.clear()
        self._released.clear()
        self.key_just_pressed = None
        self.keys_just_pressed = ()
        self.pointer_moved = self.focus_lost = False
        if self._is_idle:
            return
        self._typed = ""
        for action in self._held_ticks:
            self._held_ticks[action] += 1
        for player in self._each.values():
            player._end_tick()
        self._is_idle = not self._held_ticks and all(player._is_idle for player in self._each.values())

    def _join_world(self, world: World) -> None:
        self._tick_rate = world.tick_rate


def _listed(keys: str | Iterable[str]) -> list[str]:
    return list(keys) if isinstance(keys, Iterable) and not isinstance(keys, str) else [keys]


declare_resource(Input, on_add=Input._join_world, after_tick=Input._end_tick)
