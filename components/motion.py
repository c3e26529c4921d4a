"""Where an entity is and how that changes. Pixels and seconds, y down, and degrees clockwise."""

from dataclasses import dataclass

from ecs_game.core.checks import is_number, require
from ecs_game.core.fields import MutableAngle
from ecs_game.core.vectors import VectorComponent
from ecs_game.physics.data import DampingData


class Position(VectorComponent):
    """The centre of the entity's shape, `x` and `y`. Setting it is a teleport."""

    __slots__ = ()


class Velocity(VectorComponent):
    """Pixels a second, `x` and `y`. A collider without one is static."""

    __slots__ = ()


class Acceleration(VectorComponent):
    """What is added to the `Velocity` each second, `x` and `y`. Use it for gravity."""

    __slots__ = ()


class Rotation(MutableAngle):
    """Turns the entity's collider, its looks and its children about its `Position`, by `degrees` clockwise."""

    __slots__ = ()


class AngularVelocity(MutableAngle):
    """`degrees` a second, clockwise. A body with one is given a `Rotation`. Without one it never turns by itself."""

    __slots__ = ()


@dataclass(slots=True)
class Damping(DampingData):
    """Slows the entity as air or water would. At a rate of 1 it keeps about a third of its speed after a second."""

    linear: float = 0
    """The rate for its `Velocity`."""
    angular: float = 0
    """The rate for its `AngularVelocity`."""

    def __post_init__(self) -> None:
        for name, rate in ("linear", self.linear), ("angular", self.angular):
            require(f"Damping {name}", rate, is_number(rate, 0), "a finite number, 0 or more")
