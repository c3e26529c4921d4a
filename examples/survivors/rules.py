"""The systems that are the game's rules."""

from things import (
    BREEDS,
    ENEMY_RADIUS,
    RED,
    Bolt,
    Enemy,
    Gem,
    Gift,
    Grave,
    Hero,
    Night,
    spawn_bolt,
    spawn_enemy,
    spawn_gem,
    spawn_number,
)

from ecs_game import Camera, Input, PlaySound, World
from ecs_game.components import Position, ProgressBar, Renderable, Timer, Velocity
from ecs_game.geometry import Vector
from ecs_game.systems import TimerRang, collisions, flow_field, nearest_entity, touching

DAWN = 120  # seconds
RANGE, REACH = 320, 56  # how far the hero shoots, and from how far he picks up gems
AGILITY = 6  # how briskly enemies reach their speed, and so how hard they shove
GIFTS = ["More bolts", "Heavier bolts", "Piercing bolts", "Faster fire", "Swift boots", "Full health"]


def raise_the_dead(world: World, dt: float) -> None:
    """They rise ever faster, until the horde is complete."""
    night, chance = world.resource(Night), world.random
    night.seconds += dt
    due = int((6 + 1.5 * night.seconds) * dt + chance.random())
    for _ in range(min(due, night.horde - len(world.query(Enemy)))):
        _, _, grave = chance.choice(list(world.query(Grave, Position)))
        (breed,) = chance.choices(list(BREEDS), weights=[100, 10, night.seconds / 4])
        spawn_enemy(world, grave + Vector.from_angle(chance.uniform(0, 360), 12), breed)


def walk(world: World, dt: float) -> None:
    for _, hero, velocity, look in world.query(Hero, Velocity, Renderable):
        speed = hero.speed / 2 if hero.held else hero.speed
        velocity.set(world.resource(Input).direction() * speed)
        if velocity.x:
            look.flip_x = velocity.x < 0


def chase(world: World, dt: float) -> None:
    """One search serves the whole horde. Their colliders do the jostling."""
    for _, _, goal in world.query(Hero, Position):
        field = flow_field(world, goal, size=2 * ENEMY_RADIUS)
        with world.arrays(Enemy, Position, Velocity) as (_, enemy, position, velocity):
            x, y = field.directions(position.x, position.y)
            velocity.x += (x * enemy.speed - velocity.x) * AGILITY * dt
            velocity.y += (y * enemy.speed - velocity.y) * AGILITY * dt


def rang(world: World, name: str) -> list[int]:
    return [ring.entity for ring in world.events(TimerRang) if ring.name == name and world.alive(ring.entity)]


def shoot(world: World, dt: float) -> None:
    """A fan of bolts, of which the first flies straight at the nearest enemy."""
    for entity in rang(world, "shoot"):
        hero, position = world.get(entity, Hero), world.get(entity, Position)
        if (target := nearest_entity(world, position, Enemy, within=RANGE)) is not None:
            aim = (world.get(target, Position) - position).angle
            for bolt in range(hero.bolts):
                spawn_bolt(world, position, aim + 5 * (bolt + 1 if bolt % 2 else -bolt), hero)
            world.emit(PlaySound("assets/shoot.wav", volume=0.3))


def land_bolts(world: World, dt: float) -> None:
    for hit in collisions(world, Bolt, Position):  # walls and enemies in one loop, so that a wall shields
        bolt = world.get(hit.a, Bolt)
        bolt.hits_left -= 1
        if not bolt.hits_left or not world.has(hit.b, Enemy):
            world.despawn(hit.a)
        if world.has(hit.b, Enemy):
            wound(world, hit.b, bolt.damage + world.random.randint(-3, 3))


def wound(world: World, enemy: int, damage: int) -> None:
    health, position = world.get(enemy, ProgressBar), world.get(enemy, Position)
    health.value -= damage
    health.visible = True
    spawn_number(world, position, damage, "white")
    if health.value > 0:
        world.get(enemy, Renderable).flash = "white"
        world.add(enemy, Timer(0.1, "flash"))
    else:
        world.despawn(enemy)
        world.resource(Night).kills += 1
        if world.random.random() < 0.4:
            spawn_gem(world, position)


def end_flashes(world: World, dt: float) -> None:
    for enemy in rang(world, "flash"):
        world.get(enemy, Renderable).flash = None
        world.remove(enemy, Timer)


def bite(world: World, dt: float) -> None:
    """Each enemy that touches the hero takes a point of his health."""
    for entity, hero, position, health in world.query(Hero, Position, ProgressBar):
        hero.held = sum(world.has(touch.b, Enemy) for touch in touching(world, entity))
        if hero.held:
            health.value = max(0, health.value - hero.held)
            spawn_number(world, position, hero.held, RED)
            world.resource(Camera).shake(3)
            world.emit(PlaySound("assets/bite.wav"))


def gather(world: World, dt: float) -> None:
    for _, _, position in world.query(Hero, Position):
        if (gem := nearest_entity(world, position, Gem, within=REACH)) is not None:
            world.despawn(gem)
            world.resource(Night).gems += 1
            world.emit(PlaySound("assets/gem.wav", volume=0.5))


def take_gifts(world: World, dt: float) -> None:
    for gift in world.events(Gift):
        _, hero, health, reload = world.query(Hero, ProgressBar, Timer).single()
        match gift.name:
            case "More bolts":
                hero.bolts += 2
            case "Heavier bolts":
                hero.damage += 8
            case "Piercing bolts":
                hero.pierce += 2
            case "Faster fire":
                reload.seconds *= 0.75
            case "Swift boots":
                hero.speed += 30
            case "Full health":
                health.value = health.maximum
