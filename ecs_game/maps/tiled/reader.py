"""Reads a map into one model: its grid, and a flat list of layers, each with the settings of its groups."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from ..lattice import ORIENTATIONS, RENDER_ORDERS
from .cells import read_cells
from .limits import LARGEST_NUMBER, LARGEST_TILE, MOST_CELLS
from .node import RGBA, Node, read_document
from .objects import ObjectReader, Pair, TiledObject
from .properties import read_properties
from .tilesets import Assets, ImagePart, TileIds

WHITE = (255, 255, 255, 255)

_LAYER_TYPES = ("tilelayer", "objectgroup", "imagelayer", "group")
_LEAST_COUNTED = 16  # a thin block of cells takes as much memory as one this wide


@dataclass(frozen=True)
class Style:
    """A layer's settings, combined with those of the groups that it is in."""

    offset: Pair = (0.0, 0.0)
    parallax: Pair = (1.0, 1.0)
    opacity: float = 1.0
    tint: RGBA = WHITE
    visible: bool = True
    properties: dict[str, Any] = field(default_factory=dict)


class Block(NamedTuple):
    """A rectangle of global tile ids: a whole layer, or a chunk of an infinite one."""

    column: int
    row: int
    width: int
    cells: "array[int]"


@dataclass
class TiledLayer:
    node: Node
    type: str
    name: str
    style: Style
    blocks: list[Block] = field(default_factory=list)
    objects: list[TiledObject] = field(default_factory=list)
    sorts_by_y: bool = False
    image: ImagePart | None = None
    repeat: tuple[bool, bool] = (False, False)


class TiledMap:
    """A map file, and all that it names. Raises `GameFileError` if one that it needs is missing or wrong."""

    def __init__(self, path: Path) -> None:
        self.node = node = read_document(path, "map")
        self.orientation = node.choice("orientation", ORIENTATIONS, "orthogonal")
        self.render_order = node.choice("renderorder", RENDER_ORDERS, "right-down")
        self.infinite = node.flag("infinite")
        self.columns, self.rows = (node.whole(key, 0 if self.infinite else None) for key in ("width", "height"))
        self.tile_width, self.tile_height = (
            node.whole(key, None, 1, LARGEST_TILE) for key in ("tilewidth", "tileheight")
        )
        self.stagger_axis = node.choice("staggeraxis", ("x", "y"), "y")
        self.stagger_index = node.choice("staggerindex", ("odd", "even"), "odd")
        self.hex_side = node.whole("hexsidelength", 0, 0, LARGEST_TILE) if self.orientation == "hexagonal" else 0
        self.parallax_origin = (node.number("parallaxoriginx"), node.number("parallaxoriginy"))
        self.background = node.color("backgroundcolor")
        self.properties = read_properties(node)
        self._assets = Assets()
        self._cells = 0
        self.objects = ObjectReader(self._assets)
        self.ids = TileIds(node.children("tilesets", "tileset"), self._assets)
        self.layers = list(self._layers_in(node, Style()))
        self.remarks = self._assets.remarks

    def _layers_in(self, group: Node, outer: Style) -> Iterator[TiledLayer]:
        for node in group.children("layers", "layer"):
            kind = node.choice("type", _LAYER_TYPES, "tilelayer")
            layer = TiledLayer(node, kind, node.text("name"), _combine(outer, node, kind))
            self._assets.count(len(layer.style.properties), node)
            if kind == "group":
                yield from self._layers_in(node, layer.style)
                continue
            if kind == "tilelayer":
                layer.blocks = self._blocks(node)
            elif kind == "objectgroup":
                layer.objects = [self.objects.read(each, self.ids) for each in node.children("objects", "object")]
                layer.sorts_by_y = node.choice("draworder", ("topdown", "index"), "topdown") == "topdown"
            else:
                layer.image = self._assets.image(node)
                layer.repeat = (node.flag("repeatx"), node.flag("repeaty"))
            yield layer

    def _blocks(self, layer: Node) -> list[Block]:
        if "chunks" in layer:
            return [self._block(chunk, layer, None, None) for chunk in layer.children("chunks", "chunk")]
        data = layer.members.get("data")
        if self.infinite and not (data.strip() if isinstance(data, str) else data):
            return []
        return [self._block(layer, layer, self.columns, self.rows)]

    def _block(self, node: Node, layer: Node, usual_width: int | None, usual_height: int | None) -> Block:
        width, height = node.whole("width", usual_width), node.whole("height", usual_height)
        self._cells += ceil(width / _LEAST_COUNTED) * ceil(height / _LEAST_COUNTED) * _LEAST_COUNTED * _LEAST_COUNTED
        if self._cells > MOST_CELLS:
            node.fail(
                f"with these {width:,} x {height:,}, the layers have more than {MOST_CELLS:,} cells, "
                "which is the limit. Split the map."
            )
        column, row = (node.whole(key, 0, -LARGEST_NUMBER) for key in "xy")
        return Block(column, row, width, read_cells(node, layer, width, height))


def _combine(outer: Style, node: Node, kind: str) -> Style:
    x, y = (node.number("x"), node.number("y")) if kind == "imagelayer" else (0, 0)  # its offset before Tiled 0.15
    tint = node.color("tintcolor")
    if tint is None or "#" not in node.text("tintcolor"):  # Tiled draws no tint that lacks the sign
        tint = WHITE
    red, green, blue, alpha = (round(one * other / 255) for one, other in zip(outer.tint, tint, strict=True))
    parallax = outer.parallax[0] * node.number("parallaxx", 1), outer.parallax[1] * node.number("parallaxy", 1)
    if max(map(abs, parallax)) > LARGEST_NUMBER:
        node.fail(f"with its groups', its parallax factor is above {LARGEST_NUMBER:,}. Lower it.")
    return Style(
        offset=(outer.offset[0] + node.number("offsetx", x), outer.offset[1] + node.number("offsety", y)),
        parallax=parallax,
        opacity=outer.opacity * node.number("opacity", 1, 0, 1),
        tint=(red, green, blue, alpha),
        visible=outer.visible and node.flag("visible", True),
        properties=outer.properties | read_properties(node),
    )
