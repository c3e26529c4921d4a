"""The entities of a Tiled map that has been read."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ecs_game import Map, Tile, World
from ecs_game.components import Collider, Label, Position, Renderable, TileLayer
from ecs_game.errors import GameFileError, unknown
from ecs_game.maps.map import Spawner, call_spawner
from ecs_game.maps.tile import TileShape
from ecs_game.maps.tiled.building import MapBuilder, PlacedObject, region_of
from ecs_game.maps.tiled.projection import grid_origin, map_bounds, map_lattice
from ecs_game.maps.tiled.reader import TiledLayer, TiledMap
from ecs_game.maps.tiled.shapes import from_corner
from ecs_game.maps.tiled.solidity import Solidity
from ecs_game.maps.tiled.texts import lay_out

Parts = tuple[object, ...]  # the components of one entity


def spawn_read_map(
    world: World, tiled: TiledMap, spawners: Mapping[str, Spawner], solid: Collection[str] = (), collide: bool = True
) -> tuple[Map, list[str]]:
    """Returns the map, and the warnings for the user."""
    names = _unique_names(tiled.layers)
    for name in solid:
        if name not in names:
            raise GameFileError(f"{tiled.node.path}: {unknown('layer', name, names)}")
    builder = MapBuilder(tiled)
    grids: dict[str, Parts] = {}
    objects: list[PlacedObject] = []
    drawing_order: list[tuple[PlacedObject, list[Parts]]] = []
    for z, (name, layer) in enumerate(names.items(), -len(names)):
        solidity = builder.solidity(layer, name in solid) if collide else Solidity(solid=False)
        if layer.type != "objectgroup":
            grids[name] = _grid(tiled, builder, layer, z, solidity)
        placed = [builder.object(source, layer, z, solidity) for source in layer.objects]
        objects += placed
        for each in sorted(placed, key=lambda each: each.depth) if layer.sorts_by_y else placed:
            drawing_order.append(
                (each, [] if each.thing.kind in spawners else list(_default_entities(tiled, layer, each)))
            )

    spawned = Map(
        map_bounds(tiled),
        {name: world.spawn(*parts) for name, parts in grids.items()},
        properties=tiled.properties,
        layer_properties={name: layer.style.properties for name, layer in names.items()},
        background=tiled.background,
        objects=tuple(each.thing for each in objects),
    )
    for each, entities in drawing_order:
        for parts in entities:
            world.spawn(*parts)
        if each.thing.kind in spawners:
            call_spawner(spawners[each.thing.kind], world, each.thing, each.source.node.place)
    return spawned, [*tiled.remarks, *builder.shapes.left_out, *_misspelt_classes(objects, spawners)]


def _unique_names(layers: list[TiledLayer]) -> dict[str, TiledLayer]:
    named: dict[str, TiledLayer] = {}
    counts: dict[str, int] = {}
    for layer in layers:
        name = layer.name
        while name in named:
            counts[layer.name] = counts.get(layer.name, 1) + 1
            name = f"{layer.name} ({counts[layer.name]})"
        named[name] = layer
    return named


def _misspelt_classes(objects: list[PlacedObject], spawners: Mapping[str, Spawner]) -> Iterator[str]:
    by_lower_case = {str(kind).lower(): kind for kind in spawners}
    for kind, each in {each.thing.kind: each for each in reversed(objects)}.items():
        if kind not in spawners and (meant := by_lower_case.get(kind.strip().lower())) is not None:
            yield f"{each.source.node.place}: its class {kind!r} has no spawner. Did you mean {meant!r}?"


def _grid(tiled: TiledMap, builder: MapBuilder, layer: TiledLayer, z: float, solidity: Solidity) -> Parts:
    size, look = map_lattice(tiled)[:2], _look(layer, z)
    x, y = layer.style.offset
    if layer.type == "imagelayer":
        image = layer.image and region_of(layer.image)
        return _position(tiled, layer, x, y), TileLayer(size, image=image, repeat=layer.repeat, **look)
    lattice: dict[str, Any] = {
        name: getattr(tiled, name)
        for name in ("orientation", "render_order", "stagger_axis", "stagger_index", "hex_side")
    }
    grid = TileLayer(size, cells=builder.cells(layer, solidity), **lattice, **look)
    return _position(tiled, layer, x + grid_origin(tiled)[0], y), grid


def _default_entities(tiled: TiledMap, layer: TiledLayer, placed: PlacedObject) -> Iterator[Parts]:
    """The entities of an object that has no spawner."""
    thing, (width, height) = placed.thing, placed.size
    look = _look(layer, thing.z)
    look |= {"visible": thing.visible, "opacity": layer.style.opacity * placed.source.opacity}
    if (tile := thing.tile) is not None and tile.image is not None:
        if tile.frames or tile.flip_diagonal:  # which only a tile can show
            corner = _position(tiled, layer, thing.x - width / 2, thing.y - height / 2)
            yield corner, TileLayer(placed.size, [[replace(tile, shapes=())]], **look)
        else:
            look |= {"flip_x": tile.flip_x, "flip_y": tile.flip_y, "rotation": tile.rotation}
            yield _position(tiled, layer, thing.x, thing.y), Renderable(image=tile.image, size=placed.size, **look)
    elif (text := placed.source.text) is not None:
        label = lay_out(text, width, height)
        look |= {"color": label.color, "size": label.size, "align": label.align}
        yield _position(tiled, layer, thing.x + label.x, thing.y + label.y), Label(label.text, **look)
    yield from map(_obstacle, placed.shapes)


def _obstacle(shape: TileShape) -> Parts:
    if shape.kind == "ramp":  # only tiles can be ramps
        ramp = Tile(shapes=(replace(shape, left=0, top=0),))
        return Position(shape.left, shape.top), TileLayer((shape.width, shape.height), [[ramp]])
    centre = Position(shape.left + shape.width / 2, shape.top + shape.height / 2)
    if shape.points:
        make = Collider.polygon if shape.kind == "polygon" else Collider.chain
        return centre, make(from_corner(shape, *centre).points, one_way=shape.one_way, sensor=shape.sensor)
    sizes = (0, 0, shape.width / 2) if shape.kind == "circle" else (shape.width, shape.height, 0)
    return centre, Collider(*sizes, one_way=shape.one_way, sensor=shape.sensor)


def _look(layer: TiledLayer, z: float) -> dict[str, Any]:
    style = layer.style
    return {"z": z, "visible": style.visible, "opacity": style.opacity, "color": style.tint, "parallax": style.parallax}


def _position(tiled: TiledMap, layer: TiledLayer, x: float, y: float) -> Position:
    """In Tiled all layers line up when the parallax origin is in the middle of the view; here, when (0, 0) is."""
    (across, down), (origin_x, origin_y) = layer.style.parallax, tiled.parallax_origin
    return Position(x - (1 - across) * origin_x, y - (1 - down) * origin_y)
