"""The real window: it shows the picture as large as fits, with bars round it."""

import sys
from collections.abc import Sequence

from ...errors import UsageError
from ...graphics.backend import pygame
from ...graphics.canvas import Canvas, drawing_of
from ...graphics.gpu.device import Device
from ...graphics.panes import DevicePane, Pane, SurfacePane
from ...graphics.unicode import for_sdl
from ..own_pygame import uses_pygames_window
from ..tool import Tool
from ..window_options import Window
from .drivers import is_x11, may_have_gpu, start_video
from .outputs import GpuOutput, NoGpuError, SurfaceOutput

_LONGEST_TITLE = 500  # letters, of up to 4 bytes. Wayland drops a client that sends a message of 4096 bytes.


def letterbox(picture: tuple[int, int], screen: tuple[int, int], scaling: str = "fit") -> pygame.Rect:
    """Where a picture goes on a screen: as large as fits, in the middle."""
    scale = min(screen[0] / picture[0], screen[1] / picture[1])
    if scaling == "whole" and scale > 1:
        scale //= 1
    width, height = max(round(picture[0] * scale), 1), max(round(picture[1] * scale), 1)
    return pygame.Rect((screen[0] - width) // 2, (screen[1] - height) // 2, width, height)


class Display:
    """`size`, `fullscreen` and `backend`, if given, override the scene's `Window`."""

    def __init__(
        self, window: Window, size: tuple[int, int] | None = None, fullscreen: bool = False, backend: str | None = None
    ) -> None:
        start_video()
        self.window = window
        self.fullscreen = fullscreen or window.fullscreen
        self._windowed_size = size or window.size
        self.output = self._choose_output(backend or window.backend)
        self._start()
        self._first_mode = _video_mode()

    def is_as_opened(self, window: Window) -> bool:
        """False if a scene's `setup` has since chosen another `Window`, or has set a video mode of its own."""
        return window == self.window and _video_mode() == self._first_mode

    def device_for(self, window: Window) -> Device | None:
        """Make ready for a frame of a scene, and give the GPU if that is to draw it."""
        if window != self.window:
            self._follow(window)
        device = self.output.device
        if device is not None and device.lost is not None:
            self._turn_to_software(device.lost)
        elif device is not None:
            device.area = self.area()
        return self.output.device

    def show(self, canvas: Canvas, window: Window, tools: Sequence[Tool] = ()) -> None:
        """Put a finished frame in the window, and what the tools draw over it."""
        drawing, output = drawing_of(canvas), self.output
        picture = drawing.software.target if drawing.backend is drawing.software else None
        if picture is not None:
            self.device_for(window)
            output = self.output
        if isinstance(output, SurfaceOutput):
            if picture is not None:
                _draw_over(SurfacePane(self._scale_onto(output.surface, picture)), tools)
                pygame.display.flip()
        elif (device := output.device) is not None and (picture is not None or device.is_drawn):
            try:
                if picture is not None:
                    device.show_surface(picture, window.smooth)
                _draw_over(DevicePane(device, self.density()), tools)
                device.present()
            except device.errors as error:
                device.lose(error)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.RENDER_DEVICE_RESET and self.output.device is not None:
            self.output.device.lose("the graphics driver was reset")

    def area(self) -> pygame.Rect:
        """The real pixels of the window that show the picture."""
        return letterbox(self.window.size, self.output.pixels, self.window.scaling)

    def density(self) -> float:
        """Real pixels to one unit of the pointer."""
        return self.output.pixels[0] / max(self.output.size[0], 1)

    def to_picture(self, x: float, y: float) -> tuple[float, float]:
        """A point of the real window, in the scene's pixels."""
        (width, height), area, density = self.window.size, self.area(), self.density()
        return (x * density - area.left) * width / area.width, (y * density - area.top) * height / area.height

    def pointer(self) -> tuple[float, float] | None:
        """Where the pointer is in the scene's pixels, if it is over the window."""
        return self.to_picture(*pygame.mouse.get_pos()) if pygame.mouse.get_focused() else None

    def toggle_fullscreen(self) -> None:
        pointer = self.pointer() if is_x11() else None
        if not self.fullscreen:
            self._windowed_size = self.output.size
        self.fullscreen = not self.fullscreen
        self._open()
        if pointer is not None:  # SDL does not learn where a still pointer is now, so put it back on the same spot
            area = self.area()
            scale = area.width / self.window.size[0]
            pygame.mouse.set_pos(round(area.left + pointer[0] * scale), round(area.top + pointer[1] * scale))

    def close(self) -> None:
        self.output.close()
        pygame.display.quit()

    def _choose_output(self, backend: str) -> SurfaceOutput | GpuOutput:
        if backend == "gpu" or (backend == "auto" and may_have_gpu() and not uses_pygames_window()):
            try:
                return GpuOutput(self._windowed_size, needs_hardware=backend == "auto")
            except NoGpuError as error:
                if backend == "gpu":
                    print(f"The GPU cannot be used ({error}), so the game is drawn in software.", file=sys.stderr)
        return SurfaceOutput()

    def _start(self) -> None:
        try:
            self._set_title()
            self._open()
        except RuntimeError as error:  # as SDL's errors are
            if isinstance(self.output, GpuOutput):
                self._turn_to_software(str(error))
                return
            driver = pygame.display.get_driver()
            self.close()
            raise UsageError(
                f"No window could be opened with SDL's {driver} driver ({str(error) or 'it gives no cause'}). "
                "Check the graphics drivers and any SDL_ environment variables, or run with --headless."
            ) from None

    def _turn_to_software(self, cause: str) -> None:
        print(f"The GPU has failed ({cause}), so the game goes on in software.", file=sys.stderr)
        if not self.fullscreen:
            self._windowed_size = self.output.size
        self.output.close()
        self.output = SurfaceOutput()
        self._start()

    def _scale_onto(self, screen: pygame.Surface, picture: pygame.Surface) -> pygame.Surface:
        area = self.area()
        if area.size != screen.get_size():
            screen.fill("black")
        if area.size != picture.get_size():
            scale = pygame.transform.smoothscale if self.window.smooth else pygame.transform.scale
            picture = scale(picture, area.size)
        screen.blit(picture, area)
        return screen.subsurface(area.clip(screen.get_rect()))

    def _set_title(self) -> None:
        self.output.set_title(for_sdl(self.window.title[:_LONGEST_TITLE]))

    def _follow(self, window: Window) -> None:
        former, self.window = self.window, window
        self._set_title()
        if window.size != former.size or window.resizable != former.resizable:
            self._windowed_size = window.size
            self._open()

    def _open(self) -> None:
        if not self.fullscreen:
            self.output.show_windowed(self._windowed_size, self.window.resizable)
        elif self.window.fullscreen_mode == "desktop":
            self.output.show_fullscreen(None)
        else:
            width, height = self.window.size
            modes = [mode for mode in pygame.display.list_modes() if mode[0] >= width and mode[1] >= height]
            self.output.show_fullscreen(min(modes, default=None))


def _video_mode() -> tuple[int, int] | None:
    surface = pygame.display.get_surface()
    return None if surface is None else surface.get_size()


def _draw_over(pane: Pane, tools: Sequence[Tool]) -> None:
    for tool in tools:
        tool.draw_over(pane)
