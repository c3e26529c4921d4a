"""The Canvas resource."""

from typing import TYPE_CHECKING

from ..core.look import Color, Look
from ..core.resources import Role, declare_resource
from ..core.world import World
from ..geometry.shapes import Point, Vector, coordinates_of
from .drawing import Drawing

if TYPE_CHECKING:
    from pygame import Surface


class Canvas:
    """What the systems of `Stage.DRAW` draw on. It is a resource while a frame is drawn.

    `frame_rate` and `tick_seconds` are the measured frames a second and the real time that a tick takes.
    They are 0 where there is no window. `smooth` is as in `Window`.
    """

    def __init__(self, size: tuple[int, int], *, smooth: bool = True) -> None:
        self._drawing = Drawing(size, smooth)
        self.frame_rate = 0.0
        self.tick_seconds = 0.0

    @property
    def size(self) -> tuple[int, int]:
        """The width and height in the scene's pixels."""
        return self._drawing.software.size

    @property
    def surface(self) -> "Surface":
        """A `pygame.Surface` of that size, with the frame so far. A scene that uses it is drawn in software."""
        return self._drawing.surface()

    @surface.setter
    def surface(self, surface: "Surface") -> None:
        self._drawing.set_surface(surface)

    def draw(self, look: Look, point: Point, *, z: float | None = None) -> None:
        """Draw a `Renderable` or a `Label` for this frame only, in the world or, if it has `hud`, on the screen.

        With a `z` it takes its place among the entities' looks, over those of equal `z`.
        With none it covers all that has been drawn so far.
        """
        if not isinstance(look, Look):
            raise TypeError(f"Canvas.draw() was given {look!r}. Give a Renderable, or a Label for text.")
        self._drawing.add_look(look, *coordinates_of(point), z)

    def line(
        self, start: Point, end: Point, color: Color, width: int = 1, *, hud: bool = False, z: float | None = None
    ) -> None:
        """Draw a line for this frame only, in the world or, with `hud`, on the screen.

        `width` is not zoomed. `z` is as in `draw`.
        """
        self._drawing.add_line(coordinates_of(start), coordinates_of(end), color, width, hud, z)

    def to_pixel(self, point: Point) -> Vector:
        """The pixel of the canvas on which a place in the world falls in this frame, between ticks and shaken."""
        drawing = self._drawing
        x, y = drawing.pixel(drawing.viewport(), *coordinates_of(point))
        return Vector(x // drawing.backend.scale, y // drawing.backend.scale)


def drawing_of(canvas: Canvas) -> Drawing:
    """For the engine's other packages."""
    return canvas._drawing


def _attach(canvas: Canvas, world: World) -> None:
    canvas._drawing.attach(world)


declare_resource(
    Canvas,
    Role.DEVICE,
    remedy="It exists only while a frame is drawn: add the system with stage=Stage.DRAW. "
    "In a test, add world.add_resource(Canvas((800, 600))).",
    on_add=_attach,
)
