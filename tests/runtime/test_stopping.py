"""However and whenever a game is told to stop, what it was recording is whole."""

import json
import os
import signal
import sys
import threading
import time
from pathlib import Path

import pytest

from ecs_game import Scene, launch, run
from ecs_game.cli import main
from ecs_game.graphics.backend import pygame
from ecs_game.launch import Launch
from ecs_game.runtime import stopping
from ecs_game.storage.replay.format import read_replay

Image = pytest.importorskip("PIL.Image")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")

GAME = """
from ecs_game import Scene, Window
from ecs_game.components import Collider, Position, Renderable, Velocity
from ecs_game.systems import add_standard_systems


class Drift(Scene):
    window = Window(size=(64, 48))

    def setup(self, world):
        add_standard_systems(world)
        world.spawn(Position(10, 24), Velocity(300, 0), Collider.circle(4, bounce=1), Renderable("white"))
        for x in (0, 64):
            world.spawn(Position(x, 24), Collider.box(4, 48))

    def status(self, world):
        return {"x": world.get(1, Position).x}
"""
RUN = ["run", "drift.py", "--json", "--record", "run.replay", "--gif", "run.gif", "--screenshot", "last.png"]
CODES = {"SIGINT": 130, "SIGTERM": 143, "close": 0}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "drift.py").write_text(GAME)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    former = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
    yield
    signal.signal(signal.SIGINT, former)
    sys.modules.pop("drift", None)


def require_whole(printed, capsys, *, late_input=False):
    """The report, the replay and the GIF all end at the same tick, which is returned.

    Input that comes after the last tick is in the reported hash, but no tick plays it, so no replay has it.
    """
    report, replay = json.loads(printed), read_replay(Path("run.replay"))
    ticks = report["ticks"]
    assert (replay.end, replay.ticks) == ("stopped", ticks)
    assert main(["replay", "run.replay", "--game", "drift.py", "--headless"]) == 0
    replayed = capsys.readouterr().out
    assert f"matches: {ticks} ticks" in replayed and f"x: {report['status']['x']}\n" in replayed
    assert late_input or report["state_hash"] in replayed
    with Image.open("run.gif") as gif:
        milliseconds = 0
        for frame in range(gif.n_frames):
            gif.seek(frame)
            gif.load()
            milliseconds += gif.info["duration"]
    assert 0 < milliseconds <= ticks * 1000 / 60 + 50 and not Path("run.gif.part").exists()
    for name in ("run.replay", "run.gif", "last.png"):
        Path(name).unlink()
    return ticks


def run_and_act(arguments, act=None, at=None):
    """Act at one of the Python calls that the command makes once it records. Gives its exit code, and their number."""
    calls = 0

    def trace(frame, event, argument):
        nonlocal calls
        if calls or frame.f_code.co_qualname == "Recorder.open":
            calls += 1
            if calls == at:
                act()
        if frame.f_code.co_qualname == "StopSignals.__exit__":
            sys.settrace(None)

    former = sys.gettrace()
    sys.settrace(trace)
    try:
        return main(arguments), calls
    finally:
        sys.settrace(former)


@pytest.mark.parametrize("how", ["SIGINT headless", "SIGTERM headless", "SIGINT", "SIGTERM", "close"])
def test_a_stop_may_land_anywhere(how, monkeypatch, capsys):
    name, _, headless = how.partition(" ")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(launch, "can_show", lambda: True)
    monkeypatch.setattr(
        "ecs_game.runtime.window.clock.TickClock.advance", lambda *_: 2
    )  # so that every run makes the same calls
    arguments = [*RUN, "--ticks", "6", *["--headless"] * bool(headless)]

    def act():
        if name != "close":
            signal.raise_signal(getattr(signal, name))
        elif pygame.display.get_init():
            pygame.event.post(pygame.event.Event(pygame.QUIT))

    main(arguments)  # the first run makes more calls, as it imports
    _, calls = run_and_act(arguments)
    ends = set()
    for at in range(1, calls * 19 // 20, calls // 14):
        capsys.readouterr()
        assert run_and_act(arguments, act, at)[0] == CODES[name], f"at call {at}"
        ends.add(require_whole(capsys.readouterr().out, capsys))
    assert len(ends) >= 3 and min(ends) < 6


@pytest.mark.parametrize("name", CODES)
def test_a_real_window_stops_cleanly(desktop, name, capsys):
    if name == "close":
        desktop.manage_windows()
    game, _ = desktop.play(*RUN)
    desktop.xdotool("key", "Left")
    desktop.until(lambda: '"left"' in Path("run.replay").read_text())
    if name == "close":
        desktop.xdotool("key", "alt+F4")
    else:
        game.send_signal(getattr(signal, name))
    assert game.wait(30) == CODES[name]
    assert require_whole(game.stdout.read(), capsys, late_input=True) > 0


class Doing(Scene):
    def __init__(self, action):
        self.action = action

    def setup(self, world):
        world.add_system(lambda world, dt: self.action())


def play_unseen(action):
    return launch.launch(Doing(action), Launch(ticks=3, headless=True))


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_game_that_hangs_is_interrupted(name, monkeypatch, capsys):
    def hang():
        signal.raise_signal(getattr(signal, name))
        time.sleep(30)

    monkeypatch.setattr(stopping, "GRACE_SECONDS", 0.01)
    assert play_unseen(hang) == CODES[name]
    assert "ticks: 0" in capsys.readouterr().out


def test_a_repeated_signal_still_lets_the_tick_finish(capsys):
    assert play_unseen(lambda: [signal.raise_signal(signal.SIGTERM) for _ in range(2)]) == 143
    assert "ticks: 1" in capsys.readouterr().out
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_programs_own_handler_stays():
    heard = []
    signal.signal(signal.SIGINT, lambda number, frame: heard.append(number))
    assert play_unseen(lambda: signal.raise_signal(signal.SIGINT)) == 0
    assert len(heard) == 3


def test_sigterm_ends_the_script_that_called_run(monkeypatch):
    monkeypatch.setattr(launch, "can_show", lambda: False)
    with pytest.raises(SystemExit, match="143"):
        run(Doing(lambda: signal.raise_signal(signal.SIGTERM)))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_can_still_be_terminated():
    codes = []

    def fork():
        if (worker := os.fork()) == 0:
            signal.raise_signal(signal.SIGTERM)
            os._exit(0)
        codes.append(os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1]))

    assert (play_unseen(fork), codes) == (0, [-signal.SIGTERM] * 3)


def test_a_game_runs_in_another_thread():
    codes = []
    thread = threading.Thread(target=lambda: codes.append(play_unseen(list)))
    thread.start()
    thread.join()
    assert codes == [0]
