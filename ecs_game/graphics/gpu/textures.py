"""Keeps pictures on the device, within a bound.

Small ones are packed on shelves into shared pages, a texture atlas, because SDL joins into one draw call only what
uses the same texture. Room on a page is never reused: the page goes when all its pictures have, or when it is the
least recently used and memory is short.
"""

from typing import Any, Final, final
from weakref import ref

from mypy_extensions import i64

MOST_BYTES: Final = 256 * 2**20
LARGEST: Final = 2048  # pixels a side, which every renderer of SDL takes. Larger pictures are drawn in pieces.
PAGE: Final = 1024
TALLEST_SHARED: Final = 192
WIDEST_SHARED: Final = 512
BLEND: Final[i64] = 1  # SDL's numbers for its blend modes
ADD: Final[i64] = 2


@final
class Page:
    """One texture. Nothing else holds that, so that it can be destroyed before SDL is."""

    def __init__(self, texture: Any, width: int, height: int, smooth: bool) -> None:
        self.texture: Any = texture
        self.draw: Any = texture.draw
        self.bytes: Final = 4 * width * height
        self.smooth: Final = smooth
        self.alive = True
        self.used: i64 = 0  # the latest frame in which it was
        self.tint: i64 = 0xFFFFFF  # as the texture was last set, and so are the next two
        self.alpha: i64 = 255
        self.blend: i64 = 0
        self.keys: Final[set[int]] = set()  # of its pictures
        self.shelves: Final[dict[int, tuple[int, int]]] = {}  # by height: where the next picture goes
        self.bottom = 0  # of the shelves

    def room_for(self, width: int, height: int) -> tuple[int, int]:
        """The corner of a free area, which is then taken, or (-1, -1)."""
        height = (height + 7) & ~7
        x, y = self.shelves.get(height, (PAGE, 0))
        if x + width > PAGE:
            if self.bottom + height > PAGE:
                return -1, -1
            x, y = 0, self.bottom
            self.bottom += height
        self.shelves[height] = x + width, y
        return x, y

    def style(self, tint: i64, alpha: i64, blend: i64, rgb: object = None) -> None:
        """`rgb` is the tint as three numbers, if the caller has those."""
        if tint != self.tint:
            self.tint = tint
            self.texture.color = rgb_of(tint) if rgb is None else rgb
        if alpha != self.alpha:
            self.alpha = alpha
            self.texture.alpha = alpha
        if blend != self.blend:
            self.blend = blend
            self.texture.blend_mode = blend


@final
class TextureArea:
    """Where a picture lies."""

    def __init__(self, page: Page, area: object, surface: Any) -> None:
        self.page: Final = page
        self.area: Final = area
        self.surface: Final[Any] = surface  # a weak reference


@final
class Textures:
    """Pictures are known by identity, so none may change once it is here. `device` makes and fills the textures."""

    def __init__(self, device: Any, most_bytes: int = MOST_BYTES) -> None:
        self.device: Final[Any] = device
        self.most_bytes = most_bytes
        self.bytes = 0
        self.frame: i64 = 0
        self.slots: Final[dict[int, TextureArea]] = {}
        self.pages: Final[dict[Page, None]] = {}
        self.open: Final[dict[bool, Page]] = {}  # the shared pages that are being filled, by `smooth`
        self.gone: Final[list[Any]] = []  # the references of pictures that no longer exist
        self.keys: Final[dict[int, int]] = {}  # of the slots, by the ids of their references

    def begin_frame(self) -> None:
        self.frame += 1
        while self.gone:
            reference = self.gone.pop()
            key = self.keys.get(id(reference), 0)
            slot = self.slots.get(key)
            if slot is not None and slot.surface is reference:
                self.forget(key)

    def slot_of(self, surface: Any, smooth: bool) -> TextureArea:
        key = 2 * id(surface) + int(smooth)
        slot = self.slots.get(key)
        if slot is not None and slot.surface() is not surface:  # another picture has died and left its address
            self.forget(key)
            slot = None
        if slot is None:
            slot = self.slots[key] = self.upload(surface, smooth)
            self.keys[id(slot.surface)] = key
            slot.page.keys.add(key)
        slot.page.used = self.frame
        return slot

    def upload(self, surface: Any, smooth: bool) -> TextureArea:
        width: int = surface.get_width()
        height: int = surface.get_height()
        reference = ref(surface, self.gone.append)
        if width > WIDEST_SHARED or height > TALLEST_SHARED:
            page = self.new_page(width, height, smooth)
            return TextureArea(page, self.device.fill(page, surface, 0, 0, 0), reference)
        shared = self.open.get(smooth)
        x, y = (-1, -1) if shared is None or not shared.alive else shared.room_for(width + 2, height + 2)
        if shared is None or x < 0:
            shared = self.open[smooth] = self.new_page(PAGE, PAGE, smooth)
            x, y = shared.room_for(width + 2, height + 2)
        return TextureArea(shared, self.device.fill(shared, surface, x, y, 1), reference)

    def new_page(self, width: int, height: int, smooth: bool) -> Page:
        while self.pages and self.bytes + 4 * width * height > self.most_bytes:
            self.drop(min(self.pages, key=last_use))  # SDL first draws what still waits for it
        page = Page(self.device.new_texture(width, height, smooth), width, height, smooth)
        self.pages[page] = None
        self.bytes += page.bytes
        return page

    def forget(self, key: int) -> None:
        slot = self.slots.pop(key)
        del self.keys[id(slot.surface)]
        slot.page.keys.discard(key)
        if not slot.page.keys and slot.page is not self.open.get(slot.page.smooth):
            self.drop(slot.page)

    def drop(self, page: Page) -> None:
        for key in page.keys:
            del self.keys[id(self.slots.pop(key).surface)]
        page.keys.clear()
        page.alive, page.texture, page.draw = False, None, None
        del self.pages[page]
        self.bytes -= page.bytes

    def clear(self) -> None:
        for page in list(self.pages):
            self.drop(page)


def rgb_of(tint: i64) -> object:
    return int(tint >> 16), int(tint >> 8 & 255), int(tint & 255)


def last_use(page: Page) -> int:
    return page.used
