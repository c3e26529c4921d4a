"""Starting a game, in a window or without one."""

import json
import math
import random
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, nullcontext, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .files.disk import files_for_a_window
from .runtime.game import Game
from .runtime.output import escape_unprintable_output
from .runtime.progress import Progress
from .runtime.scene import Scene, require_scene
from .runtime.stopping import TERMINATED, StopSignals
from .runtime.tool import Tool
from .runtime.window_options import Window

if TYPE_CHECKING:
    from .runtime.window.display import Display

UNSEEN_TICKS = 1800  # how long a run that nobody can see, and so nobody can close, lasts if it is given no limit

# While the command line imports a game's file, a call of `run` in it only notes its scene here.
held_back: ContextVar[list[Scene] | None] = ContextVar("held back", default=None)


@dataclass
class Launch:
    """The flags of `ecs-game run`."""

    seed: int | None = None
    ticks: int | None = None
    autoplay: bool = False
    headless: bool = False
    fullscreen: bool = False
    size: tuple[int, int] | None = None
    screenshot: Path | None = None
    json: bool = False
    backend: str | None = None

    def quiet(self) -> AbstractContextManager[object]:
        """With `--json`, sends what the game's own code prints to standard error."""
        return redirect_stdout(sys.stderr if self.json else sys.stdout)


def run(scene: Scene, *, seed: int = 0) -> None:
    """Play a scene in a window until it ends. With no display it plays itself for a while, and prints the result."""
    escape_unprintable_output()
    noted = held_back.get()
    if noted is not None:
        noted.append(scene)
    elif launch(scene, Launch(seed or None)) == TERMINATED:
        sys.exit(TERMINATED)  # the signal was for the whole program


def launch(scene: Scene, flags: Launch, tools: Sequence[Tool] = ()) -> int:
    """Play, report, and give the exit code. A signal ends the game, but loses neither report nor screenshot."""
    require_scene(scene)
    unseen = flags.headless or not can_show()
    limit = flags.ticks if flags.ticks is not None else UNSEEN_TICKS if unseen else math.inf
    plays_itself = unseen and not flags.headless and flags.ticks is None
    if unseen and not flags.headless:
        doing = "plays itself" if plays_itself or flags.autoplay else "runs"
        print(f"There is no display, so {type(scene).__name__} {doing} unseen for {limit} ticks.", file=sys.stderr)
    output = sys.stdout
    autoplay = flags.autoplay or plays_itself
    saves = None if unseen else files_for_a_window()
    is_random = not unseen and scene.window is not None and scene.window.random_seed
    seed = flags.seed if flags.seed is not None else random.SystemRandom().getrandbits(32) if is_random else 0
    with (
        StopSignals() as signals,
        flags.quiet(),
        nullcontext() if unseen else _open_window(scene.window or Window(), flags) as display,
        closing(Game(scene, seed, autoplay=autoplay, tools=tools, saves=saves, fullscreen=flags.fullscreen)) as game,
    ):
        with signals.stopping(game):
            if display is None:
                _play_unseen(game, limit)
            else:
                _play_in_window(game, limit, flags, display)
        if flags.json:
            print(_as_json(game.report()), file=output)
        elif unseen:
            print(_as_text(game.report()))
        if flags.screenshot is not None:
            from .graphics.pictures.images import save_image

            save_image(game.draw().surface, flags.screenshot)
    return signals.code


def can_show() -> bool:
    from .runtime.window.drivers import (
        has_display,  # imported late, here and below, so that a headless run loads no pygame
    )

    return has_display()


def _play_unseen(game: Game, limit: float) -> None:
    with closing(Progress(limit)) as progress:
        while game.running and game.ticks < limit:
            game.tick()
            progress.show(game.ticks)


def _open_window(window: Window, flags: Launch) -> "closing[Display]":
    """It opens before the scene's `setup`, where pygame's `convert_alpha` needs it."""
    from .runtime.window.display import Display

    return closing(Display(window, flags.size, flags.fullscreen, flags.backend))


def _play_in_window(game: Game, limit: float, flags: Launch, first: "Display") -> None:
    from .devtools.inspector.switch import Switch
    from .runtime.window.gamepads import Gamepads
    from .runtime.window.loop import Loop
    from .runtime.window.speaker import Speaker

    suits = first.is_as_opened(game.top.window)
    if not suits:
        first.close()
        game.screen.fullscreen |= game.top.window.fullscreen and not first.window.fullscreen
    with (
        nullcontext(first) if suits else _open_window(game.top.window, flags) as display,
        closing(Gamepads(game)) as gamepads,
        closing(Speaker(game)) as speaker,
    ):
        game.tools += [gamepads, speaker, Switch(game, display)]
        Loop(game, display, limit).run()


def _as_json(report: dict[str, Any]) -> str:
    """Strict JSON, which has no NaN or infinity: they become null."""
    return json.dumps(json.loads(json.dumps(report, default=str), parse_constant=lambda _: None))


def _as_text(report: dict[str, Any]) -> str:
    figures = [(name, value) for name, value in report.items() if name != "status"] + list(report["status"].items())
    return "\n".join(f"{name}: {value}" for name, value in figures)
