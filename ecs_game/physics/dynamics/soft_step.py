"""Solves the resting contacts, by the method that Erin Catto calls soft step.

Bodies that press on each other are solved in sub-steps. Each one accelerates them, warm starts, solves with soft
contacts, moves them, and then relaxes: it solves again with rigid contacts, to take back the speed that the springs
gave. A body that presses only on what it cannot push needs none of that: one step with rigid contacts is exact.
"""

from math import pi
from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i32, i64

from ...geometry.rounded import LEAST_APPROACH, NEVER
from ..body import UNPUSHABLE, Body
from ..joints.constraint import Constraint
from ..joints.joints import Joints
from ..joints.solver import is_moved
from ..narrow.contact import ContactPair
from ..narrow.time_of_impact import impact_along
from ..packed import falses, zeros, zeros_i32
from ..rules import is_mutual, is_solid
from ..tolerances import (
    CONTACT_MARGIN,
    DAMPING_RATIO,
    OVERLAP_PASSES,
    RESTING_DEPTH,
    RIGID_ITERATIONS,
    SETTLED_SPEED,
    SKIN,
    SPRING_CYCLES,
    SUBSTEPS,
    TURNING_CYCLES,
    TURNING_DAMPING,
)
from .islands import Islands
from .restitution import rebound
from .solver import (
    GAP,
    GAP_NOW,
    MOVED_X,
    MOVED_Y,
    NORMAL_IMPULSE,
    SHARE_OF_A,
    STATE_BITS,
    TERMS,
    Softness,
    VelocitySolver,
)
from .spins import expect_changes, load_spins, store_spins, turn_bodies, warm_start_spins
from .stacks import Stacks
from .step import Step
from .warm_start import WarmStart

SWING: Final = 2.0 * pi * SPRING_CYCLES  # radians in a sub-step
TURNING_SWING: Final = 2.0 * pi * TURNING_CYCLES
SLACK: Final = 2.0  # a spring is trusted with this many times the depth that its load explains


def solve_contacts(step: Step) -> None:
    """Find the impulses that keep each resting contact from closing by more than its gap, and lay the new paths."""
    if not step.active:
        return
    if step.supports or step.between.count or has_turning(step):
        islands = find_islands(step)
        if solve_lone_bodies(step, islands) if step.supports or step.between.count else press_marked(step, islands):
            solve_islands(step, islands)
    for contact in step.undecided:
        if contact.impulse > 0.0 and (contact.normal_impulse > 0.0 or contact.a.body.pressed):
            step.begin(contact)
    states = step.between.states
    for body in step.active:
        if body.kind >= UNPUSHABLE:
            body.version += 1
            if body.pressed:
                body.move_x, body.move_y = states[body.place() + MOVED_X], states[body.place() + MOVED_Y]
            else:
                body.move_x, body.move_y = body.velocity_x * body.pace, body.velocity_y * body.pace


def find_islands(step: Step) -> Islands:
    """Join the bodies that are near each other, and mark the islands that are known to press."""
    islands = Islands(len(step.active) + 1 + len(step.found.foreseen))  # with room for `first_walls`
    indexes, terms = step.between.indexes, step.between.terms
    for number in range(step.between.count):
        presses = terms[TERMS * number + NORMAL_IMPULSE] > 0.0 or terms[TERMS * number + GAP] < -RESTING_DEPTH - SKIN
        islands.join(i64(indexes[2 * number]) >> STATE_BITS, i64(indexes[2 * number + 1]) >> STATE_BITS, presses)
    for row in step.turning.rows:
        islands.join(row.a >> STATE_BITS, row.b >> STATE_BITS, True)
    for contact in step.turning.walls:
        islands.mark(number_of(contact.a.body))
    for joint in step.joints.joints:
        a, b = joint.a if is_moved(joint.a) else joint.b, joint.b if is_moved(joint.b) else joint.a
        islands.join(number_of(a), number_of(b), True)
    islands.flatten()
    return islands


def has_turning(step: Step) -> bool:
    return len(step.joints.joints) > 0 or not step.turning.is_empty()


def take_up_joints(step: Step, joints: Joints) -> None:
    """Add to the solver each joint that holds a body that is awake."""
    held = vec[Constraint](capacity=len(joints.ordered))
    for joint in joints.ordered:
        if is_moved(joint.a) or is_moved(joint.b):
            step.take_up(joint.a)
            step.take_up(joint.b)
            held = append(held, joint)
    step.joints.joints = held
    step.joints.groups = [
        group for group in joints.groups if is_moved(group.joints[0].a) or is_moved(group.joints[0].b)
    ]


def number_of(body: Body) -> i64:
    return body.place() >> STATE_BITS


def solve_lone_bodies(step: Step, islands: Islands) -> bool:
    """Solve the unmarked islands against what they cannot push. If that makes two bodies meet, they press after all.

    Returns whether any island presses.
    """
    solver, between = VelocitySolver(len(step.supports), 1.0, step.dt), step.between
    for contact in step.supports:
        if not islands.is_marked(number_of(contact.a.body)):
            solver.add(contact)
    solver.load_velocities(step.active)
    solver.warm_start()
    for _pass in range(RIGID_ITERATIONS):
        if solver.iterate(0, solver.count) <= SETTLED_SPEED:
            break
    solver.end_step()
    indexes, marked = between.indexes, islands.roots_if_marked()
    for number in range(between.count):
        a = i64(indexes[2 * number]) >> STATE_BITS
        if marked[a] == 0 and not islands.is_marked(a) and will_meet(between.contacts[number], solver, step.dt):
            islands.mark(a)
    any_presses = False
    for body in step.active:
        body.pressed = islands.is_marked(number_of(body))
        any_presses = any_presses or body.pressed
        if not body.pressed:
            body.velocity_x, body.velocity_y = solver.states[body.place()], solver.states[body.place() + 1]
    for number in range(solver.count):
        contact = solver.contacts[number]
        if not contact.a.body.pressed:
            along, across = contact.normal_impulse, contact.tangent_impulse
            solver.store_impulses(number)
            if along != contact.normal_impulse or across != contact.tangent_impulse:
                step.unsettled.append(contact.a.body)
            if contact.normal_impulse > 0.0:
                contact.a.body.pull_x, contact.a.body.pull_y = 0.0, 0.0
    return any_presses


def press_marked(step: Step, islands: Islands) -> bool:
    for body in step.active:
        body.pressed = islands.is_marked(number_of(body))
    return True


def will_meet(contact: ContactPair, solver: VelocitySolver, dt: float) -> bool:
    a, b, states = contact.a, contact.b, solver.states
    move_x = (states[a.body.place()] - states[b.body.place()]) * dt
    move_y = (states[a.body.place() + 1] - states[b.body.place() + 1]) * dt
    if -(move_x * contact.normal_x + move_y * contact.normal_y) <= max(contact.gap, 0.0) + LEAST_APPROACH:
        return False
    x, y = a.x_at(0.0) - b.x_at(0.0), a.y_at(0.0) - b.y_at(0.0)
    return contact.gap <= CONTACT_MARGIN or impact_along(a, b, 0.0, x, y, move_x, move_y)[0] != NEVER


def solve_islands(step: Step, islands: Islands) -> None:
    """Solve the islands that press. Contacts between two of their bodies are soft, and the others rigid."""
    solver, stacks, seconds = step.between, Stacks(), step.dt / float(SUBSTEPS)
    springs = arrange(step, islands, stacks)
    sag = sag_of(seconds, SWING)
    terms, slack = solver.terms, zeros(solver.count)  # how far each contact may close in the tick
    for number in range(solver.count):
        at = TERMS * number
        slack[number] = terms[at + GAP] + (RESTING_DEPTH if terms[at + SHARE_OF_A] < 1.0 else 0.0)
        if number < springs:  # any deeper overlap is not the spring's doing, and must not become speed
            terms[at + GAP] = terms[at + GAP_NOW] = max(terms[at + GAP], -sag * terms[at + NORMAL_IMPULSE])
    spins = step.spins = load_spins(step.active) if has_turning(step) else zeros(0)
    run_substeps(step, start_substeps(step, islands, spins), stacks, springs, spins)

    states, totals = solver.states, solver.totals
    if len(spins):
        for contact in step.turning.bouncing:
            rebound(contact, states, spins, step.dt)
        step.turning.store_impulses(sag_of(seconds, TURNING_SWING))
        step.broken = step.joints.store_impulses()
        store_spins(spins, step.active)
    for body in step.active:
        if body.pace == 0.0:  # it is not travelling
            states[body.place() + MOVED_X], states[body.place() + MOVED_Y] = 0.0, 0.0
        if body.pressed:
            change = abs(states[body.place()] - body.velocity_x) + abs(states[body.place() + 1] - body.velocity_y)
            if (
                len(spins) and change < 1e-9 and not body.is_jointed
            ):  # only a speculative contact held it, so it is free
                states[body.place() + MOVED_X] = body.velocity_x * body.pace
                states[body.place() + MOVED_Y] = body.velocity_y * body.pace
            body.velocity_x, body.velocity_y = states[body.place()], states[body.place() + 1]
            body.pull_x, body.pull_y = 0.0, 0.0
    for number in range(solver.count):
        solver.store_impulses(number)
    for number in range(springs):
        slack[number] += sag * max(terms[TERMS * number + NORMAL_IMPULSE], totals[number] * solver.share)
    stacks.solve_overlaps(solver, springs, slack)
    for _pass in range(OVERLAP_PASSES):
        has_moved = solver.push_apart(slack)
        if not (step.turning.push_apart(states, spins) or has_moved):
            break


def start_substeps(step: Step, islands: Islands, spins: vec[float]) -> WarmStart:
    solver = step.between
    changes, warm_start = solver.changes_of_velocity(), WarmStart(islands, solver)
    if len(spins):
        spin_changes = zeros(len(spins))
        step.joints.prepare(step.active, solver.states, spins, changes, spin_changes)
        step.turning.prepare(spins, sag_of(step.dt * solver.share, TURNING_SWING), changes, spin_changes)
        expect_changes(spins, spin_changes)
        for body in step.active:
            if body.turns or body.is_jointed:
                warm_start.trust(body.place())
        for contact in step.turning.walls:
            warm_start.trust(contact.a.body.place())
    warm_start.load(step.active, solver, changes)
    return warm_start


def run_substeps(step: Step, warm_start: WarmStart, stacks: Stacks, springs: i64, spins: vec[float]) -> None:
    """In each pass the joints go first and the walls last, so that those have the last word."""
    solver, turning, joints, seconds = step.between, step.turning, step.joints, step.dt / float(SUBSTEPS)
    states, softness, per_second = solver.states, softness_of(seconds, SWING, DAMPING_RATIO), solver.per_second
    behind = zeros(len(states) * min(len(joints.joints), 1))
    for substep in range(SUBSTEPS):
        warm_start.apply(solver, springs, behind)
        warm_start_spins(spins)
        joints.press(states, spins)
        solver.take_back(springs, springs + len(stacks.links))  # a stack is solved afresh
        stacks.solve_velocities(solver, springs)
        solver.press(springs, softness)
        turning.press(states, spins, per_second, softness_of(seconds, TURNING_SWING, TURNING_DAMPING))
        solver.iterate(springs, solver.count)
        turning.hold_at_walls(states, spins, per_second, False)

        solver.move(seconds)
        turn_bodies(spins, seconds)

        if len(joints.joints):
            joints.relax(states, spins, behind)
        if substep == SUBSTEPS - 1:
            stacks.solve_velocities(solver, springs)
        solver.iterate(0, springs, (springs + 1) >> 1)
        turning.relax(states, spins, per_second)
        solver.iterate(springs, solver.count)
        turning.hold_at_walls(states, spins, per_second, True)
        solver.end_step()
        joints.end_step()


def arrange(step: Step, islands: Islands, stacks: Stacks) -> i64:
    """Leave the solver the contacts that press: the springs, the links of stacks, the walls. Counts the springs."""
    solver, between = step.between, step.between.count
    for contact in [each for each in step.supports if each.a.body.pressed] + first_walls(step):
        solver.add(contact)
    solver.load_velocities(step.active)
    indexes, marked, pressed, count = solver.indexes, islands.roots_if_marked(), zeros_i32(solver.count + 1), i64(0)
    for number in range(solver.count):
        pressed[count] = i32(number)
        count += i64(marked[i64(indexes[2 * number]) >> STATE_BITS] != 0)
    pressed = pressed[:count]
    stacks.grow(solver, pressed, step.dt)
    if len(pressed) == solver.count and not len(stacks.links):
        return between
    is_link, springs, walls = falses(solver.count), vec[i32](), vec[i32]()
    for link in stacks.links:
        is_link[i64(link)] = True
    for each in pressed:
        if not is_link[i64(each)] and i64(each) < between:
            springs = append(springs, each)
        elif not is_link[i64(each)]:
            walls = append(walls, each)
    count = len(springs)
    solver.keep(extend(extend(springs, stacks.links), walls))
    return count


def sag_of(seconds: float, swing: float) -> float:
    """The depth that a spring is trusted with, for each unit of speed that it gives in a sub-step."""
    return SLACK * seconds / (swing * swing)


def softness_of(seconds: float, swing: float, damping_ratio: float) -> Softness:
    """Of a damped spring, integrated implicitly over one sub-step."""
    damping = 2.0 * damping_ratio + swing
    return swing / seconds / damping, swing * damping / (1.0 + swing * damping), 1.0 / (1.0 + swing * damping)


def first_walls(step: Step) -> list[ContactPair]:
    """Speculative contacts with the first wall on each pressed body's path, so that those behind it stop too."""
    firsts: dict[int, ContactPair] = {}
    for contact in step.found.foreseen:
        a, b = contact.a, contact.b
        if a.body.active and a.body.pressed and b.body.alive and is_solid(a, b) and not is_mutual(a, b):
            known = firsts.get(int(a.body.entity))
            if known is None or (contact.rank, contact.key) < (known.rank, known.key):
                firsts[int(a.body.entity)] = contact
    walls: list[ContactPair] = []
    for entity in sorted(firsts):
        contact = firsts[entity]
        if not (contact.is_void() or contact.bounces() or contact.a.body.walks):
            step.take_up(contact.b.body)
            contact.gap, contact.speed = contact.closing() * contact.time, max(contact.approach(), 0.0)
            walls.append(contact)
    step.undecided += walls
    return walls
