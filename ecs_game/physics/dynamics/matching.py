"""Carries contacts from tick to tick: matches the near pairs with the cache, and ends those that have parted."""

from math import nan

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from ...geometry.rounded import LEAST_APPROACH, NEVER
from ..body import UNPUSHABLE, Shape
from ..narrow.contact import ContactPair, facing_of
from ..narrow.distance import gap_between, gap_from_above
from ..narrow.result import ENDS, FRICTION, INVERSE_MASS_OF_A, INVERSE_MASS_OF_B, MEASURES, MOVERS, SPEED
from ..packed import nones, sorted_order, zeros_i32
from ..rules import can_meet, is_mutual, is_solid, leads
from ..space import Space
from ..tolerances import CONTACT_MARGIN, FLOOR_COSINE, RESTING_DEPTH, SKIN
from .impulses import strike
from .solver import MOVED_X, MOVED_Y, STATE
from .step import Step
from .visits import faces_alike


def match_contacts(step: Step) -> None:
    """Give each near pair its contact of earlier ticks, with the impulses to warm start from, or a new one.

    The old go by age and the new by key, so that nothing depends on how the broad phase came across them.
    """
    found, cache, revision = step.found, step.cache, step.space.revision
    for body in found.at_seams:  # a tip that hits a seam exactly may have no contact, so its path must be reviewed
        if body.alive and not body.asleep:
            step.take_up(body)
    if not (cache.awake or found.count):
        return
    solver_indexes = take_up_in_order(step)
    is_packed = len(solver_indexes) > 0 and not step.is_edited
    cache.put_in_order()
    places = cache.places.numbers_of(found.keys[: found.count])
    numbers = nones(len(cache.awake))
    new_numbers, new_keys = vec[i32](), vec[i64]()
    for number in range(len(places)):
        if places[number] >= 0:
            numbers[i64(places[number])] = i32(number)
        elif found.is_alive(number):
            new_numbers, new_keys = append(new_numbers, i32(number)), append(new_keys, found.keys[number])
    for contact in cache.awake:  # a short loop of its own fetches many of them from memory at once
        contact.impulse, contact.is_measured = 0.0, False
    for place in range(len(numbers)):
        contact, number = cache.awake[place], i64(numbers[place])
        if number >= 0 and is_packed and add_from_measures(step, contact, number, solver_indexes):
            continue
        if found.renew(contact, number, revision) if number >= 0 else has_grown_into_platform(step.space, contact):
            # Bounces are taken in pairs, which cannot hold up a stack: weight would press it together for good.
            classify(step, contact, not (contact.gap < -SKIN and contact.has_weight()))
    latest_key: i64 = -1
    for index in sorted_order(new_keys):
        if new_keys[i64(index)] != latest_key:  # a body that has just woken is paired twice
            latest_key = new_keys[i64(index)]
            add_contact(step, found.contact(i64(new_numbers[i64(index)])))


def take_up_in_order(step: Step) -> vec[i32]:
    """In a crowd, bodies are fetched fastest in the order of their slots. Returns their solver indexes, or nothing."""
    is_near, movers = step.found.is_near, step.space.movers
    if step.found.revision != step.space.revision or not len(is_near) or step.found.count * 4 <= len(movers):
        return vec[i32]()
    solver_indexes = zeros_i32(len(is_near))
    for slot in range(len(is_near)):
        if is_near[slot]:
            body = movers[slot]
            step.take_up(body)
            solver_indexes[slot] = body.solver_index
    return solver_indexes


def add_from_measures(step: Step, contact: ContactPair, number: i64, solver_indexes: vec[i32]) -> bool:
    """What `renew` and `classify` do for most contacts of a crowd, without fetching two shapes and two bodies."""
    found = step.found
    measures, ends, at, movers = found.measures, found.ends, MEASURES * number, ENDS * number + MOVERS
    if contact.revision != found.revision:
        return False
    if ends[movers] < 0:
        row = found.manifold(number)
        if row is None or row.mover_a < 0:
            return False
        found.measure(contact, number)
        contact.manifold, contact.speed = row, row.speed
        step.turning.add_spring(contact, row, solver_indexes[i64(row.mover_a)], solver_indexes[i64(row.mover_b)])
        return True
    found.measure(contact, number)
    contact.speed = measures[at + SPEED]
    a, b = solver_indexes[i64(ends[movers])], solver_indexes[i64(ends[movers + 1])]
    masses = measures[at + INVERSE_MASS_OF_A], measures[at + INVERSE_MASS_OF_B]
    step.between.add_row(contact, a, b, masses, measures[at + FRICTION])
    return True


def has_grown_into_platform(space: Space, contact: ContactPair) -> bool:
    """Whether a body reaches into the one-way platform that it stood on only because one of the two has grown."""
    if contact.clearance == NEVER or not find_shapes(space, contact):
        return False
    if not (contact.b.one_way and is_solid(contact.a, contact.b)) or contact.a.is_general or contact.b.is_general:
        return False
    gap, normal_x, normal_y = gap_from_above(contact.a, contact.b)
    if gap >= -2.0 * SKIN or clearance_of(contact, 0.0) < contact.clearance - 2.0 * SKIN:
        return False
    contact.gap, contact.normal_x, contact.normal_y = gap, normal_x, normal_y
    return True


def clearance_of(contact: ContactPair, time: float) -> float:
    a, b = contact.a, contact.b
    return (a.x_at(time) - b.x_at(time)) * contact.normal_x + (a.y_at(time) - b.y_at(time)) * contact.normal_y


def add_contact(step: Step, contact: ContactPair) -> None:
    classify(step, contact, True)
    is_pressed = contact.gap <= SKIN and contact.approach() * step.dt > LEAST_APPROACH + contact.gap
    if is_pressed or contact.gap < -SKIN or not is_solid(contact.a, contact.b):
        step.begin(contact)
    else:
        step.undecided.append(contact)


def classify(step: Step, contact: ContactPair, may_bounce: bool) -> None:
    a, b = contact.a, contact.b
    if not is_solid(a, b):
        contact.speed = max(contact.approach(), 0.0)
        contact.drop_impulses()
        return
    step.take_up(a.body)
    step.take_up(b.body)
    contact.speed = max(contact.approach(), 0.0)
    mutual = is_mutual(a, b)
    if contact.gap < -SKIN and not mutual:
        a.body.sunk = True
    if contact.manifold is not None:
        step.turning.add(contact, contact.manifold)
        return
    if not ((may_bounce and contact.bounces()) or (mutual and a.body.kind == UNPUSHABLE)):
        step.add_resting(contact)
        return
    if contact.gap <= 0.0:  # across a gap, the sweep finds the exact moment
        step.bouncing.append(contact)
    contact.drop_impulses()


def bounce_touching(step: Step) -> None:
    """Bounce the pairs that touch as the tick starts, one at a time and floors first."""
    if len(step.bouncing) > 1:
        step.bouncing.sort(key=facing_of)
    for contact in step.bouncing:
        strike(contact, 0.0)
        # A load on top may press the rebound straight back, and then this contact has to bear it.
        if contact.has_weight() and not (is_mutual(contact.a, contact.b) and contact.a.body.kind == UNPUSHABLE):
            step.add_resting(contact)
        else:
            step.weightless.append(contact)


def end_parted(step: Step) -> None:
    """End each contact that no longer holds where the bodies have ended up, and finish the tick's events."""
    cache = step.cache
    cache.put_in_order()
    parted: list[ContactPair] = []
    later: list[ContactPair] = []  # those that hold, after the first that does not
    confirm_still_contacts(step)
    for contact in cache.awake:
        if not (contact.is_measured or still_holds(step, contact)):
            parted.append(contact)
        elif parted:
            later.append(contact)
    known: i64 = len(cache.awake)
    for contact in parted:
        if contact.b.cell is not None or contact.is_shared:
            hand_over(step, contact)
    if parted:
        cache.replace_from(known - len(parted) - len(later), later + cache.awake[known:])
    for contact in parted:
        cache.end(contact)
    for number in range(len(cache.started)):
        cache.started[number].impulse = cache.starters[number].impulse
    cache.starters = []


def confirm_still_contacts(step: Step) -> None:
    """In a pile, most pairs have hardly moved past each other. Their gaps follow from the moves, with no new test."""
    solver = step.between
    states, indexes = solver.states, solver.indexes
    if not len(states):
        return
    for body in step.active[: len(states) // STATE - 1]:  # the rest were taken up after the solver
        is_straight = body.pressed and body.impacts == 0 and not body.walks
        states[body.place() + MOVED_X] = body.move_x if is_straight else nan
        states[body.place() + MOVED_Y] = body.move_y
    step.turning.confirm_still_contacts(states, step.spins)
    for number in range(solver.count):
        a, b = i64(indexes[2 * number]), i64(indexes[2 * number + 1])
        moved_x, moved_y = states[a + MOVED_X] - states[b + MOVED_X], states[a + MOVED_Y] - states[b + MOVED_Y]
        if b != 0 and abs(moved_x) + abs(moved_y) <= RESTING_DEPTH:
            contact = solver.contacts[number]
            contact.gap += moved_x * contact.normal_x + moved_y * contact.normal_y
            contact.is_measured = contact.gap <= CONTACT_MARGIN / 2.0


def find_shapes(space: Space, contact: ContactPair) -> bool:
    """Make `a` and `b` the shapes that stand for the two colliders now, if those are still there and can meet."""
    if contact.has_its_shapes():
        return can_meet(contact.a, contact.b)
    a, b = space.current(contact.a), space.current(contact.b)
    if a is None or b is None or not can_meet(a, b):
        return False
    contact.a, contact.b = (a, b) if leads(a, b) else (b, a)
    return True


def still_holds(step: Step, contact: ContactPair) -> bool:
    if not find_shapes(step.space, contact) or step.space.are_joined(contact.a, contact.b):
        return False
    contact.gap, contact.normal_x, contact.normal_y = gap_between(step.broad, contact.a, contact.b, 1.0)
    contact.clearance = clearance_of(contact, 1.0) if contact.b.one_way else NEVER
    return contact.gap <= (CONTACT_MARGIN if is_solid(contact.a, contact.b) else -SKIN / 2.0)


def hand_over(step: Step, parted: ContactPair) -> None:
    """Begin the contacts with the tiles or pieces that a body has slid on to, so that no tick ends with neither."""
    body, other = step.space.bodies.get(int(parted.a.body.entity)), parted.b
    for a in [] if body is None else body.shapes():
        box, found = a.box_at(a.x_at(1.0), a.y_at(1.0), 0.0), list[Shape]()
        if a.part != parted.a.part:
            continue
        if other.cell is None:
            step.broad.search(box, a.layer, a.mask, found)
            found = [each for each in found if each.body.entity == other.body.entity and each.part == other.part]
            found.sort(key=tag_in)
        elif a.body.kind >= UNPUSHABLE:
            step.space.terrain.search(box, found)
        for b in found:
            if b.body.alive and can_meet(a, b) and leads(a, b) and not step.space.are_joined(a, b):
                gap, normal_x, normal_y = gap_between(step.broad, a, b, 1.0)
                is_next = other.cell is None or (
                    is_solid(a, b) and faces_alike(parted, normal_x, normal_y, FLOOR_COSINE)
                )
                if is_next and gap <= (CONTACT_MARGIN if is_solid(a, b) else -SKIN):
                    contact = ContactPair(a, b, 1.0, gap, normal_x, normal_y)
                    contact.clearance = clearance_of(contact, 1.0) if b.one_way else NEVER
                    step.begin(contact)


def tag_in(shape: Shape) -> int:
    return int(shape.tag)
