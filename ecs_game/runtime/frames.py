"""Draws the scenes of a game that show, one frame at a time."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..core.internals import resources_of, run_draw_stage
from ..core.resources import built_cache
from ..core.world import World
from ..graphics.canvas import Canvas, drawing_of
from ..graphics.lens import Lens
from ..graphics.sprites import Sprites
from .window_options import Window

if TYPE_CHECKING:
    from ..graphics.gpu.device import Device
    from .game import RunningScene


class Frames:
    """Keeps the canvas from one frame to the next."""

    def __init__(self) -> None:
        self._canvas: Canvas | None = None

    def canvas_for(self, window: Window) -> Canvas:
        size, smooth, canvas = window.size, window.smooth, self._canvas
        if canvas is None or canvas.size != tuple(size) or drawing_of(canvas).painter.smooth != smooth:
            former, canvas = canvas, Canvas(size, smooth=smooth)
            if former is not None:  # or a scene of another size would read every image again
                drawing_of(canvas).painter.cache = drawing_of(former).painter.cache
            self._canvas = canvas
        return canvas

    def draw(
        self,
        shown: Sequence["RunningScene"],
        blend: float,
        seconds: float,
        brightness: float = 1.0,
        device: "Device | None" = None,
    ) -> Canvas:
        """Only the last of the scenes runs, so only that is drawn part of the way through a tick."""
        canvas = self.canvas_for(shown[-1].window)
        drawing = drawing_of(canvas)
        drawing.begin_frame(shown[0].window.background, device, [layer.world for layer in shown])
        for layer in shown:
            layer.world.add_resource(canvas)
            try:
                with drawing.scene(blend if layer is shown[-1] else 1.0):
                    run_draw_stage(layer.world, seconds)
            finally:
                del resources_of(layer.world)[Canvas]
        if brightness < 1:
            drawing.backend.darken(round(255 * (1 - brightness)))
        return canvas

    def forget_files(self) -> None:
        """Read the images again, because their files may have changed."""
        self._canvas = None


def remember_places(world: World) -> None:
    """Have the next frame glide from where everything is now."""
    if (sprites := built_cache(world, Sprites)) is not None:
        sprites.motions.remember_places(world.tick)
    if (lens := built_cache(world, Lens)) is not None:
        lens.remember_places()
