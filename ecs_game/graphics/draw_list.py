"""The draw list: what one scene shows in a frame, from back to front, and what a back end must do to draw it.

A `Sprite` keeps apart what its look shows, which is painted seldom, from where, in what order and how turned and
faded it is, which may change in every frame.
"""

from typing import Any, Final, final

from mypy_extensions import i64

from ..core.fields import PICTURE_EDITS, Stamped, watch
from ..core.look import SpriteLook, pair_of
from .motion import Motion
from .viewport import Viewport

WHITE: Final[Any] = (255, 255, 255)
NOT_SORTED: Final = -1e300  # the depth of what has no `y_sort`: behind all that has


class Appearance:
    """What a back end has made of a look. Equal looks share one.

    Its box is in pixels at the zoom that it was painted for, and `left`, `top` lead to it from the position.
    """

    def __init__(self, left: float = 0.0, top: float = 0.0, width: float = 0.0, height: float = 0.0) -> None:
        self.left: Final = left
        self.top: Final = top
        self.width: Final = width
        self.height: Final = height
        self.figure: Any = None  # the outline, if it is a polygon
        self.bytes = 0.0  # of the pixels that it keeps alive

    def outline(self, sprite: "Sprite") -> tuple[list[Any], float]:
        """The polygons that it covers, and the degrees by which they are turned as it is drawn."""
        if self.figure is not None:
            return [tuple(facet.edge) for facet in self.figure.facets], sprite.motion.degrees + self.figure.rotation
        right, bottom = self.left + self.width, self.top + self.height
        return [((self.left, self.top), (right, self.top), (right, bottom), (self.left, bottom))], 0.0

    def reach(self) -> float:
        """At no angle is any of it further than this from the position."""
        return max(abs(self.left), abs(self.left + self.width)) + max(abs(self.top), abs(self.top + self.height))


BLANK: Final = Appearance()


class Item:
    """An entry of the list. `pixel_x` and `pixel_y` are set when a back end places it."""

    __slots__ = ("hud", "pixel_x", "pixel_y", "z")

    def __init__(self) -> None:
        self.hud = False
        self.z = 0.0
        self.pixel_x = 0.0
        self.pixel_y = 0.0


@final
class Line(Item):
    """It starts at its pixel. All is in the pixels of the back end."""

    def __init__(self, start: tuple[float, float], end: tuple[float, float], color: Any, width: float) -> None:
        super().__init__()
        self.pixel_x, self.pixel_y = start
        self.end_x, self.end_y = end
        self.color = color
        self.width = width


@final
class Sprite(Item):
    """One drawn look."""

    # Interpreted, Python reads an object of over 30 attributes much more slowly without these.
    __slots__ = (
        "alive", "alpha", "appearance", "collider", "collider_revision", "depth", "follows_collider", "has_rotation",
        "is_layer", "leader", "left", "look", "motion", "opacity", "order", "parallax_x", "parallax_y", "parts",
        "plain", "reach", "revision", "rgb", "rotation", "shows", "stretch", "surface", "surface_version", "tint",
        "top", "turn", "turns", "turns_by_painting", "y_sort", "zoom",
    )  # fmt: skip

    def __init__(self, look: Stamped, motion: Motion, rank: i64) -> None:
        super().__init__()
        # What sorting and drawing read comes first, so that it shares a cache line.
        self.depth = NOT_SORTED
        self.order: i64 = motion.entity * 16 + rank  # by age, and then among the looks of one entity
        self.shows = False  # in the latest frame
        self.is_layer: Final = not isinstance(look, SpriteLook)
        self.follows_collider = False  # its picture may take its shape from there
        self.plain: object = None  # in software: its surface, if one ordinary blit draws it
        self.appearance = BLANK
        self.look: Final = look
        self.motion: Final = motion
        self.collider: Stamped | None = None
        self.parts: list[Stamped] | None = None  # of a compound collider
        self.surface: object = None  # the game's own, if that is its image
        self.surface_version = 0
        self.revision: i64 = -1  # of the look, when it was last read
        self.collider_revision: i64 = 0
        self.zoom = 1.0  # at which it was painted; 0 once its picture has been let go
        self.reach = 0.0  # in the world's pixels; 0 if nothing of it shows
        self.turn = 0.0  # the degrees at which the back end has painted it, or will draw it
        self.rotation = 0.0  # the look's own
        self.opacity = 1.0
        self.tint: i64 = 0xFFFFFF  # with `alpha`, for a back end that tints as it draws
        self.alpha = 255.0
        self.rgb: object = WHITE  # the tint again, as pygame takes it
        self.stretch = 1.0  # and for one that stretches: by how much, and the corner of its box
        self.left = 0.0
        self.top = 0.0
        self.parallax_x = 1.0
        self.parallax_y = 1.0
        self.turns = False  # as it was painted
        self.turns_by_painting = False  # each angle is another picture
        self.y_sort = False
        self.leader: Sprite | None = None  # the entity's first look, whose `y_sort` the others share
        self.has_rotation: Final = hasattr(look, "rotation")
        self.alive = True

    def needs_painting(self) -> bool:
        """Whether more has changed than `read_placing` reads."""
        if self.revision < 0 or (watch(self.look) ^ self.revision) & PICTURE_EDITS != 0:
            return True
        return self.follows_collider and self.collider_edits() != self.collider_revision

    def collider_edits(self) -> i64:
        edits: i64 = 0
        if self.collider is not None:
            edits = watch(self.collider) << 24
        if self.parts is not None:  # an edit to one does not stamp the compound
            for part in self.parts:
                edits += watch(part)
        return edits

    def read_look(self) -> None:
        """Read all that says where it is drawn."""
        look: Any = self.look
        parallax = look.parallax
        self.parallax_x, self.parallax_y = (1.0, 1.0) if parallax == 1 else pair_of(parallax, "parallax")
        self.hud = bool(look.hud)
        self.read_placing()

    def read_placing(self) -> None:
        """Read the fields that the look's revision counts apart."""
        look: Any = self.look
        self.z = number_of(look.z, "z", "a number")
        self.opacity = number_of(look.opacity, "opacity", "a number from 0 to 1")
        if not self.is_layer:
            self.y_sort = bool(look.y_sort)
        self.read_rotation()

    def read_rotation(self) -> None:
        if self.has_rotation:
            look: Any = self.look
            self.rotation = number_of(look.rotation, "rotation", "degrees, clockwise")
            if self.rotation - self.rotation != 0.0:
                raise ValueError(f"rotation is {look.rotation!r}. Give degrees, clockwise.")

    def show(self, appearance: Appearance, zoom: float) -> None:
        self.appearance, self.zoom, self.turns, self.plain = appearance, zoom, self.motion.turns, None
        self.reach = (appearance.reach() + 4.0) / zoom if appearance.width > 0.0 else 0.0

    def let_go(self) -> None:
        """Drop an enlarged picture that is far from the screen."""
        self.appearance, self.zoom, self.plain = BLANK, 0.0, None


def number_of(value: object, name: str, wanted: str) -> float:
    if isinstance(value, float) and value == value:
        return value
    given: Any = value
    if isinstance(value, int) or (hasattr(value, "__float__") and given == given):
        return float(given)
    raise ValueError(f"{name} is {value!r}. Give {wanted}.")


def blame(sprite: Sprite, error: ValueError) -> ValueError:
    """The error, with the entity and the component in front."""
    entity = sprite.motion.entity
    return ValueError(f"{f'Entity {entity}: ' if entity >= 0 else ''}{type(sprite.look).__name__} {error}")


class Backend:
    """Paints looks, places them and draws them.

    `size` is in the scene's pixels, and the viewport has `scale` pixels to one of those.
    """

    def __init__(self, painter: Any, size: tuple[int, int]) -> None:
        self.painter: Any = painter
        self.size = size
        self.scale = 1.0
        self.viewport: Viewport | None = None
        self.seconds = 0.0  # of the world, for animated tiles

    def look_through(self, viewport: Viewport | None) -> None:
        self.viewport = viewport

    def paint(self, sprite: Sprite) -> None:
        """Give a sprite the appearance of its look, which is new or has been edited."""
        raise NotImplementedError

    def restyle(self, sprite: Sprite) -> None:
        """Its rotation or its opacity has changed."""
        raise NotImplementedError

    def place(self, sprite: Sprite) -> bool:
        """Give a sprite its pixel, and say whether it shows."""
        raise NotImplementedError

    def clear(self, color: Any) -> None:
        raise NotImplementedError

    def darken(self, alpha: int) -> None:
        """Lay black over all that has been drawn."""
        raise NotImplementedError

    def submit(self, items: list[Item]) -> None:
        raise NotImplementedError


@final
class DrawList:
    """What waits to be drawn. Items with a `z` of their own are merged in among the sprites of the world."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self.ranked: list[Item] = []
        self.start = 0  # the world's sprites lie from here to `end`, in order
        self.end = 0
        self.has_world = False
        self.drawn = 0  # how many items have been drawn early, and are kept in case one must go under them

    def add_world(self, sprites: list[Item]) -> None:
        self.start = len(self.items)
        self.items = self.items + sprites if self.items else sprites
        self.end = len(self.items)
        self.has_world = True

    def draw_early(self, backend: Backend) -> None:
        backend.submit(self.items[self.drawn :] if self.drawn else self.items)
        self.drawn = len(self.items)

    def flush(self, backend: Backend, with_ranked: bool) -> None:
        items, first = self.items, self.drawn
        if with_ranked and self.ranked:
            ranked = sorted(self.ranked, key=layer_of)
            merged, at = items[: self.start], self.start
            for item in ranked:
                while at < self.end and not is_under(item, items[at]):
                    merged.append(items[at])
                    at += 1
                first = min(first, len(merged))
                merged.append(item)
            items = merged + items[at:]
            self.ranked = []
        self.items, self.start, self.end, self.has_world, self.drawn = [], 0, 0, False, 0
        if first < len(items):
            backend.submit(items[first:] if first else items)


def layer_of(item: Item) -> tuple[bool, float]:
    return item.hud, item.z


def is_under(item: Item, other: Item) -> bool:
    return item.z < other.z if item.hud == other.hud else other.hud
