"""The working state of one tick's response, which each of its steps is handed."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32

from ..body import UNPUSHABLE, Body
from ..broad.phase import BroadPhase
from ..joints.constraint import Constraint
from ..joints.solver import JointSolver
from ..narrow.contact import ContactPair
from ..narrow.result import NarrowPhaseResult
from ..rules import is_mutual
from ..tolerances import SUBSTEPS
from .cache import ContactCache
from .solver import STATE, VelocitySolver
from .turning import TurningContacts


@final
class Step:
    def __init__(self, broad: BroadPhase, cache: ContactCache, found: NarrowPhaseResult, dt: float) -> None:
        self.broad: Final = broad
        self.space: Final = broad.space
        self.cache: Final = cache
        self.found: Final = found
        self.dt = dt
        self.is_edited = broad.space.may_be_written()  # some Position or Velocity, since the move
        self.active: Final[list[Body]] = []  # the bodies that it has taken up
        self.woken: list[Body] = []  # they stay in the hash of resting shapes until the end
        self.characters: list[Body] = []
        # The near, solid contacts that do not bounce: with what cannot be pushed, and between two dynamic bodies.
        self.supports: Final[list[ContactPair]] = []
        self.between: Final = VelocitySolver(found.count, 1.0 / float(SUBSTEPS), dt)
        self.turning: Final = TurningContacts()
        self.spins = vec[float]()  # the solver's, if a body turns
        self.joints: Final = JointSolver(dt)
        self.broken: list[tuple[Constraint, float]] = []  # joints, each with its force
        self.unsettled: list[Body] = []  # lone bodies on which an impulse has changed
        self.bouncing: list[ContactPair] = []
        self.weightless: list[ContactPair] = []  # those that bounced, with nothing to press them together again
        self.undecided: list[ContactPair] = []  # near, but only a collision if the solver has to push

    def begin(self, contact: ContactPair) -> ContactPair:
        return self.cache.begin(self.space.terrain, contact)

    def add_resting(self, contact: ContactPair) -> None:
        if is_mutual(contact.a, contact.b):
            self.between.add(contact)
        else:
            self.supports.append(contact)

    def take_up(self, body: Body) -> None:
        if not body.active and body.velocity is not None:
            self.activate(body)

    def activate(self, body: Body) -> None:
        body.active = True
        body.pressed = False
        self.active.append(body)
        body.solver_index = i32(STATE * len(self.active))
        if self.is_edited or body.is_deaf or body.asleep:
            body.read_velocity()
            if body.is_displaced():
                body.stand()
                body.version += 1

    def wake(self, entity: int) -> list[Body]:
        """Wake the island that an entity sleeps in, if it does. Returns the bodies that were asleep."""
        island, bodies = self.cache.islands.get(entity), list[Body]()
        if island is None:
            return bodies
        self.cache.wake(island)
        for member in island.fingerprints:
            body = self.space.bodies.get(member)
            if body is not None and body.asleep:
                body.pull_x, body.pull_y = 0.0, 0.0  # whatever it rests on has been cancelling its acceleration
                bodies.append(body)
        self.woken += bodies
        return bodies

    def write_back(self) -> None:
        """Give each body that can be blocked the end of its path as its Position, and its new Velocity."""
        for body in self.active:
            if body.kind >= UNPUSHABLE:
                body.write_back()
            body.active, body.sunk, body.impacts, body.version, body.solver_index = False, False, 0, 0, 0
        for body in self.woken:
            self.space.set_asleep(body, False)
        self.broad.end_paths()
