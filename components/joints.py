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
    """The anchor, as a place in the world when the joint is made. By default, the `Position` of `a`."""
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
    """Pins two bodies together `at` a point. They can turn about that point."""

    _kind: ClassVar[str] = "hinge"

    limits: tuple[float, float] | None = None
    """The smallest and largest angle of `a` relative to `b`, in degrees from where they start."""
    motor_speed: float = 0
    """How fast the motor turns `a` relative to `b`, in degrees a second. At 0 it is a brake."""
    motor_torque: float = 0
    """The motor's limit. At 0 there is no motor."""


@dataclass(slots=True, kw_only=True)
class DistanceJoint(Joint):
    """Keeps the point `at` on `a` a `length` from the point `to` on `b`: a rod, a rope or a spring."""

    _kind: ClassVar[str] = "distance"

    to: Point | None = None
    """The anchor on `b`, as a place in the world. By default, the `Position` of `b`."""
    length: float | None = None
    """By default, the distance between the anchors at the start."""
    rope: bool = False
    """If true, it only pulls. It is slack when the anchors are closer than its length."""
    frequency: float = 0
    """Above 0, the joint is a spring that swings this many times a second."""
    damping_ratio: float = 0
    """At 0 the spring keeps swinging. At 1 it returns without swinging."""


@dataclass(slots=True, kw_only=True)
class SliderJoint(Joint):
    """Lets `a` slide along an `axis` that is fixed to `b`. It cannot turn relative to `b`."""

    _kind: ClassVar[str] = "slider"

    axis: Point = (1, 0)
    """A direction in the world when the joint is made."""
    limits: tuple[float, float] | None = None
    """The lowest and highest position of `a` along the axis, in pixels from where it starts."""
    motor_speed: float = 0
    """How fast the motor drives `a` along the axis, in pixels a second. At 0 it is a brake."""
    motor_force: float = 0
    """The motor's limit. At 0 there is no motor."""


@dataclass(slots=True, kw_only=True)
class WeldJoint(Joint):
    """Holds two bodies together as one, until it breaks or is despawned."""

    _kind: ClassVar[str] = "weld"


@dataclass(slots=True, kw_only=True)
class WheelJoint(Joint):
    """Lets the wheel `a` turn freely, on a spring along an `axis` that is fixed to `b`."""

    _kind: ClassVar[str] = "wheel"

    axis: Point = (0, 1)
    """A direction in the world when the joint is made."""
    frequency: float = 4
    """How many times a second the wheel would swing on its spring. At 0 the spring is rigid."""
    damping_ratio: float = 0.7
    """At 0 the spring keeps swinging. At 1 it returns without swinging."""
    limits: tuple[float, float] | None = None
    """The lowest and highest position of the wheel along the axis, in pixels from where it starts."""
    motor_speed: float = 0
    """How fast the motor turns the wheel, in degrees a second. At 0 it is a brake."""
    motor_torque: float = 0
    """The motor's limit. At 0 there is no motor."""


@dataclass(slots=True, kw_only=True)
class DragJoint(Joint):
    """Pulls the point `at` on `a` towards a `target`, such as the pointer, with a spring. It has no `b`."""

    _kind: ClassVar[str] = "drag"

    target: Point | None = None
    """A place in the world. Set it as often as you like. By default, the point is held where it starts."""
    max_force: float | None = None
    """The largest pulling force. By default, the body's mass times 20,000."""
    frequency: float = 5
    """How many times a second the body would swing on the spring."""
    damping_ratio: float = 0.7
    """At 0 the spring keeps swinging. At 1 it returns without swinging."""
