"""How a brick that takes several hits looks: a stud for each hit that is left, and a crack for each that it took."""

from itertools import pairwise

from ecs_game import World
from ecs_game.components import Collider, Label, Parent, Position, Renderable, Tween
from ecs_game.geometry import Vector

from ..theme import NIGHT, PAPER
from .parts import Brick, BrickCracked

CRACK_PLACES = (0.3, -0.32, 0.4, -0.2, 0.18, -0.41, 0.07, -0.08)  # from the middle, as shares of the brick's width
ZIGZAG = ((0.12, -0.43), (-0.1, -0.14), (0.1, 0.12), (-0.08, 0.43))  # as shares of its height


def studs(hits: int, shape: Collider) -> Label:
    return Label("\N{BULLET}" * hits, NIGHT, size=max(int(min(shape.height, 2 * shape.width / hits)), 1), opacity=0.8)


def crack_bricks(world: World, dt: float) -> None:
    for entity in (cracked.entity for cracked in world.events(BrickCracked) if world.alive(cracked.entity)):
        brick, shape = world.get(entity, Brick), world.get(entity, Collider)
        world.get(entity, Label).text = "\N{BULLET}" * brick.hits
        world.add(entity, Tween().to(Renderable, "color", brick.color, start=PAPER, seconds=0.2))
        earlier = sum(parent.entity == entity for _, parent in world.query(Parent)) // (len(ZIGZAG) - 1)
        across = CRACK_PLACES[earlier] * shape.width
        for start, end in pairwise((across + x * shape.height, y * shape.height) for x, y in ZIGZAG):
            _draw_line(world, entity, start, end)


def _draw_line(world: World, brick: int, start: tuple[float, float], end: tuple[float, float]) -> None:
    dx, dy = end[0] - start[0], end[1] - start[1]
    length, angle = round(Vector(dx, dy).length) + 1, round(Vector(dx, dy).angle)
    look = Renderable(NIGHT, size=(length, 2), rotation=angle, z=1)
    world.spawn(Position(), Parent(brick, (start[0] + dx / 2, start[1] + dy / 2)), look)
