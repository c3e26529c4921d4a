"""Reads a joint's component into a pin and rows, and refuses what makes no sense."""

from math import inf, sqrt
from struct import pack
from typing import Any, Final
from zlib import crc32

from librt.vecs import append
from mypy_extensions import i64

from ...core.checks import is_number
from ...geometry.trig import RADIANS
from ..body import UNPUSHABLE, Body
from ..rotor import rotated
from ..tolerances import LIMIT
from .constraint import ACROSS, ALONG, ANGLE, DISTANCE, DRIVEN, FIXED, LIMITED, SPRUNG, Binding, Constraint, JointRow

DRAG_ACCELERATION: Final = 20_000.0  # pixels a second, in a second

# The slots of the rows' impulses. The pin has 0 and 1.
FIRST: Final[i64] = 2
SECOND: Final[i64] = 3
MOTOR: Final[i64] = 4
LOWER: Final[i64] = 5
UPPER: Final[i64] = 6


def refusal(entity: i64, data: Any, cause: str) -> ValueError:
    return ValueError(f"Entity {entity}: {type(data).__name__}{cause}")


def number_in(entity: i64, data: Any, name: str, least: float = 0.0) -> float:
    value = getattr(data, name)
    if not (is_number(value, least, LIMIT) or (name == "break_force" and value == inf)):
        raise refusal(
            entity, data, f".{name} is {value!r}. Give a finite number{', 0 or more' if least == 0.0 else ''}."
        )
    return float(value)


def pair_in(entity: i64, data: Any, name: str, otherwise: tuple[float, float]) -> tuple[float, float]:
    value = getattr(data, name, None)
    if value is None:
        return otherwise
    try:
        first, second = value
    except (TypeError, ValueError):
        first, second = None, None
    if not (is_number(first, -LIMIT, LIMIT) and is_number(second, -LIMIT, LIMIT)):
        raise refusal(entity, data, f".{name} is {value!r}. Give two finite numbers.")
    return float(first), float(second)


def signature_of(entity: i64, data: Any) -> int:
    """Of the settings that say where it takes hold. When one is edited, it takes hold again."""
    total = crc32(data._kind.encode() + pack("<2q", data.a, data.b or 0))
    for name in ("at", "to", "axis"):
        x, y = pair_in(entity, data, name, (inf, inf))
        total = crc32(pack("<2d", x + 0.0, y + 0.0), total)
    return total


def bind(entity: i64, data: Any, a: Body, b: Body) -> Binding:
    """Fix the anchors to the bodies, where their components have them now."""
    kind, binding = data._kind, Binding(signature_of(entity, data))
    if max(a.kind, b.kind) < UNPUSHABLE:
        cause = (
            f" cannot move entity {a.entity}. Give that a Velocity, and a Collider that is not kinematic or a sensor."
        )
        raise refusal(entity, data, cause)
    if kind in ("hinge", "wheel") and not (a.turns or (b.turns and kind == "hinge")):
        raise refusal(
            entity, data, f" lets entity {a.entity} turn, but that has no AngularVelocity. Add AngularVelocity()."
        )
    if kind == "distance" and data.b is None and data.to is None:
        raise refusal(entity, data, " has no other end. Give an entity as b, or a place in the world as to=(x, y).")
    x, y = pair_in(entity, data, "at", (a.position.x, a.position.y))
    to_x, to_y = pair_in(entity, data, "to", (b.position.x, b.position.y) if kind == "distance" else (x, y))
    axis_x, axis_y = pair_in(entity, data, "axis", (1.0, 0.0))
    length, degrees_a, degrees_b = sqrt(axis_x * axis_x + axis_y * axis_y), a.placement()[2], b.placement()[2]
    if length == 0.0:
        raise refusal(entity, data, f".axis is {data.axis!r}. Give a direction, such as (0, 1).")
    binding.a_x, binding.a_y = rotated(x - a.position.x, y - a.position.y, -degrees_a)
    binding.b_x, binding.b_y = rotated(to_x - b.position.x, to_y - b.position.y, -degrees_b)
    binding.axis_x, binding.axis_y = rotated(axis_x / length, axis_y / length, -degrees_b)
    binding.degrees, binding.length = degrees_a - degrees_b, sqrt((x - to_x) * (x - to_x) + (y - to_y) * (y - to_y))
    return binding


def read_settings(joint: Constraint) -> None:
    entity, data = joint.entity, untyped(joint.data)
    kind = data._kind
    joint.has_pin, joint.collide = kind in ("hinge", "weld", "drag"), bool(data.collide)
    joint.break_force = number_in(entity, data, "break_force")
    if kind == "drag":
        read_drag(joint, data)
    elif kind == "distance":
        length = joint.binding.length if data.length is None else number_in(entity, data, "length")
        row = spring_or_fixed(joint, data, DISTANCE, length)
        if data.rope:
            row.sign, row.least, row.hold = -1.0, 0.0, LIMITED if row.hold == FIXED else SPRUNG
        add_row(joint, row)
    elif kind == "hinge":
        add_motor(joint, data, ANGLE, "motor_torque")
        add_limits(joint, data, ANGLE)
    elif kind == "wheel":
        add_motor(joint, data, ANGLE, "motor_torque")
        add_row(joint, spring_or_fixed(joint, data, ALONG, 0.0))
    elif kind == "slider":
        add_motor(joint, data, ALONG, "motor_force")
    if kind in ("weld", "slider"):
        add_row(joint, JointRow(SECOND, ANGLE, FIXED, 0.0))
        joint.middle = 0.0
    if kind in ("wheel", "slider"):
        add_limits(joint, data, ALONG)
        add_row(joint, JointRow(0, ACROSS, FIXED, 0.0))
    joint.checksum = checksum_of(joint)


def untyped(data: object) -> Any:
    return data


def read_drag(joint: Constraint, data: Any) -> None:
    if data.b is not None:
        raise refusal(
            joint.entity, data, f".b is {data.b!r}, but it pulls towards a place. Give that as target=(x, y)."
        )
    row = joint.drag = spring_or_fixed(joint, data, DISTANCE, 0.0)
    if row.hold != SPRUNG:
        raise refusal(joint.entity, data, ".frequency is 0. Give a number above 0.")
    default = DRAG_ACCELERATION / joint.a.inverse_mass if joint.a.inverse_mass > 0.0 else 0.0
    row.most = default if data.max_force is None else number_in(joint.entity, data, "max_force")
    joint.target_x, joint.target_y = pair_in(joint.entity, data, "target", (joint.binding.b_x, joint.binding.b_y))


def spring_or_fixed(joint: Constraint, data: Any, measure: i64, value: float) -> JointRow:
    frequency = number_in(joint.entity, data, "frequency")
    row = JointRow(FIRST, measure, SPRUNG if frequency > 0.0 else FIXED, value)
    row.frequency, row.damping_ratio = frequency, number_in(joint.entity, data, "damping_ratio")
    return row


def add_motor(joint: Constraint, data: Any, measure: i64, name: str) -> None:
    speed, most = number_in(joint.entity, data, "motor_speed", -LIMIT), number_in(joint.entity, data, name)
    if most > 0.0:
        row = JointRow(MOTOR, measure, DRIVEN, speed * RADIANS if measure == ANGLE else speed)
        row.least, row.most = -most, most
        add_row(joint, row)


def add_limits(joint: Constraint, data: Any, measure: i64) -> None:
    if data.limits is None:
        return
    lower, upper = pair_in(joint.entity, data, "limits", (0.0, 0.0))
    if lower > upper:
        raise refusal(joint.entity, data, f".limits is {data.limits!r}. Give the lower one first.")
    if measure == ANGLE and upper - lower < 360.0:
        joint.middle = (lower + upper) / 2.0
    scale = RADIANS if measure == ANGLE else 1.0
    add_row(joint, JointRow(LOWER, measure, LIMITED, lower * scale))
    add_row(joint, JointRow(UPPER, measure, LIMITED, upper * scale, -1.0))


def add_row(joint: Constraint, row: JointRow) -> None:
    joint.rows = append(joint.rows, row)


def checksum_of(joint: Constraint) -> int:
    total = crc32(pack("<qd?", joint.entity, joint.break_force, joint.collide), joint.binding.signature)
    for row in joint.rows:
        total = crc32(
            pack("<2q4d", row.slot, row.hold, row.value + 0.0, row.most, row.frequency, row.damping_ratio), total
        )
    return total
