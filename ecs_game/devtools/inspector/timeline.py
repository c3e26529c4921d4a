"""The recent past of one scene: a snapshot now and then, and the input of each tick to run on from it."""

from collections.abc import Callable

from ...core.internals import event_log_of
from ...core.snapshots import Snapshot
from ...core.values import duplicate
from ...input.state import Input
from ...runtime.game import Game

SECONDS = 10
MOST_SNAPSHOTS = 40  # in that time
# Entities in all those snapshots together. A larger world gets fewer, and so runs more ticks to reach a moment.
MOST_KEPT = 200_000
MOST_ENTITIES = 40_000  # in the world


class Timeline:
    """Follows the top scene. `obstacle` says why it cannot be rewound, if it cannot."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.scene, self.world = game.top.scene, game.top.world
        self.span = max(round(SECONDS * self.world.tick_rate), 1)
        self.snapshots: list[Snapshot] = []
        self.inputs: dict[int, Input] = {}
        self.last = self.world.tick
        self.rewound = False
        self.obstacle = ""
        self._log = event_log_of(self.world)  # each restore brings another
        self._interval = 0
        self._due = self.world.tick
        self.note_state()

    @property
    def first(self) -> int:
        """The earliest tick in reach. It is one past a snapshot, which lacks what the collision stages work out."""
        return min(max(self.snapshots[0].tick + 1, self.last - self.span), self.last) if self.snapshots else self.last

    def note_input(self) -> None:
        """Call it before each live tick."""
        if self.snapshots:
            self.inputs[self.world.tick] = duplicate(self.world.resource(Input), {})

    def note_state(self) -> None:
        """Call it after each live tick."""
        if event_log_of(self.world) is not self._log:  # a save was loaded, so the past that is kept is another world's
            self._give_up("")
            self._log, self._due = event_log_of(self.world), self.world.tick
        self.last = self.world.tick
        if self.game.recording:
            self._give_up("Rewind is off while recording or replaying")
        elif self.last >= self._due:
            self._take_snapshot()
        while len(self.snapshots) > 1 and self.snapshots[1].tick < self.last - self.span:
            for tick in range(self.snapshots.pop(0).tick, self.snapshots[0].tick):
                self.inputs.pop(tick, None)

    def seek(self, tick: int, restored: Callable[[], None]) -> None:
        """Put the world at a tick, or the nearest in reach. `restored` is called if that takes a snapshot."""
        world, tick = self.world, min(max(tick, self.first), self.last)
        if tick == world.tick:
            return
        self.rewound = True
        snapshot = [snapshot for snapshot in self.snapshots if snapshot.tick < tick][-1]
        if not snapshot.tick <= world.tick < tick:
            self.game.ticks -= world.tick - snapshot.tick
            world.restore(snapshot)
            self._log = event_log_of(world)
            restored()
        with self.game.files.in_use(), self.game.files.rehearsing(), world, self.game.soundtrack.rehearsing(world):
            for past in range(world.tick, tick):
                if self.game.autoplay:  # for what it does beside pressing, such as drawing random numbers
                    self.scene.autoplay(world)
                world.add_resource(duplicate(self.inputs[past], {}))
                world.step()
                self.game.ticks += 1

    def go_on(self) -> None:
        """Make this moment the present: forget what came after it, and tell the scene which keys are down now."""
        if self.rewound:
            self.rewound = False
            self.last = self.world.tick
            self.snapshots = [snapshot for snapshot in self.snapshots if snapshot.tick <= self.last]
            self._due = self.snapshots[-1].tick + self._interval if self.snapshots else self.last
            self.inputs = {tick: controls for tick, controls in self.inputs.items() if tick < self.last}
            self.game.catch_up(self.world.resource(Input).players)

    def _take_snapshot(self) -> None:
        entities = len(self.world.entities())
        self._interval = max(self.span // MOST_SNAPSHOTS, self.span * entities // MOST_KEPT, 1)
        self._due = self.last + self._interval
        if entities > MOST_ENTITIES:
            self._give_up(f"Rewind is off above {MOST_ENTITIES:,} entities")
            return
        try:
            self.snapshots.append(self.world.snapshot())
            self.obstacle = ""
        except TypeError as error:
            self._give_up(f"Rewind is off. {error}")

    def _give_up(self, obstacle: str) -> None:
        self.obstacle = obstacle
        self.snapshots.clear()
        self.inputs.clear()
