"""The two kinds of real window: pygame's own, which shows a surface, and one with a GPU renderer."""

import warnings
from contextlib import suppress
from typing import Any
from weakref import WeakMethod

from ...graphics.backend import IS_CE, environment, pygame
from ...graphics.gpu.device import Device
from .drivers import Placement, ask_for_real_pixels, choosing_framebuffer, is_emulated, is_x11

Size = tuple[int, int]

_WHOLE_MONITOR = (0, 0)  # pygame takes the size of the window's own monitor, and so changes no mode
_ALLOW_HIGHDPI = 0x2000  # SDL's window flag
_GONE = "The window is gone. Do not call pygame.quit() in a system: emit Quit() instead."


class NoGpuError(Exception):
    """The GPU's window could not be opened."""


class SurfaceOutput:
    """`size` is in the units of the pointer, here and below."""

    device = None

    def __init__(self) -> None:
        self._placement = Placement()
        self._windowed_place: Size | None = None
        self._is_fullscreen: bool | None = None  # None until it is open

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        if surface is None:
            raise RuntimeError(_GONE)
        return surface

    @property
    def size(self) -> Size:
        return self.surface.get_size()

    @property
    def pixels(self) -> Size:
        return self.size

    def set_title(self, title: str) -> None:
        pygame.display.set_caption(title)

    def show_windowed(self, size: Size, resizable: bool) -> None:
        flags = pygame.RESIZABLE if resizable else 0
        # pygame sets the size before it leaves fullscreen, so that can take a second call. pygame-ce warns of it.
        with warnings.catch_warnings(), choosing_framebuffer():
            warnings.filterwarnings("ignore", message="Requested window was forcibly resized")
            if pygame.display.set_mode(size, flags).get_size() != tuple(size):
                pygame.display.set_mode(size, flags)
        if self._is_fullscreen and self._windowed_place is not None:
            # pygame has placed the window while SDL still took its title bar to be 0 high, as it was in fullscreen.
            pygame.event.pump()
            self._placement.set(self._windowed_place)
        self._is_fullscreen = False

    def show_fullscreen(self, mode: Size | None) -> None:
        if self._is_fullscreen is False and is_x11():
            self._windowed_place = self._placement.get()
        with choosing_framebuffer():
            pygame.display.set_mode(mode or _WHOLE_MONITOR, pygame.FULLSCREEN)
        self._is_fullscreen = True

    def close(self) -> None:
        """`pygame.display.quit` does it."""


class GpuOutput:
    """pygame's own window cannot ask for HiDPI, so this is another. It stays hidden until it is shown."""

    def __init__(self, size: Size, *, needs_hardware: bool) -> None:
        self._window: Any = None
        self.device: Device | None = None
        try:
            self._open(size)
            if needs_hardware and is_emulated():
                raise NoGpuError("it is emulated")
            if ask_for_real_pixels(self.close):
                self._open(size)
            with choosing_framebuffer():  # `convert_alpha` needs a video mode
                pygame.display.set_mode((1, 1), pygame.HIDDEN)
        except (ImportError, RuntimeError, NoGpuError) as error:  # SDL's errors are RuntimeErrors
            cause = str(error) or "no cause is given"
        else:
            close = WeakMethod(self.close)
            pygame.register_quit(lambda: (close() or bool)())  # a renderer that outlived SDL would crash Python
            return
        self.close()
        raise NoGpuError(cause)

    def _open(self, size: Size) -> None:
        from pygame._sdl2 import video

        centred: Any = video.WINDOWPOS_CENTERED
        if not IS_CE:  # pygame 2.6.1 knows the flag's name, but has 0 for its value
            getattr(video.Window, "_kwarg_to_flag", {})["allow_highdpi"] = _ALLOW_HIGHDPI
        flags: Any = {"allow_high_dpi" if IS_CE else "allow_highdpi": True, "hidden": True}
        self._window = video.Window(size=size, position=centred, **flags)
        with environment({"SDL_RENDER_BATCHING": "1"}):  # SDL would turn it off if the player names a render driver
            self.device = Device(video.Renderer(self._window, accelerated=1, vsync=True))

    @property
    def size(self) -> Size:
        if self._window is None:
            raise RuntimeError(_GONE)
        width, height = self._window.size
        return width, height

    @property
    def pixels(self) -> Size:
        if self.device is None:
            raise RuntimeError(_GONE)
        return self.device.output_size()

    def set_title(self, title: str) -> None:
        self._window.title = title

    def show_windowed(self, size: Size, resizable: bool) -> None:
        self._window.set_windowed()
        self._window.resizable = resizable
        if self.size != tuple(size):
            self._window.size = size
        self._window.show()

    def show_fullscreen(self, mode: Size | None) -> None:
        self._window.show()
        if mode is not None:
            self._window.size = mode
        self._window.set_fullscreen(desktop=mode is None)

    def close(self) -> None:
        if self.device is not None:
            self.device.close()
        if self._window is not None:
            with suppress(RuntimeError):
                self._window.destroy()
        self.device = self._window = None
