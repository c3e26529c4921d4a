"""Aiming, shooting, and the stone's dive."""

from ecs_game import Input, World
from ecs_game.components import Collider, Damping, Lifetime, Position, Renderable, Velocity
from ecs_game.geometry import Vector
from ecs_game.systems import collisions

from ..theme import PAPER, SLATE
from .levels import body
from .parts import POUCH, Dived, InLevel, Shot, Siege, Sling, Stone, Trail

TOP_SPEED = 720
LONGEST_PULL = 90  # pixels
LEAST_POWER = 0.2  # letting go of a shorter pull takes the shot back
STONE_RADIUS = 12
DIVE_SPEED = 900
RELOAD = 0.7  # seconds, from the end of a flight


def is_loaded(world: World) -> bool:
    siege = world.resource(Siege)
    return siege.stones > 0 and not (siege.result or siege.since_goblin or world.resource(Sling).reload)


def launch_velocity(sling: Sling) -> Vector:
    return Vector.from_angle(sling.degrees, sling.power * TOP_SPEED)


def aim_and_shoot(world: World, dt: float) -> None:
    """The mouse pulls from wherever it took hold, and shoots when it lets go."""
    controls, sling = world.resource(Input), world.resource(Sling)
    if not is_loaded(world):
        sling.grip = None
    elif sling.grip is not None:
        pull = sling.grip - controls.pointer
        sling.degrees, sling.power = pull.angle, min(pull.length / LONGEST_PULL, 1)
        if not controls.held("pull"):
            sling.grip = None
            if sling.power >= LEAST_POWER and controls.just_released("pull"):
                shoot(world)
            else:
                sling.degrees, sling.power = Sling.degrees, Sling.power
    elif controls.just_pressed("pull"):
        sling.grip = controls.pointer
    else:
        if turn := controls.axis("vertical"):
            sling.degrees = min(max(sling.degrees + 40 * turn * dt, -89), 45)
        sling.power = min(max(sling.power + 0.5 * controls.axis("horizontal") * dt, LEAST_POWER), 1)
        if controls.just_pressed("fire"):
            shoot(world)


def shoot(world: World) -> None:
    siege, sling = world.resource(Siege), world.resource(Sling)
    collider = Collider.circle(STONE_RADIUS, mass=3, friction=0.6, bounce=0.2)
    stone = body(world, *POUCH, collider, Stone(), Renderable(PAPER, z=1))
    world.add(stone, Velocity(*launch_velocity(sling)))
    for dot, _ in world.query(Trail):
        world.despawn(dot)
    siege.stones, siege.since_shot, siege.calm, sling.reload = siege.stones - 1, 0, 0, RELOAD
    world.emit(Shot())


def fly(world: World, dt: float) -> None:
    """A stone leaves a trail and can dive once. The sling is reloaded when its flight has ended."""
    controls, sling = world.resource(Input), world.resource(Sling)
    sling.reload = max(sling.reload - dt, 0)
    for _, stone, position, velocity in world.query(Stone, Position, Velocity):
        if not stone.flying:
            continue
        sling.reload = RELOAD
        if world.tick % 4 == 0:
            world.spawn(InLevel(), Trail(), Position(*position), Renderable(SLATE, radius=2, z=-1))
        if not stone.dived and (controls.just_pressed("pull") or controls.just_pressed("fire")):
            stone.dived, velocity.x, velocity.y = True, velocity.x / 5, DIVE_SPEED
            world.emit(Dived())


def land(world: World, dt: float) -> None:
    for hit in collisions(world, Stone, Collider):
        for entity in (hit.a, hit.b):
            if (stone := world.try_get(entity, Stone)) and stone.flying:
                stone.flying = False
                world.add(entity, Damping(angular=3))
                world.add(entity, Lifetime(5))
