"""Turns contacts into new velocities and positions.

First the contacts that exist at the start of the tick are solved. Then impacts are taken in time order: each
changes one or two paths, and the index is asked what lies on the rest of them.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..geometry.rounded import LEAST_APPROACH
from .agenda import Agenda
from .body import DYNAMIC, Body, Bounds, can_meet, is_solid, leads
from .contact import Contact, Findings, Touches, facing_of, foresee
from .detours import Detours
from .ledger import Ledger
from .measure import gap_between, is_seam, stay_apart
from .solver import part_paths, solve_overlaps, solve_velocities, strike
from .space import Space
from .tolerances import BOUNCE_LIMIT, CONTACT_MARGIN, GIVE, SKIN
from .walking import is_footing, lift, step_down

SAME_MOMENT: Final = 1e-9  # of a tick


@final
class Response:
    """The working state of one tick's response."""

    def __init__(self, space: Space, ledger: Ledger) -> None:
        self.space = space
        self.ledger = ledger
        self.agenda = Agenda()
        self.detours = Detours()
        self.awake: list[Body] = []
        self.walkers: list[Body] = []
        self.has_tiles = bool(space.terrain.layers)

    def run(self, findings: Findings, dt: float) -> None:
        self.take_up_walkers()
        self.wake_pressed(findings.near)
        self.settle(findings.near, dt)
        for contact in findings.foreseen:
            if contact.versions == contact.a.version + contact.b.version:
                self.agenda.push(contact)
        self.review_settled_paths()
        while self.agenda.count:
            self.take(self.agenda.pop())
        self.set_down_walkers()
        self.ledger.close_tick(self.space)
        self.write_back()

    def take_up_walkers(self) -> None:
        for entity, on_floor in self.space.walkers.items():
            body = self.space.collidable(entity)
            if body is not None and body.kind == DYNAMIC:
                body.walks, body.clings = True, on_floor
                self.walkers.append(body)
        self.space.walkers.clear()

    def set_down_walkers(self) -> None:
        for body in self.walkers:
            if body.clings:
                self.wake(body)
                contact = step_down(self.space, body)
                if contact is not None:
                    self.ledger.begin(self.space, contact)
            body.walks, body.clings = False, False

    def wake_pressed(self, near: Touches) -> None:
        """Settling would wake these anyway, but they are fetched from memory faster in the order of their slots."""
        if near.changes == self.space.changes:
            is_pressed = near.is_pressed
            for slot in range(len(is_pressed)):
                if is_pressed[slot]:
                    self.wake(self.space.movers[slot])

    def settle(self, near: Touches, dt: float) -> None:
        """Deal with the contacts at the start of the tick."""
        resting: list[Contact] = []
        bouncing: list[Contact] = []
        numbers, fresh = self.ledger.match(near)
        for place in range(len(numbers)):
            contact = self.ledger.current[place]
            if numbers[place] < 0 or not near.renew(self.space, contact, i64(numbers[place])):
                continue
            # Bounces are taken in pairs, which cannot hold up a stack: weight would press it together for good.
            weighed_down = contact.gap < -SKIN and contact.a.rest_speed + contact.b.rest_speed > 0.0
            self.classify(contact, not weighed_down, resting, bouncing)
        undecided: list[Contact] = []
        for contact in fresh:
            self.classify(contact, True, resting, bouncing)
            pressed = contact.gap <= SKIN and contact.approach() * dt > LEAST_APPROACH + contact.gap
            if pressed or contact.gap < -SKIN or not is_solid(contact.a, contact.b):
                self.ledger.begin(self.space, contact)
            else:
                undecided.append(contact)
        weightless: list[Contact] = []
        bouncing.sort(key=facing_of)
        for contact in bouncing:
            strike(contact)
            # A load on top may press the rebound straight back, and then this contact has to bear it.
            (resting if contact.a.rest_speed + contact.b.rest_speed > 0.0 else weightless).append(contact)
        if self.walkers:
            self.hold_up_walkers(resting, bouncing, dt)
        solve_velocities(resting, self.awake, dt)
        for contact in undecided:
            if contact.push > 0.0:
                self.ledger.begin(self.space, contact)
        for body in self.awake:
            if body.kind == DYNAMIC:
                body.move_x = body.velocity_x * body.pace
                body.move_y = body.velocity_y * body.pace
                body.version += 1
        resting += weightless
        solve_overlaps(resting)

    def hold_up_walkers(self, resting: list[Contact], bouncing: list[Contact], dt: float) -> None:
        for contact in resting:
            if contact.a.walks and is_footing(contact):
                contact.push, contact.grip = 0.0, 0.0
                lift(contact, max(contact.gap, 0.0) / dt)
        for contact in bouncing:
            contact.a.clings = contact.a.clings and contact.normal_y >= 0.0

    def classify(self, contact: Contact, may_bounce: bool, resting: list[Contact], bouncing: list[Contact]) -> None:
        a, b = contact.a, contact.b
        if is_solid(a, b):
            self.wake(a)
            self.wake(b)
            if contact.gap < -SKIN and b.kind != DYNAMIC:
                a.sunk = True
            if not (may_bounce and contact.bounces(contact.approach())):
                resting.append(contact)
                return
            if contact.gap <= 0.0:  # across a gap, the sweep finds the exact moment
                bouncing.append(contact)
        contact.push = 0.0
        contact.grip = 0.0

    def review_settled_paths(self) -> None:
        """Look for impacts on the paths that settling changed. Most stay in their boxes, and so in their pairs."""
        if not self.awake:
            return
        strays: list[Body] = []
        for body in self.awake:
            if body.kind == DYNAMIC and body.beyond_box() > 0.0:
                strays.append(body)
                self.detours.add(body)
        for body in strays:
            self.look_ahead(body, body)
        for body in self.space.far_movers:
            if body.awake and body.beyond_box() <= 0.0:
                self.look_for_tiles(body, body)
        self.review_pairs()

    def review_pairs(self) -> None:
        pairs = self.space.pairs
        movers, slots = pairs.movers, pairs.slots
        is_rearranged = movers is not self.space.movers  # then a body's slot is not that of its pairs
        awake = vec[bool]([is_rearranged] * len(movers))
        if not is_rearranged:
            for body in self.awake:
                awake[body.slot] = True
        for pair in range(len(slots) >> 1):
            first, second = i64(slots[2 * pair]), i64(slots[2 * pair + 1])
            if awake[first] or awake[second]:
                self.review(movers[first], movers[second])
        for index in range(len(pairs.firsts)):
            self.review(pairs.firsts[index], pairs.seconds[index])

    def review(self, a: Body, b: Body) -> None:
        move_apart = abs(a.move_x - b.move_x) + abs(a.move_y - b.move_y) >= CONTACT_MARGIN
        if (a.awake or b.awake) and (move_apart or a.kind != b.kind):
            self.consider(a, b)

    def consider(self, a: Body, b: Body) -> None:
        """Put the next impact of two bodies on the agenda, if there is one and it counts."""
        if stay_apart(a, b):
            return
        if not leads(a, b):
            a, b = b, a
        contact = foresee(a, b)
        if contact is None or not (a.alive and b.alive and can_meet(a, b)):
            return
        if b.kind == DYNAMIC:
            if a.impacts >= BOUNCE_LIMIT and b.impacts >= BOUNCE_LIMIT:
                return
            now = max(a.time, b.time)
            closing = contact.closing()
            give = min(GIVE, min(thickness(a), thickness(b)) / 4.0)
            gentle = closing * (1.0 - now) < give and not contact.bounces(closing / max(a.pace, 1e-9))
            if gentle and gap_between(self.space, a, b, now)[0] <= CONTACT_MARGIN:
                return
        elif a.impacts >= 2 * BOUNCE_LIMIT:
            return
        self.agenda.push(contact)

    def take(self, contact: Contact) -> None:
        a, b = contact.a, contact.b
        if not (a.alive and b.alive):
            return
        if a.version + b.version != contact.versions:
            # Two bricks struck at once give one bounce, but both were hit.
            at_once = abs(contact.time - max(a.time, b.time)) < SAME_MOMENT and contact.rank == contact.time
            if at_once and is_solid(a, b) and gap_between(self.space, a, b, contact.time)[0] <= SKIN:
                self.ledger.begin(self.space, contact)
            return
        if not is_solid(a, b):
            self.ledger.begin(self.space, contact)
            return
        self.wake(a)
        self.wake(b)
        if a.version + b.version != contact.versions:
            return
        if a.sunk and is_seam(self.space, a, b, contact.time, contact.normal_x, contact.normal_y):
            return
        self.ledger.begin(self.space, contact)
        self.collide(contact)

    def collide(self, contact: Contact) -> None:
        a, b = contact.a, contact.b
        a_x, a_y, b_x, b_y = a.velocity_x, a.velocity_y, b.velocity_x, b.velocity_y
        rest_speed = max(a.rest_speed, b.rest_speed)
        settling = rest_speed > 0.0 and b.kind == DYNAMIC and contact.approach() <= rest_speed
        if a.walks and is_footing(contact):
            lift(contact, 0.0)
            a.clings = True
        else:
            if a.clings and contact.normal_y < 0.0 and contact.bounces(contact.approach()):
                a.clings = False
            strike(contact)
        # A body that has used up its bounces stands still: only what cannot be pushed may shove it.
        a_yields = a.impacts < BOUNCE_LIMIT or b.kind != DYNAMIC
        b_yields = b.impacts < BOUNCE_LIMIT and b.kind == DYNAMIC
        if settling and a_yields and b_yields and min(a.radius, b.radius) == 0.0:
            # A box that is landed on keeps its path. If it dipped, its other loads would lose touch and land in turn.
            a_yields = (a_x + b_x) * contact.normal_x + (a_y + b_y) * contact.normal_y <= 0.0
            b_yields = not a_yields
        if a_yields:
            turn(a, contact.time, a.velocity_x - a_x, a.velocity_y - a_y)
        if b_yields:
            turn(b, contact.time, b.velocity_x - b_x, b.velocity_y - b_y)
        closing = contact.closing()
        if closing > 0.0 and (b_yields or a.impacts < 2 * BOUNCE_LIMIT):
            a_weight = a.inverse_mass if a_yields else 0.0
            b_weight = b.inverse_mass if b_yields else 0.0
            part_paths(contact, closing, a_weight / (a_weight + b_weight))
        if a_yields:
            self.note_detour(a)
        if b_yields:
            self.note_detour(b)
        if a_yields and b_yields:
            self.look_ahead_of_both(a, b)
        elif a_yields or b_yields:
            mover, other = (a, b) if a_yields else (b, a)
            self.look_ahead(mover, other)

    def note_detour(self, body: Body) -> None:
        # A body that sticks out only a little is found closely enough under its old box.
        if body.beyond_box() > thickness(body) / 2.0:
            self.detours.add(body)

    def within(self, box: Bounds) -> list[Body]:
        """The bodies that may pass through a box in the rest of the tick."""
        left, top, right, bottom = box
        found: list[Body] = []
        self.space.search(left, top, right, bottom, found)
        self.detours.search(left, top, right, bottom, found)
        return found

    def look_ahead_of_both(self, a: Body, b: Body) -> None:
        """Two bodies that have just met share one search, unless they fly so far apart that it would be wasteful."""
        of_a, of_b = a.path_box(0.0), b.path_box(0.0)
        both = min(of_a[0], of_b[0]), min(of_a[1], of_b[1]), max(of_a[2], of_b[2]), max(of_a[3], of_b[3])
        shared = area(both) <= 3.0 * (area(of_a) + area(of_b))
        found = self.within(both if shared else of_a)
        self.look_among(found, a, b, of_a)
        self.look_among(found if shared else self.within(of_b), b, a, of_b)

    def look_ahead(self, body: Body, just_left: Body) -> None:
        box = body.path_box(0.0)
        self.look_among(self.within(box), body, just_left, box)

    def look_among(self, found: list[Body], body: Body, just_left: Body, box: Bounds) -> None:
        """Consider those of `found` that lie in the box round the rest of a body's path."""
        left, top, right, bottom = box
        for other in found:
            if other is not body and other is not just_left and other.box_overlaps(left, top, right, bottom):
                self.consider(body, other)
        if self.has_tiles:
            self.look_for_tiles(body, just_left)

    def look_for_tiles(self, body: Body, just_left: Body) -> None:
        for tile in self.space.terrain.along(body):
            if tile.part != just_left.part or tile.entity != just_left.entity:
                self.consider(body, tile)

    def wake(self, body: Body) -> None:
        if not body.awake:
            self.take_up(body)

    def take_up(self, body: Body) -> None:
        if body.velocity is None:
            return
        body.awake = True
        self.awake.append(body)
        body.seat = 2 * len(self.awake)
        body.velocity_x = body.velocity.x
        body.velocity_y = body.velocity.y
        if body.is_displaced():
            body.stand()
            body.version += 1

    def write_back(self) -> None:
        for body in self.awake:
            if body.kind == DYNAMIC and body.velocity is not None:
                body.position.x = body.x_at(1.0)
                body.position.y = body.y_at(1.0)
                body.velocity.x = body.velocity_x
                body.velocity.y = body.velocity_y
            body.awake = False
            body.sunk = False
            body.brace_x = 0.0
            body.brace_y = 0.0
            body.impacts = 0
        self.space.paths_spent = True
        self.space.indexed_tick = -1


def area(box: Bounds) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def thickness(body: Body) -> float:
    return min(body.half_width, body.half_height) + body.radius


def turn(body: Body, time: float, change_x: float, change_y: float) -> None:
    """Start a new path where the body is at `time`, for a change of velocity."""
    body.x = body.x_at(time)
    body.y = body.y_at(time)
    body.time = time
    body.move_x += change_x * body.pace
    body.move_y += change_y * body.pace
    body.version += 1
    body.impacts += 1
    if body.impacts in (BOUNCE_LIMIT, 2 * BOUNCE_LIMIT):
        body.move_x = 0.0
        body.move_y = 0.0
        body.pace = 0.0
    if body.impacts == 2 * BOUNCE_LIMIT:  # crushed: the speed that it gained in the squeeze is not real
        body.velocity_x = 0.0
        body.velocity_y = 0.0
