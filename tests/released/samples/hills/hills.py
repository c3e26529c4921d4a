"""Run over the hills, ride the ferry and the lift, and take the gems."""

from dataclasses import dataclass

from ecs_game import Camera, Input, Scene, Stage, Window, run
from ecs_game.components import (
    Acceleration,
    Character,
    Collider,
    Emitter,
    Lifetime,
    Parent,
    Position,
    Renderable,
    Timer,
    Tween,
    Velocity,
)
from ecs_game.systems import TimerRang, TweenEnded, add_standard_systems, collisions, spawn_tiled_map


@dataclass
class Hero:
    gems: int = 0
    jumps: int = 0


class Gem: ...


def spawn_hero(world, thing):
    legs = Character(speed=130, jump_height=56, player=True, jump_action="jump")
    body = Collider.box(10, 14)
    look = Renderable("tomato", rounding=3, z=2)
    hero = world.spawn(Hero(), legs, Position(thing.x, thing.y), Velocity(), Acceleration(0, 1100), body, look)
    world.spawn(Position(thing.x, thing.y - 9), Parent(hero, (0, -9)), Renderable("white", size=(12, 4), z=3))


def spawn_walker(world, thing):
    """It has a layer of its own, so it meets the ground and not the hero."""
    body = Collider.circle(6, layer=2)
    world.spawn(Character(speed=50), Position(thing.x, thing.y), Velocity(), Acceleration(0, 1100), body,
                Renderable("orchid", z=1), Timer(2.2, "turn", repeat=True))


def spawn_gem(world, thing):
    pulse = Tween().to(Renderable, "scale", 1.4, seconds=0.4, ease="in_out", yoyo=True, repeat=True)
    world.spawn(Gem(), Position(thing.x, thing.y), Collider.circle(5, sensor=True), Renderable(image=thing.image), pulse)


def spawn_ferry(world, thing):
    speed = thing.properties["speed"]
    swing = Tween().to(Velocity, "x", -speed, seconds=2, ease="in_out", yoyo=True, repeat=True)
    deck = Collider.box(thing.bounds.width, thing.bounds.height, kinematic=True)
    world.spawn(Position(thing.x, thing.y), Velocity(speed, 0), deck, Renderable("burlywood"), swing)


def spawn_lift(world, thing):
    deck = Collider.box(thing.bounds.width, thing.bounds.height, kinematic=True, one_way=True)
    world.spawn(Position(thing.x, thing.y), Velocity(0, -40), deck, Renderable("skyblue"), Timer(1.5, "turn", repeat=True))


def spawn_torch(world, thing):
    flame = Emitter(Renderable("gold", radius=2), rate=14, direction=-90, spread=40, speed=(20, 40), end_color="red")
    world.spawn(Position(thing.x, thing.y), flame)


def turn_round(world, dt):
    for rang in world.events(TimerRang):
        if world.has(rang.entity, Character):
            world.get(rang.entity, Character).facing *= -1
        else:
            world.get(rang.entity, Velocity).y *= -1
    for _, walker in world.query(Character, without=Hero):
        walker.move = walker.facing


def take_gems(world, dt):
    for hit in collisions(world, Hero, Gem):
        world.get(hit.a, Hero).gems += 1
        world.remove(hit.b, Collider)
        at = world.get(hit.b, Position)
        away = Tween().to(Position, "y", at.y - 24, seconds=0.5, ease="out_back")
        world.add(hit.b, away.to(Renderable, "opacity", 0, seconds=0.3, delay=0.3))
        sparks = Emitter(Renderable("cyan", size=(3, 3), z=4), burst=8, drag=2, acceleration=(0, 200), end_scale=0.3)
        world.spawn(Position(at.x, at.y), sparks, Lifetime(0))
        world.resource(Camera).shake(2)
    for ended in world.events(TweenEnded):
        if ended.field == "opacity":
            world.despawn(ended.entity)


def count_jumps(world, dt):
    for _, hero, legs in world.query(Hero, Character):
        hero.jumps += legs.jumped


class Hills(Scene):
    window = Window(title="Hills", size=(640, 360), background="#1c2541", smooth=False)

    def setup(self, world):
        world.add_resource(Input({"jump": "space"}))
        add_standard_systems(world)
        world.add_system(turn_round)
        world.add_system(take_gems, Stage.REACT)
        world.add_system(count_jumps, Stage.REACT)
        spawners = {"hero": spawn_hero, "walker": spawn_walker, "gem": spawn_gem, "ferry": spawn_ferry,
                    "lift": spawn_lift, "torch": spawn_torch}
        level = spawn_tiled_map(world, "hills.tmx", spawners)
        [(hero, _)] = world.query(Hero)
        world.get(hero, Collider).mask = 1
        world.add_resource(Camera(target=hero, zoom=2, dead_zone=(30, 40), smoothing=0.1, limits=level.bounds))

    def status(self, world):
        [(_, hero)] = world.query(Hero)
        return {"gems": hero.gems, "jumps": hero.jumps}


if __name__ == "__main__":
    run(Hills())
