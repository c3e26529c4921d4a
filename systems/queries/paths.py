"""Asking the way round the walls of tile layers."""

from ecs_game import World
from ecs_game.components import Position, TileLayer
from ecs_game.core.checks import is_number, is_pair, require
from ecs_game.core.internals import require_world
from ecs_game.geometry import Point, Vector
from ecs_game.maps.paths.finder import FlowField, PathFinder, PathFinders, finite_point
from ecs_game.maps.paths.layers import PlacedLayer

Size = float | tuple[float, float]


def find_path(
    world: World, start: Point, goal: Point, *, size: Size = 0, mask: int = -1, cost: str = "cost"
) -> list[Vector] | None:
    """The places to pass through on the cheapest way round solid tiles, ending at `goal`. None if there is no way.

    `size` is the body's diameter, or its width and height. Only the tiles of the layers in `mask` block it.
    `cost` names the tile property that says how costly a tile is to cross, where plain ground is 1.
    """
    require_world(world, "find_path(world, start, goal)")
    start, goal, sides = finite_point(start, "start"), finite_point(goal, "goal"), _sides_of(size)
    finder = _finder_for(world, sides, mask, cost)
    return [goal] if finder is None else finder.path(start, goal, sides)


def flow_field(world: World, goal: Point, *, size: Size = 0, mask: int = -1, cost: str = "cost") -> FlowField:
    """The way to `goal` from everywhere, for a crowd. The options are those of `find_path`.

    Call it in every tick. It searches again only when the goal has entered another cell, or tiles have changed.
    """
    require_world(world, "flow_field(world, goal)")
    return FlowField(_finder_for(world, _sides_of(size), mask, cost), finite_point(goal, "goal"))


def _sides_of(size: Size) -> tuple[float, float]:
    holds = is_number(size, 0) or is_pair(size, 0)
    require("size", size, holds, "the body's diameter in pixels, or its width and height: 24, or (20, 28)")
    return (size, size) if isinstance(size, int | float) else size


def _finder_for(world: World, size: tuple[float, float], mask: int, cost: str) -> PathFinder | None:
    require("mask", mask, isinstance(mask, int), "the flags of the layers that block, as a whole number")
    require("cost", cost, isinstance(cost, str), 'the name of a tile property, such as "cost"')
    layers = []
    for entity, position, layer in sorted(world.query(Position, TileLayer), key=lambda row: row[2].z):
        if layer.orientation == "orthogonal":
            blocks = bool(layer.layer & mask and layer.mask)
            x, y = finite_point(position, f"Position of entity {entity}")
            width, height = float(layer.tile_width), float(layer.tile_height)
            layers.append(PlacedLayer(entity, x, y, width, height, blocks, layer.cells))
        elif any(tile and cost in tile.properties for tile in layer.cells.palette):
            raise ValueError(
                f"Entity {entity}: its TileLayer is {layer.orientation}, and has tiles with the property {cost!r}. "
                "Paths are found only on orthogonal layers. Put the costs in one of those."
            )
    kept = world.cache(_new_finders)
    if (mask, cost) not in kept:
        kept[mask, cost] = PathFinders(cost)
    return kept[mask, cost].for_body(layers, size)


def _new_finders(world: World) -> dict[tuple[int, str], PathFinders]:
    return {}
