"""The real window: it shows the picture as large as fits, with bars round it."""

import os
import warnings

from ..app.scene import Window
from ..graphics.backend import pygame

_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")


def has_display() -> bool:
    """Whether a window could be seen. With no display pygame does not fail: it picks a driver that shows nothing."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    if pygame.display.get_driver() in _INVISIBLE_DRIVERS:
        pygame.display.quit()  # or SDL would turn SIGTERM into an event, which an unseen run never reads
        return False
    return True


def letterbox(picture: tuple[int, int], screen: tuple[int, int]) -> pygame.Rect:
    """Where a picture goes on a screen: as large as fits, in the middle."""
    scale = min(screen[0] / picture[0], screen[1] / picture[1])
    width, height = max(round(picture[0] * scale), 1), max(round(picture[1] * scale), 1)
    return pygame.Rect((screen[0] - width) // 2, (screen[1] - height) // 2, width, height)


class Display:
    """`size` and `fullscreen`, if given, override the scene's `Window`."""

    def __init__(self, window: Window, size: tuple[int, int] | None = None, fullscreen: bool = False) -> None:
        # Without a GPU, SDL's default of showing the window through OpenGL takes most of a frame.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.display.init()
        self.window = window
        self.fullscreen = fullscreen or window.fullscreen
        self._windowed_size = size or window.size
        self._desktop_size = pygame.display.get_desktop_sizes()[0]
        pygame.display.set_caption(window.title)
        self._open()

    def show(self, picture: pygame.Surface, window: Window) -> None:
        if window != self.window:
            self._follow(window)
        screen = self._screen()
        area = letterbox(window.size, screen.get_size())
        if area.size != screen.get_size():
            screen.fill("black")
        if area.size != picture.get_size():
            picture = (pygame.transform.smoothscale if window.smooth else pygame.transform.scale)(picture, area.size)
        screen.blit(picture, area)
        pygame.display.flip()

    def to_picture(self, x: float, y: float) -> tuple[float, float]:
        """A point of the real window, in the scene's pixels."""
        width, height = self.window.size
        area = letterbox(self.window.size, self._screen().get_size())
        return (x - area.left) * width / area.width, (y - area.top) * height / area.height

    def pointer(self) -> tuple[float, float] | None:
        """Where the pointer is in the scene's pixels, if it is over the window."""
        return self.to_picture(*pygame.mouse.get_pos()) if pygame.mouse.get_focused() else None

    def toggle_fullscreen(self) -> None:
        if not self.fullscreen:
            self._windowed_size = self._screen().get_size()
        self.fullscreen = not self.fullscreen
        pointer = self.pointer()
        self._open()
        if pointer is not None:  # SDL does not learn where a still pointer is now, so put it back on the same spot
            area = letterbox(self.window.size, self._screen().get_size())
            scale = area.width / self.window.size[0]
            pygame.mouse.set_pos(round(area.left + pointer[0] * scale), round(area.top + pointer[1] * scale))

    def close(self) -> None:
        pygame.display.quit()

    def _follow(self, window: Window) -> None:
        former, self.window = self.window, window
        pygame.display.set_caption(window.title)
        if window.size != former.size or window.resizable != former.resizable:
            self._windowed_size = window.size
            self._open()

    def _open(self) -> None:
        if not self.fullscreen:
            flags = pygame.RESIZABLE if self.window.resizable else 0
            with warnings.catch_warnings():  # leaving fullscreen can take a first call, of which pygame-ce warns
                warnings.filterwarnings("ignore", message="Requested window was forcibly resized")
                if pygame.display.set_mode(self._windowed_size, flags).get_size() != tuple(self._windowed_size):
                    pygame.display.set_mode(self._windowed_size, flags)
        elif self.window.fullscreen_mode == "desktop":
            pygame.display.set_mode(self._desktop_size, pygame.FULLSCREEN)  # at this size SDL changes no mode
        else:
            width, height = self.window.size
            modes = [mode for mode in pygame.display.list_modes() if mode[0] >= width and mode[1] >= height]
            pygame.display.set_mode(min(modes, default=self._desktop_size), pygame.FULLSCREEN)

    def _screen(self) -> pygame.Surface:
        screen = pygame.display.get_surface()
        if screen is None:
            raise RuntimeError("The window is gone. Do not call pygame.quit() in a system: emit Quit() instead.")
        return screen
