"""Makes the engine's tiles, cells and objects from the model of a map."""

from array import array
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from ...files.atlas import Region
from ...geometry.shapes import Box, Vector
from ..cells import MOST_TILES, Cells
from ..map import MapObject
from ..properties import Properties
from ..tile import Tile, TileShape, with_image
from .limits import LARGEST_TILE
from .objects import Pair, TiledObject
from .projection import map_lattice, transform_of
from .reader import TiledLayer, TiledMap
from .shapes import Transform, box_round, corners, ellipse_bounds, from_corner
from .solidity import ShapeMaker, Solidity
from .tilesets import ALIGNMENTS, DIAGONAL, HORIZONTAL, ID_BITS, TURN_120, VERTICAL, ImagePart, Tileset, TilesetTile

_NO_PROPERTIES = Properties()
_THINNEST = 0.01  # pixels; drawing divides by the size of a tile object


class PlacedObject(NamedTuple):
    """An object, with what is needed to draw it and collide with it if it has no spawner."""

    thing: MapObject
    source: TiledObject
    size: Pair  # of its picture, before it is turned
    shapes: list[TileShape]  # in the world
    depth: float  # how far down the view its own x and y are


class MapBuilder:
    def __init__(self, tiled: TiledMap) -> None:
        self._tiled = tiled
        self._lattice = map_lattice(tiled)
        self._tiles: dict[Solidity, dict[int, Tile]] = {}
        self._ordinary: dict[tuple[Tileset, int, Solidity], Tile] = {}
        self._plain: dict[tuple[int, int], Tile] = {}
        self.shapes = ShapeMaker(tiled)

    def solidity(self, layer: TiledLayer, solid: bool) -> Solidity:
        """A layer with parallax is not drawn where it would collide, so it does only if asked to."""
        solidity = Solidity().refined(layer.style.properties | ({"solid": True} if solid else {}), layer.node)
        if layer.type == "tilelayer":
            self.shapes.require_orthogonal(solidity, layer.node)
        return solidity if layer.style.parallax == (1, 1) or solidity.is_asked_for else Solidity(solid=False)

    def cells(self, layer: TiledLayer, solidity: Solidity) -> Cells:
        palette: list[Tile | None] = [None]
        known = self._tiles.setdefault(solidity, {})

        def next_code(global_id: int) -> int:
            if not global_id & ID_BITS:
                return 0
            if len(palette) > MOST_TILES:
                layer.node.fail(f"it has more than {MOST_TILES:,} different tiles. Spread them over several layers.")
            if (tile := known.get(global_id)) is None:
                tile = known[global_id] = self._next_tile(global_id, layer, solidity)
            palette.append(tile)
            return len(palette) - 1

        code_of = _Codes(next_code).__getitem__
        blocks = [(*block[:3], array("H", map(code_of, block.cells))) for block in layer.blocks]
        return Cells.from_blocks(palette, blocks)

    def object(self, source: TiledObject, layer: TiledLayer, z: float, solidity: Solidity) -> PlacedObject:
        place = transform_of(self._tiled, source, layer.style.offset)
        kind, properties, tile, size = source.kind, source.properties, None, (source.width, source.height)
        points = tuple(Vector(*place(point)) for point in source.points) if source.shape.startswith("poly") else ()
        if source.tile is not None:
            kind, properties = kind or source.tile.kind, source.tile.properties | properties
            solidity = solidity.refined(source.tile.tileset.properties, source.tile.tileset.node)
            tile, bounds, size, shapes = self._tile_object(
                source, source.tile, place, solidity.refined(properties, source.node)
            )
        else:
            frame = [place(corner) for corner in corners(*size)]
            bounds = ellipse_bounds(frame) if source.shape == "ellipse" else box_round(points or frame)
            solidity = solidity.refined(properties, source.node)
            shapes = self.shapes.of_object(source, place, solidity) if solidity.is_asked_for else []
        thing = MapObject(
            bounds,
            kind=kind,
            name=source.name,
            properties=properties,
            tile=tile,
            id=source.id,
            shape=source.shape,
            points=points,
            rotation=source.rotation,
            text=source.text.text("text") if source.text else "",
            visible=source.visible and layer.style.visible,
            layer=layer.name,
            z=z,
        )
        return PlacedObject(thing, source, size, shapes, place((0, 0))[1])

    def _next_tile(self, global_id: int, layer: TiledLayer, solidity: Solidity) -> Tile:
        """Most tiles of a sheet differ only in their picture, so one is built and the others are copies of it."""
        tileset, number = self._tiled.ids.find(global_id & ID_BITS, layer.node)
        if not tileset.is_ordinary(number) or (image := tileset.image(number)) is None:
            return self._cell_tile(global_id, layer, solidity)
        kind = (tileset, global_id & ~ID_BITS, solidity)
        if (model := self._ordinary.get(kind)) is None:
            model = self._ordinary[kind] = self._cell_tile(global_id, layer, solidity)
        return with_image(model, region_of(image))

    def _cell_tile(self, global_id: int, layer: TiledLayer, solidity: Solidity) -> Tile:
        found, flags = self._tiled.ids.tile(global_id, layer.node), global_id & ~ID_BITS
        solidity = solidity.for_tile(found)
        self.shapes.require_orthogonal(solidity, found.node)
        cell = self._lattice[:2]
        own = _size_of(found, cell)
        fit, size = "own", own
        if found.tileset.fills_cell:
            fit, size = ("contain", _contained(own, cell)) if found.tileset.keeps_aspect else ("stretch", cell)
        offset = _scaled_offset(found, own, size)
        rotation = 0
        if self._tiled.orientation == "hexagonal":
            rotation = 60 * bool(flags & DIAGONAL) + 120 * bool(flags & TURN_120)
            flags &= ~DIAGONAL
        if "objectgroup" not in found.node and not solidity.is_asked_for:
            return _tile(found, flags, fit=fit, offset=offset, rotation=rotation)
        if flags & DIAGONAL and fit != "stretch":
            size = _contained(own[::-1], cell) if fit == "contain" else own[::-1]
        spare = (cell[0] - size[0], cell[1] - size[1])
        left, top = (spare[0] / 2, spare[1] / 2) if fit == "contain" else (0, spare[1])
        place = _flipping(flags, own, Box(left + offset[0], top + offset[1], *size))
        shapes = self.shapes.of_tile(found, place, solidity)
        whole = solidity if shapes is None and solidity.is_asked_for else Solidity()
        return _tile(
            found,
            flags,
            fit=fit,
            offset=offset,
            rotation=rotation,
            shapes=tuple(shapes or ()),
            solid=bool(whole.solid),
            one_way=whole.one_way,
            sensor=whole.sensor,
        )

    def _tile_object(
        self, source: TiledObject, found: TilesetTile, place: Transform, solidity: Solidity
    ) -> tuple[Tile, Box, Pair, list[TileShape]]:
        own = _size_of(found, self._lattice[:2])
        width, height = abs(source.width) or own[0], abs(source.height) or own[1]  # old maps give no size
        width, height = max(width, _THINNEST), max(height, _THINNEST)
        if max(width, height) > LARGEST_TILE:
            source.node.fail(f"it is {width:g} x {height:g} pixels, and the limit is {LARGEST_TILE} a side. Shrink it.")
        usual = ALIGNMENTS["bottom" if self._tiled.orientation == "isometric" else "bottomleft"]
        across, down = found.tileset.alignment or usual
        size = _contained(own, (width, height)) if found.tileset.keeps_aspect else (width, height)
        left, bottom = _scaled_offset(found, own, size)
        left += (width - size[0]) / 2 - across * width
        bottom += (height + size[1]) / 2 - down * height
        if source.flags & DIAGONAL:
            size = size[::-1]
        area = Box(left, bottom - size[1], *size)
        flip = _flipping(source.flags, own, area)

        def in_world(point: Pair) -> Pair:
            return place(flip(point))

        shapes = self.shapes.of_tile(found, in_world, solidity)
        if shapes is None and solidity.is_asked_for:
            shapes = self.shapes.of_object(
                replace(source, shape="rectangle", width=own[0], height=own[1]), in_world, solidity
            )
        if (id(found), source.flags) not in self._plain:
            self._plain[id(found), source.flags] = _tile(found, source.flags)
        tile = self._plain[id(found), source.flags]
        if source.rotation:
            tile = replace(tile, rotation=source.rotation)
        bounds = box_round(map(in_world, corners(*own)))
        if shapes:
            tile = replace(tile, shapes=tuple(from_corner(each, bounds.left, bounds.top) for each in shapes))
        return tile, bounds, size, shapes or []


class _Codes(dict[int, int]):
    """Asks for each global id's code only the first time, so that a layer is translated in one pass in C."""

    def __init__(self, make: Callable[[int], int]) -> None:
        self._make = make

    def __missing__(self, global_id: int) -> int:
        self[global_id] = code = self._make(global_id)
        return code


def region_of(image: ImagePart) -> Region:
    key = image.color_key and image.color_key[:3]
    return Region(image.path.as_posix(), (image.width, image.height), left=image.left, top=image.top, color_key=key)


def _tile(found: TilesetTile, flags: int, **options: Any) -> Tile:
    properties = {"class": found.kind} | found.properties if found.kind else found.properties
    if found.frames:
        options["frames"] = tuple((region_of(image), lasts / 1000) for image, lasts in found.frames if image)
    return Tile(
        found.image and region_of(found.image),
        properties=properties or _NO_PROPERTIES,
        flip_x=bool(flags & HORIZONTAL),
        flip_y=bool(flags & VERTICAL),
        flip_diagonal=bool(flags & DIAGONAL),
        **options,
    )


def _size_of(found: TilesetTile, otherwise: Pair) -> Pair:
    return otherwise if found.image is None else (found.image.width, found.image.height)


def _contained(size: Pair, room: Pair) -> Pair:
    scale = min(room[0] / size[0], room[1] / size[1])
    return size[0] * scale, size[1] * scale


def _scaled_offset(found: TilesetTile, own: Pair, size: Pair) -> Pair:
    x, y = found.tileset.offset
    return x * size[0] / own[0], y * size[1] / own[1]


def _flipping(flags: int, size: Pair, area: Box) -> Transform:
    """From a point of an image of this size to the area that it is drawn in. The diagonal flip comes first."""
    width, height = size[::-1] if flags & DIAGONAL else size

    def place(point: Pair) -> Pair:
        x, y = point[::-1] if flags & DIAGONAL else point
        x, y = width - x if flags & HORIZONTAL else x, height - y if flags & VERTICAL else y
        return area.left + x * (area.width / width), area.top + y * (area.height / height)

    return place
