"""Where the world lies on the screen in one frame.

A place is scaled and floored first, and only then moved by the camera, by whole pixels. So all that stands still
moves as one picture, and nothing shimmers against its neighbour.
"""

from typing import Final, final

from mypy_extensions import i64

from ..core.fields import COMPILED

NUDGE: Final = 1e-6  # pixels; two sums for one place may differ in their last bit, and must floor alike


@final
class Axis:
    """One direction of the screen. All is in its pixels: `scroll` is the camera's place times the zoom."""

    def __init__(self, zoom: float, middle: float, scroll: float, origin: float, jolt: float) -> None:
        self.zoom = zoom
        self.middle = middle
        self.scroll = scroll
        self.origin = origin  # the whole pixel on which the world's 0 falls, before the jolt
        self.jolt = jolt

    def pixel(self, place: float, parallax: float = 1.0) -> float:
        """The whole pixel on which a place in the world falls."""
        origin = self.origin if parallax == 1.0 else -floored(self.scroll * parallax - self.middle)
        return floored(place * self.zoom) + origin + floored(self.jolt * parallax + 0.5)

    def place(self, pixel: float) -> float:
        return (pixel - self.pixel(0.0)) / self.zoom


@final
class Viewport:
    """It has `scale` pixels to one of the scene's, and `zoom` to one of the world's."""

    def __init__(self, across: Axis, down: Axis, scale: float, detail: float, followed: object) -> None:
        self.across = across
        self.down = down
        self.zoom = across.zoom
        self.scale = scale
        self.detail = detail  # the camera's zoom or, while that changes, a near one at which pictures can be kept
        self.followed = followed  # the motion of the camera's target


def floored(place: float) -> float:
    """Unlike `math.floor`, it lets what is not finite through, to be culled."""
    place += NUDGE
    if not (COMPILED and -1e15 < place < 1e15):
        return place // 1.0  # compiled, this calls fmod, which is ten times as slow
    rounded: i64 = int(place)
    towards_zero = float(rounded)
    return towards_zero - 1.0 if towards_zero > place else towards_zero


def whole(lead: float) -> float:
    """The way from a floored position to a picture's corner. Rounding it up makes good what the flooring lost."""
    return -floored(-lead)
