"""All that the inspector reads of the insides of the physics and the renderer. It changes nothing there."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, starmap
from typing import Any, NamedTuple

from ...core.context import read_context
from ...core.resources import built_cache
from ...core.world import World
from ...graphics.draw_list import Sprite
from ...graphics.lens import Lens
from ...graphics.pictures.contours import Contour, bounds_of, contours_of
from ...graphics.sprites import Sprites
from ...graphics.viewport import Viewport
from ...maps.tile import TileShape
from ...physics.dynamics.cache import ContactCache
from ...physics.events import Collision, CollisionStarted, touch_of
from ...physics.physics import Physics
from ...physics.shapes.tiles import Tiles
from ...physics.stages import CandidatePairs

LEAST_TARGET = 4.0  # pixels from its centre within which even the smallest entity can be clicked
LEAST_MARGIN = 2.0  # and from the edge of a contour, which may be only a line


class Outline(NamedTuple):
    """A box round a centre, or the circle in that box. `role` is what it does in a collision, or "picture"."""

    entity: int
    x: float
    y: float
    half_width: float
    half_height: float
    round: bool
    role: str
    parts: tuple[tuple[Contour, str], ...] = ()
    """If it is no such box or circle: the contours that the box holds, in the world, each with its role."""
    spoke: float | None = None
    """The degrees of a circle that can turn."""


Placed = tuple[int, Any, float | None, Any, str]
"""An entity, its position, its degrees if it can turn, its collider, and the role of that if it is no sensor."""


def placed_colliders(world: World) -> list[Placed]:
    physics = built_cache(world, Physics)
    if physics is None:
        return []
    types, asleep = physics.space.types, physics.cache.islands
    position, velocity, collider, rotation = types.position, types.velocity, types.collider, types.rotation
    with world:  # with no query, since each would be built anew after every step back
        entities = read_context()
    placed: list[Placed] = []
    for entity, components in entities.items():
        if collider in components and position in components:
            shape, turn = components[collider], components.get(rotation)
            role = "sleeping" if entity in asleep else "kinematic" if shape.kinematic else "dynamic"
            degrees = None if turn is None else turn.degrees
            placed.append((entity, components[position], degrees, shape, role if velocity in components else "static"))
    return placed


def count_roles(colliders: list[Placed]) -> Counter[str]:
    return Counter(["sensor" if row[3].sensor else row[4] for row in colliders])


def outline_of_entity(world: World, entity: int, colliders: list[Placed]) -> Outline | None:
    """That of its collider, or else of its joint or its first picture."""
    own = (outline_of(*row) for row in colliders if row[0] == entity)
    return next(chain(own, (joint for joint in joints(world) if joint.entity == entity), pictures(world, entity)), None)


def joints(world: World) -> Iterator[Outline]:
    """Each as a line from its anchor on one body to that on the other."""
    physics = built_cache(world, Physics)
    for entity, start, end in physics.joints.anchors() if physics else ():
        if world.alive(entity):
            yield _round_parts(entity, "joint", [(Contour((start, end), is_line=True), "joint")])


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
            x, y = at.x + column * grid.width, at.y + row * grid.height
            role = "sensor" if shape.sensor else "static"
            if shape.points:
                contour = Contour(shape.points, is_line=shape.kind == "chain").moved(x, y)
                yield _round_parts(entity, role, [(contour, role)]), shape
            else:
                middle = x + shape.left + across, y + shape.top + down
                yield Outline(entity, *middle, across, down, shape.kind == "circle", role), shape


def pictures(world: World, entity: int | None = None) -> Iterator[Outline]:
    """The box round each `Renderable` and `Label` that the latest frame showed, or round those of one entity."""
    sprites, shown = built_cache(world, Sprites), viewport(world)
    if sprites is None:
        return
    for sprite in sprites.ordered if entity is None else sprites.by_entity.get(entity, ()):
        if 0 < sprite.appearance.width < float("inf"):  # a tile layer has no edges
            yield _outline_of_sprite(sprite, shown)


def viewport(world: World) -> Viewport | None:
    """How the latest frame showed the world, or None if that was through no camera."""
    lens = built_cache(world, Lens)
    return lens.shown if lens else None


def entities_under(world: World, x: float, y: float) -> list[int]:
    """What is at a point, smallest first: so a backdrop never hides what stands on it."""
    hits = []
    for shape in (*starmap(outline_of, placed_colliders(world)), *joints(world), *pictures(world)):
        across = abs(x - shape.x) / max(shape.half_width, LEAST_TARGET)
        down = abs(y - shape.y) / max(shape.half_height, LEAST_TARGET)
        if shape.parts:
            margin = LEAST_TARGET if shape.half_width + shape.half_height < LEAST_TARGET else LEAST_MARGIN
            is_hit = any(contour.distance(x, y) <= margin for contour, _ in shape.parts)
        else:
            is_hit = across <= 1 and down <= 1 and not (shape.round and across * across + down * down > 1)
        if is_hit:
            hits.append((shape.half_width + shape.half_height, -shape.entity))
    return list(dict.fromkeys(-entity for _, entity in sorted(hits) if world.alive(-entity)))


def contacts(world: World) -> list[Collision]:
    """The pairs of shapes that are touching, and those that met and parted within the latest tick."""
    cache = world.try_resource(ContactCache)
    lasting = [touch_of(contact, contact.a, contact.b) for contact in cache.everything()] if cache else []
    pairs = {(min(each.a, each.b), max(each.a, each.b), each.cell) for each in lasting}
    started = world.events(CollisionStarted)
    return lasting + [each for each in started if (min(each.a, each.b), max(each.a, each.b), each.cell) not in pairs]


def count_entities(world: World) -> int:
    with world:
        return len(read_context())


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


def outline_of(entity: int, at: Any, degrees: float | None, shape: Any, role: str) -> Outline:
    radius, role = shape.radius, "sensor" if shape.sensor else role
    if shape.shape is None and not (shape.parts or any(shape.offset) or (degrees and not radius)):
        across, down = shape.width / 2 + radius, shape.height / 2 + radius
        return Outline(entity, at.x, at.y, across, down, radius > 0, role, (), degrees if radius else None)
    placed = [(contour.moved(at.x, at.y, degrees or 0.0), sensor) for contour, sensor in contours_of(shape)]
    return _round_parts(entity, role, [(contour, "sensor" if sensor else role) for contour, sensor in placed])


def _round_parts(entity: int, role: str, parts: list[tuple[Contour, str]]) -> Outline:
    lefts, tops, rights, bottoms = zip(*(bounds_of(each.corners, each.radius) for each, _ in parts), strict=True)
    across, down = (max(rights) - min(lefts)) / 2, (max(bottoms) - min(tops)) / 2
    return Outline(entity, min(lefts) + across, min(tops) + down, across, down, False, role, tuple(parts))


def _outline_of_sprite(sprite: Sprite, shown: Viewport | None) -> Outline:
    (x, y), scale = sprite.motion.position, 1 / sprite.zoom
    if shown is not None and sprite.hud:
        x, y = shown.across.place(x * shown.scale), shown.down.place(y * shown.scale)
        scale *= shown.scale / shown.zoom
    elif shown is not None and (sprite.parallax_x, sprite.parallax_y) != (1, 1):
        x = shown.across.place(shown.across.pixel(x, sprite.parallax_x))
        y = shown.down.place(shown.down.pixel(y, sprite.parallax_y))
    polygons, degrees = sprite.appearance.outline(sprite)
    parts = [(Contour(corners).moved(x, y, degrees, scale), "picture") for corners in polygons]
    outline = _round_parts(sprite.motion.entity, "picture", parts)
    return outline if degrees or sprite.appearance.figure else outline._replace(parts=())
