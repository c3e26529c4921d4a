"""Turns the drawn components of a world into one list of blits, which only a figure interrupts.

Each keeps its picture until it is edited, and the list keeps its order until a `z` changes. A frame then costs
one pass that blends, culls and floors the positions.
"""

from math import floor, isfinite
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from ..core.fields import MutableAngle, MutableVector, Stamped, watch
from ..core.look import TextLook, pair_of
from ..core.scalars import is_surface
from ..core.store import Store
from ..maps.layer import TileGrid
from .viewport import Viewport, whole

# Pixels. A jump this much longer than the velocity explains is a teleport, and is not drawn part-way.
LONGEST_GLIDE: Final = 32.0
LONGEST_SWING: Final = 20.0  # degrees; the same for a turn


@final
@mypyc_attr(acyclic=True)
class Turning:
    """The Rotation of a sprite. It is apart because Python reads an object of over 30 attributes much more slowly."""

    def __init__(self, rotation: MutableAngle) -> None:
        self.rotation = rotation
        self.spin: MutableAngle | None = None
        self.previous = rotation.degrees
        self.shown = rotation.degrees  # as it was last painted or drawn
        self.needs_pictures = False  # it is an image or a text, so each angle is another picture

    def angle(self, blend: float, dt: float) -> float:
        """Its degrees, `blend` of the way through the latest tick."""
        degrees = self.rotation.degrees
        swing = degrees - self.previous
        longest = LONGEST_SWING if self.spin is None else LONGEST_SWING + abs(self.spin.degrees) * dt
        if abs(swing) > longest:  # it may have been brought back within one turn
            swing = (swing + 180.0) % 360.0 - 180.0
        return degrees - swing * (1.0 - blend) if abs(swing) <= longest else degrees


@final
@mypyc_attr(acyclic=True)
class Sprite:
    """One drawn component. `left` and `top` lead from the position to the picture's corner, on the screen."""

    def __init__(self, entity: i64, rank: i64, look: Stamped, position: MutableVector) -> None:
        self.position = position
        self.look = look
        self.velocity: MutableVector | None = None
        self.collider: Stamped | None = None
        self.parts: list[Stamped] | None = None  # of a compound collider
        self.turning: Turning | None = None
        self.revision: i64 = -1
        self.picture: object = None
        self.pieces: Any = None  # in place of a picture: gives the blits of a tile layer, or of a giant
        self.zoom = 1.0  # at which it was painted
        self.released = False  # its picture was let go, far from the screen
        self.parallax_x = 1.0
        self.parallax_y = 1.0
        self.hud = False
        self.is_layer = isinstance(look, TileGrid)
        self.previous_x = position.x
        self.previous_y = position.y
        self.left = 0.0
        self.top = 0.0
        self.width = 0.0
        self.height = 0.0
        self.z = 0.0
        self.entity = entity
        self.rank = rank  # among the looks of one entity
        self.alive = True
        self.surface: object = None  # the game's own, if that is its image
        self.surface_version = 0
        self.figure: Any = None  # in place of a picture: draws itself

    def edits(self) -> i64:
        collider = self.collider
        if collider is None:
            return self.look._revision
        latest: i64 = self.look._revision + (collider._revision << 24)
        if self.parts is not None:
            for part in self.parts:
                latest += part._revision
        return latest

    def teleported(self, dt: float) -> bool:
        jump = abs(self.position.x - self.previous_x) + abs(self.position.y - self.previous_y)
        if jump <= LONGEST_GLIDE:
            return False
        velocity = self.velocity
        return velocity is None or jump > LONGEST_GLIDE + (abs(velocity.x) + abs(velocity.y)) * dt

    def place(self, blend: float, dt: float) -> tuple[float, float]:
        """Where it is `blend` of the way through the latest tick."""
        x, y = self.position.x, self.position.y
        if self.teleported(dt):
            return x, y
        return x - (x - self.previous_x) * (1.0 - blend), y - (y - self.previous_y) * (1.0 - blend)

    def degrees(self) -> float:
        return 0.0 if self.turning is None else self.turning.shown

    def area(self, viewport: Viewport | None) -> tuple[float, float, float, float]:
        """The middle, and half the width and height, of the part of the world that its picture covers."""
        x, y, scale = self.position.x, self.position.y, 1.0 / self.zoom
        if viewport is not None and (self.hud or self.parallax_x != 1.0 or self.parallax_y != 1.0):
            if self.hud:
                scale /= viewport.zoom
            else:
                x, y = viewport.across.pixel(x, self.parallax_x), viewport.down.pixel(y, self.parallax_y)
            x, y = viewport.across.place(x), viewport.down.place(y)
        left, top, across, down = self.left, self.top, self.width / 2, self.height / 2
        if self.figure is not None:
            left, top, right, bottom = self.figure.bounds(self.degrees())
            across, down = (right - left) / 2, (bottom - top) / 2
        return x + (left + across) * scale, y + (top + down) * scale, across * scale, down * scale


@final
class Sprites:
    """The sprites of one world, kept in step with its components."""

    def __init__(
        self, store: Store, position: type, velocity: type, collider: type, rotation: type, spin: type, *looks: type
    ) -> None:
        self.store = store
        self.types = (position, velocity, collider, rotation, spin)
        self.looks = looks
        self.watcher = store.watch((*self.types, *looks))
        self.by_entity: dict[int, list[Sprite]] = {}
        self.ordered: list[Sprite] = []
        self.unsorted = False
        self.some_dropped = False
        self.painter: Any = None
        self.zoom = 1.0  # of the latest frame

    def remember_places(self) -> None:
        """Note where everything is before a tick, to draw it part-way afterwards."""
        for sprite in self.ordered:
            sprite.previous_x = sprite.position.x
            sprite.previous_y = sprite.position.y
            if sprite.turning is not None:
                sprite.turning.previous = sprite.turning.rotation.degrees

    def sync(self, painter: Any) -> None:
        """Take in structural changes, and have `painter` make the picture of each look that was edited."""
        if painter is not self.painter:
            self.painter = painter
            for sprite in self.ordered:
                sprite.revision = -1
        for entity in self.store.take_changes(self.watcher, self.by_entity, self.types[0]):
            self.load(entity)
        if self.some_dropped:
            self.ordered = [sprite for sprite in self.ordered if sprite.alive]
            self.some_dropped = False
        versions: dict[object, int] = {}
        for sprite in self.ordered:
            if sprite.surface is not None:
                if sprite.surface not in versions:
                    versions[sprite.surface] = painter.version_of(sprite.surface)
                if sprite.surface_version != versions[sprite.surface]:
                    sprite.revision = -1
            if sprite.revision != sprite.edits():
                enlarged = sprite.zoom > 1.0 and not sprite.released
                self.paint(sprite, 1.0 if sprite.hud else self.zoom if enlarged else min(self.zoom, 1.0))
        if self.unsorted:
            self.ordered.sort(key=drawing_order)
            self.unsorted = False

    def position_of(self, entity: int) -> object:
        return self.store.try_get(entity, self.types[0])

    def draw(
        self,
        target: Any,
        viewport: Viewport | None,
        blend: float,
        dt: float,
        width: float,
        height: float,
        seconds: float,
    ) -> None:
        """Draw all that shows on a screen of this size, back to front."""
        found: list[Any] = []  # `(picture, (x, y))`
        layers: list[Any] = []  # with nothing between them so far, and so quicker to draw together
        size = (int(width), int(height))
        self.zoom = 1.0 if viewport is None else viewport.zoom
        for sprite in self.ordered:
            x, y = sprite.place(blend, dt)
            if viewport is None or sprite.hud:
                if sprite.zoom != 1.0 or sprite.released:
                    self.paint(sprite, 1.0)
                if sprite.turning is not None:
                    self.turn(sprite, sprite.turning, blend, dt, x - width / 2, y - height / 2, max(width, height) / 2)
                x += sprite.left
                y += sprite.top
            else:
                x, y = viewport.across.pixel(x, sprite.parallax_x), viewport.down.pixel(y, sprite.parallax_y)
                if not self.focus(sprite, x, y, width, height):
                    continue
                if sprite.turning is not None:
                    self.turn(sprite, sprite.turning, blend, dt, x - width / 2, y - height / 2, max(width, height) / 2)
                x += whole(sprite.left)
                y += whole(sprite.top)
            if sprite.picture is not None:
                if -sprite.width < x < width and -sprite.height < y < height:
                    if layers:
                        self.flush(layers, found, size, seconds)
                    found.append((sprite.picture, (floor(x), floor(y))))
            elif sprite.figure is not None:
                if -sprite.width < x < width and -sprite.height < y < height:
                    self.flush(layers, found, size, seconds)
                    if found:
                        self.painter.blit_all(target, found)
                        found.clear()
                    sprite.figure.draw(target, x - sprite.left, y - sprite.top, sprite.degrees())
            elif sprite.pieces is not None and isfinite(x + y):
                if sprite.is_layer:
                    layers.append((sprite.look, x, y, sprite.zoom))
                else:
                    self.flush(layers, found, size, seconds)
                    found.extend(sprite.pieces(x, y, sprite.zoom, size, seconds))
        self.flush(layers, found, size, seconds)
        self.painter.blit_all(target, found)

    def turn(self, sprite: Sprite, turning: Turning, blend: float, dt: float, x: float, y: float, reach: float) -> None:
        """Bring a sprite to its angle. A picture that could not show at any angle is left as it is.

        `x` and `y` lead to it from the middle of the screen, which is within `reach` of all that shows.
        """
        require_finite(sprite, turning.rotation.degrees)
        degrees = turning.angle(1.0 if sprite.teleported(dt) else blend, dt)
        if not turning.needs_pictures:
            turning.shown = degrees
        elif degrees != turning.shown and max(abs(x), abs(y)) < reach + sprite.width + sprite.height:
            turning.shown = degrees
            self.paint(sprite, sprite.zoom)

    def flush(self, layers: list[Any], found: list[Any], size: tuple[int, int], seconds: float) -> None:
        if layers:
            found.extend(self.painter.layers(layers, size, seconds))
            layers.clear()

    def focus(self, sprite: Sprite, x: float, y: float, width: float, height: float) -> bool:
        """Whether a sprite at this pixel may show. Only those are painted at the zoom, and keep an enlarged picture."""
        reach = (sprite.width + sprite.height + 4.0) * self.zoom / sprite.zoom
        if -reach < x < width + reach and -reach < y < height + reach:
            if sprite.zoom != self.zoom or sprite.released:
                self.paint(sprite, self.zoom)
            return True
        if sprite.zoom > 1.0:
            sprite.picture = None
            sprite.released = True
        return False

    def load(self, entity: int) -> None:
        former = self.by_entity.pop(entity, [])
        position = self.store.try_get(entity, self.types[0])
        current: list[Sprite] = []
        for rank, kind in enumerate(self.looks):
            look = None if position is None else self.store.try_get(entity, kind)
            if look is None:
                continue
            same = [sprite for sprite in former if sprite.look is look and sprite.position is position]
            sprite = same[0] if same else self.append(Sprite(entity, rank, look, position))
            collider = self.store.try_get(entity, self.types[2])
            if collider is not sprite.collider:
                sprite.collider = collider
                sprite.revision = -1
            sprite.velocity = self.store.try_get(entity, self.types[1])
            rotation = None if sprite.is_layer else self.store.try_get(entity, self.types[3])
            if rotation is not (None if sprite.turning is None else sprite.turning.rotation):
                sprite.turning = None if rotation is None else Turning(rotation)
                sprite.revision = -1
            if sprite.turning is not None:
                require_finite(sprite, sprite.turning.rotation.degrees)
                sprite.turning.spin = self.store.try_get(entity, self.types[4])
            current.append(sprite)
        for sprite in former:
            if sprite not in current:
                sprite.alive = False
                self.some_dropped = True
        if current:
            self.by_entity[entity] = current

    def append(self, sprite: Sprite) -> Sprite:
        if self.ordered:
            last = self.ordered[-1]
            sprite.z, sprite.hud = last.z, last.hud  # so that painting it asks for a sort only if it belongs elsewhere
            self.unsorted = self.unsorted or drawing_order(sprite) < drawing_order(last)
        self.ordered.append(sprite)
        return sprite

    def paint(self, sprite: Sprite, zoom: float) -> None:
        look: Any = sprite.look
        turn: object = None
        if sprite.turning is not None:
            turn = sprite.turning.shown
            sprite.turning.needs_pictures = isinstance(look, TextLook) or getattr(look, "image", None) is not None
        made = self.painter.picture(look, sprite.collider, sprite.entity, zoom, turn)
        sprite.picture, sprite.left, sprite.top, sprite.width, sprite.height, sprite.pieces, sprite.figure = made
        sprite.zoom, sprite.released = zoom, False
        sprite.surface = look.image if is_surface(getattr(look, "image", None)) else None
        if sprite.surface is not None:
            sprite.surface_version = self.painter.version_of(sprite.surface)
        sprite.parts = None if sprite.figure is None else watched_parts(sprite.collider) or None
        sprite.parallax_x, sprite.parallax_y = (1.0, 1.0) if look.parallax == 1 else pair_of(look.parallax, "parallax")
        z: float = look.z
        hud = bool(look.hud)
        if z != sprite.z or hud != sprite.hud:
            sprite.z, sprite.hud = z, hud
            self.unsorted = True
        watch(sprite.look)
        if sprite.collider is not None:
            watch(sprite.collider)
        sprite.revision = sprite.edits()


def require_finite(sprite: Sprite, degrees: float) -> None:
    if not isfinite(degrees):
        raise ValueError(f"Entity {sprite.entity}: Rotation.degrees is {degrees}. Give a finite number.")


def watched_parts(collider: Any) -> list[Stamped]:
    """Those of a compound. An edit to one does not stamp the compound."""
    parts: list[Stamped] = [] if collider is None else list(collider.parts)
    for part in parts:
        watch(part)
    return parts


def drawing_order(sprite: Sprite) -> tuple[bool, float, int, int]:
    return sprite.hud, sprite.z, sprite.entity, sprite.rank
