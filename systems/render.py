from ecs_game import Canvas, World
from ecs_game.components import (
    AngularVelocity,
    Collider,
    Label,
    Position,
    ProgressBar,
    Renderable,
    Rotation,
    Slider,
    TextField,
    TileLayer,
    Toggle,
    Velocity,
)
from ecs_game.core.internals import store_of
from ecs_game.graphics.sprites import Sprites


def render(world: World, dt: float) -> None:
    """Draw each `TileLayer`, `Renderable`, widget and `Label` through the `Camera`, by `z` and then by age."""
    world.resource(Canvas)._draw_sprites(world.cache(_new_sprites), world)


def _new_sprites(world: World) -> Sprites:
    looks = (TileLayer, Renderable, ProgressBar, Slider, Toggle, TextField, Label)
    return Sprites(store_of(world), Position, Velocity, Collider, Rotation, AngularVelocity, *looks)
