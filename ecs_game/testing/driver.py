"""Playing a whole scene from a test."""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from ..core.checks import refuse_kind, require_ticks
from ..core.internals import event_log_of
from ..core.world import World
from ..errors import unknown
from ..geometry.shapes import Point, coordinates_of
from ..input.events import InputEvent
from ..input.internals import bind_menu_actions
from ..input.state import Input
from ..runtime.game import Game
from ..runtime.scene import Scene
from .saves import copy_of

if TYPE_CHECKING:
    from pygame import Surface

T = TypeVar("T")

_TYPED_KEYS = {"\b": "backspace", "\n": "enter", "\t": "tab"}


class Driver:
    """Plays a scene with no window, through the same ticks and scene changes as a real run.

    The `play` fixture makes one and closes it. Time passes only in `step`, `press`, `hold`, `type`, `click`, `choose`
    and `run_until`. Its saves are in memory, and start as a copy of those of the world or the folder given as `saves`.
    """

    def __init__(
        self, scene: Scene, *, seed: int = 0, autoplay: bool = False, saves: World | Path | None = None
    ) -> None:
        self._game = Game(scene, seed, autoplay=autoplay, saves=copy_of(saves))
        self._events: defaultdict[type, list[Any]] = defaultdict(list)

    def __repr__(self) -> str:
        return f"<Driver of {type(self.scene).__name__} after {self._game.ticks} ticks, seed {self._game.seed}>"

    @property
    def world(self) -> World:
        """The top scene's world. It is another one after a scene change."""
        return self._game.top.world

    @property
    def scene(self) -> Scene:
        """The top scene."""
        return self._game.top.scene

    @property
    def status(self) -> dict[str, Any]:
        """The top scene's figures."""
        with self._game.files.in_use(), self.world:
            return self.scene.status(self.world)

    @property
    def running(self) -> bool:
        """False once the game has quit. No tick runs after that."""
        return self._game.running

    @property
    def sounds(self) -> dict[str | Path, float]:
        """The file and the volume of each `SoundLoop` and `Music` that is playing, with its fade and the `Volumes`."""
        return self._game.soundtrack.heard()

    def step(self, ticks: int = 1) -> None:
        """Let ticks pass."""
        require_ticks(ticks)
        for _ in range(ticks):
            if not self.running or self._game.paused:
                return
            log = event_log_of(self.world)  # taken first, because the tick may end its scene
            self._game.tick()
            for kind in log.batches:
                self._events[kind] += log.pending(kind)

    def press(self, action: str, *, player: int | None = None) -> None:
        """Hold an action down for one tick. With a `player`, it is that player's press."""
        self.hold(action, 1, player=player)

    def hold(self, action: str, ticks: int, *, player: int | None = None) -> None:
        """Hold an action down while ticks pass, and let it go. Only the scene now on top gets it."""
        require_ticks(ticks)
        controls = self.world.resource(Input)
        if player is not None:
            controls = controls.player(player)
        controls.press(action)
        try:
            self.step(ticks)
        finally:
            controls.release(action)

    def set_focus(self, focused: bool) -> None:
        """Have the window lose the focus or get it back, for the next tick."""
        self._game.set_focus(focused)

    def move_pointer(self, point: Point) -> None:
        """Move the pointer, for the next tick."""
        self._game.feed(InputEvent("pointer", "", *coordinates_of(point)))

    def click(self, point: Point) -> None:
        """Move the pointer, and hold the left mouse button down for one tick."""
        self.move_pointer(point)
        self._tap("mouse_left")

    def choose(self, name: str) -> None:
        """Click the `Button` with this name, in one tick. Fails the test if it is hidden, disabled or covered."""
        from ecs_game.systems.queries.buttons import button_at, shown_buttons  # type: ignore[import-not-found]

        __tracebackhide__ = True
        shown = shown_buttons(self.world)
        named = [one for one in shown if one.button.name == name]
        if not named:
            raise AssertionError(unknown("visible button", name, [one.button.name for one in shown]))
        target = next((one for one in named if one.button.enabled), None)
        if target is None:
            raise AssertionError(f"The button {name!r} is disabled.")
        if (top := button_at(shown, target.x, target.y)) is not target:
            cause = f"is covered by {top.button.name!r}" if top else "has a size of 0"
            raise AssertionError(f"The button {name!r} {cause}.")
        controls = self.world.resource(Input)
        bind_menu_actions(controls)
        self.move_pointer((target.x, target.y))
        controls.press("click")
        controls.release("click")
        self.step()

    def run_until(self, condition: Callable[[], object], limit: int = 600) -> int:
        """Step until `condition()` is true, and return the ticks that took. Fails the test after `limit` ticks."""
        __tracebackhide__ = True
        require_ticks(limit)
        if not callable(condition):
            raise TypeError(f"The condition is {condition!r}, which cannot change. Pass a function: lambda: ...")
        ticks = 0
        while not condition():
            if ticks == limit or not self.running:
                when = "is still false" if self.running else "was still false when the game quit,"
                raise AssertionError(f"The condition {when} after {ticks} ticks. Status: {self.status}")
            self.step()
            ticks += 1
        return ticks

    def events(self, kind: type[T]) -> list[T]:
        """Every event of a type since the start, in all scenes, oldest first."""
        if not isinstance(kind, type):
            refuse_kind(kind)
        return self._events[kind] + event_log_of(self.world).upcoming(kind)

    def frame(self) -> "Surface":
        """Draw the game as it stands, overlays included, on a new `pygame.Surface`."""
        return self._game.draw().surface.copy()

    def close(self) -> None:
        """Free the worlds."""
        self._game.close()

    def type(self, text: str) -> None:  # it comes last, because it hides the built-in name
        r"""Type text, in one tick. Each "\b", "\n" or "\t" taps Backspace, Enter or Tab, in a tick of its own."""
        if not isinstance(text, str):
            raise TypeError(f"type() was given {text!r}. Give the text, as in game.type('Ada').")
        for part in filter(None, re.split(f"([{''.join(_TYPED_KEYS)}])", text)):
            if part in _TYPED_KEYS:
                self._tap(_TYPED_KEYS[part])
            else:
                self._game.feed(InputEvent("text", part))
                self.step()

    def _tap(self, key: str) -> None:
        self._game.feed(InputEvent("key", key, 1.0))
        try:
            self.step()
        finally:
            self._game.feed(InputEvent("key", key, 0.0))


class Play(Protocol):
    """The type of the `play` fixture, for a test with annotations. That of the `world` fixture is `World`."""

    def __call__(
        self, scene: Scene, *, seed: int = 0, autoplay: bool = False, saves: World | Path | None = None
    ) -> Driver:
        """Start a scene with no window. Its driver is closed when the test ends."""
