"""Takes the tick's impacts in time order, so that nothing tunnels and a bounce spends the rest of its move.

Each impact changes one or two paths, and the spatial hash is then asked what lies on the rest of them.
"""

from typing import Final, final

from mypy_extensions import i32, i64

from ..body import DYNAMIC, UNPUSHABLE, Body, Shape
from ..broad.linked_hash import LinkedHash
from ..broad.pairs import Pairs
from ..broad.terrain import search_path
from ..character.walking import meet_as_character
from ..dynamics.impulses import inverse_masses, strike
from ..dynamics.overlaps import part_paths
from ..dynamics.step import Step
from ..narrow.contact import ContactPair, foresee, is_slow, rebounds
from ..narrow.distance import gap_between
from ..narrow.seams import is_same, is_seam
from ..narrow.time_of_impact import stay_apart
from ..narrow.turning import foresee_turning, wall_depth
from ..packed import AABB, union, zeros_i32
from ..rules import can_meet, either_turns, is_mutual, is_solid, leads
from ..tolerances import BOUNCE_LIMIT, CONTACT_MARGIN, SHALLOW_IMPACT, SKIN, SLOW_SHARE
from .queue import ImpactQueue

SAME_MOMENT: Final = 1e-9  # of a tick
ACTIVE: Final[i32] = 1
CALM: Final[i32] = 2


def take_impacts(step: Step) -> None:
    """Bounce or stop the bodies that are fast or bouncy, and any that would pass into a wall."""
    if not (step.active or step.found.foreseen):
        return
    impacts = Impacts(step)
    for contact in step.found.foreseen:
        if not contact.is_void():
            impacts.queue.push(contact)
    impacts.review_solved_paths()
    while impacts.queue.count:
        impacts.take(impacts.queue.pop())


@final
class Impacts:
    def __init__(self, step: Step) -> None:
        self.step: Final = step
        self.broad: Final = step.broad
        self.terrain: Final = step.space.terrain
        self.queue: Final = ImpactQueue(2 * len(step.found.foreseen))
        self.detours: LinkedHash | None = None  # the shapes that have left the boxes that they were filed under
        self.is_reviewing = False

    def review_solved_paths(self) -> None:
        """Look for impacts on the paths that the solver changed. Most stay in their boxes, and so in their pairs."""
        if not self.step.active:
            return
        self.is_reviewing = True
        pairs, strays = self.broad.pairs, list[Shape]()
        for body in self.step.active:
            shape = body.shape if body.kind >= UNPUSHABLE else None
            while shape is not None:
                beyond = self.broad.paths.beyond_box(shape)
                if pairs is not None and not body.asleep and is_calm(shape):
                    if beyond > (wall_depth(shape) if body.turns and not shape.sensor else 0.0):
                        self.look_for_walls(shape)
                        self.note_detours(body)
                elif beyond > 0.0 or pairs is None:
                    strays.append(shape)
                    self.add_detour(shape)
                shape = shape.next
        for shape in strays:
            self.look_ahead(shape, shape)
        if pairs is not None:
            for shape in pairs.far_shapes:
                if shape.body.active:
                    self.look_for_tiles(shape, shape)
            self.review_pairs(pairs)
        self.is_reviewing = False

    def review_pairs(self, pairs: Pairs) -> None:
        shapes, slots = pairs.shapes, pairs.slots
        moods = zeros_i32(len(shapes))  # a pair is looked at if one is active, unless both are calm
        for body in self.step.active:
            shape = body.shape
            while shape is not None:
                slot = i64(shape.slot)
                if 0 <= slot < len(moods) and shapes[slot] is shape:
                    moods[slot] = CALM if is_calm(shape) else ACTIVE
                shape = shape.next
        for pair in range(len(slots) >> 1):
            first, second = i64(slots[2 * pair]), i64(slots[2 * pair + 1])
            if 0 < moods[first] + moods[second] < 2 * CALM:
                self.review(shapes[first], shapes[second])
        for index in range(len(pairs.firsts)):
            a, b = pairs.firsts[index], pairs.seconds[index]
            if (a.body.active or b.body.active) and not (is_calm(a) and is_calm(b)):
                self.review(a, b)

    def review(self, a: Shape, b: Shape) -> None:
        apart = abs(a.body.move_x - b.body.move_x) + abs(a.body.move_y - b.body.move_y)
        if apart >= CONTACT_MARGIN or either_turns(a, b) or a.body.kind != DYNAMIC or b.body.kind != DYNAMIC:
            self.consider(a, b)

    def consider(self, a: Shape, b: Shape) -> None:
        """Put the next impact of two shapes in the queue, if there is one and it counts."""
        was_solved = (self.is_reviewing or (is_pressed(a.body) and is_pressed(b.body))) and is_slow(a, b)
        if (was_solved and (max(a.bounce, b.bounce) == 0.0 or either_turns(a, b))) or stay_apart(a, b):
            return
        if not leads(a, b):
            a, b = b, a
        contact = foresee_turning(a, b) if either_turns(a, b) and is_solid(a, b) else foresee(a, b)
        if (
            contact is None
            or not (a.body.alive and b.body.alive and can_meet(a, b))
            or self.step.space.are_joined(a, b)
        ):
            return
        if not is_mutual(a, b):
            if a.body.impacts >= 2 * BOUNCE_LIMIT:
                return
        elif a.body.impacts >= BOUNCE_LIMIT and b.body.impacts >= BOUNCE_LIMIT:
            return
        elif (
            a.body.kind == DYNAMIC
            and contact.manifold is None
            and not rebounds(a, b, contact.closing() / max(a.body.pace, 1e-9))
        ):
            shallow = min(SHALLOW_IMPACT, min(a.thickness(), b.thickness()) / 4.0)
            if was_solved or contact.closing() * (1.0 - contact.time) < shallow:
                return
        contact.speed = max(contact.approach(), 0.0)
        self.queue.push(contact)

    def take(self, contact: ContactPair) -> None:
        a, b, step = contact.a, contact.b, self.step
        if not (a.body.alive and b.body.alive):
            return
        if contact.is_void():
            # Two bricks struck at once give one bounce, but both were hit.
            at_once = abs(contact.time - max(a.body.time, b.body.time)) < SAME_MOMENT and contact.rank == contact.time
            if at_once and is_solid(a, b) and gap_between(self.broad, a, b, contact.time)[0] <= SKIN:
                self.wake(a.body, b.body)
                step.begin(contact)
            return
        if not is_solid(a, b):
            step.begin(contact)
            return
        self.wake(a.body, b.body)
        step.take_up(a.body)
        step.take_up(b.body)
        if contact.is_void():
            return
        if a.body.sunk and is_seam(self.broad, a, b, contact.time, contact.normal_x, contact.normal_y):
            return
        kept = step.begin(contact)
        self.collide(contact)
        if kept is not contact:
            kept.impulse += contact.impulse
            kept.speed = max(kept.speed, contact.speed)

    def wake(self, a: Body, b: Body) -> None:
        if a.asleep or b.asleep:
            self.step.wake(int(a.entity))
            self.step.wake(int(b.entity))

    def collide(self, contact: ContactPair) -> None:
        a, b, mutual = contact.a.body, contact.b.body, is_mutual(contact.a, contact.b)
        a_x, a_y, b_x, b_y = a.velocity_x, a.velocity_y, b.velocity_x, b.velocity_y
        of_a, of_b = inverse_masses(contact)
        if not (a.walks and meet_as_character(contact)):
            strike(contact, contact.time)
        # A body that has used up its bounces stands still: only what cannot be pushed may shove it.
        a_yields = of_a > 0.0 and (a.impacts < BOUNCE_LIMIT or not mutual)
        b_yields = of_b > 0.0 and b.impacts < BOUNCE_LIMIT
        if a_yields:
            turn(a, contact.time, a.velocity_x - a_x, a.velocity_y - a_y)
        if b_yields:
            turn(b, contact.time, b.velocity_x - b_x, b.velocity_y - b_y)
        closing, turns = contact.closing(), either_turns(contact.a, contact.b)
        if turns:  # it was let sink in, and has to end at the surface
            closing -= min(contact.gap, 0.0) / max(1.0 - contact.time, 0.01)
        if closing > 0.0 and (b_yields or (a_yields and a.impacts < 2 * BOUNCE_LIMIT)):
            a_weight, b_weight = of_a if a_yields else 0.0, of_b if b_yields else 0.0
            part_paths(contact, closing, a_weight / (a_weight + b_weight))
        if a_yields:
            self.note_detours(a)
        if b_yields:
            self.note_detours(b)
        if a_yields and b_yields and contact.a.is_alone() and contact.b.is_alone():
            self.look_ahead_of_both(contact.a, contact.b)
            return
        if a_yields:
            self.look_ahead_of_body(contact.a, contact.a if turns else contact.b)  # a turning one may come round
        if b_yields:
            self.look_ahead_of_body(contact.b, contact.a)

    def note_detours(self, body: Body) -> None:
        """A shape that sticks out of its box by less than a quarter of its width is found closely enough."""
        shape, rest = body.shape, (abs(body.move_x) + abs(body.move_y)) * (1.0 - body.time)
        while shape is not None:
            may_stray = body.impacts != 1 or body.asleep or rest > shape.thickness() / 2.0
            if may_stray and self.broad.paths.beyond_box(shape) > shape.thickness() / 2.0:
                self.add_detour(shape)
            shape = shape.next

    def add_detour(self, shape: Shape) -> None:
        detours = self.detours
        if detours is None:
            detours = self.detours = LinkedHash()
        detours.add(shape, shape.box())

    def within(self, box: AABB, layer: i64, mask: i64) -> list[Shape]:
        """The shapes that may pass through a box in the rest of the tick. One may come more than once."""
        found: list[Shape] = []
        self.broad.search(box, layer, mask, found)
        if self.detours is not None:
            self.detours.search(box, layer, mask, found)
        return found

    def look_ahead_of_both(self, a: Shape, b: Shape) -> None:
        """Two bodies that have just met share one search, unless they fly so far apart that it would be wasteful."""
        of_a, of_b = a.swept_box(0.0), b.swept_box(0.0)
        both = union(of_a, of_b)
        shared = area(both) <= 3.0 * (area(of_a) + area(of_b))
        found = self.within(both if shared else of_a, a.layer | b.layer, a.mask | b.mask)
        self.look_among(found, a, b)
        self.look_among(found if shared else self.within(of_b, b.layer, b.mask), b, a)

    def look_ahead_of_body(self, struck: Shape, just_left: Shape) -> None:
        shape = struck.body.shape
        while shape is not None:
            self.look_ahead(shape, just_left if shape is struck else shape)
            shape = shape.next

    def look_ahead(self, shape: Shape, just_left: Shape) -> None:
        box = shape.swept_box(0.0)
        self.look_among(self.within(box, shape.layer, shape.mask), shape, just_left)

    def look_for_walls(self, shape: Shape) -> None:
        """For a body that its neighbours have nudged. Other dynamic bodies are left to the next tick's solver."""
        box, found = shape.swept_box(0.0), list[Shape]()
        self.broad.search_obstacles(box, shape, found)
        self.look_among(found, shape, shape)

    def look_among(self, found: list[Shape], shape: Shape, just_left: Shape) -> None:
        """Consider what was found, and the tiles along the rest of a shape's path."""
        for other in found:
            if other is not shape and other is not just_left:
                self.consider(shape, other)
        if self.terrain.layers:
            self.look_for_tiles(shape, just_left)

    def look_for_tiles(self, shape: Shape, just_left: Shape) -> None:
        found: list[Shape] = []
        search_path(shape, self.terrain.layers_at(shape.swept_box(CONTACT_MARGIN)), found)
        for tile in found:
            if not is_same(tile, just_left):
                self.consider(shape, tile)


def is_pressed(body: Body) -> bool:
    return body.active and body.pressed and body.impacts < BOUNCE_LIMIT


def is_calm(shape: Shape) -> bool:
    """Whether any impact of it with another dynamic body would be the other's doing."""
    speed = abs(shape.body.velocity_x) + abs(shape.body.velocity_y) + shape.body.rim_speed()
    return (
        is_pressed(shape.body)
        and speed * shape.body.pace <= SLOW_SHARE * shape.thickness() / 2.0
        and not rebounds(shape, shape, 2.0 * speed)
    )


def area(box: AABB) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def turn(body: Body, time: float, change_x: float, change_y: float) -> None:
    """Start a new path where the body is at `time`, for a change of velocity. It turns no further in this tick."""
    body.start_path(time)
    if body.rotor is not None:
        body.rotor.turn = 0.0
        body.fit_shapes()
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
        if body.rotor is not None:
            body.rotor.spin = 0.0
