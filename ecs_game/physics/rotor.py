"""The turning part of a body. One that has neither a Rotation nor an AngularVelocity has none, and pays nothing."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from ..core.fields import MutableAngle
from ..geometry.trig import RADIANS, cos_sin


@final
@mypyc_attr(acyclic=True)
class Rotor:
    """In degrees. At the body's `time` it is at `angle`, and a whole tick would turn it by `turn`."""

    def __init__(self, rotation: MutableAngle, angular_velocity: MutableAngle | None) -> None:
        self.rotation: Final = rotation
        self.angular_velocity: Final = angular_velocity
        self.angle = rotation.degrees
        self.turn = 0.0
        self.spin = 0.0  # a second
        self.inverse_inertia = 0.0  # 0 unless contacts and joints can turn it
        self.reach = 0.0  # from the centre to the farthest point of any shape
        self.center_x = 0.0  # the centre of mass, from the Position and unturned. 0 unless contacts can turn it.
        self.center_y = 0.0
        self.left_x = 0.0  # the Position and the Rotation as the physics last read or left them
        self.left_y = 0.0
        self.left_angle = 0.0

    def read_spin(self) -> None:
        if self.angular_velocity is not None:
            self.spin = self.angular_velocity.degrees

    def arm(self, degrees: float) -> tuple[float, float]:
        """From the Position to the centre of mass."""
        if self.center_x == 0.0 and self.center_y == 0.0:
            return 0.0, 0.0
        return rotated(self.center_x, self.center_y, degrees)

    def rim_speed(self) -> float:
        return abs(self.spin) * RADIANS * self.reach


def rotated(x: float, y: float, degrees: float) -> tuple[float, float]:
    cosine, sine = cos_sin(degrees)
    return x * cosine - y * sine, x * sine + y * cosine
