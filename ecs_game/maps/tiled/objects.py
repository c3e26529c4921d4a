"""Objects, merged with their templates."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .limits import MOST_NESTED_TEMPLATES
from .node import Node
from .properties import read_properties
from .tilesets import ID_BITS, Assets, TileIds, TilesetTile, read_named

Pair = tuple[float, float]  # a place or a size

_SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline", "text")


@dataclass(slots=True)
class TiledObject:
    """As the file has it: `x` and `y` are the point that it turns about, and `points` start from there."""

    node: Node
    properties: dict[str, Any]
    id: int = 0
    name: str = ""
    kind: str = ""
    shape: str = "rectangle"
    x: float = 0.0
    y: float = 0.0
    width: float = 0.0
    height: float = 0.0
    rotation: float = 0.0
    opacity: float = 1.0
    visible: bool = True
    points: tuple[Pair, ...] = ()
    text: Node | None = None
    tile: TilesetTile | None = None
    flags: int = 0  # the top bits of the tile's global id


class ObjectReader:
    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._templates: dict[Path, TiledObject] = {}
        self._unfinished: list[Path] = []

    def read(self, node: Node, ids: TileIds | None) -> TiledObject:
        """With no `ids`, as among a tile's collision shapes, a tile object has only its shape."""
        path = node.file("template")
        made = TiledObject(node, {}) if path is None else replace(self._template(path, node), node=node)
        made.properties = made.properties | read_properties(node)
        made.id = node.whole("id")
        made.name = node.text("name") or made.name
        made.kind = node.kind() or made.kind
        made.x, made.y = node.number("x"), node.number("y")
        made.width, made.height = node.number("width", made.width), node.number("height", made.height)
        made.rotation = node.number("rotation", made.rotation)
        made.opacity = node.number("opacity", made.opacity, 0, 1)
        made.visible = node.flag("visible", made.visible)
        for shape in () if node.members.keys().isdisjoint(_SHAPES) else _SHAPES:
            if shape in node and node.members[shape] is not False:
                made.shape = shape
                if shape == "text":
                    made.text = node.child("text")
                elif shape.startswith("poly"):
                    made.points = tuple((at.number("x", None), at.number("y", None)) for at in node.children(shape))
        if (global_id := node.whole("gid", 0, 0, 2**32 - 1)) & ID_BITS:
            made.shape, made.flags = "tile", global_id & ~ID_BITS
            made.tile = ids.tile(global_id, node) if ids else None
        inherited = len(made.tile.properties) + len(made.tile.frames) if made.tile else 0
        self._assets.count(1 + len(made.properties) + len(made.points) + inherited, node)
        return made

    def _template(self, path: Path, user: Node) -> TiledObject:
        if path in self._unfinished:
            user.fail(f"the template {path} includes itself. Remove 'template' from this object.")
        if path not in self._templates:
            if len(self._unfinished) == MOST_NESTED_TEMPLATES:
                user.fail(f"templates include each other more than {MOST_NESTED_TEMPLATES} deep. Detach one in Tiled.")
            self._unfinished.append(path)
            root = read_named(user, path, "template")
            if "object" not in root:
                root.refuse("object", "the object that the template stands for")
            ids = TileIds([root.child("tileset", "tileset")] if "tileset" in root else [], self._assets)
            self._templates[path] = self.read(root.child("object", "object"), ids)
            self._unfinished.pop()
        return self._templates[path]
