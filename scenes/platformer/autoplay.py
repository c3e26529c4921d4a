"""A player for the platformer. It only presses actions, as a person does, and it remembers nothing between ticks.

It heads for the flag. Where the way is not clear it traces the jumps that it could make, and waits until one is safe.
"""

import math
from dataclasses import dataclass

from ecs_game import Input, World
from ecs_game.components import Character, Position, Velocity
from ecs_game.geometry import Box, Vector
from ecs_game.systems import ray_cast, shape_cast

from ..theme import hold
from .cast import FOOTING, GRAVITY, HERO_HEIGHT, HERO_WIDTH
from .level import is_water
from .media import TILE
from .parts import Enemy, Goal, Hero, Layer, Lift, Run

STEP = 0.05  # seconds between the points of a traced flight
FORESIGHT = 30  # steps
PUSHES = (FORESIGHT, 12, 10, 8, 6, 4, 2, 0)  # for how many steps of a flight to keep running, the boldest first
EDGE = 40  # pixels ahead at which to look for the ground
WARY = 150  # pixels from an enemy
NUDGE = 0.5  # pixels, to start a cast clear of a surface


@dataclass
class View:
    """What the player can see in one tick. `way` is -1 or 1: the side that the flag is on."""

    world: World
    character: Character
    position: Position
    velocity: Velocity
    way: int


def play(world: World) -> None:
    _, hero, character, position, velocity = next(world.query(Hero, Character, Position, Velocity))
    flag = next((flag.x for _, _, flag in world.query(Goal, Position)), math.inf)
    view = View(world, character, position, velocity, 1 if flag > position.x else -1)
    if hero.down or world.resource(Run).finished:
        run = jump = False
    elif character.on_floor:
        run, jump = _on_foot(view)
        jump = jump and not world.resource(Input).held("jump")  # a new jump needs a new press
    else:
        run, jump = _best_push(view, velocity.y, -math.inf) != 0, velocity.y < 0
    hold(world, left=run and view.way < 0, right=run and view.way > 0, jump=jump, autoplay=True)


def _on_foot(view: View) -> tuple[bool, bool]:
    """Whether to run, and whether to jump."""
    world, (x, y), way = view.world, view.position, view.way
    ahead = x + way * EDGE
    ground = ray_cast(world, (ahead, y - TILE / 2), (ahead, y + 1.5 * TILE), mask=FOOTING, sensors=True)
    wall = ray_cast(world, (x, y), (x + way * 1.2 * TILE, y), mask=Layer.GROUND)
    is_firm = ground is not None and not is_water(world, ground.entity, ground.cell)
    is_walled = wall is not None and abs(wall.normal.x) > 0.9
    is_guarded = any(0 < (at.x - x) * way < WARY and abs(at.y - y) < TILE for _, _, at in world.query(Enemy, Position))
    if is_firm and not is_walled and not is_guarded:
        return True, False
    push = _best_push(view, -math.sqrt(2 * GRAVITY * view.character.jump_height), EDGE)
    return bool(push), push is not None


def _best_push(view: View, fall: float, least_gain: float) -> int | None:
    """The longest push that ends safely, and at least this many pixels nearer to the flag."""
    for push in PUSHES:
        landing = _landing(view, fall, push)
        if landing is not None and (landing.x - view.position.x) * view.way >= least_gain:
            return push
    return None


def _landing(view: View, fall: float, push: int) -> Vector | None:
    """Trace a flight. None means that it ends badly."""
    world, (x, y), speed = view.world, view.position, view.velocity.x
    y -= NUDGE
    floor = None if view.character.floor is None else world.try_get(view.character.floor, Velocity)
    # A jump keeps the speed of the platform that it leaves. That cannot be seen in the air, so count only a hindrance.
    hindrance = 0 if floor is None else min(floor.x * view.way, 0)
    most = view.character.air_acceleration * STEP
    for step in range(FORESIGHT):
        wanted = view.way * (hindrance + (view.character.speed if step < push else 0))
        before, speed = speed, min(max(wanted, speed - most), speed + most)
        end = Vector(x + (before + speed) / 2 * STEP, y + (fall + GRAVITY * STEP / 2) * STEP)
        fall += GRAVITY * STEP
        if _meets_enemy(world, end, (step + 1) * STEP):
            return None
        if _boards_lift(view, y, end, (step + 1) * STEP):
            return end
        body = Box(x - HERO_WIDTH / 2, y - HERO_HEIGHT / 2, HERO_WIDTH, HERO_HEIGHT)
        hit = shape_cast(world, body, end, mask=Layer.GROUND, sensors=True)
        if hit is None:
            x, y = end
        elif is_water(world, hit.entity, hit.cell):
            return None
        elif hit.normal.y < -0.5:
            return end if _has_room(world, end.x, hit.point.y) else None
        elif hit.normal.y > 0.5:
            x, y, fall = end.x, hit.point.y + HERO_HEIGHT / 2 + NUDGE, 0
        else:
            y, speed = end.y, 0
    return None


def _has_room(world: World, x: float, y: float) -> bool:
    """Whether there is ground under both feet, and some to spare."""
    feet = (x - HERO_WIDTH / 2, x + HERO_WIDTH / 2)
    return all(ray_cast(world, (foot, y - TILE), (foot, y + TILE), mask=Layer.GROUND) for foot in feet)


def _meets_enemy(world: World, place: Vector, seconds: float) -> bool:
    return any(
        abs(at.x + velocity.x * seconds - place.x) < 48 and abs(at.y - place.y) < 46
        for _, _, at, velocity in world.query(Enemy, Position, Velocity)
    )


def _boards_lift(view: View, from_y: float, end: Vector, seconds: float) -> bool:
    """A hop that ends on the lift that it starts from does not count: riding is safer."""
    then = view.world.tick / view.world.tick_rate + seconds
    standing = HERO_HEIGHT / 2 + 10  # from the middle of a lift to that of its rider
    for entity, lift in view.world.query(Lift):
        if entity == view.character.floor:
            continue
        before, after = lift.place_at(then - STEP), lift.place_at(then)
        if abs(after.x - end.x) < TILE * 0.75 and from_y + standing <= before.y and end.y + standing >= after.y:
            return True
    return False
