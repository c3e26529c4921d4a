"""The Canvas resource."""

import weakref
from typing import TYPE_CHECKING

from ..core.look import Color, Look, pair_of
from ..core.resources import Role, declare_resource
from ..core.tables import collector_paused
from ..core.world import World
from ..geometry.shapes import Point, Vector, coordinates_of
from .lens import viewport_of
from .sprites import Sprites
from .viewport import Viewport, whole

if TYPE_CHECKING:
    from pygame import Surface


class Canvas:
    """What the systems of `Stage.DRAW` draw on. It is a resource while a frame is drawn.

    `surface` is the `pygame.Surface`, of the scene's size. `frame_rate` and `tick_seconds` are the measured
    frames a second and the real time that a tick takes; they are 0 where there is no window.
    `smooth` is as in `Window`.
    """

    def __init__(self, size: tuple[int, int], *, smooth: bool = True) -> None:
        from .painter import Painter  # here, so that importing the package loads no pygame

        self._painter = Painter(smooth)
        self.surface: Surface = self._painter.blank(size)
        self.frame_rate = 0.0
        self.tick_seconds = 0.0
        self._blend = 1.0  # how far through the latest tick to draw
        self._world: weakref.ref[World] | None = None

    def draw(self, look: Look, point: Point) -> None:
        """Draw a `Renderable` or a `Label` for this frame only, in the world or, if it has `hud`, on the screen."""
        if not isinstance(look, Look):
            raise TypeError(f"Canvas.draw() was given {look!r}. Give a Renderable, or a Label for text.")
        x, y = coordinates_of(point)
        viewport = None if look.hud else self._viewport()
        zoom = 1.0 if viewport is None else viewport.zoom
        picture, left, top, width, height, pieces, _ = self._painter.picture(look, zoom=zoom)
        if viewport is None:
            x, y = (x + left) // 1, (y + top) // 1
        else:
            across, down = pair_of(look.parallax, "parallax")
            x, y = viewport.across.pixel(x, across) + whole(left), viewport.down.pixel(y, down) + whole(top)
        size = self.surface.get_size()
        if pieces is not None and abs(x + y) < float("inf"):
            world = self._world and self._world()
            seconds = world.tick / world.tick_rate if world else 0.0
            self._painter.blit_all(self.surface, pieces(x, y, zoom, size, seconds))
        elif picture is not None and -width < x < size[0] and -height < y < size[1]:
            self.surface.blit(picture, (int(x), int(y)))

    def line(self, start: Point, end: Point, color: Color, width: int = 1, *, hud: bool = False) -> None:
        """Draw a line for this frame only, in the world or, with `hud`, on the screen. `width` is not zoomed."""
        viewport = None if hud else self._viewport()
        self._painter.line(self.surface, _pixel(viewport, start), _pixel(viewport, end), color, width)

    def to_pixel(self, point: Point) -> Vector:
        """The pixel of `surface` on which a place in the world falls in this frame, between ticks and shaken."""
        return _pixel(self._viewport(), point)

    def _attach(self, world: World) -> None:
        self._world = weakref.ref(world)

    def _viewport(self) -> Viewport | None:
        world = self._world and self._world()
        return viewport_of(world, self.surface.get_size(), self._blend) if world else None

    def _clear(self, color: Color) -> None:
        self.surface.fill(self._painter.color(color))

    @collector_paused()  # the blits would outlive young collections, and bring on a full one every second
    def _draw_sprites(self, sprites: Sprites, world: World) -> None:
        sprites.sync(self._painter)
        size, dt = self.surface.get_size(), 1 / world.tick_rate
        viewport = viewport_of(world, size, self._blend)
        sprites.draw(self.surface, viewport, self._blend, dt, *size, world.tick / world.tick_rate)


declare_resource(
    Canvas,
    Role.DEVICE,
    remedy="It exists only while a frame is drawn: add the system with stage=Stage.DRAW. "
    "In a test, add world.add_resource(Canvas((800, 600))).",
    on_add=Canvas._attach,
)


def _pixel(viewport: Viewport | None, point: Point) -> Vector:
    x, y = coordinates_of(point)
    if viewport is None:
        return Vector(x // 1, y // 1)
    return Vector(viewport.across.pixel(x), viewport.down.pixel(y))
