"""Turns the Camera, which moves once a tick, into the viewport of a frame."""

from math import isfinite, log2
from typing import NamedTuple

from ..core.resources import built_cache
from ..core.world import World
from .camera import Camera
from .motion import Motion
from .sprites import Sprites
from .viewport import Axis, Viewport, floored

# Pixels. Smoothing often settles on a whole pixel, which it would reach from below, with a step, seconds later.
_LEEWAY = 0.013
_SETTLING = 6  # ticks for which a zoom must hold before all is painted anew for it
_MOST_STRETCH = 1.5  # of pictures until then


class Pose(NamedTuple):
    x: float
    y: float
    zoom: float
    jolt_x: float
    jolt_y: float


class Lens:
    """What the drawing of one world remembers of its camera. It is not game state."""

    def __init__(self, world: World) -> None:
        self.camera: Camera | None = None
        self.previous: Pose | None = None
        self.cuts = 0
        self.shown: Viewport | None = None
        self.zoom = 0.0
        self.zoomed_at = 0  # the tick at which that last changed
        self.detail = 0.0

    def remember_places(self) -> None:
        """Note where the camera is before a tick, to draw from part-way afterwards."""
        if (camera := self.camera) is not None:
            self.previous, self.cuts = pose_of(camera), camera._cuts

    def viewport(self, world: World, size: tuple[int, int], blend: float, scale: float) -> Viewport | None:
        camera = world.try_resource(Camera)
        if camera is not self.camera:
            self.camera, self.previous, self.shown = camera, None, None
        if camera is not None:
            camera._check()
        sprites = built_cache(world, Sprites)
        if sprites is not None:
            sprites.motions.begin_frame(world.tick, blend, 1 / world.tick_rate, 1.0 if camera is None else camera.zoom)
            sprites.sync()
        if camera is None:
            return None
        pose, followed = pose_of(camera), None
        if sprites is not None and camera.target is not None:
            if camera.target in sprites.by_entity:
                followed = sprites.motions.by_entity[camera.target]
                sprites.motions.place(followed)
            if camera._snapping:  # as in the frame before the first tick
                pose = Pose(*camera._aim(sprites.store.try_get(camera.target, sprites.types.position)), *pose[2:])
        if (previous := self.previous) is not None and self._glides(camera, previous, followed):
            pose = Pose(*(now - (now - then) * (1 - blend) for then, now in zip(previous, pose, strict=True)))
        elif followed is not None and isfinite(followed.x + followed.y):  # it keeps step with its target even in a cut
            lag_x, lag_y = followed.position.x - followed.x, followed.position.y - followed.y
            pose = Pose(pose.x - lag_x, pose.y - lag_y, *pose[2:])
        x, y = camera._limited(pose.x, pose.y, pose.zoom, size)
        anchor_x, anchor_y = (None, None) if followed is None else (followed.x, followed.y)
        shown, box, zoom = self.shown, camera.limits, pose.zoom * scale
        across = _axis(zoom, size[0] * scale, x, pose.jolt_x * scale, anchor_x, shown.across if shown else None)
        down = _axis(zoom, size[1] * scale, y, pose.jolt_y * scale, anchor_y, shown.down if shown else None)
        if box is not None:
            _keep_within(across, box.left, box.right)
            _keep_within(down, box.top, box.bottom)
        self.shown = Viewport(across, down, scale, self._detail(pose.zoom, world.tick), followed)
        return self.shown

    def _detail(self, zoom: float, tick: int) -> float:
        if zoom != self.zoom:
            self.zoom, self.zoomed_at = zoom, tick
        if self.detail == 0.0 or tick - self.zoomed_at >= _SETTLING:
            self.detail = zoom
        elif not 1 / _MOST_STRETCH <= zoom / self.detail <= _MOST_STRETCH:
            self.detail = 2.0 ** round(log2(zoom))
        return self.detail

    def _glides(self, camera: Camera, previous: Pose, followed: Motion | None) -> bool:
        if camera._snapping or camera._cuts != self.cuts:
            return False
        if followed is not None:
            return not followed.jumped
        return (abs(camera.x - previous.x) + abs(camera.y - previous.y)) * camera.zoom < max(camera.size) / 2


def viewport_of(world: World, size: tuple[int, int], blend: float, scale: float) -> Viewport | None:
    """How to draw a world `blend` of the way through its latest tick, or None if it has no camera."""
    return world.cache(Lens).viewport(world, size, blend, scale)


def pose_of(camera: Camera) -> Pose:
    return Pose(camera.x, camera.y, camera.zoom, *camera._jolt)


def _axis(zoom: float, length: float, centre: float, jolt: float, anchor: float | None, shown: Axis | None) -> Axis:
    """Round the scrolling so that the followed sprite, at `anchor`, keeps its pixel while it keeps its distance."""
    middle, scroll = length / 2, centre * zoom
    origin = -floored(scroll - middle)
    if anchor is not None and abs(anchor - centre) * zoom < length:
        origin = floored((anchor - centre) * zoom + middle + _LEEWAY) - floored(anchor * zoom)
        # That alone would rock the world by a pixel while the sprite outruns the camera. So it never runs backwards.
        if shown is not None and shown.middle == middle:
            if scroll >= shown.scroll:
                origin = min(origin, shown.origin)
            if scroll <= shown.scroll:
                origin = max(origin, shown.origin)
    return Axis(zoom, middle, scroll, origin, jolt)


def _keep_within(axis: Axis, low: float, high: float) -> None:
    """Rounding must not uncover a line of pixels beyond the limits."""
    least, most = 2 * axis.middle - floored(high * axis.zoom), -floored(low * axis.zoom)
    if least <= most:
        axis.origin = min(max(axis.origin, least), most)
