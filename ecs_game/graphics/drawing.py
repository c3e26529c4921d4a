"""What lies behind a `Canvas`: its draw list, the back end that draws it, and when that happens.

The list is drawn as late as it can be, so that a later system can still put something under a sprite. A game that
holds the surface may draw on it at any moment, so from then on the list is drawn at once, and in software.
"""

import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ..core.fields import MutableVector
from ..core.look import Color, Look
from ..core.tables import collector_paused
from ..core.world import World
from .draw_list import Backend, DrawList, Item, Line, Sprite, number_of
from .gpu.backend import GpuBackend
from .lens import viewport_of
from .motion import Motion
from .software import SoftwareBackend
from .sprites import Sprites, repaint
from .viewport import Viewport

if TYPE_CHECKING:
    from pygame import Rect, Surface

    from .gpu.device import Device

_MOST_WAITING = 100_000  # items; a canvas that nobody looks at must not grow for ever


class Drawing:
    def __init__(self, size: tuple[int, int], smooth: bool) -> None:
        from .painter import Painter  # here, so that importing the package loads no pygame

        self.painter = Painter(smooth)
        self.software = SoftwareBackend(self.painter, self.painter.blank(size))
        self.backend: Backend = self.software
        self.list = DrawList()
        self.blend = 1.0  # how far through the latest tick to draw
        self.is_held = False  # the game has taken the surface
        self._ranks = False  # the game has given a `z` to something that it drew by hand
        self._awaits_world = False
        self._in_scene = False
        self._gpu: GpuBackend | None = None
        self._in_software: weakref.WeakSet[World] = weakref.WeakSet()  # those that have taken the surface
        self._world: weakref.ref[World] | None = None

    @property
    def world(self) -> World | None:
        return None if self._world is None else self._world()

    def attach(self, world: World) -> None:
        self._world = weakref.ref(world)

    def begin_frame(self, background: Color, device: "Device | None" = None, worlds: Sequence[World] = ()) -> None:
        """The frame is drawn on the device, if there is one and none of the worlds in it uses the surface."""
        self.list, self.backend = DrawList(), self.software
        if device is not None and self._in_software.isdisjoint(worlds):
            if self._gpu is None or self._gpu.device is not device or self._gpu.size != self.software.size:
                self._gpu = GpuBackend(device, self.painter, self.software.size)
            self.backend = self._gpu
        self.backend.clear(self.painter.color(background))

    @contextmanager
    def scene(self, blend: float) -> Iterator[None]:
        """Run one scene's draw systems inside this."""
        self.blend, self._in_scene, self._awaits_world = blend, True, True
        try:
            yield
        finally:
            self._in_scene = self._awaits_world = False
        self.flush()

    def flush(self) -> None:
        self.list.flush(self.backend, not self._awaits_world)

    def surface(self) -> "Surface":
        """With all that has been drawn so far."""
        self.flush()
        self.is_held |= self._in_scene
        if self._gpu is not None and self._gpu is self.backend:
            self._leave_gpu(self._gpu.device)
        surface: Surface = self.software.target
        return surface

    def set_surface(self, surface: "Surface") -> None:
        self.surface()
        self.software.target, self.software.size = surface, surface.get_size()

    def viewport(self) -> Viewport | None:
        """That of this frame. It also brings the world's motions to this frame."""
        world = self.world
        return None if world is None else viewport_of(world, self.backend.size, self.blend, self.backend.scale)

    def motion_of(self, sprites: Sprites, world: World, entity: int) -> Motion | None:
        self.attach(world)
        self.viewport()
        motion = sprites.motions.of(entity)
        if motion is not None:
            sprites.motions.place(motion)
        return motion

    @collector_paused()  # the sprites of a new or restored world would set off full collections
    def add_world(self, sprites: Sprites, world: World) -> None:
        if self.list.has_world:
            self.flush()
        self.attach(world)
        self._look_at(world, self.viewport())
        self.list.add_world(sprites.shown(self.backend))
        self._awaits_world = False
        if self._is_watched() and not self._ranks:
            self.list.draw_early(self.backend)

    def add_look(self, look: Look, x: float, y: float, z: float | None) -> None:
        sprite = Sprite(look, Motion(-1, MutableVector(x, y)), 0)
        viewport = None if look.hud else self.viewport()
        self._look_at(self.world, viewport)
        repaint(sprite, self.backend)
        if self.backend.place(sprite):
            self._add(sprite, z)
            if sprite.is_layer and z is None:  # its tiles are read only as it is drawn, and the game may edit them
                self.flush()

    def add_line(self, start: Any, end: Any, color: Color, width: float, hud: bool, z: float | None) -> None:
        viewport = None if hud else self.viewport()
        line = Line(self.pixel(viewport, *start), self.pixel(viewport, *end), self.painter.color(color), width)
        line.hud = bool(hud)
        self._add(line, z)

    def blit(self, picture: "Surface", area: "Rect") -> None:
        """Put a tool's picture over the finished frame, without taking the surface."""
        self.flush()
        if self._gpu is not None and self._gpu is self.backend:
            self._gpu.device.stretch(picture, [round(side * self._gpu.density) for side in area])
        else:
            self.software.target.blit(picture, area)

    def pixel(self, viewport: Viewport | None, x: float, y: float) -> tuple[float, float]:
        """In the pixels of the back end's viewport."""
        if viewport is None:
            return x * self.backend.scale // 1, y * self.backend.scale // 1
        return viewport.across.pixel(x), viewport.down.pixel(y)

    def _leave_gpu(self, device: "Device") -> None:
        """Finish this frame in software, on what the device has drawn so far."""
        self.list.flush(self.backend, True)
        device.read_into(self.software.target)
        self.backend = self.software
        if (world := self.world) is not None:
            self._in_software.add(world)

    def _look_at(self, world: World | None, viewport: Viewport | None) -> None:
        self.backend.seconds = 0.0 if world is None else world.tick / world.tick_rate
        self.backend.look_through(viewport)

    def _add(self, item: Item, z: float | None) -> None:
        if z is None:
            self.list.items.append(item)
        else:
            item.z, self._ranks = number_of(z, "The z given to the Canvas", "a number, or None"), True
            self.list.ranked.append(item)
        if z is None and self._is_watched():
            self.list.draw_early(self.backend)
        if len(self.list.items) + len(self.list.ranked) > _MOST_WAITING + self.list.end:
            self.list.flush(self.backend, True)

    def _is_watched(self) -> bool:
        """Whether the surface may be read or drawn on with no notice."""
        return self.backend is self.software and (self.is_held or not self._in_scene)
