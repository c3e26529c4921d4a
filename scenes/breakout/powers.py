"""Power-ups. A broken brick may drop a capsule, and the paddle catches it."""

from dataclasses import dataclass
from enum import Enum

from ecs_game import World
from ecs_game.components import Collider, Label, Lifetime, Position, Renderable, Velocity
from ecs_game.geometry import Box
from ecs_game.systems import collisions, entities_in

from ..theme import BLUE, GREEN, NIGHT, ORANGE
from .court import BALLS, CAPSULES, PADDLE_WIDTH, PADDLES, spawn_ball
from .parts import Ball, BallLost, Brick, BrickBroken, LevelCleared, MatchBegan, MatchEnded, Paddle
from .rules import send

DROP_CHANCE, MOST_CAPSULES = 0.16, 2
CAPSULE_SIZE, FALL_SPEED = (62, 20), 150
MOST_BALLS = 7
WIDE_PADDLE, GROWTH = 168, 4  # pixels, and pixels a tick


class Power(Enum):
    MULTI = "multi"
    WIDE = "wide"
    PIERCE = "pierce"


COLORS = {Power.MULTI: BLUE, Power.WIDE: GREEN, Power.PIERCE: ORANGE}
SECONDS = {Power.WIDE: 14, Power.PIERCE: 6}


@dataclass
class Capsule:
    power: Power


@dataclass
class InForce:
    """A power that lasts for its entity's `Lifetime`."""

    power: Power


@dataclass
class PowerCaught:
    power: Power
    x: float
    y: float


def in_force(world: World, power: Power) -> bool:
    return any(held.power is power for _, held in world.query(InForce))


def capsule_look(power: Power, z: int = 2) -> tuple[Renderable, Label]:
    return Renderable(COLORS[power], size=CAPSULE_SIZE, rounding=10, z=z), Label(power.name, NIGHT, size=12, z=z)


def spawn_capsule(world: World, power: Power, x: float, y: float) -> None:
    collider = Collider.box(*CAPSULE_SIZE, sensor=True, layer=CAPSULES, mask=PADDLES)
    out_of_sight = Lifetime((600 - y) / FALL_SPEED)
    world.spawn(Capsule(power), Position(x, y), Velocity(0, FALL_SPEED), collider, out_of_sight, *capsule_look(power))


def drop_capsules(world: World, dt: float) -> None:
    for broken in world.events(BrickBroken):
        if world.random.random() < DROP_CHANCE and len(world.query(Capsule)) < MOST_CAPSULES:
            spawn_capsule(world, world.random.choice(list(Power)), broken.x, broken.y)


def catch_capsules(world: World, dt: float) -> None:
    """A power that is caught again starts its time afresh."""
    for hit in collisions(world, Capsule, Paddle):
        power = world.get(hit.a, Capsule).power
        world.emit(PowerCaught(power, *world.get(hit.a, Position)))
        world.despawn(hit.a)
        for entity, held in world.query(InForce):
            if held.power is power:
                world.despawn(entity)
        if power in SECONDS:
            world.spawn(InForce(power), Lifetime(SECONDS[power]))


def split_balls(world: World, dt: float) -> None:
    """Two more balls rise from each."""
    for _ in (caught for caught in world.events(PowerCaught) if caught.power is Power.MULTI):
        places = [position for _, _, position in world.query(Ball, Position)]
        for x, y in places[: (MOST_BALLS - len(places)) // 2]:
            for side in (-1, 1):
                velocity = Velocity()
                send(world, velocity, side * world.random.uniform(0.3, 0.9), -1)
                spawn_ball(world, Ball(served=True), Position(x, y), velocity)


def size_paddle(world: World, dt: float) -> None:
    """The paddle waits to grow while a ball is in the way. Steering, which comes next, keeps it off the walls."""
    goal = WIDE_PADDLE if in_force(world, Power.WIDE) else PADDLE_WIDTH
    for _, _, (x, y), collider in world.query(Paddle, Position, Collider):
        if goal < collider.width:
            collider.width = max(collider.width - GROWTH, goal)
        elif goal > collider.width:
            width, height = min(collider.width + GROWTH, goal), collider.height
            if not entities_in(world, Box(x - width / 2, y - height / 2, width, height), mask=BALLS):
                collider.width = width


def soften_bricks(world: World, dt: float) -> None:
    """While the balls pierce, the bricks are sensors."""
    piercing = in_force(world, Power.PIERCE)
    for _, _, collider in world.query(Brick, Collider):
        if collider.sensor == piercing:
            break  # they change together
        collider.sensor = piercing


def end_powers(world: World, dt: float) -> None:
    """Nothing is carried over to the next life, level or match."""
    if any(world.events(event) for event in (BallLost, LevelCleared, MatchEnded, MatchBegan)):
        for entity, _ in [*world.query(Capsule), *world.query(InForce)]:
            world.despawn(entity)
