"""Which tiles and objects collide, and how: the properties `solid`, `one_way` and `sensor`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ..tile import TileShape
from .node import Node
from .objects import Pair, TiledObject
from .outlines import CrossedError, outline_of
from .reader import TiledMap
from .shapes import Transform, UnfitShapeError, shapes_of, turned
from .tilesets import TilesetTile


class Solidity(NamedTuple):
    """With `solid` None, only shapes drawn in the collision editor collide. With False, nothing does."""

    solid: bool | None = None
    one_way: bool = False
    sensor: bool = False

    @property
    def is_asked_for(self) -> bool:
        return self.solid is not False and True in self

    def refined(self, properties: Mapping[str, Any], owner: Node) -> "Solidity":
        """Combined with the properties of something inside. Those cannot undo `solid = false`."""
        if not properties or self.solid is False or properties.keys().isdisjoint(self._fields):
            return self
        given = Node(dict(properties), owner.path, parent=owner)
        return self._replace(**{name: given.flag(name) for name in self._fields if name in given})

    def for_tile(self, tile: TilesetTile) -> "Solidity":
        return self.refined(tile.tileset.properties, tile.tileset.node).refined(tile.properties, tile.node)


class ShapeMaker:
    """Makes the collision shapes of one map, and notes each that it must leave out, wholly or in part."""

    def __init__(self, tiled: TiledMap) -> None:
        self._tiled = tiled
        self.left_out: dict[str, None] = {}  # in order, and each once

    def require_orthogonal(self, solidity: Solidity, asker: Node) -> None:
        if solidity.is_asked_for and self._tiled.orientation != "orthogonal":
            asker.fail(
                f"solid tiles are for orthogonal maps, and this one is {self._tiled.orientation}. "
                "Remove 'solid', 'one_way' and 'sensor', or load it with collide=False."
            )

    def of_object(self, drawn: TiledObject, place: Transform, solidity: Solidity) -> list[TileShape]:
        try:
            shapes = shapes_of(drawn, place, solidity.one_way)
        except UnfitShapeError:
            shapes = self._outline(drawn, place)
        return [replace(shape, one_way=solidity.one_way, sensor=solidity.sensor) for shape in shapes]

    def _outline(self, drawn: TiledObject, place: Transform) -> list[TileShape]:
        try:
            return [outline_of(drawn, place)]
        except CrossedError as crossed:
            self.left_out[
                f"{drawn.node.place}: the polygon crosses or touches itself, so only its edges collide, and not its "
                "inside. Move its corners until no edges meet, or draw it as several polygons."
            ] = None
            return [crossed.edges]
        except UnfitShapeError as unfit:
            self.left_out[
                f"{drawn.node.place}: nothing can collide with {unfit}, so it is left out. Draw a shape or a line, "
                "or give it the property solid = false."
            ] = None
            return []

    def of_tile(self, tile: TilesetTile, place: Transform, solidity: Solidity) -> list[TileShape] | None:
        """What the collision editor shows, or None if it shows nothing. `place` starts from the tile's image."""
        if solidity.solid is False or "objectgroup" not in tile.node:
            return None
        if not (nodes := tile.node.child("objectgroup").children("objects", "shape")):
            return None
        if self._tiled.orientation != "orthogonal":
            self.left_out[
                f"{tile.tileset.node.place}: solid tiles are for orthogonal maps, and {self._tiled.node.path} is "
                f"{self._tiled.orientation}, so the tiles' collision shapes are left out. Load it with collide=False."
            ] = None
            return None
        shapes = []
        for node in nodes:
            drawn = self._tiled.objects.read(node, None)
            if (own := solidity.refined(drawn.properties, node)).solid is not False:
                shapes += self.of_object(drawn, _within(drawn, place), own)
        return shapes


def _within(drawn: TiledObject, outer: Transform) -> Transform:
    def place(point: Pair) -> Pair:
        x, y = turned(point, drawn.rotation)
        return outer((drawn.x + x, drawn.y + y))

    return place
