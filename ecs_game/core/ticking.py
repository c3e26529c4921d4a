"""The loop that gives each system its turn. Its cost is paid in every tick, however empty the world."""

from collections.abc import Callable
from typing import Any, Final, final

from mypy_extensions import mypyc_attr

from .checks import require_ticks
from .locking import WAITING_THREADS
from .resources import AFTER_TICK
from .store import Store, flush_deferred_deletes
from .unpacking import explain_unpacking


@final
class AnyWith:
    """The condition that `any_with` makes. The loop knows it, and tests it with no call to Python."""

    def __init__(self, kinds: tuple[type, ...]) -> None:
        self.kinds: Final = kinds

    def __call__(self, world: Any) -> bool:
        store: Store = world._store
        previous = store.begin_write()
        try:
            return store.has_any(self.kinds)
        finally:
            store.leave(previous)

    def __repr__(self) -> str:
        return f"any_with({', '.join([kind.__name__ for kind in self.kinds])})"


@mypyc_attr(allow_interpreted_subclasses=True)
class Turn:
    """What the loop reads of a scheduled system."""

    def __init__(self, name: str, run: Callable[[Any, Any], object], when: Callable[[Any], object] | None) -> None:
        self.name = name
        self.run = run
        self.when = when
        self.paused = False
        self.removed = False


@final
class Ticker:
    """Enters and leaves one world, and runs its systems."""

    def __init__(self, store: Store) -> None:
        self.store: Final = store
        self.running: str | None = None  # the system of a tick whose turn it is
        self.outer_contexts: Final[list[str | None]] = []  # None while another thread has its turn
        self.is_closing = False

    def enter(self) -> None:
        self.outer_contexts.append(self.store.enter())

    def leave(self, world: Any, error: BaseException | None) -> None:
        outer = self.outer_contexts.pop()
        if outer is not None:
            self.store.leave(outer)
        if self.is_closing:
            world.close()
        if error is not None:
            explain_unpacking(error)

    def step(self, world: Any, ticks: Any, alone: list[Turn] | None) -> None:
        """Run ticks of the world's schedule, or of these systems `alone`."""
        if not isinstance(ticks, int) or ticks < 0:
            require_ticks(ticks)
        count: int = ticks
        self.enter()
        try:
            for _ in range(count):
                if WAITING_THREADS:
                    self.give_way()
                self.store.switch_back()
                if alone is None:
                    world._processors.before_tick(world)
                self.tick(world, world._schedule.of_a_tick() if alone is None else alone)
        except BaseException as error:
            self.leave(world, error)
            raise
        self.leave(world, None)

    def give_way(self) -> None:
        """Let other threads use their worlds between two ticks of a long `step`."""
        outer = self.outer_contexts[-1]
        assert outer is not None
        self.outer_contexts[-1] = None
        self.store.leave(outer)
        self.outer_contexts[-1] = self.store.enter()

    def tick(self, world: Any, turns: list[Turn]) -> None:
        log = world._events
        if log.window_start is not None:
            raise RuntimeError("A system cannot step its own world. To run another system, call it: other(world, dt).")
        flush_deferred_deletes()
        oldest = log.begin_tick()
        try:
            self.give_turns(world, log, turns)
        except BaseException:
            log.abandon_tick(oldest)
            raise
        finally:
            self.running = None
        log.end_tick()
        flush_deferred_deletes()
        resources: dict[type, Any] = world._resources
        for kind, after_tick in AFTER_TICK:
            if kind in resources:
                after_tick(resources[kind])
        world.tick += 1
        waiting: list[Callable[[], None]] = world._after_tick
        while waiting:
            waiting.pop(0)()

    def give_turns(self, world: Any, log: Any, turns: list[Turn]) -> None:
        observers: list[Callable[[Any, str], None]] = world._observers
        for observer in observers:
            observer(world, "")
        self.store.catch_up()
        dt: object = 1 / world.tick_rate
        cursors: dict[str, int] = log.cursors
        coming: int = log.turn + 1
        for turn in turns:
            if turn.removed:
                continue
            when = turn.when
            if isinstance(when, AnyWith) and not self.store.has_any(when.kinds):
                cursors[turn.name] = coming  # it misses the events so far, as if it had had its turn
            else:
                log.window_start = cursors.get(turn.name, 0)
                log.turn = cursors[turn.name] = coming
                coming += 1
                if not turn.paused:
                    self.running = turn.name
                    self.call(world, turn, dt)
                    self.running = None
            if observers and not turn.paused:
                for observer in observers:
                    observer(world, turn.name)

    def call(self, world: Any, turn: Turn, seconds: object) -> None:
        when = turn.when
        try:
            if when is None or (self.store.has_any(when.kinds) if isinstance(when, AnyWith) else when(world)):
                turn.run(world, seconds)
        except Exception as error:
            error.add_note(f"In system {turn.name}, at tick {world.tick}.")
            raise
        self.store.catch_up()
