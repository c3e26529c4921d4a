"""The software back end: pygame's blits, on a surface of the scene's size. It is the reference for all pixels.

Each angle, tint and opacity needs a picture of its own. A frame is then one list of blits, which only a figure,
a line or an additive look interrupts.
"""

from math import floor, isfinite
from typing import Any, Final, final

from ..core.look import TextLook
from .appearances import Appearances
from .draw_list import Appearance, Backend, Item, Line, Sprite, blame
from .viewport import whole

LONGEST_RUN: Final = 128  # blits. So few are still in the processor's cache when pygame reads them.


@final
class Painted(Appearance):
    """A `Picture`, with the look's flash and blend."""

    def __init__(self, picture: Any, flash: Any, adds: bool) -> None:
        super().__init__(picture.left, picture.top, picture.width, picture.height)
        self.surface: Final[object] = picture.surface
        self.pieces: Final[Any] = picture.pieces
        self.figure = picture.figure
        self.flash: Final = flash  # still to be put on the pieces
        self.adds: Final = adds
        self.bytes = 0.0 if self.surface is None else 4.0 * self.width * self.height


@final
class SoftwareBackend(Backend):
    def __init__(self, painter: Any, target: Any) -> None:
        from .pictures import effects  # here, so that importing the package loads no pygame

        super().__init__(painter, target.get_size())
        self.effects: Final[Any] = effects
        self.target = target
        self.appearances: Final = Appearances()

    def paint(self, sprite: Sprite) -> None:
        """Only what is near the screen is enlarged, when it is placed."""
        zoom = 1.0 if self.viewport is None or sprite.hud else self.viewport.zoom
        self.paint_at(sprite, zoom if sprite.zoom > 1.0 or sprite.motion.entity < 0 else min(zoom, 1.0))

    def restyle(self, sprite: Sprite) -> None:
        self.paint(sprite)

    def paint_at(self, sprite: Sprite, zoom: float) -> None:
        motion, look = sprite.motion, sprite.look
        sprite.turn = motion.degrees
        is_image = getattr(look, "image", None) is not None
        spins = sprite.rotation != 0.0 or (sprite.turn != 0.0 and is_image)  # it would seldom be found again
        key = None if spins else self.appearances.key_of(sprite, (zoom, sprite.opacity, motion.turns))
        appearance = self.appearances.find(key)
        if appearance is None:
            turn = motion.degrees if motion.turns else None
            picture = self.painter.picture(
                look, sprite.collider, motion.entity if motion.entity >= 0 else None, zoom, turn
            )
            try:
                flash, adds = self.effects.effects_of(look)
            except ValueError as error:
                raise blame(sprite, error) from None
            if flash is not None or adds:
                picture = self.effects.with_effects(picture, flash, adds)
            elif is_image and key is not None and picture.surface is not None:
                picture = picture._replace(surface=self.painter.quickest(picture.surface))
            appearance = Painted(picture, flash, adds)
            self.appearances.keep(key, appearance)
        sprite.show(appearance, zoom)
        if isinstance(appearance, Painted) and not appearance.adds:
            sprite.plain = appearance.surface
        sprite.turns_by_painting = motion.turns and not sprite.is_layer and (is_image or isinstance(look, TextLook))

    def place(self, sprite: Sprite) -> bool:
        motion, viewport = sprite.motion, self.viewport
        x, y, zoom = motion.x, motion.y, 1.0
        width, height = float(self.size[0]), float(self.size[1])
        if viewport is not None and not sprite.hud:
            zoom = viewport.zoom
            x, y = viewport.across.pixel(x, sprite.parallax_x), viewport.down.pixel(y, sprite.parallax_y)
        if sprite.is_layer:
            sprite.zoom, sprite.pixel_x, sprite.pixel_y = zoom, x, y
            return isfinite(x + y) and sprite.appearance.width > 0.0
        reach = sprite.reach * zoom
        if not (-reach < x < width + reach and -reach < y < height + reach):
            if sprite.zoom > 1.0:
                sprite.let_go()
            return False
        if sprite.zoom != zoom or (sprite.turns_by_painting and sprite.turn != motion.degrees):
            self.paint_at(sprite, zoom)
        appearance = sprite.appearance
        if viewport is None or sprite.hud:
            x, y = x + appearance.left, y + appearance.top
        else:
            x, y = x + whole(appearance.left), y + whole(appearance.top)
        sprite.pixel_x, sprite.pixel_y = x, y
        return -appearance.width < x < width and -appearance.height < y < height

    def clear(self, color: Any) -> None:
        self.target.fill(color)

    def darken(self, alpha: int) -> None:
        veil = self.painter.blank(self.size)  # a blit is several times as fast as a fill that multiplies
        veil.set_alpha(alpha)
        self.target.blit(veil, (0, 0))

    def submit(self, items: list[Item]) -> None:
        blits: list[Any] = []  # `(surface, (x, y))`
        layers: list[Any] = []  # with nothing between them so far, and so quicker to draw together
        adding = False
        for item in items:
            if isinstance(item, Sprite) and item.plain is not None and not adding and not layers:
                blits.append((item.plain, (floor(item.pixel_x), floor(item.pixel_y))))
                if len(blits) >= LONGEST_RUN:
                    self.blit(blits, False)
                continue
            if isinstance(item, Sprite) and item.is_layer:
                if adding:
                    self.blit(blits, True)
                    adding = False
                layers.append((item.look, item.pixel_x, item.pixel_y, item.zoom))
                continue
            if layers:
                blits.extend(self.painter.layers(layers, self.size, self.seconds))
                layers.clear()
            if isinstance(item, Line):
                self.blit(blits, adding)
                start, end = (item.pixel_x, item.pixel_y), (item.end_x, item.end_y)
                self.painter.line(self.target, start, end, item.color, int(item.width))
            elif isinstance(item, Sprite):
                painted = item.appearance
                if not isinstance(painted, Painted):
                    continue
                if painted.adds != adding:
                    self.blit(blits, adding)
                    adding = painted.adds
                if painted.surface is not None:
                    blits.append((painted.surface, (floor(item.pixel_x), floor(item.pixel_y))))
                elif painted.figure is not None:
                    self.blit(blits, adding)
                    self.draw_figure(item, painted)
                elif painted.pieces is not None:
                    pieces = painted.pieces(item.pixel_x, item.pixel_y, item.zoom, self.size, self.seconds)
                    blits.extend([(self.effects.finished(piece, painted.flash, adding), at) for piece, at in pieces])
        if layers:
            blits.extend(self.painter.layers(layers, self.size, self.seconds))
        self.blit(blits, adding)

    def blit(self, blits: list[Any], adding: bool) -> None:
        """Draw a run, and empty it."""
        if blits:
            if adding:
                self.effects.add_all(self.target, blits)
            else:
                self.painter.blit_all(self.target, blits)
            blits.clear()

    def draw_figure(self, sprite: Sprite, painted: Painted) -> None:
        x, y, degrees = sprite.pixel_x - painted.left, sprite.pixel_y - painted.top, sprite.motion.degrees
        if painted.adds:
            self.effects.add_figure(self.target, painted.figure, x, y, degrees)
        else:
            painted.figure.draw(self.target, x, y, degrees)
