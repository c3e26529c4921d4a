"""The Camera resource. It is game state, and needs no window."""

import math
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any

from ..core.checks import is_number, is_pair, require
from ..core.internals import screen_size_of
from ..core.resources import declare_resource
from ..geometry.shapes import Box, Point, Vector, coordinates_of

if TYPE_CHECKING:
    from ..core.world import World

LEAST_ZOOM, MOST_ZOOM = 0.01, 1000
_ARRIVED = 1e-3  # pixels. Nearer than this, smoothing ends, or the camera would creep for ever.


@dataclass(slots=True)
class Camera:
    """Which part of the world the screen shows: `x`, `y` is the point in its middle.

    With no such resource, the world's pixels are the screen's. The `move_camera` system moves it each tick.
    """

    x: float = 0.0
    y: float = 0.0
    _: KW_ONLY
    zoom: float = 1.0
    """Screen pixels to one of the world's, from 0.01 to 1000."""
    target: int | None = None
    """The entity to follow. While it is gone, or has no `Position`, the camera stays."""
    offset: tuple[float, float] = (0, 0)
    """Follow a point this far from the target, as to look ahead."""
    dead_zone: tuple[float, float] = (0, 0)
    """The width and height of a box in the middle, in the world's pixels, within which the target moves freely."""
    smoothing: float = 0
    """The seconds by which the camera trails a target that moves steadily."""
    limits: Box | None = None
    """Show nothing outside this. Where it is smaller than the view, it is centred."""
    size: tuple[int, int] = (800, 600)
    """The screen's. A running game sets it to the scene's `Window.size`; give it only in a bare `World`."""
    _snapping: bool = field(default=True, init=False, repr=False)
    _cuts: int = field(default=0, init=False, repr=False)  # tells the drawing not to glide to the new place
    _shake: float = field(default=0.0, init=False, repr=False)  # its present strength
    _shake_left: float = field(default=0.0, init=False, repr=False)  # seconds
    _jolt: tuple[float, float] = field(default=(0.0, 0.0), init=False, repr=False)  # this tick's, in screen pixels

    def __post_init__(self) -> None:
        self._check()

    @property
    def view(self) -> Box:
        """The part of the world that shows."""
        return Box(*self.to_world((0, 0)), self.size[0] / self.zoom, self.size[1] / self.zoom)

    def to_world(self, point: Point) -> Vector:
        """The place in the world at a point of the screen, such as the pointer. Shaking does not move it."""
        x, y = coordinates_of(point)
        middle_x, middle_y = self._limited(self.x, self.y, self.zoom, self.size)
        return Vector(middle_x + (x - self.size[0] / 2) / self.zoom, middle_y + (y - self.size[1] / 2) / self.zoom)

    def to_screen(self, point: Point) -> Vector:
        """The point of the screen that shows a place in the world: the reverse of `to_world`."""
        (x, y), (left, top) = coordinates_of(point), self.to_world((0, 0))
        return Vector((x - left) * self.zoom, (y - top) * self.zoom)

    def shake(self, strength: float, seconds: float = 0.3) -> None:
        """Jolt the picture by up to `strength` screen pixels, dying away. A stronger shake that is running goes on."""
        require("Camera shake strength", strength, is_number(strength, 0), "pixels, 0 or more")
        require("Camera shake seconds", seconds, is_number(seconds, 0), "seconds, 0 or more")
        if strength >= self._shake and seconds:
            self._shake, self._shake_left = strength, seconds

    def snap(self) -> None:
        """Cut straight to the target, or to `x`, `y` if there is none, as after a respawn."""
        self._snapping = True

    def _fit_screen(self, world: "World") -> None:
        self.size = screen_size_of(world) or self.size

    def _advance(self, target: Any, dt: float, tick: int) -> None:
        """Run one tick. `target` is the position to follow, or None."""
        self._check()
        if self._snapping:
            self.x, self.y = self._aim(target)
            self._snapping = False
            self._cuts += 1
        elif target is not None:
            (x, y), kept = self._aim(target), self.smoothing / (self.smoothing + dt)
            goal = _dragged(self.x, x, self.dead_zone[0] / 2), _dragged(self.y, y, self.dead_zone[1] / 2)
            x, y = self._limited(*goal, self.zoom, self.size)  # first, so that it eases into a limit
            self.x, self.y = _eased(self.x, x, kept), _eased(self.y, y, kept)
        self.x, self.y = self._limited(self.x, self.y, self.zoom, self.size)
        self._advance_shake(dt, tick)

    def _advance_shake(self, dt: float, tick: int) -> None:
        if not self._shake:
            self._jolt = (0.0, 0.0)
            return
        noise = Random(tick)  # not the world's generator, whose next number belongs to the game
        self._jolt = (self._shake * noise.uniform(-1, 1), self._shake * noise.uniform(-1, 1))
        left = self._shake_left - dt if self._shake_left > dt * 1.001 else 0.0
        self._shake, self._shake_left = self._shake * left / self._shake_left, left

    def _aim(self, target: Any) -> tuple[float, float]:
        if target is None or not math.isfinite(target.x + target.y):
            return self.x, self.y
        return target.x + self.offset[0], target.y + self.offset[1]

    def _limited(self, x: float, y: float, zoom: float, size: tuple[int, int]) -> tuple[float, float]:
        if (box := self.limits) is None:
            return x, y
        return _confined(x, box.left, box.right, size[0] / zoom), _confined(y, box.top, box.bottom, size[1] / zoom)

    def _check(self) -> None:
        """It runs in every tick and frame, so only the place is checked each time, and the rest when it changes."""
        if not (is_number(self.x) and is_number(self.y)):
            require("Camera x", self.x, is_number(self.x), "a finite number")
            require("Camera y", self.y, False, "a finite number")
        settings: Any = (self.zoom, self.target, self.offset, self.dead_zone, self.smoothing, self.limits, self.size)
        try:
            _check_once(*settings)
        except TypeError:  # a list cannot be remembered
            _check_settings(*settings)


declare_resource(Camera, on_add=Camera._fit_screen)


def advance_camera(camera: Camera, target: Any, dt: float, tick: int) -> None:
    """For the `move_camera` system."""
    camera._advance(target, dt, tick)


def _check_settings(
    zoom: Any, target: Any, offset: Any, dead_zone: Any, smoothing: Any, limits: Any, size: Any
) -> None:
    require("Camera zoom", zoom, is_number(zoom, LEAST_ZOOM, MOST_ZOOM), f"{LEAST_ZOOM} to {MOST_ZOOM}")
    require("Camera target", target, isinstance(target, int | None), "an entity's id, or None")
    require("Camera offset", offset, is_pair(offset), "two numbers, as in (40, 0)")
    require("Camera dead_zone", dead_zone, is_pair(dead_zone, 0), "a width and a height, as in (80, 60)")
    require("Camera smoothing", smoothing, is_number(smoothing, 0), "seconds, 0 or more")
    require("Camera limits", limits, isinstance(limits, Box | None), "a Box, such as a map's bounds, or None")
    require("Camera size", size, is_pair(size, 1), "the screen's width and height, as in (800, 600)")


_check_once = lru_cache(maxsize=8, typed=True)(_check_settings)


def _dragged(middle: float, target: float, slack: float) -> float:
    return min(max(middle, target - slack), target + slack)


def _eased(start: float, goal: float, kept: float) -> float:
    return goal if abs(start - goal) < _ARRIVED else goal + (start - goal) * kept


def _confined(middle: float, low: float, high: float, length: float) -> float:
    if high - low <= length:
        return (low + high) / 2
    return min(max(middle, low + length / 2), high - length / 2)
