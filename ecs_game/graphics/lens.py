"""Turns the Camera, which moves once a tick, into the viewport of a frame."""

from typing import NamedTuple

from ..core.resources import built_cache
from ..core.world import World
from .camera import Camera
from .sprites import Sprite, Sprites
from .viewport import Axis, Viewport, floored

# Pixels. Smoothing often settles on a whole pixel, which it would reach from below, with a step, seconds later.
_LEEWAY = 0.013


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

    def remember_places(self) -> None:
        """Note where the camera is before a tick, to draw from part-way afterwards."""
        if (camera := self.camera) is not None:
            self.previous, self.cuts = _pose(camera), camera._cuts

    def viewport(self, world: World, size: tuple[int, int], blend: float) -> Viewport | None:
        camera = world.try_resource(Camera)
        if camera is not self.camera:
            self.camera, self.previous, self.shown = camera, None, None
        if camera is None:
            return None
        camera._check()
        sprites = built_cache(world, Sprites)
        pose, followed, dt = _pose(camera), None, 1 / world.tick_rate
        if sprites is not None and camera.target is not None:
            followed = next(iter(sprites.by_entity.get(camera.target, ())), None)
            if camera._snapping:  # as in the frame before the first tick
                pose = Pose(*camera._aim(sprites.position_of(camera.target)), *pose[2:])
        if (previous := self.previous) is not None and self._glides(camera, previous, followed, dt):
            pose = Pose(*(now - (now - then) * (1 - blend) for then, now in zip(previous, pose, strict=True)))
        x, y = camera._limited(pose.x, pose.y, pose.zoom, size)
        anchor_x, anchor_y = (None, None) if followed is None else followed.place(blend, dt)
        shown, box = self.shown, camera.limits
        across = _axis(pose.zoom, size[0], x, pose.jolt_x, anchor_x, shown.across if shown else None)
        down = _axis(pose.zoom, size[1], y, pose.jolt_y, anchor_y, shown.down if shown else None)
        if box is not None:
            _keep_within(across, box.left, box.right)
            _keep_within(down, box.top, box.bottom)
        self.shown = Viewport(across, down)
        return self.shown

    def _glides(self, camera: Camera, previous: Pose, followed: Sprite | None, dt: float) -> bool:
        if camera._snapping or camera._cuts != self.cuts:
            return False
        if followed is not None:
            return not followed.teleported(dt)
        return (abs(camera.x - previous.x) + abs(camera.y - previous.y)) * camera.zoom < max(camera.size) / 2


def viewport_of(world: World, size: tuple[int, int], blend: float) -> Viewport | None:
    """How to draw a world `blend` of the way through its latest tick, or None if it has no camera."""
    return world.cache(Lens).viewport(world, size, blend)


def _pose(camera: Camera) -> Pose:
    return Pose(camera.x, camera.y, camera.zoom, *camera._jolt)


def _axis(zoom: float, length: int, centre: float, jolt: float, anchor: float | None, shown: Axis | None) -> Axis:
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
