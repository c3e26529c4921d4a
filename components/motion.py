"""Where an entity is and how that changes. Pixels and seconds, y down."""

from ecs_game.core.fields import MutableVector


class Position(MutableVector):
    """The centre of the entity's shape, `x` and `y`. Setting it is a teleport."""

    __slots__ = ()


class Velocity(MutableVector):
    """Pixels a second, `x` and `y`. A collider without one is static."""

    __slots__ = ()


class Acceleration(MutableVector):
    """What is added to the `Velocity` each second, `x` and `y`. Gravity is one."""

    __slots__ = ()
