"""One world's physics: what the collision stages share, from the move to the end of the response."""

from typing import Final, final

from mypy_extensions import i64

from ..core.store import Store
from ..geometry.trig import RADIANS
from .body import Body
from .broad.phase import BroadPhase
from .data import ComponentTypes
from .dynamics.cache import ContactCache
from .dynamics.sleep import find_sleepers, put_to_sleep, wake_all, wake_edited
from .dynamics.step import Step
from .events import Collision, seen_from, touch_of
from .joints.joints import Joints
from .narrow.result import NarrowPhaseResult
from .queries import QueryIndex
from .rotor import Rotor
from .space import Space


@final
class Physics:
    """`cache` is state. All else is worked out from it and from the components."""

    def __init__(self, store: Store, types: ComponentTypes, cache: ContactCache) -> None:
        self.space: Final = Space(store, types)
        self.broad: Final = BroadPhase(self.space)
        self.queries: Final = QueryIndex(self.space)
        self.cache: Final = cache
        self.joints: Final = Joints(self.space, cache.joints)
        self.characters: list[Body] = []  # of this tick
        self.moved_tick: i64 = -1  # the latest in which the built-in movement ran
        self.has_marks = False  # the starts were marked for another, and have not been made into paths yet
        self.space.disturbed = dict.fromkeys(cache.islands)

    def read_changes(self) -> None:
        """Take in what the game has spawned, despawned, edited and moved."""
        self.space.sync()
        self.space.read_moves()

    def start_tick(self) -> None:
        """As `read_changes`, with what changes the state: new joints take hold, and turning bodies gain a Rotation."""
        self.read_changes()
        if self.space.unrotated:
            self.space.add_rotations()
        self.joints.sync()

    def wake_edited(self, tick: i64, dt: float) -> None:
        """Wake the islands that the changes concern. Bodies stay asleep only while every tick has its response."""
        if not self.cache.islands:
            return
        if self.cache.tick == tick - 1:
            wake_edited(self.space, self.cache, dt)
        else:
            wake_all(self.space, self.cache)

    def integrate(self, tick: i64, dt: float) -> None:
        """Accelerate and move each awake body that has a velocity, and note the path that it took."""
        self.broad.integrate(dt)
        self.moved_tick, self.has_marks = tick, False

    def mark_starts(self) -> None:
        """Note where each body is, so that another system's move can be swept."""
        wake_all(self.space, self.cache)
        self.broad.begin_paths()
        for body in self.space.movers:
            body.stand()
            body.read_velocity()
        self.has_marks = True

    def infer_paths(self, dt: float) -> None:
        if self.has_marks:
            for body in self.space.movers:
                infer_path(body, dt)
            self.has_marks = False

    def fit_boxes(self, tick: i64, dt: float) -> None:
        """Give each moving shape the bounding box of its path."""
        if self.moved_tick != tick and self.cache.islands:
            wake_all(self.space, self.cache)
        self.infer_paths(dt)
        self.broad.fit_boxes(tick)

    def ensure_boxes(self, tick: i64, dt: float) -> None:
        """For a later stage, which may run alone or after a game's own broad phase."""
        self.space.sync()
        if self.broad.fitted_tick != tick:
            self.space.read_moves()
            self.fit_boxes(tick, dt)

    def begin_step(self, found: NarrowPhaseResult, tick: i64, dt: float) -> Step:
        self.joints.sync()
        step = Step(self.broad, self.cache, found, dt)
        step.characters = [body for body in self.characters if body.alive]
        self.cache.begin_tick(tick)
        return step

    def end_step(self, step: Step) -> None:
        """Write the new positions and velocities to the components, and put to sleep what has come to rest."""
        sleepers = find_sleepers(step) if self.moved_tick == self.cache.tick else []
        step.write_back()
        put_to_sleep(step, sleepers)
        self.forget_characters()
        for joint, _ in step.broken:
            self.space.store.despawn(joint.entity)

    def forget_characters(self) -> None:
        for body in self.characters:
            body.walks, body.clings, body.climbs = False, False, False
        self.characters.clear()

    def touching(self, entity: int) -> list[Collision]:
        self.space.sync()
        found: list[Collision] = []
        for contact in self.cache.contacts_of(entity):
            a, b = self.space.current(contact.a), self.space.current(contact.b)
            if a is not None and b is not None:
                found.append(seen_from(entity, touch_of(contact, a, b)))
        return merged(found) if self.cache.visits.shared else found


def merged(touches: list[Collision]) -> list[Collision]:
    """One for each pair of parts, however many of their pieces touch."""
    kept: dict[object, Collision] = {}
    for touch in touches:
        first = kept.setdefault((touch.b, touch.part_a, touch.part_b) if touch.cell is None else len(kept), touch)
        if first is not touch:
            first.impulse += touch.impulse
    return list(kept.values())


def infer_path(body: Body, dt: float) -> None:
    """Lay a path from a body's marked start, if it has moved by its velocity times `dt`: the new one, or the old."""
    before_x, before_y, rotor, spin = body.velocity_x, body.velocity_y, body.rotor, body.spin()
    start_x, start_y = (body.x, body.y) if rotor is None else (rotor.left_x, rotor.left_y)
    body.read_velocity()
    for move_x, move_y in ((body.velocity_x * dt, body.velocity_y * dt), (before_x * dt, before_y * dt)):
        end_x, end_y = start_x + move_x, start_y + move_y
        rounding = 1e-9 + 1e-14 * (abs(end_x) + abs(end_y))
        if abs(body.position.x - end_x) + abs(body.position.y - end_y) <= rounding:
            body.check_vectors()
            body.read_acceleration(dt)
            if body.velocity_x == before_x and body.velocity_y == before_y:
                body.pull_x, body.pull_y = 0.0, 0.0
            body.move_x, body.move_y, body.pace = move_x, move_y, dt
            body.position.x, body.position.y = end_x, end_y
            if rotor is not None:
                infer_turn(body, rotor, spin, dt)
            return


def infer_turn(body: Body, rotor: Rotor, spin_before: float, dt: float) -> None:
    """The same for its Rotation. One with any other change is swept at its new angle."""
    turn = rotor.rotation.degrees - rotor.angle
    if min(abs(turn - rotor.spin * dt), abs(turn - spin_before / RADIANS * dt)) <= 1e-9 + 1e-14 * abs(rotor.angle):
        rotor.turn = turn
    else:
        rotor.angle = rotor.rotation.degrees
    body.fit_shapes()
    body.end_turn(rotor)
