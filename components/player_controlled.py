"""Steering by the player."""

from dataclasses import KW_ONLY, dataclass


@dataclass(slots=True)
class PlayerControlled:
    """`player_input` sets this entity's `Velocity` to `speed` times each input axis.

    An axis of None leaves that part of the velocity alone.
    """

    speed: float
    _: KW_ONLY
    x_axis: str | None = "horizontal"
    """The axis that sets the velocity's `x`."""
    y_axis: str | None = "vertical"
    """The axis that sets its `y`."""
    normalize: bool = False
    """Steer by `Input.direction`, so that a diagonal is no faster than a straight line."""
    player: int | None = None
    """The number of the player who steers it, from 1 to 4. With None, every pad and key does."""
