"""The shooter's components, the entities made of them, and the systems that are its rules."""

from dataclasses import dataclass
from enum import IntFlag, auto

from ecs_game import Camera, Input, MapObject, World
from ecs_game.components import Collider, Emitter, Lifetime, Position, Renderable, Timer, Tween, Velocity
from ecs_game.geometry import Point, Vector
from ecs_game.systems import TimerRang, collisions

CYAN, PINK, AMBER = "#5ee6f0", "#ff5c8a", "#ffc857"
HERO_SPEED, HERO_HEALTH, MOST_DRONES = 230, 30, 16


class Layer(IntFlag):
    WALL = auto()
    HERO = auto()
    ENEMY = auto()
    BULLET = auto()


@dataclass
class Hero:
    aim: float = 0  # degrees, clockwise from the right


@dataclass
class Nest:
    volleys: int = 0


class Drone:
    """Flies at the hero, and bursts on arrival."""


class Bullet:
    """Hurts the first thing that it meets. Its collider's mask says what that can be."""


@dataclass
class Health:
    points: int
    bounty: int = 0


@dataclass
class Score:
    points: int = 0


def spawn_hero(world: World, at: MapObject) -> None:
    body, look = Collider.circle(12, layer=Layer.HERO), Renderable(CYAN, z=3)
    cooldown = Timer(0.08, running=False)
    hero = world.spawn(Hero(), Health(HERO_HEALTH), Position(at.x, at.y), Velocity(), body, look, cooldown, Tween())
    world.resource(Camera).target = hero


def spawn_nest(world: World, at: MapObject) -> None:
    body, look = Collider.circle(26, layer=Layer.ENEMY), Renderable(PINK, size=(44, 44), outline=7, rounding=9, z=3)
    spin = Tween().to(Renderable, "rotation", 90, seconds=1.5, repeat=True)
    world.spawn(Nest(), Health(30, 500), Position(at.x, at.y), body, look, spin, Timer(0.35, repeat=True))


def spawn_drone(world: World, x: float, y: float) -> int:
    body, look = Collider.circle(10, layer=Layer.ENEMY), Renderable(AMBER, size=(17, 17), rounding=3, z=2)
    return world.spawn(Drone(), Health(2, 50), Position(x, y), Velocity(), body, look, Tween())


def spawn_bullet(world: World, at: Point, angle: float, *, target: Layer) -> int:
    speed, color = (700, CYAN) if target is Layer.ENEMY else (120, PINK)
    body = Collider.circle(4, sensor=True, layer=Layer.BULLET, mask=Layer.WALL | target)
    velocity = Velocity(Vector.from_angle(angle, speed))
    return world.spawn(Bullet(), Position(at), velocity, body, Renderable(color, z=1), Lifetime(500 / speed))


def steer_and_fire(world: World, dt: float) -> None:
    controls = world.resource(Input)
    pointer = world.resource(Camera).to_world(controls.pointer)
    for _, hero, position, velocity, cooldown in world.query(Hero, Position, Velocity, Timer):
        velocity.set(controls.direction() * HERO_SPEED)
        hero.aim = (pointer - position).angle
        if controls.held("fire") and not cooldown.running:
            cooldown.restart()
            spawn_bullet(world, position, hero.aim + world.random.uniform(-3, 3), target=Layer.ENEMY)


def fire_volleys(world: World, dt: float) -> None:
    for rang in world.events(TimerRang):
        if nest := world.try_get(rang.entity, Nest):
            position = world.get(rang.entity, Position)
            nest.volleys += 1
            for spoke in range(9):
                spawn_bullet(world, position, spoke * 40 + nest.volleys * 7.5, target=Layer.HERO)
            if nest.volleys % 8 == 0 and len(world.query(Drone)) < MOST_DRONES:
                spawn_drone(world, *position + Vector.from_angle(world.random.uniform(0, 360), 40))


def chase(world: World, dt: float) -> None:
    for _, _, prey in world.query(Hero, Position):
        for _, _, position, velocity, look in world.query(Drone, Position, Velocity, Renderable):
            velocity.set((prey - position).normalized() * 110)
            look.rotation = velocity.angle + 45


def hurt(world: World, entity: int, points: int) -> None:
    world.get(entity, Health).points -= points
    world.get(entity, Tween).to(Renderable, "opacity", 1, start=0.3, seconds=0.15)
    if world.has(entity, Hero):
        world.resource(Camera).shake(6)


def take_hits(world: World, dt: float) -> None:
    for hit in collisions(world, Bullet, Position):  # walls and bodies in one loop, so that the first one met counts
        world.despawn(hit.a)
        if world.has(hit.b, Health):
            hurt(world, hit.b, 1)
    for hit in collisions(world, Drone, Hero):
        world.add(hit.a, Health(0))
        hurt(world, hit.b, 2)


def die(world: World, dt: float) -> None:
    for entity, health, position, look in world.query(Health, Position, Renderable):
        if health.points <= 0:
            world.despawn(entity)
            world.resource(Score).points += health.bounty
            sparks = Emitter(Renderable(look.color, radius=3, z=4), burst=24, speed=(60, 280), drag=3)
            world.spawn(Position(position), sparks, Lifetime(0))
