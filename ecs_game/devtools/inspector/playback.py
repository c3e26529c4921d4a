"""Pausing, stepping, slowing and rewinding the top scene, and measuring it as it runs."""

from ...core.internals import observers_of
from ...core.world import World
from ...runtime.frames import remember_places
from ...runtime.game import Game
from ..trace import Trace
from .resources import ResourceTrace
from .timeline import Timeline
from .timing import Timing

SLOWDOWNS = (1, 2, 4, 10)


class Playback:
    """Commands only note a wish. `advance` carries it out, so many in one frame cost one rewind."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.paused = False
        self.slowdown = 1
        self._goal: int | None = None
        self._attach()

    def close(self) -> None:
        self.timeline.go_on()
        observers_of(self.world).remove(self._observe)

    def follow(self) -> None:
        """Start afresh if another scene has come to the top."""
        if self.game.top.world is not self.world:
            observers_of(self.world).remove(self._observe)
            self._attach()

    def select(self, entity: int | None) -> None:
        self.selected = entity
        self.trace = None if entity is None else Trace(self.world, entity)
        self._restart_trace()

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def slow_down(self) -> None:
        self.slowdown = SLOWDOWNS[(SLOWDOWNS.index(self.slowdown) + 1) % len(SLOWDOWNS)]

    def move(self, ticks: int) -> None:
        self.go_to((self.world.tick if self._goal is None else self._goal) + ticks)

    def go_to(self, tick: int) -> None:
        self.paused = True
        self._goal = max(tick, self.timeline.first)

    def advance(self, seconds: float) -> float:
        """Go where the commands asked, and give the game time that passes in this frame."""
        self.follow()
        if self._goal is not None:
            goal, self._goal = self._goal, None
            self.timeline.seek(goal, self._restart_trace)
            remember_places(self.world)
            if goal > self.world.tick:  # past all that is recorded: one live tick a frame
                self._goal = goal if goal > self.world.tick + 1 else None
                self.timeline.go_on()
                return 1 / self.world.tick_rate
        if self.paused:
            return 0.0
        self.timeline.go_on()
        return seconds / self.slowdown

    def after_tick(self) -> None:
        if self.game.top.world is self.world:
            self.timeline.note_state()
            remember_places(self.world)  # so that pictures are drawn where the colliders are, not part-way there
        self.follow()

    def _attach(self) -> None:
        self.world: World = self.game.top.world
        self.timeline = Timeline(self.game)
        self.timing = Timing()
        self.resources = ResourceTrace(self.world)
        self._goal = None
        self.select(None)
        observers_of(self.world).append(self._observe)

    def _restart_trace(self) -> None:
        self.resources.start()
        if self.trace is not None:
            self.trace._start()

    def _observe(self, world: World, system: str) -> None:
        """One observer for all, so that the traces' own time is charged to no system."""
        if system:
            self.timing.stop(system)
        self.resources.observe(system)
        if self.trace is not None:
            self.trace._observe(world, system)
        self.timing.start()
