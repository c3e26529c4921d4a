"""What differs between SDL's video drivers. A workaround applies only to the drivers whose source calls for it."""

import ctypes
import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any

from ...graphics.backend import IS_CE, environment, pygame
from ..own_pygame import end_stand_in

_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_ACCELERATION = "SDL_FRAMEBUFFER_ACCELERATION"
_DPI_SCALING = "SDL_WINDOWS_DPI_SCALING"
_GL_RENDERER = 0x1F01
_GPU_FILES = ("dri/*", "nvidia*", "dxg", "mali*")  # in /dev; dxg is that of WSL
_EMULATORS = (b"llvmpipe", b"softpipe", b"swrast", b"swiftshader", b"software rasterizer")


def start_video() -> None:
    """Start SDL's video. On Wayland, cut its own link to the Fcitx input method.

    There, SDL 2.28 offers every key to Fcitx even while text input is off. It uses that link only if the compositor
    has no input method protocol. It reads the variable once, so the driver must be foreseen: X11 is its first choice.
    """
    end_stand_in()
    driver = os.environ.get("SDL_VIDEODRIVER") or ("x11" if os.environ.get("DISPLAY") else "wayland")
    with environment({"SDL_IM_MODULE": "none"} if "wayland" in driver.lower() else {}):
        pygame.display.init()


def has_display() -> bool:
    """Whether a window could be seen. With no display pygame does not fail: it picks a driver that shows nothing."""
    try:
        start_video()
    except pygame.error:
        return False
    if is_unseen():
        pygame.display.quit()  # or SDL would turn SIGTERM into an event, which an unseen run never reads
        return False
    return True


def is_unseen() -> bool:
    return pygame.display.get_driver() in _INVISIBLE_DRIVERS


def may_have_gpu() -> bool:
    """Linux lists its GPUs. Looking there saves loading an emulated OpenGL, which is slow."""
    if is_unseen():
        return False
    return sys.platform != "linux" or any(any(Path("/dev").glob(pattern)) for pattern in _GPU_FILES)


def is_emulated() -> bool:
    """Whether the renderer that was just made runs on the CPU. SDL calls even that accelerated, so OpenGL is asked.

    Windows and macOS use Direct3D and Metal, which are taken to have a GPU.
    """
    if sys.platform in ("win32", "darwin"):
        return False
    for library in ("libGL.so.1", "libGLESv2.so.2"):
        with suppress(OSError, AttributeError):
            get_string = ctypes.CDLL(library).glGetString
            get_string.restype = ctypes.c_char_p
            if name := get_string(_GL_RENDERER):
                return any(emulator in name.lower() for emulator in _EMULATORS)
    return False


def ask_for_real_pixels(close_windows: Callable[[], None]) -> bool:
    """On Windows, start the video again so that it gives a HiDPI screen's own pixels, and say so.

    Other systems need only a flag on the window. It is not done sooner, because it would shrink a software window.
    """
    if pygame.display.get_driver() != "windows" or _DPI_SCALING in os.environ:
        return False
    close_windows()
    pygame.display.quit()
    with environment({_DPI_SCALING: "1"}):
        start_video()
    return True


def is_x11() -> bool:
    return pygame.display.get_driver() == "x11"


def choosing_framebuffer() -> AbstractContextManager[None]:
    """Open the first window inside this: SDL chooses only once how to show a window's pixels.

    On X11 its default is OpenGL, which takes most of a frame without a GPU, so we ask for X11's own framebuffer.
    Windows uses its own by default. Wayland, Cocoa and KMSDRM have none, and open no window if we ask for it.
    """
    return environment({_ACCELERATION: os.environ.get(_ACCELERATION, "0")}) if is_x11() else nullcontext()


class Placement:
    """Reads and sets the place of the open window on the desktop. Each pygame has its own way."""

    def __init__(self) -> None:
        self._display: Any = pygame.display
        self._window: Any = None  # SDL keeps a bare pointer to it, so it must live as long as the real window

    def get(self) -> tuple[int, int]:
        x, y = self._display.get_window_position() if IS_CE else self._borrow_window().position
        return x, y

    def set(self, place: tuple[int, int]) -> None:
        if IS_CE:
            self._display.set_window_position(place)
        else:
            self._borrow_window().position = place

    def _borrow_window(self) -> Any:
        from pygame._sdl2 import video

        self._window = video.Window.from_display_module()
        return self._window
