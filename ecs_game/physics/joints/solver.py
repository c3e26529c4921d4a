"""The joints' part of each sub-step. It shares the velocities of the contacts."""

from math import floor, inf, pi, sqrt
from typing import Final, final

from librt.vecs import append, vec

from ...geometry.trig import RADIANS, cos_sin
from ..body import UNPUSHABLE, Body
from ..dynamics.solver import STATE, interleaved
from ..dynamics.spins import INVERSE_INERTIA, SPIN_BEFORE, TURNED
from ..packed import zeros
from ..tolerances import JOINT_BIAS, JOINT_GIVE, SUBSTEPS
from .constraint import ANGLE, DRIVEN, FIXED, SPRUNG, Constraint, JointRow, capped, row_bias, within_bounds
from .direct import JointGroup


@final
class JointSolver:
    def __init__(self, dt: float) -> None:
        self.seconds: Final = dt / float(SUBSTEPS)
        self.joints = vec[Constraint]()  # those that hold a body that is awake
        self.breakable = vec[Constraint]()
        self.groups: list[JointGroup] = []
        self.turns = vec[float]()  # by a body's place: the cosine and sine of its turn so far

    def prepare(
        self, bodies: list[Body], states: vec[float], spins: vec[float], changes: vec[float], spin_changes: vec[float]
    ) -> None:
        """Also add to the changes what the impulses so far give each body."""
        frames, torques = frames_of(bodies), zeros(len(states))
        self.turns = zeros(len(states))
        for at in range(0, len(states), STATE):
            self.turns[at] = 1.0
        for joint in self.joints:
            start_tick(joint, frames)
            if joint.break_force < inf:
                self.breakable = append(self.breakable, joint)
            pull = abs(joint.impulse_x) + abs(joint.impulse_y) + sum_of_pulls(joint)
            torques[joint.place_a] += pull * (abs(joint.start_a_x) + abs(joint.start_a_y))
            torques[joint.place_b] += pull * (abs(joint.start_b_x) + abs(joint.start_b_y))
        for at in range(0, len(states), STATE):
            # Under tension a link swings like a plucked string. Faster than the sub-steps, it would blow up.
            if torques[at] * self.seconds * spins[at + INVERSE_INERTIA] > 1.0:
                spins[at + INVERSE_INERTIA] = 1.0 / (torques[at] * self.seconds)
        for joint in self.joints:
            joint.inverse_inertia_a = spins[joint.place_a + INVERSE_INERTIA]
            joint.inverse_inertia_b = spins[joint.place_b + INVERSE_INERTIA]
            joint.measure(states, spins, self.turns)
            x, y, torque_a, torque_b = joint.load()
            joint.push(changes, spin_changes, x, y, torque_a, torque_b)
        for group in self.groups:
            group.is_stale = True

    def press(self, states: vec[float], spins: vec[float]) -> None:
        """One pass, which also corrects errors."""
        joints, count, bias_rate = self.joints, len(self.joints), JOINT_BIAS / self.seconds
        for turn in range(count):
            joint = joints[interleaved(turn, (count + 1) >> 1)]
            if len(joint.rows):
                self.solve_rows(joint, states, spins, bias_rate, JOINT_GIVE)
            if joint.drag is not None:
                self.solve_drag(joint, joint.drag, states, spins)
            elif joint.has_pin and not joint.is_direct:
                bias_x, bias_y = capped(joint.error_x * bias_rate), capped(joint.error_y * bias_rate)
                joint.solve_pin(states, spins, bias_x, bias_y, JOINT_GIVE)
        for group in self.groups:
            group.solve(states, spins, bias_rate, self.seconds)

    def relax(self, states: vec[float], spins: vec[float], behind: vec[float]) -> None:
        """Measure the joints after a move, and take back the speed that correcting their errors gave.

        Their impulses now act elsewhere, which the next warm start must know: `behind` gains the difference in
        velocity, and the spins hold theirs.
        """
        turns, joints, count = self.turns, self.joints, len(self.joints)
        for at in range(0, len(spins), STATE):
            turns[at], turns[at + 1] = cos_sin(spins[at + TURNED] * (1.0 / RADIANS))
        for turn in range(count):
            joint = joints[interleaved(turn, (count + 1) >> 1)]
            if not (len(joint.rows) or joint.is_direct) and joint.drag is None:
                joint.relax_pin(states, spins, turns)
                continue
            old_x, old_y, old_a, old_b = joint.load()
            joint.measure(states, spins, turns)
            x, y, torque_a, torque_b = joint.load()
            a, b = joint.place_a, joint.place_b
            spins[a + SPIN_BEFORE] -= (torque_a - old_a) * joint.inverse_inertia_a
            spins[b + SPIN_BEFORE] += (torque_b - old_b) * joint.inverse_inertia_b
            if len(joint.rows):
                x, y = x - old_x, y - old_y
                behind[a], behind[a + 1] = (
                    behind[a] + x * joint.inverse_mass_a,
                    behind[a + 1] + y * joint.inverse_mass_a,
                )
                behind[b], behind[b + 1] = (
                    behind[b] - x * joint.inverse_mass_b,
                    behind[b + 1] - y * joint.inverse_mass_b,
                )
                self.solve_rows(joint, states, spins, 0.0, 0.0)
            if joint.has_pin and joint.drag is None and not joint.is_direct:
                joint.solve_pin(states, spins, 0.0, 0.0, 0.0)
        for group in self.groups:
            group.solve(states, spins, 0.0, self.seconds)

    def solve_rows(
        self, joint: Constraint, states: vec[float], spins: vec[float], bias_rate: float, give: float
    ) -> None:
        for row in joint.rows:
            if row.give > 0.0 and not (
                (row.hold == FIXED and joint.is_direct) or (row.hold == SPRUNG and bias_rate == 0.0)
            ):
                self.solve_row(joint, row, states, spins, bias_rate, give)

    def solve_row(
        self, joint: Constraint, row: JointRow, states: vec[float], spins: vec[float], bias_rate: float, give: float
    ) -> None:
        speed = joint.row_speed(states, spins, row)
        if row.hold == SPRUNG:
            bias_rate, give = softness_of(row, self.seconds)
            speed += row.error * bias_rate
        else:
            speed, give = speed + row_bias(row, bias_rate, 1.0 / self.seconds), 0.0 if row.hold == DRIVEN else give
        impulse = (row.impulse - speed / row.give) / (1.0 + give)
        if row.hold == SPRUNG and row.least == 0.0 and row.error > 0.0:  # a slack rope has no damping either
            impulse = 0.0
        joint.push_row(states, spins, row, within_bounds(row, impulse, self.seconds))

    def solve_drag(self, joint: Constraint, spring: JointRow, states: vec[float], spins: vec[float]) -> None:
        bias_rate, give = softness_of(spring, self.seconds)
        x, y = joint.pin_speed(states, spins, 0.0)
        x, y = x + joint.error_x * bias_rate, y + joint.error_y * bias_rate
        impulse_x = (joint.impulse_x - joint.mass_xx * x - joint.mass_xy * y) / (1.0 + give)
        impulse_y = (joint.impulse_y - joint.mass_xy * x - joint.mass_yy * y) / (1.0 + give)
        share = min(spring.most * self.seconds / sqrt(impulse_x * impulse_x + impulse_y * impulse_y + 1e-100), 1.0)
        joint.push_pin(states, spins, impulse_x * share - joint.impulse_x, impulse_y * share - joint.impulse_y)

    def end_step(self) -> None:
        for joint in self.breakable:
            x, y, _torque_a, _torque_b = joint.load()
            joint.total_x, joint.total_y = joint.total_x + x, joint.total_y + y

    def store_impulses(self) -> list[tuple[Constraint, float]]:
        """Returns the joints that break, each with its force."""
        broken: list[tuple[Constraint, float]] = []
        for joint in self.joints:
            impulses = joint.binding.impulses
            impulses[0], impulses[1] = joint.impulse_x * float(SUBSTEPS), joint.impulse_y * float(SUBSTEPS)
            for row in joint.rows:
                impulses[row.slot] = row.impulse * float(SUBSTEPS)
            if joint.break_force < inf:
                force = sqrt(joint.total_x * joint.total_x + joint.total_y * joint.total_y) / (
                    self.seconds * float(SUBSTEPS)
                )
                if force > joint.break_force:
                    broken.append((joint, force))
        return broken


def is_moved(body: Body) -> bool:
    """Whether the solver may move it in this tick. One that a touch has just woken is active, and still asleep."""
    return body.kind >= UNPUSHABLE and (body.active or not body.asleep)


def frames_of(bodies: list[Body]) -> vec[float]:
    """By a body's place: the cosine and sine of its angle."""
    frames = zeros(STATE * (len(bodies) + 1))
    for body in bodies:
        if body.is_jointed:
            frames[body.place()], frames[body.place() + 1] = cos_sin(body.angle_at(0.0))
    return frames


def start_tick(joint: Constraint, frames: vec[float]) -> None:
    a, b, binding = joint.a, joint.b, joint.binding
    joint.place_a, joint.place_b = a.place(), b.place()
    joint.inverse_mass_a, joint.inverse_mass_b = a.inverse_mass, b.inverse_mass
    joint.start_a_x, joint.start_a_y, _cosine, _sine = arm_of(a, binding.a_x, binding.a_y, frames)
    joint.start_b_x, joint.start_b_y, cosine, sine = arm_of(b, binding.b_x, binding.b_y, frames)
    if joint.drag is not None:
        joint.start_b_x, joint.start_b_y = joint.target_x, joint.target_y
    joint.apart_x, joint.apart_y = a.x_at(0.0) - b.x_at(0.0), a.y_at(0.0) - b.y_at(0.0)
    joint.total_x, joint.total_y = 0.0, 0.0
    impulses, share = binding.impulses, 1.0 / float(SUBSTEPS)
    if joint.has_pin:
        joint.impulse_x, joint.impulse_y = impulses[0] * share, impulses[1] * share
    if len(joint.rows):
        joint.axis_x = binding.axis_x * cosine - binding.axis_y * sine
        joint.axis_y = binding.axis_x * sine + binding.axis_y * cosine
        degrees = a.angle_at(0.0) - b.angle_at(0.0) - binding.degrees
        if abs(degrees - joint.middle) > 180.0:  # a game may keep its Rotations from 0 to 360
            degrees -= 360.0 * float(floor((degrees - joint.middle) / 360.0 + 0.5))
        joint.angle = degrees * RADIANS
        for row in joint.rows:
            row.impulse = impulses[row.slot] * share


def arm_of(body: Body, x: float, y: float, frames: vec[float]) -> tuple[float, float, float, float]:
    """From its centre to an anchor as the tick starts; then the cosine and sine of its angle."""
    if body.rotor is None:
        return x, y, 1.0, 0.0
    cosine, sine = (frames[body.place()], frames[body.place() + 1]) if body.active else cos_sin(body.angle_at(0.0))
    x, y = x - body.rotor.center_x, y - body.rotor.center_y
    return x * cosine - y * sine, x * sine + y * cosine, cosine, sine


def sum_of_pulls(joint: Constraint) -> float:
    total = 0.0
    for row in joint.rows:
        total += 0.0 if row.measure == ANGLE else abs(row.impulse)
    return total


def softness_of(row: JointRow, seconds: float) -> tuple[float, float]:
    """A spring's bias rate and give. One too stiff for the sub-steps gets the damping that keeps it stable."""
    swing = 2.0 * pi * row.frequency * seconds
    damping = max(2.0 * row.damping_ratio + max(swing - 1.0, 0.0), 1e-6)
    return swing / seconds / damping, 1.0 / (swing * damping)
