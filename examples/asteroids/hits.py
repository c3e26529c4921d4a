"""The systems for rocks, and for what hits what."""

from pieces import (
    COLORS,
    HEIGHT,
    MIDDLE,
    RADII,
    STONE,
    WIDTH,
    Layer,
    Rock,
    Seat,
    Ship,
    Shot,
    Wave,
    spawn_rock,
    spawn_sparks,
)

from ecs_game import Camera, PlaySound, World
from ecs_game.components import Collider, Label, Lifetime, Position, Renderable, ScreenAnchor, Tween, Velocity
from ecs_game.systems import apply_impulse, collisions

POINTS = {3: 20, 2: 50, 1: 100}  # by a rock's size


def seat_of(world: World, player: int) -> Seat:
    return next(seat for _, seat in world.query(Seat) if seat.player == player)


def send_waves(world: World, dt: float) -> None:
    if not world.query(Rock):
        wave, random = world.resource(Wave), world.random
        wave.number += 1
        fade = Tween().to(Label, "opacity", 0, seconds=1, delay=1)
        world.spawn(Label(f"Wave {wave.number}", STONE, size=36, hud=True), ScreenAnchor("top"), fade, Lifetime(2))
        for index in range(4 + wave.number):
            x, y, out = random.uniform(0, WIDTH), random.uniform(0, HEIGHT), RADII[3]
            start = [(-out, y), (WIDTH + out, y), (x, -out), (x, HEIGHT + out)][index % 4]
            spawn_rock(world, 3, start, (MIDDLE - start).angle + random.uniform(-25, 25))


def split(world: World, rock: int) -> None:
    size, position, heading = world.get(rock, Rock).size, world.get(rock, Position), world.get(rock, Velocity).angle
    if size > 1:
        for side in -1, 1:
            spawn_rock(world, size - 1, position, heading + side * world.random.uniform(20, 80))
    spawn_sparks(world, position, STONE, 8 * size)
    world.emit(PlaySound("sounds/split.wav", volume=0.3 + 0.1 * size))
    world.despawn(rock)


def land_shots(world: World, dt: float) -> None:
    for hit in collisions(world, Shot, Position):
        player = world.get(hit.a, Shot).player
        if rock := world.try_get(hit.b, Rock):
            rock.hits += 1
            if rock.hits == rock.size:
                seat_of(world, player).score += POINTS[rock.size]
                split(world, hit.b)
            else:
                world.get(hit.b, Tween).to(Renderable, "flash", (255, 255, 255, 0), start="white", seconds=0.25)
                spawn_sparks(world, hit.point, COLORS[player], 4)
                world.emit(PlaySound("sounds/chip.wav"))
        elif world.get(hit.b, Ship).player == player:
            continue
        else:  # the other player is not hurt, only shoved
            apply_impulse(world, hit.b, world.get(hit.a, Velocity) / 5)
        world.despawn(hit.a)


def wear_shields(world: World, dt: float) -> None:
    for _, ship, body, look in world.query(Ship, Collider, Renderable):
        ship.shield = max(0, ship.shield - dt)
        body.mask = Layer.SHIP | Layer.SHOT if ship.shield else ~Layer(0)
        look.flash = "white" if ship.shield % 0.3 > 0.15 else None


def crash(world: World, dt: float) -> None:
    for hit in collisions(world, Ship, Rock):
        seat = seat_of(world, world.get(hit.a, Ship).player)
        seat.lives -= 1
        seat.wait = 1.5
        spawn_sparks(world, world.get(hit.a, Position), COLORS[seat.player], 60)
        world.resource(Camera).shake(10)
        world.emit(PlaySound("sounds/wreck.wav", volume=0.6))
        world.despawn(hit.a)
        split(world, hit.b)
