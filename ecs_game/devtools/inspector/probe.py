"""All that the inspector reads of the insides of the physics and the renderer. It changes nothing there."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...core.resources import built_cache
from ...core.world import World
from ...graphics.lens import Lens
from ...graphics.sprites import Sprites
from ...graphics.viewport import Viewport
from ...maps.tile import TileShape
from ...physics.dynamics.cache import ContactCache
from ...physics.events import Collision, CollisionStarted, touch_of
from ...physics.physics import Physics
from ...physics.shapes.tiles import Tiles
from ...physics.stages import CandidatePairs

LEAST_TARGET = 4.0  # pixels from its centre within which even the smallest entity can be clicked


class Outline(NamedTuple):
    """A box round a centre, or the circle in that box. `role` is what it does in a collision, or "picture"."""

    entity: int
    x: float
    y: float
    half_width: float
    half_height: float
    round: bool
    role: str


def colliders(world: World) -> Iterator[Outline]:
    physics = built_cache(world, Physics)
    if physics is None:
        return
    types = physics.space.types
    position, velocity, collider = types.position, types.velocity, types.collider
    for entity, at, shape in world.query(position, collider, without=velocity):
        yield _outline(entity, at, shape, "static")
    for entity, at, shape, _ in world.query(position, collider, velocity):
        yield _outline(entity, at, shape, "kinematic" if shape.kinematic else "dynamic")


def tiles(world: World, left: float, top: float, right: float, bottom: float) -> Iterator[tuple[Outline, TileShape]]:
    """The shapes of the tiles in a part of the world. They are read from the layers, so a rewind shows at once."""
    physics = built_cache(world, Physics)
    if physics is None:
        return
    for entity, at, layer in world.query(physics.space.types.position, physics.space.types.tile_layer):
        if layer.orientation != "orthogonal":
            continue
        grid = Tiles(entity, at, layer, physics.space.terrain.known.get(entity))
        for column, row, shape in grid.outlines_in((left, top, right, bottom)):
            across, down = shape.width / 2, shape.height / 2
            x, y = at.x + column * grid.width + shape.left, at.y + row * grid.height + shape.top
            role = "sensor" if shape.sensor else "static"
            yield Outline(entity, x + across, y + down, across, down, shape.kind == "circle", role), shape


def pictures(world: World) -> Iterator[Outline]:
    """The box round each `Renderable` and `Label` that the latest frame showed."""
    sprites, shown = built_cache(world, Sprites), viewport(world)
    for sprite in sprites.ordered if sprites else ():
        if 0 < sprite.width < float("inf"):  # a tile layer has no edges
            yield Outline(sprite.entity, *sprite.area(shown), False, "picture")


def viewport(world: World) -> Viewport | None:
    """How the latest frame showed the world, or None if that was through no camera."""
    lens = built_cache(world, Lens)
    return lens.shown if lens else None


def entities_under(world: World, x: float, y: float) -> list[int]:
    """What is at a point, smallest first: so a backdrop never hides what stands on it."""
    hits = []
    for shape in (*colliders(world), *pictures(world)):
        across = abs(x - shape.x) / max(shape.half_width, LEAST_TARGET)
        down = abs(y - shape.y) / max(shape.half_height, LEAST_TARGET)
        if across <= 1 and down <= 1 and not (shape.round and across**2 + down**2 > 1):
            hits.append((shape.half_width + shape.half_height, -shape.entity))
    return list(dict.fromkeys(-entity for _, entity in sorted(hits) if world.alive(-entity)))


def contacts(world: World) -> list[Collision]:
    """The pairs that are touching, and those that met and parted within the latest tick."""
    cache = world.try_resource(ContactCache)
    lasting = [touch_of(contact, contact.a, contact.b) for contact in cache.everything()] if cache else []
    found = [*world.events(CollisionStarted), *lasting]
    return list({(min(each.a, each.b), max(each.a, each.b), each.cell): each for each in found}.values())


def candidate_pairs(world: World) -> int:
    return len(world.try_resource(CandidatePairs) or ())


def cells(world: World) -> Iterator[tuple[float, float, float, float]]:
    """Left, top, right and bottom of each cell of the spatial hash under which a moving collider is filed."""
    physics = built_cache(world, Physics)
    for grid in physics.broad.moving.grids if physics and physics.broad.moving else ():
        corners = [(grid.boxes[4 * slot], grid.boxes[4 * slot + 1]) for slot in range(grid.count)]
        for column, row in {(int(grid.column(x)), int(grid.row(y))) for x, y in corners}:
            left, top = grid.left + column * grid.cell_width, grid.top + row * grid.cell_height
            yield left, top, left + grid.cell_width, top + grid.cell_height


def _outline(entity: int, at: Any, shape: Any, role: str) -> Outline:
    radius = shape.radius
    across, down = shape.width / 2 + radius, shape.height / 2 + radius
    return Outline(entity, at.x, at.y, across, down, radius > 0, "sensor" if shape.sensor else role)
