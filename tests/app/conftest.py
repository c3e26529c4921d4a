"""Two ways to play in a window: frame by frame on SDL's dummy driver, and for real on a private X server."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress

import pytest

from ecs_game.app.game import Game
from ecs_game.window.display import Display
from ecs_game.window.loop import Loop

PATIENCE = 30  # seconds; only a failing test waits this long
SCREEN = (1280, 720)


@pytest.fixture
def start():
    """`start(scene)` gives a `Game` with no window."""
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(closing(Game(*args, **options)))


@pytest.fixture
def open_loop(start, monkeypatch):
    """`open_loop(scene, size=None)` gives a `Loop` to step with `frame(seconds)` and to post events to."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with ExitStack() as stack:

        def open_loop(scene, size=None):
            game = start(scene)
            return Loop(game, stack.enter_context(closing(Display(game.top.window, size))))

        yield open_loop


class Desktop:
    """An X server with nothing on it but what the test starts."""

    size = SCREEN

    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.environment = {
            name: value for name, value in os.environ.items() if name not in ("WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
        }
        self.environment["XDG_DATA_HOME"] = str(folder / "data")
        self.environment.pop("PYTEST_CURRENT_TEST", None)  # so that a game saves to the disk, as a player's does
        screen = "{}x{}x24".format(*SCREEN)
        server = self.spawn("Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset")
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        self.environment["DISPLAY"] = f":{number}"

    def spawn(self, *command):
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=self.environment, cwd=self.folder)
        self.stack.enter_context(process)
        self.stack.callback(_stop, process)
        return process

    def manage_windows(self):
        """Start a window manager, which fullscreen and the close button need."""
        _require("openbox")
        self.spawn("openbox", "--startup", shlex.join(["touch", str(self.folder / "managed")]))
        self.until((self.folder / "managed").exists)

    def play(self, *arguments):
        """Start `ecs-game ARGUMENTS`, and give its process and its focused window."""
        process = self.spawn(sys.executable, "-m", "ecs_game", *arguments)
        window = self.until(lambda: self.xdotool("search", "--onlyvisible", "--pid", process.pid, check=False))
        self.xdotool("windowfocus", "--sync", window)
        return process, window

    def xdotool(self, *arguments, check=True):
        command = ["xdotool", *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE)
        assert not (check and done.returncode), done.stderr
        return done.stdout.strip()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, f"gave up waiting; the game's notes are {self.notes()}"
            time.sleep(0.02)
        return result

    def notes(self):
        """The object that the game last wrote to notes.json."""
        with suppress(FileNotFoundError):
            return json.loads((self.folder / "notes.json").read_text())
        return {}

    def expect(self, **figures):
        """Wait until the game's notes hold these figures."""
        self.until(lambda: figures.items() <= self.notes().items())


@pytest.fixture
def desktop(tmp_path):
    _require("Xvfb", "xdotool")
    with ExitStack() as stack:
        yield Desktop(tmp_path, stack)


def _require(*programs):
    for program in programs:
        if shutil.which(program) is None:
            pytest.skip(f"{program} is not installed, so this cannot be tried in a real window")


def _stop(process):
    process.terminate()
    try:
        process.wait(PATIENCE)
    except subprocess.TimeoutExpired:
        process.kill()
