"""The `intersection` demo: pure geometry, with no colliders."""

import math
from dataclasses import astuple
from typing import Any

from ecs_game import Canvas, Input, Scene, Stage, World
from ecs_game.components import Label, Position, Renderable
from ecs_game.geometry import Box, Vector, intersection
from ecs_game.systems import add_standard_systems

from .theme import BLUE, MIST, PANEL, PAPER, SLATE, YELLOW, add_frame, add_grid, window_for

__all__ = ["Cursor", "Intersection"]

SIZE = 40
TARGET = Box(300, 300, SIZE, SIZE)
EXHIBIT_X, EXHIBIT_Y, MAGNIFICATION = 650, 300, 4


class Cursor:
    """Marks the box on the pointer."""


def follow_pointer(world: World, dt: float) -> None:
    for _, _, position in world.query(Cursor, Position):
        position.x, position.y = world.resource(Input).pointer


def cursor_box(world: World) -> Box:
    _, _, position = next(world.query(Cursor, Position))
    return Box(position.x - SIZE / 2, position.y - SIZE / 2, SIZE, SIZE)


def draw_intersection(world: World, dt: float) -> None:
    canvas, cursor = world.resource(Canvas), cursor_box(world)
    canvas.draw(Renderable(BLUE, size=(SIZE, SIZE)), cursor.center)
    shared = intersection(cursor, TARGET)
    if shared is None:
        canvas.draw(Label("No collision", MIST, size=30), (320, 150))
        canvas.draw(Label("empty", SLATE, size=16), (EXHIBIT_X, EXHIBIT_Y))
        return
    canvas.draw(Label("Collision", YELLOW, size=30), (320, 150))
    canvas.draw(Renderable(YELLOW, size=(shared.width, shared.height)), shared.center)
    enlarged = (shared.width * MAGNIFICATION, shared.height * MAGNIFICATION)
    canvas.draw(Renderable(YELLOW, size=enlarged), (EXHIBIT_X, EXHIBIT_Y))
    canvas.draw(Label(f"{shared.width:.3g} x {shared.height:.3g}", PAPER, size=22), (EXHIBIT_X, EXHIBIT_Y + 108))


class Intersection(Scene):
    """See the rectangle that two boxes share."""

    window = window_for("Intersection")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        add_frame(world, "Intersection", "Mouse  move the box")
        add_grid(world)
        world.resource(Input).move_pointer((400, 300))
        world.add_system(follow_pointer)
        world.add_system(draw_intersection, Stage.DRAW)
        world.spawn(Cursor(), Position(400, 300))
        world.spawn(Position(*TARGET.center), Renderable(SLATE, size=(SIZE, SIZE)))
        world.spawn(Position(EXHIBIT_X, EXHIBIT_Y + 4), Renderable(PANEL, size=(220, 280), rounding=14))
        heading = Label(f"Intersection, {MAGNIFICATION} times as large", MIST, size=13)
        world.spawn(Position(EXHIBIT_X, EXHIBIT_Y - 110), heading)

    def status(self, world: World) -> dict[str, Any]:
        shared = intersection(cursor_box(world), TARGET)
        return {"colliding": shared is not None, "intersection": shared and list(astuple(shared))}

    def autoplay(self, world: World) -> None:
        x, y = TARGET.center
        degrees = math.degrees(world.tick / 60)
        across, down = Vector.from_angle(degrees, 70).x, Vector.from_angle(1.7 * degrees, 30).y
        world.resource(Input).move_pointer((round(x + across), round(y + down)))
