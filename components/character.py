"""Running and jumping."""

from dataclasses import KW_ONLY, dataclass, field

from ecs_game.geometry import Vector
from ecs_game.physics.data import CharacterData


@dataclass(slots=True)
class Character(CharacterData):
    """Runs and jumps as in a platformer. It needs a `Position`, a `Velocity`, a `Collider` and an `Acceleration`.

    Set `player=True` to steer it by the `Input`, or have a system of yours write `move`, `jump` and `drop`.
    """

    speed: float = 200.0
    """The top running speed. It is measured horizontally, also on a slope."""
    jump_height: float = 80.0
    """How high a held jump goes, in pixels, whatever the gravity."""
    _: KW_ONLY
    acceleration: float = 2400.0
    """How fast it gains and loses speed on a floor. With `math.inf`, the speed changes at once."""
    air_acceleration: float = 1600.0
    """How fast it gains and loses running speed in the air."""
    fall_speed: float = 1200.0
    """The top falling speed."""
    jump_cut: float = 0.45
    """The fraction of its upward speed that it keeps when `jump` is released. At 1, every jump is full height."""
    coyote_time: float = 0.1
    """How long it can still jump after leaving a floor, in seconds."""
    jump_buffer: float = 0.1
    """How long a jump pressed in the air is remembered, in seconds."""
    corner_correction: float = 0.0
    """How many pixels it may be shifted to get past a ceiling's edge, or into an opening in a wall."""

    player: bool | int = False
    """If true, the `Input` sets `move`, `jump` and `drop`, through the three names below. 1 to 4 is one player's."""
    move_axis: str = "horizontal"
    """The axis that sets `move`."""
    jump_action: str = "up"
    """The action that sets `jump`."""
    drop_action: str | None = "down"
    """The action that sets `drop`, if any."""

    move: float = 0.0
    """Where it wants to run, from -1 (left) to 1 (right)."""
    jump: bool = False
    """The jump button. A change to true starts a jump, and a change to false cuts it short."""
    drop: bool = False
    """While true, it drops through the one-way platform that it stands on."""

    on_floor: bool = False
    """Whether it ended the tick standing on something."""
    on_ceiling: bool = False
    """Whether it ended the tick with its head against something."""
    on_wall: int = 0
    """-1 for a wall on its left, 1 for one on its right, otherwise 0."""
    floor: int | None = None
    """The entity that it stands on."""
    facing: int = 1
    """-1 or 1: the direction of the latest `move` that was not 0."""
    jumped: bool = False
    """True for the one tick in which a jump starts."""

    _carry: Vector = field(default=Vector(0.0, 0.0), init=False, repr=False)  # the velocity that a floor gave it
    _rising: bool = field(default=False, init=False, repr=False)  # in a jump that can still be cut short
    _rise_speed: float = field(default=0.0, init=False, repr=False, metadata={"unchecked": True})  # a tick ago
    _jump_held: bool = field(default=False, init=False, repr=False)
    _coyote_left: float = field(default=0.0, init=False, repr=False)
    _buffer_left: float = field(default=0.0, init=False, repr=False)
