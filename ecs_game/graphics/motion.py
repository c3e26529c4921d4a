"""Interpolation: where each entity is drawn, part of the way through the latest tick.

An entity is drawn between its place before the tick and its place now. If the former place is unknown or misleading,
as after a spawn or a teleport, its velocity or its parent says where it would have been. So it stays in step with
its neighbours, and is never smeared across the jump.
"""

from math import cos, isfinite, radians, sin
from typing import Any, Final, final

from mypy_extensions import i64

from ..core.context import peek_components
from ..core.fields import MutableAngle, MutableVector
from ..core.store import Store
from ..physics.data import ComponentTypes

# Screen pixels. A move this much longer than the velocity or the move before it explains is a teleport.
LONGEST_GLIDE: Final = 32.0
LONGEST_SWING: Final = 20.0  # degrees; the same for a turn


@final
class Motion:
    """One entity's components, its past, and the `x`, `y` and `degrees` at which this frame draws it."""

    def __init__(self, entity: int, position: MutableVector) -> None:
        self.position = position
        self.velocity: MutableVector | None = None
        self.rotation: MutableAngle | None = None
        self.spin: MutableAngle | None = None
        self.parent: Any = None  # its Parent component
        self.above: Motion | None = None
        self.frame: i64 = -1  # the latest in which it was placed
        self.x = position.x
        self.y = position.y
        self.degrees = 0.0
        self.previous_x = position.x
        self.previous_y = position.y
        self.previous_degrees = 0.0
        self.former_move_x = 0.0  # in the tick before the latest
        self.former_move_y = 0.0
        self.is_reset = False  # its previous place is not to be used
        self.jumped = False  # and for that or another reason it was not, in this frame
        self.turns = False
        self.hud = False
        self.alive = True
        self.entity = entity


@final
class Motions:
    """The motions of one world. Only an entity that is asked about gets one."""

    def __init__(self, store: Store, types: ComponentTypes) -> None:
        self.store: Final = store
        self.types: Final = types
        self.kinds: Final = (types.position, types.velocity, types.rotation, types.angular_velocity, types.parent)
        self.by_entity: Final[dict[int, Motion]] = {}
        self.all: list[Motion] = []
        self.some_dropped = False
        self.remembered: i64 = -1  # the tick at which the places were last noted
        self.tick: i64 = 0
        self.frame: i64 = 0
        self.rest = 0.0  # the share of the latest tick that this frame does not show yet
        self.dt = 0.0  # 0 if no tick has run since the places were noted
        self.longest = LONGEST_GLIDE  # in the world's pixels

    def remember_places(self, tick: i64) -> None:
        """Note where everything is before a tick."""
        self.remembered = tick
        if self.some_dropped:
            self.all = [motion for motion in self.all if motion.alive]
            self.some_dropped = False
        for motion in self.all:
            x, y = motion.position.x, motion.position.y
            motion.former_move_x = 0.0 if motion.is_reset else x - motion.previous_x
            motion.former_move_y = 0.0 if motion.is_reset else y - motion.previous_y
            motion.previous_x = x
            motion.previous_y = y
            motion.is_reset = False
            if motion.rotation is not None:
                motion.previous_degrees = motion.rotation.degrees

    def begin_frame(self, tick: i64, blend: float, dt: float, zoom: float) -> None:
        self.frame += 1
        self.tick = tick
        self.rest = 1.0 - blend
        self.dt = dt if 0 <= self.remembered < tick else 0.0
        self.longest = LONGEST_GLIDE / zoom

    def of(self, entity: int) -> Motion | None:
        """None for an entity with no Position."""
        motion = self.by_entity.get(entity)
        if motion is None:
            components = peek_components(self.store, entity)
            position = components.get(self.types.position)
            if position is None:
                return None
            motion = self.by_entity[entity] = Motion(entity, position)
            self.all.append(motion)
            self.read(motion, components)
            # In a world that was loaded or restored all is new to us, but is where it belongs.
            motion.is_reset = self.dt > 0.0 or self.tick == 0 or (motion.x == 0.0 and motion.y == 0.0)
        return motion

    def reset(self, entity: int) -> None:
        motion = self.by_entity.get(entity)
        if motion is not None:
            motion.is_reset = True

    def reload(self, entity: int, components: dict[type, Any]) -> None:
        """Take in that an entity has gained or lost components."""
        motion = self.by_entity.get(entity)
        if motion is None:
            return
        position = components.get(self.types.position)
        if position is None:
            del self.by_entity[entity]
            motion.alive, motion.above = False, None
            self.some_dropped = True
            return
        former, parent = motion.position, motion.parent
        motion.position = position
        self.read(motion, components)
        if motion.position is not former or (motion.parent is not None and motion.parent is not parent):
            motion.is_reset = True

    def read(self, motion: Motion, components: dict[type, Any]) -> None:
        types = self.types
        motion.velocity = components.get(types.velocity)
        motion.parent = components.get(types.parent)
        if motion.parent is None:
            motion.above = None
        rotation: MutableAngle | None = components.get(types.rotation)
        motion.spin = None if rotation is None else components.get(types.angular_velocity)
        if rotation is not None and rotation is not motion.rotation:
            motion.previous_degrees = rotation.degrees - self.expected_swing(motion)
        motion.rotation = rotation

    def place(self, motion: Motion) -> None:
        """Work out where this frame draws an entity, after its forebears."""
        if motion.frame == self.frame:
            return
        motion.frame = self.frame
        if motion.parent is None:
            self.glide(motion)
            return
        chain = [motion]
        above = self.link(motion)
        while above is not None and above.frame != self.frame:  # which also ends a cycle
            above.frame = self.frame
            chain.append(above)
            above = self.link(above)
        while chain:
            child = chain.pop()
            self.glide(child)
            if child.above is not None:
                self.follow(child, child.above)

    def link(self, motion: Motion) -> Motion | None:
        if motion.parent is None:
            return None
        former, entity = motion.above, motion.parent.entity
        if former is None or not former.alive or former.entity != entity:
            motion.is_reset = motion.is_reset or former is not None
            motion.above = self.of(entity)
        return motion.above

    def glide(self, motion: Motion) -> None:
        x, y = motion.position.x, motion.position.y
        move_x, move_y = x - motion.previous_x, y - motion.previous_y
        motion.jumped = motion.is_reset or self.is_jump(motion, move_x, move_y)
        if motion.jumped:
            velocity = motion.velocity
            move_x = 0.0 if velocity is None else velocity.x * self.dt
            move_y = 0.0 if velocity is None else velocity.y * self.dt
        motion.x = x if self.rest == 0.0 else x - move_x * self.rest
        motion.y = y if self.rest == 0.0 else y - move_y * self.rest
        rotation = motion.rotation
        motion.turns = rotation is not None
        motion.degrees = 0.0 if rotation is None else self.angle(motion, rotation.degrees)

    def is_jump(self, motion: Motion, move_x: float, move_y: float) -> bool:
        longest = LONGEST_GLIDE if motion.hud else self.longest
        length = abs(move_x) + abs(move_y)
        if length <= longest or abs(move_x - motion.former_move_x) + abs(move_y - motion.former_move_y) <= longest:
            return False
        velocity, above = motion.velocity, motion.above
        if above is not None:
            longest += abs(above.position.x - above.previous_x) + abs(above.position.y - above.previous_y)
        return not length <= longest + (0.0 if velocity is None else (abs(velocity.x) + abs(velocity.y)) * self.dt)

    def angle(self, motion: Motion, degrees: float) -> float:
        if not isfinite(degrees):
            raise ValueError(f"Entity {motion.entity}: Rotation.degrees is {degrees}. Give a finite number.")
        swing, expected = degrees - motion.previous_degrees, self.expected_swing(motion)
        longest = LONGEST_SWING + abs(expected)
        if abs(swing) > longest:  # it may have been brought back within one turn
            swing = (swing + 180.0) % 360.0 - 180.0
        return degrees - (swing if abs(swing) <= longest and not motion.jumped else expected) * self.rest

    def expected_swing(self, motion: Motion) -> float:
        return 0.0 if motion.spin is None else motion.spin.degrees * self.dt

    def follow(self, child: Motion, above: Motion) -> None:
        """A child whose past says nothing is drawn at its offset, even if no system has put it there yet."""
        if not (child.jumped or above.jumped):
            return
        parent = child.parent
        across: float = parent.offset[0]
        down: float = parent.offset[1]
        if above.turns and parent.rotation is not None:
            extra: float = parent.rotation
            cosine, sine = cos(radians(above.degrees)), sin(radians(above.degrees))
            across, down = across * cosine - down * sine, across * sine + down * cosine
            child.turns, child.degrees = True, above.degrees + extra
        child.jumped, child.x, child.y = True, above.x + across, above.y + down
