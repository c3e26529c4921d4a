"""Turns a `Character`'s steering into its velocity before the move, and its contacts into its state after it."""

from math import sqrt
from typing import Any, Final

from ...core.fields import MutableVector, assign
from ...errors import MissingError
from ...geometry.shapes import Vector
from ..body import UNPUSHABLE, Body
from ..data import CharacterData
from ..physics import Physics
from ..tolerances import CONTACT_MARGIN
from .corners import correct_corners
from .footing import Footing

LAUNCH_SPEED: Final = 1.0  # pixels a second; set rising faster than its floor by this much, a character leaves it
DROP_DEPTH: Final = 2 * CONTACT_MARGIN  # pixels; this far down, it is no longer above a one-way platform


def players(physics: Physics) -> list[int]:
    """The characters that the `Input` steers."""
    return [
        row[0] for row in physics.space.store.view((physics.space.types.character,), ()).in_order() if row[1].player
    ]


def steer_characters(physics: Physics, dt: float) -> None:
    space, types = physics.space, physics.space.types
    space.sync()
    physics.forget_characters()
    footing, are_walls_current = Footing(space, physics.cache), False
    for row in space.store.view((types.character,), ()).in_order():
        entity: int = row[0]
        character: CharacterData = row[1]
        body = space.bodies.get(entity)
        velocity: MutableVector | None = space.store.try_get(entity, types.velocity) if body is None else body.velocity
        pull: MutableVector | None = (
            space.store.try_get(entity, types.acceleration) if body is None else body.acceleration
        )
        if velocity is None or pull is None:
            missing = "Velocity()" if velocity is None else "Acceleration(0, 1800), which is its gravity"
            raise MissingError(f"Entity {entity} has a Character, which needs other components. Add {missing}.")
        on_floor = steer(entity, character, velocity, max(pull.y, 0.0), footing, dt)
        correction = setting(entity, character.corner_correction, "corner_correction")
        if body is None or body.shape is None or body.kind < UNPUSHABLE:
            continue
        if correction > 0.0:
            if not are_walls_current:
                space.read_moves()
                are_walls_current = True
            solid = next(shape for shape in body.shapes() if not shape.sensor)
            correct_corners(space, solid, velocity, correction, (pull.x * dt, pull.y * dt), dt)
        body.walks, body.clings = True, on_floor
        physics.characters.append(body)


def steer(
    entity: int, character: CharacterData, velocity: MutableVector, gravity: float, footing: Footing, dt: float
) -> bool:
    """Returns whether it is still on a floor."""
    fall_speed = setting(entity, character.fall_speed, "fall_speed")
    carry_x, carry_y = character._carry
    on_floor = bool(character.on_floor)
    if on_floor and velocity.y < carry_y - LAUNCH_SPEED:
        on_floor = False
        character.on_floor, character._coyote_left = False, 0.0
    own, speed_y = velocity.x - carry_x, velocity.y
    if on_floor:
        footing.look(entity, 0.0)  # again, as a platform may have turned since the last tick ended
        if footing.floor_x != carry_x or footing.floor_y != carry_y:
            carry_x, carry_y = footing.floor_x, footing.floor_y
            character._carry = Vector(carry_x, carry_y)
        speed_y = carry_y
    speed_x = run(entity, character, own, on_floor, dt) + carry_x
    height = setting(entity, character.jump_height, "jump_height")
    cut = setting(entity, character.jump_cut, "jump_cut")
    if starts_jump(entity, character, on_floor, dt):
        # Movement applies gravity before it moves, which costs half a tick's worth of speed.
        speed_y = min(carry_y, 0.0) - sqrt(2.0 * gravity * height) - gravity * dt / 2.0
        on_floor = False
        character.on_floor, character._rising, character._rise_speed = False, True, -speed_y
    elif character._rising:
        speed_y = rise(character, speed_y, cut, on_floor)
    if on_floor and footing.can_drop and character.drop:
        on_floor = False
        drop(character, footing.space.bodies[entity])
    assign(velocity, speed_x, speed_y if on_floor else min(speed_y, fall_speed - gravity * dt))
    return on_floor


def run(entity: int, character: CharacterData, own: float, on_floor: bool, dt: float) -> float:
    """Its new speed across, over the floor."""
    move = character.move
    if move != 0.0:
        character.facing = 1 if move > 0.0 else -1
    wanted = min(max(move, -1.0), 1.0) * setting(entity, character.speed, "speed")
    on_ground = setting(entity, character.acceleration, "acceleration")
    in_air = setting(entity, character.air_acceleration, "air_acceleration")
    most = (on_ground if on_floor else in_air) * dt
    return min(max(wanted, own - most), own + most)


def set_jump_held(character: CharacterData, held: bool) -> None:
    """Say whether the jump button was down before this tick. If it was, `jump` starts no jump."""
    character._jump_held = held


def starts_jump(entity: int, character: CharacterData, on_floor: bool, dt: float) -> bool:
    """A press waits for a floor for the time of the jump buffer, and a floor for a press for the coyote time."""
    buffer = setting(entity, character.jump_buffer, "jump_buffer")
    coyote_time = setting(entity, character.coyote_time, "coyote_time")
    jump, buffer_left, coyote_left = character.jump, character._buffer_left, character._coyote_left
    pressed = bool(jump) and not character._jump_held
    jumped = (pressed or buffer_left > dt / 2.0) and (on_floor or coyote_left > dt / 2.0)
    character._jump_held, character.jumped = jump, jumped
    new_buffer = 0.0 if jumped else buffer if pressed else max(buffer_left - dt, 0.0)
    new_coyote = 0.0 if jumped else coyote_time if on_floor else max(coyote_left - dt, 0.0)
    if new_buffer != buffer_left or new_coyote != coyote_left:
        character._buffer_left, character._coyote_left = new_buffer, new_coyote
    return jumped


def rise(character: CharacterData, speed_y: float, cut: float, on_floor: bool) -> float:
    """Its vertical speed during a jump. One that has been thrown up faster, as by a spring, is jumping no longer."""
    was_thrown = 0.0 < character._rise_speed < -speed_y - LAUNCH_SPEED
    is_over = on_floor or speed_y >= 0.0 or was_thrown
    if not is_over and character.jump:
        character._rise_speed = -speed_y
        return speed_y
    character._rising, character._rise_speed = False, 0.0
    return speed_y if is_over else speed_y * cut


def drop(character: CharacterData, body: Body) -> None:
    assign(body.position, body.position.x, body.position.y + DROP_DEPTH)
    character.on_floor, character._coyote_left = False, 0.0


def setting(entity: int, value: object, name: str) -> float:
    if isinstance(value, float) and value >= 0.0:
        return value
    if isinstance(value, int) and value >= 0:
        return float(value)
    raise ValueError(f"Entity {entity}: Character.{name} is {value!r}. Give a number, 0 or more.")


def sense_surroundings(physics: Physics) -> None:
    space = physics.space
    space.sync()
    footing = Footing(space, physics.cache)
    for row in space.store.view((space.types.character, space.types.velocity), ()).in_order():
        character: CharacterData = row[1]
        velocity: MutableVector = row[2]
        facing: Any = character.facing
        footing.look(row[0], facing)
        character.on_wall, character.on_ceiling = int(footing.wall), footing.has_ceiling
        known_x, known_y = character._carry
        carry_x, carry_y, floor = known_x, known_y, footing.floor
        if carry_x * float(footing.wall) > 0.0:  # the wall has taken that speed away
            carry_x = velocity.x
        rebounding = velocity.y < footing.floor_y - abs(velocity.x) - LAUNCH_SPEED
        if floor is None or (rebounding and not character.on_floor):
            character.on_floor, character.floor = False, None
        else:
            character.on_floor, character.floor = True, int(floor.body.entity)
            carry_y = footing.floor_y
            assign(velocity, velocity.x, carry_y)  # what a slope added must not throw it off the top
        if character._rise_speed > 0.0:  # a slope may have sped the jump up
            character._rise_speed = max(character._rise_speed, -velocity.y)
        if carry_x != known_x or carry_y != known_y:
            character._carry = Vector(carry_x, carry_y)
