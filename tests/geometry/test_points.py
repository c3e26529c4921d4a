"""Every function takes a place as one argument, of any type that holds two numbers."""

import pygame
import pytest

from ecs_game import Camera, Canvas, Input, World
from ecs_game.components import Position, Renderable, TileLayer
from ecs_game.geometry import Box, Vector, contains
from ecs_game.systems import entities_at, spawn_menu


def pointed(point):
    controls = Input()
    controls.move_pointer(point)
    return controls.pointer


def drawn(point):
    canvas = Canvas((40, 40))
    canvas.draw(Renderable("white", size=(2, 2)), point)
    return pygame.mask.from_threshold(canvas.surface, (255, 255, 255), (1, 1, 1)).get_bounding_rects()[0].center


def menu(point):
    world = World()
    return tuple(world.get(spawn_menu(world, point, ["Play"])[0], Position))


USES = [
    (pointed, (20, 30)),
    (drawn, (20, 30)),
    (menu, (20, 30)),
    (Camera().to_world, (-380, -270)),
    (Camera().to_screen, (420, 330)),
    (TileLayer(8).cell_at, (2, 3)),
    (lambda point: Canvas((40, 40)).to_pixel(point), (20, 30)),
    (lambda point: contains(Box(19, 29, 2, 2), point), True),
    (lambda point: entities_at(World(), point), []),
]


@pytest.mark.parametrize(("use", "expected"), USES)
def test_any_two_numbers_are_a_point(use, expected):
    for point in [(20, 30), [20, 30], Vector(20, 30), Position(20, 30), pygame.Vector2(20, 30)]:
        assert use(point) == expected


@pytest.mark.parametrize("use", [use for use, _ in USES])
def test_anything_else_is_refused(use):
    for point in [20, (1, 2, 3), "xy", None]:
        with pytest.raises(TypeError, match=r"is not a point. Give \(x, y\), a Vector or a Position."):
            use(point)
