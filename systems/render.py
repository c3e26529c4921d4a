"""Drawing the entities, and the questions about where they are drawn."""

from ecs_game import Canvas, World
from ecs_game.components import Label, Position, ProgressBar, Renderable, Slider, TextField, TileLayer, Toggle
from ecs_game.core.internals import store_of
from ecs_game.core.resources import built_cache
from ecs_game.geometry import Vector
from ecs_game.graphics.canvas import drawing_of
from ecs_game.graphics.sprites import Sprites

from ._physics import TYPES

_LOOKS = (TileLayer, Renderable, ProgressBar, Slider, Toggle, TextField, Label)


def render(world: World, dt: float) -> None:
    """Draw each `TileLayer`, `Renderable`, widget and `Label` through the `Camera`, by `z` and then by age."""
    drawing_of(world.resource(Canvas)).add_world(world.cache(_new_sprites), world)


def drawn_position(world: World, entity: int) -> Vector:
    """Where this frame draws an entity, part of the way through the latest tick. Call it in `Stage.DRAW`."""
    drawing, position = drawing_of(world.resource(Canvas)), world.get(entity, Position)
    motion = drawing.motion_of(world.cache(_new_sprites), world, entity)
    return Vector(*position) if motion is None else Vector(motion.x, motion.y)


def reset_interpolation(world: World, entity: int) -> None:
    """Have an entity and its children appear at once where this tick puts them, and not glide there."""
    world.get(entity, Position)  # which refuses what is no such entity
    sprites = built_cache(world, Sprites)
    if sprites is not None:
        sprites.motions.reset(entity)


def _new_sprites(world: World) -> Sprites:
    return Sprites(store_of(world), TYPES, _LOOKS)
