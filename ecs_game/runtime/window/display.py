"""The real window: it shows the picture as large as fits, with bars round it."""

import warnings

from ...errors import UsageError
from ...graphics.backend import pygame
from ...graphics.unicode import for_sdl
from ..window_options import Window
from .drivers import Placement, choosing_framebuffer, is_x11, start_video

_WHOLE_MONITOR = (0, 0)  # pygame takes the size of the window's own monitor, and so changes no mode
_LONGEST_TITLE = 500  # letters, of up to 4 bytes. Wayland drops a client that sends a message of 4096 bytes.


def letterbox(picture: tuple[int, int], screen: tuple[int, int]) -> pygame.Rect:
    """Where a picture goes on a screen: as large as fits, in the middle."""
    scale = min(screen[0] / picture[0], screen[1] / picture[1])
    width, height = max(round(picture[0] * scale), 1), max(round(picture[1] * scale), 1)
    return pygame.Rect((screen[0] - width) // 2, (screen[1] - height) // 2, width, height)


class Display:
    """`size` and `fullscreen`, if given, override the scene's `Window`."""

    def __init__(self, window: Window, size: tuple[int, int] | None = None, fullscreen: bool = False) -> None:
        start_video()
        self.window = window
        self.fullscreen = fullscreen or window.fullscreen
        self._windowed_size = size or window.size
        self._placement = Placement()
        self._windowed_place: tuple[int, int] | None = None
        self._set_title()
        try:
            with choosing_framebuffer():
                self._open()
        except pygame.error as error:
            driver = pygame.display.get_driver()
            self.close()
            raise UsageError(
                f"No window could be opened with SDL's {driver} driver ({str(error) or 'it gives no cause'}). "
                "Check the graphics drivers and any SDL_ environment variables, or run with --headless."
            ) from None
        self._first_size = self._screen().get_size()

    def is_as_opened(self, window: Window) -> bool:
        """False if a scene's `setup` has since chosen another `Window`, or has set a video mode of its own."""
        screen = pygame.display.get_surface()
        return window == self.window and screen is not None and screen.get_size() == self._first_size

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
        if is_x11():
            self._reopen_on_x11()
        else:
            self._open()

    def close(self) -> None:
        pygame.display.quit()

    def _reopen_on_x11(self) -> None:
        """Switch to or from fullscreen, and keep the places of the window and the pointer."""
        pointer = self.pointer()
        if self.fullscreen:
            self._windowed_place = self._placement.get()
        self._open()
        if not self.fullscreen and self._windowed_place is not None:
            # pygame has placed the window while SDL still took its title bar to be 0 high, as it was in fullscreen.
            pygame.event.pump()
            self._placement.set(self._windowed_place)
        if pointer is not None:  # SDL does not learn where a still pointer is now, so put it back on the same spot
            area = letterbox(self.window.size, self._screen().get_size())
            scale = area.width / self.window.size[0]
            pygame.mouse.set_pos(round(area.left + pointer[0] * scale), round(area.top + pointer[1] * scale))

    def _set_title(self) -> None:
        pygame.display.set_caption(for_sdl(self.window.title[:_LONGEST_TITLE]))

    def _follow(self, window: Window) -> None:
        former, self.window = self.window, window
        self._set_title()
        if window.size != former.size or window.resizable != former.resizable:
            self._windowed_size = window.size
            self._open()

    def _open(self) -> None:
        if not self.fullscreen:
            flags = pygame.RESIZABLE if self.window.resizable else 0
            # pygame sets the size before it leaves fullscreen, so that can take a second call. pygame-ce warns of it.
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", message="Requested window was forcibly resized")
                if pygame.display.set_mode(self._windowed_size, flags).get_size() != tuple(self._windowed_size):
                    pygame.display.set_mode(self._windowed_size, flags)
        elif self.window.fullscreen_mode == "desktop":
            pygame.display.set_mode(_WHOLE_MONITOR, pygame.FULLSCREEN)
        else:
            width, height = self.window.size
            modes = [mode for mode in pygame.display.list_modes() if mode[0] >= width and mode[1] >= height]
            pygame.display.set_mode(min(modes, default=_WHOLE_MONITOR), pygame.FULLSCREEN)

    def _screen(self) -> pygame.Surface:
        screen = pygame.display.get_surface()
        if screen is None:
            raise RuntimeError("The window is gone. Do not call pygame.quit() in a system: emit Quit() instead.")
        return screen
