"""Plays the game, for --autoplay and the tests."""

from things import Enemy, Gem, Hero, Layer

from ecs_game import Input, World
from ecs_game.components import Position
from ecs_game.geometry import Circle, Vector
from ecs_game.systems import entities_in, find_path, nearest_entity, shape_cast

STEPS = [Vector.from_angle(degrees, 50) for degrees in range(0, 360, 45)]


def dodge_and_gather(world: World) -> None:
    """Of eight ways, take one that has few enemies and leads to a gem, or else to a fight."""
    if world.tick % 6:
        return
    _, _, hero = world.query(Hero, Position).single()
    goal = nearest_entity(world, hero, Gem) or nearest_entity(world, hero, Enemy)
    path = find_path(world, hero, world.get(goal, Position), size=18) if goal else None
    lure = (path[0] - hero).normalized() if path else Vector(0, 0)

    def danger(step: Vector) -> float:
        if shape_cast(world, Circle(hero.x, hero.y, 8), hero + step, mask=Layer.WALL):
            return 1000
        return len(entities_in(world, Circle(*(hero + step), 45), mask=Layer.ENEMY)) - lure.dot(step) / 60

    step, controls = min(STEPS, key=danger), world.resource(Input)
    for action, push in {"left": -step.x, "right": step.x, "up": -step.y, "down": step.y}.items():
        (controls.press if push > 1 else controls.release)(action)


def choose_the_first(world: World) -> None:
    controls = world.resource(Input)
    (controls.press if world.tick % 20 == 19 else controls.release)("choose")
