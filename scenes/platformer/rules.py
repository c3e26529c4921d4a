"""The rules of the platformer. The standard systems do all the running, jumping and colliding."""

from ecs_game import Camera, World
from ecs_game.components import Animation, Character, Collider, Position, Renderable, TileLayer, Timer, Velocity
from ecs_game.geometry import Vector
from ecs_game.systems import TimerRang, collisions, entities_at, ray_cast

from .cast import FOOTING
from .level import is_water
from .media import LIT_LANTERN, TILE
from .parts import Coin, Enemy, Goal, Happened, Hero, Lantern, Layer, Lift, Run, Spring

STOMP_SPEED, HIGH_STOMP_SPEED, SPRING_SPEED, HURT_SPEED = 520, 900, 1250, 600  # upwards
DOWN_SECONDS, GRACE_SECONDS = 0.8, 1.5


def keep_time(world: World, dt: float) -> None:
    run = world.resource(Run)
    for _, _, character in world.query(Hero, Character):
        if not run.finished and (run.ticks or character.move or character.jump):
            run.ticks += 1


def move_lifts(world: World, dt: float) -> None:
    """A lift is moved by its velocity, so that it carries its riders."""
    for _, lift, position, velocity in world.query(Lift, Position, Velocity):
        x, y = lift.place_at((world.tick + 1) * dt)
        velocity.x, velocity.y = (x - position.x) / dt, (y - position.y) / dt


def patrol(world: World, dt: float) -> None:
    """An enemy turns at a wall or a ledge."""
    for _, _, character, (x, y) in world.query(Enemy, Character, Position):
        ahead = x + character.move * 22
        if character.on_wall == character.move or (character.on_floor and not is_ground_at(world, ahead, y)):
            character.move = -character.move


def is_ground_at(world: World, x: float, y: float) -> bool:
    top = (x, y - 20)  # a ray does not hit what it starts in
    return bool(ray_cast(world, top, (x, y + TILE), mask=FOOTING) or entities_at(world, top, mask=FOOTING))


def collect_coins(world: World, dt: float) -> None:
    for hit in collisions(world, Hero, Coin):
        if not (run := world.resource(Run)).finished:
            run.coins += 1
            announce(world, "coin", hit.b)
            world.despawn(hit.b)


def meet_enemies(world: World, dt: float) -> None:
    """Landing on an enemy defeats it, with a higher bounce if jump is held. Any other touch is a fall."""
    for hit in collisions(world, Hero, Enemy):
        if hit.normal.y < 0:
            world.get(hit.a, Velocity).y = -HIGH_STOMP_SPEED if world.get(hit.a, Character).jump else -STOMP_SPEED
            announce(world, "stomp", hit.b)
            world.despawn(hit.b)
        else:
            knock_down(world, hit.a, "hurt")


def bounce_on_springs(world: World, dt: float) -> None:
    for hit in collisions(world, Hero, Spring):
        world.get(hit.a, Velocity).y = -SPRING_SPEED
        world.get(hit.b, Animation).play("bounce", restart=True)
        announce(world, "spring", hit.b)


def light_lanterns(world: World, dt: float) -> None:
    for hit in collisions(world, Hero, Lantern):
        if not (lantern := world.get(hit.b, Lantern)).lit:
            lantern.lit, world.get(hit.b, Renderable).image = True, LIT_LANTERN
            world.get(hit.a, Hero).home = Vector(*world.get(hit.b, Position))
            announce(world, "lantern", hit.b)


def fall_in(world: World, dt: float) -> None:
    """Water is a fall, and so is leaving the level by its bottom. An enemy that does so is gone."""
    for hit in collisions(world, Hero, TileLayer):
        if is_water(world, hit.b, hit.cell):
            knock_down(world, hit.a, "splash")
    for entity, _, position in world.query(Character, Position):
        if position.y > world.resource(Run).bounds.bottom + TILE:
            if world.has(entity, Hero):
                knock_down(world, entity, "hurt")
            else:
                world.despawn(entity)


def come_back(world: World, dt: float) -> None:
    """The hero comes back faint, and enemies pass through it for a moment, since one may be standing there."""
    for rang in world.events(TimerRang):
        hero, look = world.get(rang.entity, Hero), world.get(rang.entity, Renderable)
        is_finished = world.resource(Run).finished
        world.get(rang.entity, Collider).mask = ~int(Layer.ENEMY) if hero.down or is_finished else ~0
        look.visible, look.opacity = True, 0.6 if hero.down else 1
        if hero.down:
            position, velocity = world.get(rang.entity, Position), world.get(rang.entity, Velocity)
            (position.x, position.y), velocity.x, velocity.y = hero.home, 0, 0
            hero.down, world.get(rang.entity, Character).player = False, not is_finished
            world.resource(Camera).target = rang.entity
            world.add(rang.entity, Timer(GRACE_SECONDS))


def reach_goal(world: World, dt: float) -> None:
    run = world.resource(Run)
    for hit in collisions(world, Hero, Goal):
        if not run.finished and not world.get(hit.a, Hero).down:
            run.finished = True
            take_control(world.get(hit.a, Character))
            world.get(hit.a, Collider).mask = ~int(Layer.ENEMY)
            announce(world, "finish", hit.b)


def knock_down(world: World, entity: int, how: str) -> None:
    """The hero drops out of the picture. It costs only time."""
    hero, run = world.get(entity, Hero), world.resource(Run)
    if hero.down:
        return
    hero.down = True
    run.falls += not run.finished
    take_control(world.get(entity, Character))
    world.get(entity, Collider).mask = 0
    world.get(entity, Velocity).y = -HURT_SPEED
    world.get(entity, Renderable).visible = how != "splash"
    world.add(entity, Timer(DOWN_SECONDS))
    world.resource(Camera).target = None
    announce(world, how, entity)


def take_control(character: Character) -> None:
    character.player, character.move, character.jump, character.drop = False, 0, False, False


def announce(world: World, what: str, entity: int) -> None:
    world.emit(Happened(what, *world.get(entity, Position)))
