from ecs_game import Tile
from ecs_game.components import Position, TileLayer
from ecs_game.devtools.inspector import overlay, probe
from ecs_game.devtools.inspector.theme import ROLES
from ecs_game.graphics.backend import pygame
from ecs_game.graphics.panes import SurfacePane
from ecs_game.graphics.pictures.cache import PictureCache
from ecs_game.systems import add_standard_systems


def test_tiles_and_slopes_in_view_are_outlined(world):
    add_standard_systems(world)
    layer = TileLayer(32, [[Tile(slope=(0, 1)), Tile(color="red"), Tile(sensor=True), Tile(one_way=True)]])
    layer.fill(100, 0, 500, 500, Tile(solid=True))
    world.spawn(Position(100, 10), layer)
    world.step()
    surface = pygame.Surface((200, 60))
    overlay.Overlay(SurfacePane(surface), overlay.ScreenTransform(1, -90, 0), PictureCache()).draw_tiles(world)
    assert surface.get_at((26, 26)) == surface.get_at((120, 10)) == ROLES["static"]
    assert surface.get_at((90, 10)) == ROLES["sensor"]
    for bare in ((12, 10), (58, 10), (120, 42)):
        assert surface.get_at(bare) == (0, 0, 0, 255)
    assert len(list(probe.tiles(world, 90, 0, 290, 60))) == 3
