from ecs_game import Camera, Scene
from ecs_game.components import Collider, Position, Renderable
from ecs_game.devtools.inspector.theme import ROLES
from ecs_game.systems import add_standard_systems


class FarAway(Scene):
    def setup(self, world):
        add_standard_systems(world)
        world.add_resource(Camera(5000, 0, zoom=2))
        world.spawn(Position(5050, 0), Collider.box(20, 20))
        world.spawn(Position(700, 400), Renderable(size=(20, 20), hud=True))
        world.spawn(Position(2500, 50), Renderable(size=(20, 20), parallax=0.5))


def test_shapes_and_picking_follow_the_camera(window):
    player = window(FarAway(), (800, 600))
    player.frames(2)
    assert ROLES["static"] in player.colors_in(479, 300, 3, 1)
    for entity, point in enumerate([(517, 317), (708, 408), (417, 417)], 1):
        player.click(*point)
        assert player.inspector.playback.selected == entity
    player.click(714, 400)
    assert player.inspector.playback.selected is None
