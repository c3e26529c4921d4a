"""Joints. Each is a component on an entity of its own, and ties body `a` to body `b`, or to the world."""

import math
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from ecs_game.geometry import Point
from ecs_game.geometry.shapes import coordinates_of
from ecs_game.physics.data import JointData


@dataclass(slots=True)
class Joint(JointData):
    """What the joints share."""

    a: int
    """The entity that is held."""
    b: int | None = None
    """The entity that holds it, or None for the world."""
    _: KW_ONLY
    at: Point | None = None
    """The anchor, as a place in the world when the joint is made. With None it is the `Position` of `a`."""
    collide: bool = False
    """Whether the two bodies still collide with each other."""
    break_force: float = math.inf
    """Above this force the joint's entity is despawned, with a `JointBroke` event."""

    def __post_init__(self) -> None:
        for name in "at", "to", "target", "axis":  # a Position would go on changing
            if (place := getattr(self, name, None)) is not None:
                setattr(self, name, coordinates_of(place))


@dataclass(slots=True, kw_only=True)
class HingeJoint(Joint):
    """Pins the two together `at` a point, about which they turn."""

    _kind: ClassVar[str] = "hinge"

    limits: tuple[float, float] | None = None
    """The least and the most degrees that `a` can turn against `b`, from where they start."""
    motor_speed: float = 0
    """The degrees a second at which the motor turns `a` against `b`. At 0 it is a brake."""
    motor_torque: float = 0
    """The most that the motor gives. At 0 there is none."""


@dataclass(slots=True, kw_only=True)
class DistanceJoint(Joint):
    """Keeps the point `at` on `a` a `length` from the point `to` on `b`: a rod, a rope or a spring."""

    _kind: ClassVar[str] = "distance"

    to: Point | None = None
    """With None it is the `Position` of `b`."""
    length: float | None = None
    """With None it is the distance at which they start."""
    rope: bool = False
    """It only pulls, and is slack below its length."""
    frequency: float = 0
    """Above 0 it is a spring, which swings this often in a second."""
    damping_ratio: float = 0
    """Of the spring: at 0 it swings on, and at 1 it returns without swinging."""


@dataclass(slots=True, kw_only=True)
class SliderJoint(Joint):
    """Lets `a` slide along an `axis` that is fixed to `b`, and not turn against it."""

    _kind: ClassVar[str] = "slider"

    axis: Point = (1, 0)
    """A direction in the world when the joint is made."""
    limits: tuple[float, float] | None = None
    """The least and the most pixels that `a` can go along the axis, from where it starts."""
    motor_speed: float = 0
    """The pixels a second at which the motor drives `a` along the axis. At 0 it is a brake."""
    motor_force: float = 0
    """The most that the motor gives. At 0 there is none."""


@dataclass(slots=True, kw_only=True)
class WeldJoint(Joint):
    """Holds the two together as one, until it breaks or is despawned."""

    _kind: ClassVar[str] = "weld"


@dataclass(slots=True, kw_only=True)
class WheelJoint(Joint):
    """Lets the wheel `a` turn freely, on a spring along an `axis` that is fixed to `b`."""

    _kind: ClassVar[str] = "wheel"

    axis: Point = (0, 1)
    """A direction in the world when the joint is made."""
    frequency: float = 4
    """How often in a second the wheel would swing on its spring. At 0 the spring is rigid."""
    damping_ratio: float = 0.7
    """Of the spring: at 0 it swings on, and at 1 it returns without swinging."""
    limits: tuple[float, float] | None = None
    """The least and the most pixels that the wheel can go along the axis, from where it starts."""
    motor_speed: float = 0
    """The degrees a second at which the motor turns the wheel. At 0 it is a brake."""
    motor_torque: float = 0
    """The most that the motor gives. At 0 there is none."""


@dataclass(slots=True, kw_only=True)
class DragJoint(Joint):
    """Pulls the point `at` on `a` towards a `target`, such as the pointer, with a spring. It has no `b`."""

    _kind: ClassVar[str] = "drag"

    target: Point | None = None
    """A place in the world. Set it as often as you like. With None the point is held where it starts."""
    max_force: float | None = None
    """With None it is what would accelerate the body by 20,000 pixels a second in each second."""
    frequency: float = 5
    """How often in a second the body would swing on the spring."""
    damping_ratio: float = 0.7
    """Of the spring: at 0 it swings on, and at 1 it returns without swinging."""
