"""Tilesets, and finding a tile by its global id."""

import os
from bisect import bisect_right
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import GameFileError
from ...files.game import locate, read_bytes
from .image_size import image_size
from .limits import LARGEST_IMAGE, LARGEST_TILE, MOST_PARTS
from .node import RGBA, Node, read_document
from .properties import read_properties

# The top bits of a global id. On a hexagonal map DIAGONAL turns by 60 degrees.
HORIZONTAL, VERTICAL, DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
ID_BITS = TURN_120 - 1

# The point of a tile object that its x and y give, as fractions of its width and height.
ALIGNMENTS = {
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}

_SPECIAL_KEYS = frozenset({"class", "type", "properties", "animation", "objectgroup"})


class ImagePart(NamedTuple):
    """A rectangle of an image file."""

    path: Path
    left: int
    top: int
    width: int
    height: int
    color_key: RGBA | None


class TilesetTile(NamedTuple):
    """One tile of a tileset. `node` has the rest of its data."""

    tileset: "Tileset"
    node: Node
    image: ImagePart | None
    frames: tuple[tuple[ImagePart | None, int], ...]  # each with its milliseconds
    kind: str
    properties: dict[str, Any]


class Assets:
    """The images and tilesets of one map. Each file is read once.

    A fault in a tileset is raised when one of its tiles is placed. Other faults are listed in `remarks`.
    """

    def __init__(self) -> None:
        self._sizes: dict[str, tuple[int, int] | None] = {}
        self._tilesets: dict[Path, Tileset | GameFileError] = {}
        self._parts = 0
        self.remarks: list[str] = []

    def remark(self, fault: str) -> None:
        self.remarks.append(f"{fault} The map loads, because it places no such tile.")

    def count(self, parts: int, user: Node) -> None:
        """A few lines can inherit a large template or tile again and again, so a small file can still be too much."""
        self._parts += parts
        if self._parts > MOST_PARTS:
            user.fail(
                f"with this, the map has more than {MOST_PARTS:,} objects, shapes, corners, properties and frames, "
                "which is the limit. Split the map."
            )

    def image(self, node: Node) -> ImagePart | None:
        """The whole of the image that a tileset, a tile or a layer names."""
        if node.text("image").startswith("data:"):
            node.fail("the image is embedded in the file, which is not supported. Save it as a PNG, and name that.")
        if (path := node.file("image")) is None:
            return None
        if (name := str(path)) not in self._sizes:
            try:
                self._sizes[name] = image_size(read_bytes(path))
            except GameFileError as error:
                node.fail(f"the image {error}")
        # As in Tiled, the file's true size wins over the one that was noted when the map was saved.
        width, height = self._sizes[name] or (node.whole("imagewidth"), node.whole("imageheight"))
        if not width or not height:
            node.fail(f"{path} is not an image, or is damaged. Save it as a PNG.")
        if max(width, height) > LARGEST_IMAGE:
            node.fail(f"{path} is {width} x {height} pixels, and the limit is {LARGEST_IMAGE} a side. Split it.")
        return ImagePart(path, 0, 0, width, height, node.color("transparentcolor"))

    def tileset(self, entry: Node) -> "Tileset | GameFileError":
        """The tileset that an entry of a map or template holds or names, or else what is wrong with it."""
        if (path := entry.file("source")) is None:
            return self._read_tileset(entry, None)
        if path not in self._tilesets:
            self._tilesets[path] = self._read_tileset(entry, path)
        return self._tilesets[path]

    def _read_tileset(self, entry: Node, path: Path | None) -> "Tileset | GameFileError":
        try:
            return Tileset(entry if path is None else read_named(entry, path, "tileset"), self)
        except GameFileError as error:
            self.remark(str(error))
            return error


class Tileset:
    def __init__(self, node: Node, assets: Assets) -> None:
        self.node = node
        self.properties = read_properties(node)
        shift = node.child("tileoffset")
        self.offset = (
            shift.number("x", 0, -LARGEST_TILE, LARGEST_TILE),
            shift.number("y", 0, -LARGEST_TILE, LARGEST_TILE),
        )
        self.alignment = ALIGNMENTS.get(node.choice("objectalignment", ALIGNMENTS, "unspecified"))
        self.fills_cell = node.choice("tilerendersize", ("tile", "grid"), "tile") == "grid"
        self.keeps_aspect = node.choice("fillmode", ("stretch", "preserve-aspect-fit"), "stretch") != "stretch"
        self._described = _described_tiles(node)
        self._sheet = assets.image(node)
        self._assets = assets
        if self._sheet is None:
            self.count = len(self._described)
            self._remark_on_missing_images()
            return
        self._width, self._height = (node.whole(key, None, 1, LARGEST_TILE) for key in ("tilewidth", "tileheight"))
        self._margin, self._spacing = node.whole("margin"), node.whole("spacing")
        self._columns = max(self._sheet.width - self._margin + self._spacing, 0) // (self._width + self._spacing)
        rows = max(self._sheet.height - self._margin + self._spacing, 0) // (self._height + self._spacing)
        self.count = self._columns * rows

    def _remark_on_missing_images(self) -> None:
        paths = filter(None, (tile.file("image") for tile in self._described.values()))
        if missing := [path for path in paths if not os.path.isfile(locate(path))]:  # noqa: PTH113 (it never raises)
            others = f" (and {len(missing) - 1} more)" if missing[1:] else ""
            self._assets.remark(
                f"{self.node.place}: the image {str(missing[0])[-200:]}{others} does not exist. "
                "Put it back, or remove its tile in Tiled."
            )

    def __contains__(self, number: int) -> bool:
        return number in self._described if self._sheet is None else number < self.count

    def is_ordinary(self, number: int) -> bool:
        """Whether this tile is a part of the sheet, with no class, properties, animation or shapes."""
        node = self._described.get(number)
        return self._sheet is not None and (node is None or _SPECIAL_KEYS.isdisjoint(node.members))

    def tile(self, number: int) -> TilesetTile:
        if (node := self._described.get(number)) is None:
            node = Node({"id": number}, self.node.path, "tile", self.node)
            return TilesetTile(self, node, self.image(number), (), "", {})
        frames = tuple(self._frame(frame) for frame in node.children("animation"))
        return TilesetTile(self, node, self.image(number), frames, node.kind(), read_properties(node))

    def _frame(self, frame: Node) -> tuple[ImagePart | None, int]:
        if (number := frame.whole("tileid", None)) not in self:
            frame.fail(f"the animation shows tile {number}, which the tileset does not have. Remove that frame.")
        return self.image(number), frame.whole("duration")

    def image(self, number: int) -> ImagePart | None:
        if self._sheet is None:
            return _part(self._assets.image(self._described[number]), self._described[number])
        row, column = divmod(number, self._columns)
        left = self._margin + column * (self._width + self._spacing)
        top = self._margin + row * (self._height + self._spacing)
        return ImagePart(self._sheet.path, left, top, self._width, self._height, self._sheet.color_key)


class TileIds:
    """The tilesets of a map or a template, each from its first global id on."""

    def __init__(self, entries: list[Node], assets: Assets) -> None:
        by_first = {entry.whole("firstgid", None, 1, ID_BITS): assets.tileset(entry) for entry in entries}
        self._firsts = sorted(by_first)
        self._tilesets = [by_first[first] for first in self._firsts]
        self._found: dict[int, TilesetTile] = {}

    def tile(self, global_id: int, user: Node) -> TilesetTile:
        plain = global_id & ID_BITS
        if plain not in self._found:
            tileset, number = self.find(plain, user)
            self._found[plain] = tileset.tile(number)
        return self._found[plain]

    def find(self, plain: int, user: Node) -> tuple[Tileset, int]:
        """The tileset of an id that has no flags, and the tile's number there."""
        index = bisect_right(self._firsts, plain) - 1
        if index < 0:
            user.fail(f"tile id {plain} is out of range: no tileset starts that low. Add its tileset in Tiled.")
        tileset, first = self._tilesets[index], self._firsts[index]
        if isinstance(tileset, GameFileError):
            raise tileset
        if plain - first not in tileset:
            user.fail(
                f"tile id {plain} is out of range: the tileset {tileset.node.text('name')[:40]!r} starts at "
                f"{first} and has {tileset.count} tiles, without a tile {plain - first}. "
                "Put back its image, or erase the tile in Tiled."
            )
        return tileset, plain - first


def read_named(user: Node, path: Path, kind: str) -> Node:
    """Read a file that another file names. An error names both."""
    try:
        return read_document(path, kind)
    except GameFileError as error:
        user.fail(str(error))


def _described_tiles(node: Node) -> dict[int, Node]:
    if isinstance(node.members.get("tiles"), list):
        return {tile.whole("id", None): tile for tile in node.children("tiles", "tile")}
    # JSON before Tiled 1.2 has three objects with the ids as keys.
    tiles, values, types = (node.child(key) for key in ("tiles", "tileproperties", "tilepropertytypes"))
    merged = [
        tiles.child(key).members
        | {"id": key, "properties": values.members.get(key), "propertytypes": types.members.get(key)}
        for key in tiles.members | values.members
    ]
    return {tile.whole("id", None): tile for tile in (Node(each, node.path, "tile", node) for each in merged)}


def _part(image: ImagePart | None, tile: Node) -> ImagePart | None:
    """A tile of a collection may be only a part of its image."""
    if image is None:
        return None
    left, top = tile.whole("x", 0, 0, image.width - 1), tile.whole("y", 0, 0, image.height - 1)
    width, height = image.width - left, image.height - top
    width, height = tile.whole("width", 0, 0, width) or width, tile.whole("height", 0, 0, height) or height
    return ImagePart(image.path, left, top, width, height, image.color_key)
