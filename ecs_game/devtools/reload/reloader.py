"""The tool that notices edits, and keeps the window open when one breaks the game."""

import linecache
import math
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from time import monotonic

from ...errors import UsageError
from ...files.game import GameFiles
from ...graphics.backend import pygame
from ...graphics.canvas import Canvas, drawing_of
from ...graphics.pictures.shapes import RGBA
from ...runtime.game import RunningScene
from ...runtime.scene import Scene
from ...runtime.tool import Tool
from ...runtime.tracebacks import format_error
from .notices import AMBER, GREEN, RED, describe, paint_notice
from .patching import NeedsRestart
from .sources import Sources

POLL_SECONDS = 0.1
NOTICE_SECONDS = 2.5
_NOTICE_BOTTOM = 0.92  # of the height, which leaves room for the inspector's buttons
_MEND = "Fix it and save, and the game will continue."
_RESTART = "This error is back. Fix it and save. If it is fixed but has left a wrong value, press Enter to restart."

Stamp = tuple[int, int, int] | None


class Reloader(Tool):
    """`load` imports the game in `folder` and gives its first scene. Call `first_scene` to start with."""

    def __init__(self, folder: Path, load: Callable[[], Scene]) -> None:
        self.notice = ""
        self.broken = False
        self._load = load
        self._sources = Sources(folder)
        self._importing = GameFiles(Path.cwd())  # what modules read as they are imported
        self._data: dict[Path, Stamp] = {}  # levels and images, as the running game read them
        self._suspects: set[Path] = set()  # where a failed import may be mended
        self._handled: dict[Path, Stamp] = {}
        self._latest: dict[Path, Stamp] = {}
        self._errors: set[str] = set()  # that the game has raised since it started
        self._next_poll = 0.0
        self._notice_ends = 0.0
        self._color = GREEN
        self._band: pygame.Surface | None = None

    def first_scene(self) -> Scene:
        with self._sources.afresh(), self._importing.in_use():
            return self._load()

    def before_setup(self, scene: Scene) -> None:
        self._sources.start_noting_calls()

    def scene_started(self, layer: RunningScene) -> None:
        self._sources.stop_noting_calls()
        self._band = None  # this scene may have another size

    def close(self) -> None:
        self._sources.stop_noting_calls()

    def handle(self, event: pygame.event.Event) -> bool:
        if not (self.broken and event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER)):
            return False
        try:
            self._restart("you pressed Enter")
        except Exception as error:
            self._fail(error)
        return True

    def before_frame(self, seconds: float) -> float:
        if monotonic() >= self._next_poll:
            self._next_poll = monotonic() + POLL_SECONDS
            self._poll()
        return 0.0 if self.broken else seconds

    def after_draw(self, canvas: Canvas) -> None:
        if monotonic() < self._notice_ends:
            self._band = self._band or paint_notice(canvas, self.notice, self._color)
            width, height = canvas.size
            drawing_of(canvas).blit(
                self._band, self._band.get_rect(midbottom=(width // 2, round(height * _NOTICE_BOTTOM)))
            )

    def survive(self, error: Exception) -> bool:
        self._sources.stop_noting_calls()
        if not self.broken:  # a system that draws fails again in each frame
            self._fail(error, _RESTART if repr(error) in self._errors else _MEND)
            self._errors.add(repr(error))
        self.after_draw(self.game.canvas)
        return True

    def _poll(self) -> None:
        self._sources.discover()
        for path in (self.game.files.opened | self._importing.opened) - self._data.keys():
            if path.suffix != ".py":
                self._data[path] = _stamp(path)
        stamps = {path: _stamp(path) for path in (*self._sources.loaded, *self._data, *self._suspects)}
        # An editor may empty or remove a file on its way to saving it, so wait until two looks agree.
        settled, self._latest = stamps == self._latest, stamps
        self._handled = stamps | self._handled
        if settled and (edited := [path for path in stamps if stamps[path] != self._handled[path]]):
            self._handled = stamps
            linecache.clearcache()
            try:
                self._reload(edited)
            except Exception as error:
                self._fail(error)

    def _reload(self, edited: list[Path]) -> None:
        try:
            for path, stamp in self._data.items():
                if _stamp(path) != stamp:
                    raise NeedsRestart(f"{path.name} changed")
            for path in self._sources.loaded:
                if not path.exists():
                    raise NeedsRestart(f"{path.name} is gone")
            self._sources.patch()
        except NeedsRestart as cause:
            reason = str(cause)
        else:
            self._say(f"Reloaded {_names(edited)}. The game continues.", GREEN)
            return
        self._restart(reason)

    def _restart(self, reason: str) -> None:
        with self._sources.afresh():
            with self._importing.in_use():
                scene = self._load()
            self.game.restart(scene)
        self._data.clear()
        self._errors.clear()
        self._say(f"Restarted: {reason}.", AMBER)

    def _fail(self, error: Exception, way_out: str = _MEND) -> None:
        files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
        files += [error.filename or ""] if isinstance(error, SyntaxError) else []
        self._suspects |= {path for path in map(Path, files) if self._sources.owns(path)}
        if isinstance(error, ImportError):  # a folder's stamp changes when the missing file is made in it
            self._suspects |= {path.parent for path in self._sources.loaded}
            self._suspects |= {path for folder in set(self._suspects) for path in folder.glob("*.py")}
        if not isinstance(error, UsageError):
            print(format_error(error), end="", file=sys.stderr)
        self._say(f"{describe(error, self._sources)}\n\n{way_out}", RED)

    def _say(self, notice: str, color: RGBA) -> None:
        self.notice, self._color, self._band = notice, color, None
        self.broken = color == RED
        self._notice_ends = math.inf if self.broken else monotonic() + NOTICE_SECONDS
        if not self.broken:
            self._suspects.clear()
        print(notice, file=sys.stderr)


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _names(paths: list[Path]) -> str:
    return ", ".join(path.name for path in paths)
