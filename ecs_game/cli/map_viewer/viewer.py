"""The scene of `ecs-game map`."""

from dataclasses import dataclass

from ecs_game import Camera, Input, Quit, Scene, Window, World
from ecs_game.components import Label, Position, Renderable
from ecs_game.geometry import Vector
from ecs_game.systems import add_standard_systems
from ecs_game.systems.spawning.tiled_entities import spawn_read_map  # type: ignore[import-not-found]

from ...maps.tiled.reader import TiledMap

WIDTH, HEIGHT = 1024, 704
SPEED = 700  # screen pixels a second
ZOOMS = (0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8)
HELP = "Arrows or drag  scroll      Wheel or + -  zoom      F3  colliders      Esc  quit"
ACTIONS = {
    "drag": ("mouse_left", "mouse_middle"),
    "closer": ("wheel_up", "equals", "keypad_plus"),
    "further": ("wheel_down", "minus", "keypad_minus"),
    "quit": ("escape",),
}


@dataclass
class Drag:
    pointer: Vector  # where it was a tick ago


def move_view(world: World, dt: float) -> None:
    controls, camera, drag = world.resource(Input), world.resource(Camera), world.resource(Drag)
    across, down = controls.axis("horizontal") * SPEED * dt, controls.axis("vertical") * SPEED * dt
    if controls.held("drag") and not controls.just_pressed("drag"):
        across, down = across + drag.pointer.x - controls.pointer.x, down + drag.pointer.y - controls.pointer.y
    drag.pointer = controls.pointer
    camera.x += across / camera.zoom
    camera.y += down / camera.zoom
    if controls.just_pressed("closer"):
        camera.zoom = min((zoom for zoom in ZOOMS if zoom > camera.zoom), default=camera.zoom)
    if controls.just_pressed("further"):
        camera.zoom = max((zoom for zoom in ZOOMS if zoom < camera.zoom), default=camera.zoom)
    if controls.just_pressed("quit"):
        world.emit(Quit())


def viewer_of(tiled: TiledMap, collide: bool = True) -> Scene:
    """A scene that shows this map."""

    class MapViewer(Scene):
        window = Window(
            title=tiled.node.path.name, size=(WIDTH, HEIGHT), background=tiled.background or "#30343c", smooth=False
        )

        def setup(self, world: World) -> None:
            add_standard_systems(world)
            for action, keys in ACTIONS.items():
                world.resource(Input).bind(action, *keys)
            bounds = spawn_read_map(world, tiled, {}, collide=collide)[0].bounds
            fitting = [zoom for zoom in ZOOMS if bounds.width * zoom <= WIDTH and bounds.height * zoom <= HEIGHT]
            world.add_resource(Camera(*bounds.center, zoom=max([1, *fitting]), limits=bounds))
            world.add_resource(Drag(Vector(0, 0)))
            world.add_system(move_view)
            bar = Renderable("black", size=(WIDTH, 24), opacity=0.6, hud=True)
            world.spawn(Position(WIDTH / 2, HEIGHT - 12), bar, Label(HELP, size=14, hud=True))

    return MapViewer()
