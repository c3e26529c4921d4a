import os

import pytest

from ecs_game import Window
from ecs_game.errors import UsageError
from ecs_game.graphics.backend import pygame
from ecs_game.runtime.window.display import Display

HINT = "SDL_FRAMEBUFFER_ACCELERATION"


@pytest.fixture(autouse=True)
def dummy_driver(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.delenv(HINT, raising=False)


@pytest.mark.parametrize(
    ("driver", "players_own", "expected"),
    [
        ("x11", None, "0"),
        ("x11", "1", "1"),
        *((name, None, None) for name in ("wayland", "cocoa", "windows", "KMSDRM")),
    ],
)
def test_only_x11_is_asked_for_its_own_framebuffer_and_no_variable_stays(monkeypatch, driver, players_own, expected):
    if players_own:
        monkeypatch.setenv(HINT, players_own)
    before, seen, set_mode = dict(os.environ), [], pygame.display.set_mode
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    monkeypatch.setattr(pygame.display, "set_mode", lambda *mode: seen.append(os.environ.get(HINT)) or set_mode(*mode))
    Display(Window()).close()
    assert (seen, dict(os.environ)) == ([expected], before)


@pytest.mark.parametrize(("cause", "told"), [("No EGL", "No EGL"), ("", "it gives no cause")])
def test_a_window_that_cannot_be_opened_is_explained(monkeypatch, cause, told):
    def refuse(*mode):
        raise pygame.error(cause)

    monkeypatch.setattr(pygame.display, "set_mode", refuse)
    with pytest.raises(UsageError, match=rf"No window could be opened with SDL's dummy driver \({told}\).*--headless"):
        Display(Window())
    assert not pygame.display.get_init()
