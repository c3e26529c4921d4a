"""Loads the fixtures that several folders of tests share, and lets tests import the helpers beside them."""

import signal
import sys
import threading
from pathlib import Path

import pytest

from ecs_game.core import diagnostics

# Not this folder itself: its `components`, `systems` and `scenes` would hide those of the games that tests write.
sys.path.append(str(Path(__file__).with_name("fixtures")))

pytest_plugins = ["arenas", "desktops", "editors", "games", "processes", "sounds"]


@pytest.fixture(autouse=True)
def no_earlier_warnings(monkeypatch):
    """Those given outside any world belong to the process, so one test's would show in the next."""
    monkeypatch.setattr(diagnostics, "OUTSIDE_WORLDS", diagnostics.WarningLog())


def pytest_configure():
    """A run in a shell's background ignores Ctrl+C, and so would the games that the tests interrupt."""
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, signal.default_int_handler)
