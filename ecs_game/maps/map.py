"""What a game gets from a map: the `Map`, and the objects for its spawners."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from ..core.look import Color
from ..core.world import World
from ..errors import GameFileError
from ..files.atlas import Image
from ..geometry.shapes import Box, Vector
from .tile import Tile


@dataclass(frozen=True, slots=True)
class MapObject:
    """A thing placed on a map, for a spawner to turn into entities. Its places and sizes are in the world's pixels."""

    bounds: Box
    """The upright box round it. In a text map, its cell."""
    _: KW_ONLY
    kind: str = ""
    """Its class in Tiled, or its character in a text map."""
    name: str = ""
    """Its name in Tiled."""
    properties: Mapping[str, Any] = field(default_factory=dict)
    """Its custom properties in Tiled."""
    tile: Tile | None = None
    """The tile that it shows in Tiled, or that the legend pairs it with."""
    id: int = 0
    """Its number in Tiled, by which other objects' properties refer to it."""
    shape: str = "rectangle"
    """One of "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text" or "tile"."""
    points: tuple[Vector, ...] = ()
    """The corners of a polygon or polyline."""
    rotation: float = 0
    """In degrees clockwise. `bounds` and `points` are already turned."""
    text: str = ""
    """What a text object says."""
    visible: bool = True
    """False if it is hidden in Tiled."""
    layer: str = ""
    """The name of its layer."""
    z: float = 0
    """The `z` of its layer. Give it to an entity to draw that between the same layers."""

    @property
    def x(self) -> float:
        """Its centre's x."""
        return self.bounds.center.x

    @property
    def y(self) -> float:
        """Its centre's y."""
        return self.bounds.center.y

    @property
    def image(self) -> Image | None:
        """The picture of its tile, if it has one."""
        return None if self.tile is None else self.tile.image


Spawner: TypeAlias = Callable[[World, MapObject], object]
"""Turns a thing on a map into entities. If it raises `GameFileError`, the thing's place is put before the message."""


def call_spawner(spawner: Spawner, world: World, thing: MapObject, place: str) -> None:
    """A spawner does not know the file, so `place` is added to whatever it raises."""
    try:
        spawner(world, thing)
    except GameFileError as error:
        error.args = (f"{place}: {error}",)
        raise
    except Exception as error:
        error.add_note(f"While spawning {place}.")
        raise


@dataclass(frozen=True, slots=True)
class Map:
    """A map that was spawned. It is plain data, so it can be kept as a resource."""

    bounds: Box
    """The area that it covers. It suits a camera's `limits`."""
    layers: Mapping[str, int]
    """The entity of each `TileLayer`, by name."""
    _: KW_ONLY
    properties: Mapping[str, Any] = field(default_factory=dict)
    """The custom properties of the map in Tiled."""
    layer_properties: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The properties of each layer in Tiled, with those of the groups that it is in, by the layer's name."""
    background: Color | None = None
    """Its background colour in Tiled. It is not drawn for you."""
    objects: tuple[MapObject, ...] = ()
    """All its objects, in the order of the file."""
