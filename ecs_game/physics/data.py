"""What the physics reads of the components. It cannot import them, so they extend these bases.

A game can put anything in a field. So most are `object` here, and the physics checks them as it reads them.
This module is not compiled: a compiled base would keep the fields itself, and refuse 1 for True.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from ..core.fields import MutableAngle, MutableVector
from ..core.tracked import Tracked
from ..geometry.shapes import Vector
from ..maps.layer import TileGrid


class ColliderData(Tracked):
    __slots__ = ()

    width: object
    height: object
    radius: object
    bounce: object
    friction: object
    mass: object
    kinematic: object
    pushable: object
    sensor: object
    one_way: object
    layer: object
    mask: object
    offset: object
    shape: object
    parts: object


class CharacterData:
    if not TYPE_CHECKING:  # which would refuse each write to a field
        __slots__ = ()

    speed: object
    jump_height: object
    acceleration: object
    air_acceleration: object
    fall_speed: object
    jump_cut: object
    coyote_time: object
    jump_buffer: object
    corner_correction: object
    player: object
    move: float
    jump: object
    drop: object
    on_floor: object
    on_ceiling: object
    on_wall: object
    floor: object
    facing: object
    jumped: object
    _carry: Vector
    _rising: object
    _rise_speed: float
    _jump_held: object
    _coyote_left: float
    _buffer_left: float


class ParentData:
    __slots__ = ()

    entity: int
    offset: Sequence[float]
    rotation: float | None


class DampingData:
    __slots__ = ()

    linear: object
    angular: object


class JointData(Tracked):
    """Each kind of joint has more fields, which `joints/reading.py` reads by its `_kind`."""

    __slots__ = ()

    _kind: ClassVar[str]


class ComponentTypes(NamedTuple):
    position: type[MutableVector]
    velocity: type[MutableVector]
    acceleration: type[MutableVector]
    collider: type[ColliderData]
    tile_layer: type[TileGrid]
    character: type[CharacterData]
    parent: type[ParentData]
    rotation: type[MutableAngle]
    angular_velocity: type[MutableAngle]
    damping: type[DampingData]
    joints: tuple[type[JointData], ...]
