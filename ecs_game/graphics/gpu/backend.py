"""The GPU back end. It draws at the window's own resolution, and leaves turning, tinting and fading to the device.

A smooth scene is placed on the window's pixels. Pixel art is placed on the scene's, as in software, and each of those
is `grain` of the window's. A box starts at the floor of its edge and is as wide as the ceiling of its width, so boxes
that touch in the world leave no gap at any scale.
"""

from math import ceil, cos, floor, isfinite, radians, sin
from typing import Any, Final, final

from mypy_extensions import i64

from ..appearances import Appearances
from ..draw_list import Appearance, Backend, Item, Line, Sprite, blame
from ..viewport import NUDGE, floored, whole
from .textures import ADD, BLEND, TextureArea, Textures, rgb_of

FARTHEST: Final = 8_000_000.0  # pixels. SDL's floats hold every whole number up to twice this.
WHITE: Final[i64] = 0xFFFFFF
MOST_COLORS: Final = 4096
LAYER: Final = Appearance(0.0, 0.0, float("inf"), float("inf"))


@final
class Textured(Appearance):
    """A `Stencil`, and where its picture lies on the device."""

    def __init__(self, stencil: Any) -> None:
        super().__init__(stencil.left, stencil.top, stencil.width, stencil.height)
        self.surface: Final[Any] = stencil.surface
        self.sheet: Final[Any] = stencil.sheet
        self.smooth: Final[bool] = stencil.smooth
        self.flip_x: Final[bool] = stencil.flip_x
        self.flip_y: Final[bool] = stencil.flip_y
        self.tinted: Final[bool] = stencil.tinted
        self.turns: Final[bool] = stencil.turns
        self.has_margin: Final[bool] = stencil.has_margin
        self.is_figure: Final[bool] = stencil.is_figure
        self.blend: Final[i64] = ADD if stencil.adds else BLEND
        self.is_centred: Final = abs(2.0 * self.left + self.width) + abs(2.0 * self.top + self.height) < NUDGE
        self.slot: TextureArea | None = None
        self.bytes = 0.0 if self.surface is None else 4.0 * self.surface.get_width() * self.surface.get_height()

    def outline(self, sprite: Sprite) -> tuple[list[Any], float]:
        return super().outline(sprite)[0], sprite.motion.degrees + sprite.rotation if self.turns else 0.0


@final
class GpuBackend(Backend):
    def __init__(self, device: Any, painter: Any, size: tuple[int, int]) -> None:
        from .stencils import Stencils  # here, so that importing the package loads no pygame

        super().__init__(painter, size)
        self.device: Final[Any] = device
        self.textures: Final[Textures] = device.textures
        self.stencils: Final[Any] = Stencils(painter)
        self.appearances: Final = Appearances(("color",))
        self.colors: Final[dict[object, int]] = {}
        self.smooth: Final[bool] = painter.smooth
        self.density = 1.0  # the window's pixels to one of the scene's
        self.grain = 1.0  # and to one of the viewport's
        self.width = 1.0  # of the picture in the window
        self.height = 1.0

    def clear(self, color: Any) -> None:
        self.width, self.height = float(self.device.area.width), float(self.device.area.height)
        self.density = self.width / self.size[0]
        self.scale, self.grain = (self.density, 1.0) if self.smooth else (1.0, self.density)
        self.device.begin_frame(color)

    def darken(self, alpha: int) -> None:
        self.device.fill_area((0, 0, 0, alpha), (0, 0, int(self.width), int(self.height)))

    # Painting

    def detail_for(self, sprite: Sprite) -> float:
        return 1.0 if self.viewport is None or sprite.hud else self.viewport.detail

    def paint(self, sprite: Sprite) -> None:
        """Only what is near the screen is enlarged, when it is placed."""
        look: Any = sprite.look
        if sprite.is_layer:
            sprite.show(LAYER, 1.0)
            return
        detail = self.detail_for(sprite)
        zoom = detail * self.density
        if zoom <= 1.0 or sprite.zoom == zoom or sprite.hud or sprite.motion.entity < 0:
            self.paint_at(sprite, detail, self.density)
        else:
            self.paint_at(sprite, 1.0, 1.0)
        appearance = sprite.appearance
        color: i64 = 0xFFFFFFFF
        if isinstance(appearance, Textured) and appearance.tinted:
            color = self.packed(sprite, look.color)
        if sprite.tint != color >> 8:
            sprite.tint, sprite.rgb = color >> 8, rgb_of(color >> 8)
        sprite.alpha = float(color & 255)

    def restyle(self, sprite: Sprite) -> None:
        appearance = sprite.appearance
        if sprite.rotation != 0.0 and isinstance(appearance, Textured) and self.smooth and not appearance.has_margin:
            self.paint(sprite)

    def paint_at(self, sprite: Sprite, zoom: float, density: float) -> None:
        look: Any = sprite.look
        turned = sprite.motion.turns or sprite.rotation != 0.0
        key = self.appearances.key_of(sprite, (zoom, density, turned, None if look.flash is None else look.color))
        appearance = self.appearances.find(key)
        if appearance is None:
            try:
                appearance = Textured(self.stencils.stencil(look, sprite.collider, zoom, density, turned))
            except ValueError as error:
                raise blame(sprite, error) from None
            self.appearances.keep(key, appearance)
        sprite.show(appearance, zoom * density)

    def packed(self, sprite: Sprite, color: object) -> i64:
        """A colour as 0xRRGGBBAA."""
        is_key = isinstance(color, (str, tuple))
        packed = self.colors.get(color, -1) if is_key else -1
        if packed < 0:
            packed = packed_numbers(color)
        if packed < 0:
            try:
                packed = packed_numbers(self.painter.color(color))
            except ValueError as error:
                raise blame(sprite, error) from None
            if is_key and len(self.colors) < MOST_COLORS:
                self.colors[color] = packed
        return packed

    # Placing

    def place(self, sprite: Sprite) -> bool:
        motion, viewport = sprite.motion, None if sprite.hud else self.viewport
        nearest = 0.0
        if viewport is None:
            zoom, detail = self.density, 1.0
            if motion.turns and self.smooth:  # a turning body rests a hair above its floor, and must not seem to float
                nearest = 0.5
            x, y = floored(motion.x * self.scale + nearest), floored(motion.y * self.scale + nearest)
        else:
            zoom, detail = viewport.zoom * self.grain, viewport.detail
            x, y = viewport.across.pixel(motion.x, sprite.parallax_x), viewport.down.pixel(motion.y, sprite.parallax_y)
        x, y = x * self.grain, y * self.grain
        sprite.pixel_x, sprite.pixel_y = x, y
        if sprite.is_layer:
            sprite.zoom = detail * self.scale
            sprite.stretch = zoom / sprite.zoom
            return isfinite(x + y)
        reach = sprite.reach * zoom
        if not (-reach < x < self.width + reach and -reach < y < self.height + reach):
            if sprite.zoom > 1.0:
                sprite.let_go()
            return False
        if sprite.zoom != detail * self.density:
            self.paint_at(sprite, detail, self.density)
        appearance = sprite.appearance
        if not isinstance(appearance, Textured) or sprite.opacity <= 0.0 or appearance.width == 0.0:
            return False
        stretch = sprite.stretch = zoom / sprite.zoom
        shrink = stretch / self.grain
        lead_x, lead_y = appearance.left * shrink, appearance.top * shrink
        if appearance.is_figure:
            pass  # its box is round whole pixels of its own, and has nothing to keep to
        elif viewport is not None and (self.scale == 1.0 or is_mobile(sprite, viewport.followed)):
            lead_x, lead_y = whole(lead_x), whole(lead_y)  # so that it keeps its pixel while the camera follows it
        else:
            across, down = motion.x * zoom / self.grain + nearest, motion.y * zoom / self.grain + nearest
            lead_x, lead_y = floored(across + lead_x) - floored(across), floored(down + lead_y) - floored(down)
        sprite.left, sprite.top = floored(x + lead_x * self.grain), floored(y + lead_y * self.grain)
        degrees = motion.degrees + sprite.rotation if appearance.turns else 0.0
        sprite.turn = degrees if -360.0 <= degrees <= 360.0 else degrees % 360.0  # SDL's floats would blur many turns
        if appearance.surface is not None:
            self.slot_of(appearance)  # now, since SDL must draw all that waits before it changes a texture
        return True

    def slot_of(self, appearance: Textured) -> TextureArea:
        slot = appearance.slot
        if slot is None or not slot.page.alive:
            slot = appearance.slot = self.textures.slot_of(appearance.surface, appearance.smooth)
        slot.page.used = self.textures.frame
        return slot

    # Drawing

    def submit(self, items: list[Item]) -> None:
        try:
            self.draw_all(items)
        except self.device.errors as error:
            self.device.lose(error)

    def draw_all(self, items: list[Item]) -> None:
        layers: list[Sprite] = []  # that lie on each other, and so are quicker to draw together
        for item in items:
            if layers and not (isinstance(item, Sprite) and lies_on(item, layers[0])):
                self.draw_layers(layers)
                layers.clear()
            if isinstance(item, Line):
                middle = self.density / 2.0
                start = item.pixel_x * self.grain + middle, item.pixel_y * self.grain + middle
                end = item.end_x * self.grain + middle, item.end_y * self.grain + middle
                if item.width >= 1.0:
                    self.device.line(start, end, item.color, item.width * self.density, self.density, self.smooth)
            elif isinstance(item, Sprite):
                appearance = item.appearance
                if item.is_layer:
                    layers.append(item)
                elif isinstance(appearance, Textured):
                    self.draw_sprite(item, appearance)
        if layers:
            self.draw_layers(layers)

    def draw_sprite(self, sprite: Sprite, appearance: Textured) -> None:
        degrees = sprite.turn
        alpha: i64 = int(sprite.alpha * min(sprite.opacity, 1.0) + 0.5)
        width, height = whole(appearance.width * sprite.stretch), whole(appearance.height * sprite.stretch)
        if appearance.surface is None:
            self.draw_sheet(sprite, appearance, width, height, degrees, alpha)
            return
        slot = self.slot_of(appearance)
        slot.page.style(sprite.tint, alpha, appearance.blend, sprite.rgb)
        left, top = sprite.left, sprite.top
        if width + height > FARTHEST:  # only a plain box is ever so large
            right, bottom = min(left + width, FARTHEST), min(top + height, FARTHEST)
            left, top = max(left, -FARTHEST), max(top, -FARTHEST)
            width, height = max(right - left, 0.0), max(bottom - top, 0.0)
            if width == 0.0 or height == 0.0:
                return
        box = (int(left), int(top), int(width), int(height))
        if degrees != 0.0 and not appearance.is_centred:
            pivot = (floor(sprite.pixel_x - left), floor(sprite.pixel_y - top))
            slot.page.draw(slot.area, box, degrees, pivot, appearance.flip_x, appearance.flip_y)
        elif appearance.flip_x or appearance.flip_y:
            slot.page.draw(slot.area, box, degrees, None, appearance.flip_x, appearance.flip_y)
        elif degrees != 0.0:
            slot.page.draw(slot.area, box, degrees)
        else:
            slot.page.draw(slot.area, box)

    def draw_sheet(
        self, sprite: Sprite, appearance: Textured, width: float, height: float, degrees: float, alpha: i64
    ) -> None:
        """Draw the pieces that may show. All turn about the position, so their edges stay together."""
        sheet = appearance.sheet
        x, y = floor(sprite.pixel_x), floor(sprite.pixel_y)
        cosine, sine = cos(radians(degrees)), sin(radians(degrees))
        to_x, to_y = self.width / 2 - x, self.height / 2 - y  # the middle of the screen, and then in the sheet's frame
        middle_x, middle_y = x + to_x * cosine + to_y * sine, y - to_x * sine + to_y * cosine
        reach_x = (self.width * abs(cosine) + self.height * abs(sine)) / 2 + 1.0
        reach_y = (self.width * abs(sine) + self.height * abs(cosine)) / 2 + 1.0
        columns = pieces_along(sheet.width, sheet.side, sprite.left, width, middle_x, reach_x, appearance.flip_x)
        rows = pieces_along(sheet.height, sheet.side, sprite.top, height, middle_y, reach_y, appearance.flip_y)
        for row, down, top, bottom in rows:
            for column, across, left, right in columns:
                piece = sheet.piece(column, row, (across, down))
                if piece is not None and max(abs(left), abs(top), abs(right), abs(bottom)) < 2**30:
                    slot = self.textures.slot_of(piece, appearance.smooth)
                    slot.page.style(sprite.tint, alpha, appearance.blend)
                    box, pivot = (left, top, right - left, bottom - top), (x - left, y - top) if degrees else None
                    slot.page.draw(slot.area, box, degrees, pivot, appearance.flip_x, appearance.flip_y)

    def draw_layers(self, layers: list[Sprite]) -> None:
        """Their patches are painted as in software, and stretched only for pixel art or while the zoom changes."""
        first = layers[0]
        stretch, origin_x, origin_y = first.stretch, first.pixel_x, first.pixel_y
        x, y = floor(origin_x / stretch + NUDGE), floor(origin_y / stretch + NUDGE)
        size = (ceil(self.width / stretch) + 1, ceil(self.height / stretch) + 1)
        patches = self.painter.layers([(layer.look, x, y, layer.zoom) for layer in layers], size, self.seconds)
        for patch, (across, down) in patches:
            slot = self.textures.slot_of(patch, False)
            slot.page.style(WHITE, 255, BLEND)
            width, height = patch.get_size()
            left, right = edge(origin_x, across - x, stretch), edge(origin_x, across - x + width, stretch)
            top, bottom = edge(origin_y, down - y, stretch), edge(origin_y, down - y + height, stretch)
            slot.page.draw(slot.area, (left, top, right - left, bottom - top))


def is_mobile(sprite: Sprite, followed: object) -> bool:
    motion = sprite.motion
    return motion.velocity is not None or motion.above is not None or motion is followed


def lies_on(sprite: Sprite, layer: Sprite) -> bool:
    same_place = sprite.pixel_x == layer.pixel_x and sprite.pixel_y == layer.pixel_y
    return sprite.is_layer and same_place and sprite.zoom == layer.zoom and sprite.stretch == layer.stretch


def edge(origin: float, length: float, stretch: float) -> int:
    return floor(origin + length * stretch + NUDGE)


def pieces_along(
    pixels: int, side: int, start: float, length: float, middle: float, reach: float, flipped: bool
) -> list[tuple[int, int, int, int]]:
    """Of `pixels` stretched to `length`, the pieces within `reach` of `middle`.

    Each is its first pixel and their number, and then its two edges on the screen.
    """
    stretch = length / pixels
    low, high = (middle - reach - start) / stretch, (middle + reach - start) / stretch
    if flipped:
        low, high = pixels - high, pixels - low
    found: list[tuple[int, int, int, int]] = []
    for first in range(max(floor(low), 0) // side * side, min(ceil(high), pixels), side):
        count = min(side, pixels - first)
        shown = pixels - first - count if flipped else first
        found.append((first, count, edge(start, shown, stretch), edge(start, shown + count, stretch)))
    return found


def packed_numbers(color: object) -> int:
    """0xRRGGBBAA for 3 or 4 whole numbers in range, and otherwise -1."""
    if not isinstance(color, tuple) or not 3 <= len(color) <= 4:
        return -1
    packed = 0
    for part in color:
        if not isinstance(part, int) or not 0 <= part <= 255:
            return -1
        packed = packed << 8 | part
    return packed if len(color) == 4 else packed << 8 | 255
