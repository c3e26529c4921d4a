"""Doors, embers and bats."""

from state import HEARTS, Bat, Door, Ember, Hero, Travel, Walker
from story import TOO_DARK

from ecs_game import PlaySound, World
from ecs_game.components import Position, Renderable, Timer, Velocity
from ecs_game.systems import collisions, nearest_entity


def use_doors(world: World, dt: float) -> None:
    for hit in collisions(world, Walker, Door):
        world.emit(Travel(world.get(hit.b, Door).to, "door") if world.resource(Hero).lantern else TOO_DARK)


def take_embers(world: World, dt: float) -> None:
    for hit in collisions(world, Walker, Ember):
        world.resource(Hero).embers.append(world.get(hit.b, Ember).place)
        world.despawn(hit.b)
        world.emit(PlaySound("assets/ember.wav"))


def hurry_bats(world: World, dt: float) -> None:
    for _, _, velocity in world.query(Bat, Velocity):
        velocity.set(velocity.normalized() * (90 + 45 * len(world.resource(Hero).embers)))


def bite(world: World, dt: float) -> None:
    hero = world.resource(Hero)
    _, _, position, safe, look = world.query(Walker, Position, Timer, Renderable).single()
    if not safe.running and nearest_entity(world, position, Bat, within=28) is not None:
        hero.hearts -= 1
        safe.restart()
        world.emit(PlaySound("assets/bite.wav"))
    look.flash = "white" if safe.running and world.tick % 12 < 6 else None
    if not hero.hearts:
        hero.hearts, hero.embers = HEARTS, []
        world.emit(Travel("village", "fainted"))
