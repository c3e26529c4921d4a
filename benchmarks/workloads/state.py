"""Capturing a world, in ticks of the same world, and the frames in which a tool does so."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from ecs_game import Saves, World
from ecs_game.devtools.inspector.timeline import Timeline
from ecs_game.runtime.game import Game
from ecs_game.runtime.tool import Tool
from ecs_game.scenes import Swarm
from ecs_game.storage.replay.format import Header, read_replay
from ecs_game.storage.replay.recorder import Recorder

from ..engines.ours import Ours
from ..layouts import Layout, awake_pile, gas
from ..workload import OURS, Goal, Trial, Workload, require

A_TICK, NO_TOOL = f"{OURS}, a tick", f"{OURS}, with no tool"
WORST = "ms, worst frame"
FRAMES, STEPS_BACK, RUNS = 240, 20, 3
SAVES = Saves("benchmark")


def settled(layout: Layout, ticks: int) -> World:
    engine = Ours(layout)
    for piece in layout.movers:
        engine.add(piece)
    engine.world.step(ticks)
    return engine.world


def gas_world() -> World:
    return settled(gas(10_000), 20)


def pile_world() -> World:
    return settled(awake_pile(3000), 400)


def capturing(build: Callable[[], World], call: str) -> Trial:
    """After `restore` or `load`, a tick runs with the clock stopped, so that each replaces a running world."""
    world = build()
    snapshot, before = world.snapshot(), world.state_hash()
    SAVES.save_world(world, "slot")
    calls = {
        "tick": world.step,
        "snapshot": world.snapshot,
        "hash": world.state_hash,
        "restore": partial(world.restore, snapshot),
        "resume": lambda: (world.restore(snapshot), world.step()),
        "save": partial(SAVES.save_world, world, "slot"),
        "load": partial(SAVES.load_world, world, "slot"),
    }
    spent = 0.0

    def step() -> None:
        nonlocal spent
        start = process_time()
        calls[call]()
        spent += process_time() - start
        if call in ("restore", "load"):
            world.step()

    def check() -> dict[str, float]:
        world.step()
        require(world.state_hash() != before, "a tick does not show in the hash")
        calls["load" if call in ("save", "load") else "restore"]()
        require(world.state_hash() == before, "the world did not come back as it was")
        return {"entities": len(world.entities())}

    return Trial(step, check, lambda: spent)


class Rewinder(Tool):
    """The inspector's timeline, without its drawing."""

    timeline: Timeline | None = None

    def before_tick(self) -> None:
        self.timeline = self.timeline or Timeline(self.game)
        self.timeline.note_input()

    def after_tick(self) -> None:
        self.timeline.note_state()


def frames(game: Game, advance: Callable[[], object], count: int) -> list[float]:
    times = []
    for _ in range(count):
        start = process_time()
        advance()
        game.draw()
        times.append(1000 * (process_time() - start))
    return times


def swarm_frames(tool: str) -> list[float]:
    with TemporaryDirectory() as folder:
        path, rewinder = Path(folder, "swarm.replay"), Rewinder()
        tools = {"none": [], "record": [Recorder(path, Header("Swarm"))]}.get(tool, [rewinder])
        with closing(Game(Swarm(5000), tools=tools)) as game:
            frames(game, game.tick, 10)
            times = frames(game, game.tick, FRAMES)
            world, timeline = game.top.world, rewinder.timeline
            require(timeline is None or len(timeline.snapshots) > 3, "too few snapshots were taken")
            if tool == "back":
                times = frames(game, lambda: timeline.seek(world.tick - 1, lambda: None), STEPS_BACK)
                require(world.tick == timeline.last - STEPS_BACK, f"the rewind ended at tick {world.tick}")
        require(tool != "record" or len(read_replay(path).checks) > 3, "too few checks were recorded")
    return times


def hitches(tool: str) -> Trial:
    """Each frame counts at its best of several equal runs, which leaves out the machine's own stalls."""

    def check() -> dict[str, float]:
        times = list(map(min, *(swarm_frames(tool) for _ in range(RUNS))))
        return {WORST: max(times), "ms, median frame": round(median(times), 1)}

    return Trial(lambda: None, check)


def in_ticks(name: str, title: str, build: Callable[[], World], call: str, *marks: float) -> Workload:
    sides = {OURS: partial(capturing, build, call), A_TICK: partial(capturing, build, "tick")}
    return Workload(name, title, sides, (A_TICK,), Goal("cost", *marks), interpreted=False)


def worst_frame(name: str, title: str, tool: str) -> Workload:
    sides = {OURS: partial(hitches, tool), NO_TOOL: partial(hitches, "none")}
    return Workload(name, title, sides, goal=Goal("figure", 1000 / 60), unit=WORST, interpreted=False)


WORKLOADS = [
    in_ticks("snapshot", "snapshot of 10,000, in ticks", gas_world, "snapshot", 15, 3),
    in_ticks("state-hash", "state_hash of 10,000, in ticks", gas_world, "hash", 15, 3),
    in_ticks("restore", "restore of 10,000, in ticks", gas_world, "restore", 15, 3),
    in_ticks("restore-resume", "restore of 10,000 and its first tick, in ticks", gas_world, "resume", 30),
    in_ticks("snapshot-pile", "snapshot of a pile of 3,000, in ticks", pile_world, "snapshot", 15, 3),
    in_ticks("state-hash-pile", "state_hash of a pile of 3,000, in ticks", pile_world, "hash", 15, 3),
    in_ticks("restore-pile", "restore of a pile of 3,000 and its first tick, in ticks", pile_world, "resume", 30),
    in_ticks("save-world", "save_world of 10,000, in ticks", gas_world, "save", 255, 64),
    in_ticks("load-world", "load_world of 10,000, in ticks", gas_world, "load", 128, 32),
    worst_frame("hitch-record", "swarm of 5,000 while recording", "record"),
    worst_frame("hitch-rewind", "swarm of 5,000 while keeping the past for rewind", "rewind"),
    worst_frame("hitch-back", "swarm of 5,000 while stepping back", "back"),
]
