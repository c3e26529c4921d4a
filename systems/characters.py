"""The two halves of the character controller: one acts before the move, and one looks round after it."""

import math

from ecs_game import Input, World
from ecs_game.components import Acceleration, Character, Collider, Position, Velocity
from ecs_game.errors import MissingError
from ecs_game.geometry import Vector
from ecs_game.physics.body import Body
from ecs_game.physics.ledger import Ledger
from ecs_game.physics.tolerances import CONTACT_MARGIN, FLOOR_COSINE

from ._space import space_of

LAUNCH_SPEED = 1.0  # pixels a second; set rising faster than its floor by this much, a character leaves it
DROP_DEPTH = 2 * CONTACT_MARGIN  # pixels; this far down, it is no longer above a one-way platform
STILL = Vector(0.0, 0.0)
SETTINGS = [
    "speed",
    "jump_height",
    "acceleration",
    "air_acceleration",
    "fall_speed",
    "jump_cut",
    "coyote_time",
    "jump_buffer",
]


def control_characters(world: World, dt: float) -> None:
    """Turn each `Character`'s `move`, `jump` and `drop` into its `Velocity`. It runs just before `movement`."""
    for entity, character in world.query(Character):
        velocity, gravity = _checked_parts(world, entity, character)
        if character.player:
            _read_input(world.resource(Input), character)
        if character.on_floor and velocity.y < character._carry.y - LAUNCH_SPEED:
            character.on_floor, character._coyote_left = False, 0.0
        _run(world, entity, character, velocity, dt)
        _jump(character, velocity, gravity, dt)
        if character.on_floor and character.drop:
            _drop(world, entity, character)
        if not character.on_floor:
            velocity.y = min(velocity.y, character.fall_speed - gravity * dt)
        space_of(world).walkers[entity] = character.on_floor


def sense_characters(world: World, dt: float) -> None:
    """Note the floor, wall and ceiling that each `Character` has ended the tick on. It runs just after `response`."""
    for entity, character, velocity in world.query(Character, Velocity):
        touches = _solid_touches(world, entity)
        floor = _floor_of(world, entity, touches)
        walls = [normal.x for _, normal in touches if abs(normal.y) <= FLOOR_COSINE]
        wanted = [x for x in walls if x * character.facing < 0] or walls
        character.on_wall = 0 if not wanted else -1 if wanted[0] > 0 else 1
        character.on_ceiling = any(normal.y > FLOOR_COSINE for _, normal in touches)
        carry = character._carry
        if carry.x * character.on_wall > 0:  # the wall has taken that speed away
            carry = Vector(velocity.x, carry.y)
        rebounding = floor is not None and velocity.y < _velocity_of(world, floor).y - abs(velocity.x) - LAUNCH_SPEED
        if floor is None or (rebounding and not character.on_floor):
            character.on_floor, character.floor = False, None
        else:
            character.on_floor, character.floor = True, floor
            carry = Vector(carry.x, _velocity_of(world, floor).y)
            velocity.y = carry.y  # what a slope added must not throw it off the top
        character._carry = carry


def _checked_parts(world: World, entity: int, character: Character) -> tuple[Velocity, float]:
    velocity, pull = world.try_get(entity, Velocity), world.try_get(entity, Acceleration)
    if velocity is None or pull is None:
        missing = "Velocity()" if velocity is None else "Acceleration(0, 1800), which is its gravity"
        raise MissingError(f"Entity {entity} has a Character, and so needs more. Add {missing}.")
    for name in SETTINGS:
        value = getattr(character, name)
        if not (isinstance(value, int | float) and value >= 0):
            raise ValueError(f"Entity {entity}: Character.{name} is {value!r}. Give a number, 0 or more.")
    return velocity, max(pull.y, 0.0)


def _read_input(controls: Input, character: Character) -> None:
    character.move = controls.axis(character.move_axis)
    character.jump = controls.held(character.jump_action)
    character.drop = character.drop_action is not None and controls.held(character.drop_action)
    if controls.just_pressed(character.jump_action):  # even if it was let go only since the last tick
        character._jump_held = False
    elif controls._is_carried_over(character.jump_action):  # such as the key that closed a menu
        character._jump_held = True


def _run(world: World, entity: int, character: Character, velocity: Velocity, dt: float) -> None:
    own = velocity.x - character._carry.x
    if character.on_floor:
        # Asked again, as a platform may have turned since the last tick ended.
        floor = _floor_of(world, entity, _solid_touches(world, entity))
        character._carry = STILL if floor is None else _velocity_of(world, floor)
        velocity.y = character._carry.y
    if character.move:
        character.facing = 1 if character.move > 0 else -1
    wanted = min(max(character.move, -1.0), 1.0) * character.speed
    most = (character.acceleration if character.on_floor else character.air_acceleration) * dt
    velocity.x = min(max(wanted, own - most), own + most) + character._carry.x


def _jump(character: Character, velocity: Velocity, gravity: float, dt: float) -> None:
    pressed, character._jump_held = character.jump and not character._jump_held, character.jump
    wants, can = pressed or character._buffer_left > dt / 2, character.on_floor or character._coyote_left > dt / 2
    character._buffer_left = character.jump_buffer if pressed else max(character._buffer_left - dt, 0.0)
    character._coyote_left = character.coyote_time if character.on_floor else max(character._coyote_left - dt, 0.0)
    character.jumped = wants and can
    if character.jumped:
        # Movement applies gravity before it moves, which costs half a tick's worth of speed.
        velocity.y = min(character._carry.y, 0.0) - math.sqrt(2 * gravity * character.jump_height) - gravity * dt / 2
        character.on_floor, character._rising = False, True
        character._buffer_left = character._coyote_left = 0.0
    elif character.on_floor or velocity.y >= 0:
        character._rising = False
    elif character._rising and not character.jump:
        velocity.y *= character.jump_cut
        character._rising = False


def _drop(world: World, entity: int, character: Character) -> None:
    floors = [body for body, normal in _solid_touches(world, entity) if normal.y < -FLOOR_COSINE]
    if floors and all(body.one_way for body in floors):
        world.get(entity, Position).y += DROP_DEPTH
        character.on_floor, character._coyote_left = False, 0.0


def _solid_touches(world: World, entity: int) -> list[tuple[Body, Vector]]:
    """What blocks an entity, each with the normal that points at the entity."""
    ledger, collider, space = world.try_resource(Ledger), world.try_get(entity, Collider), space_of(world)
    if ledger is None or collider is None:
        return []
    space.sync()
    return [(body, Vector(x, y)) for body, x, y in ledger.blocking(space, entity)]


def _floor_of(world: World, entity: int, touches: list[tuple[Body, Vector]]) -> int | None:
    """Of several floors, the one that rises fastest carries it; of those, the one most nearly under its middle."""
    floors = [body for body, normal in touches if normal.y < -FLOOR_COSINE]
    if not floors:
        return None
    x = world.get(entity, Position).x
    return min((_velocity_of(world, b.entity).y, abs(x - b.position.x) - b.half_width, b.entity) for b in floors)[2]


def _velocity_of(world: World, entity: int) -> Vector:
    velocity = world.try_get(entity, Velocity)
    return STILL if velocity is None else Vector(velocity.x, velocity.y)
