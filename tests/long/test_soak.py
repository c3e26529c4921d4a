"""Hours of play, at full speed. `pytest -m long -rP` runs it all and shows the figures; the default run has a taste."""

import gc
import math
import mmap
import sys
import weakref
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import esper
import pytest

from ecs_game import Input, PopScene, PushScene, ReplaceScene, Scene
from ecs_game.components import Character, Collider, Position, TileLayer, Velocity
from ecs_game.geometry import Box
from ecs_game.input.events import InputEvent
from ecs_game.input.keys import KEYS, PAD_AXES
from ecs_game.runtime.game import Game
from ecs_game.scenes import DEMOS, Breakout, Menu, Platformer, Sandbox, Slingshot, Swarm
from ecs_game.scenes.options import Options
from ecs_game.scenes.pause import Pause
from ecs_game.scenes.platformer.media import TILE
from ecs_game.scenes.platformer.parts import Layer, Run
from ecs_game.scenes.slingshot.parts import GROUND
from ecs_game.scenes.theme import FIELD
from ecs_game.systems import entities_at

SCENES = {demo.__name__.lower(): demo() for demo in DEMOS} | {
    "swarm": Swarm(count=40),
    "pierce": Breakout(rules="pierce"),
    "pond": Platformer(level=2),
    "castle": Slingshot(level=5),
}
ALL_KEYS = sorted(KEYS)
DISRUPTIVE = {"back", "pause", "restart", "again", "clear"}  # pressed as often as the rest, they let nothing happen
WEIGHINGS = 8
MOST_GAINED_BLOCKS = 1000  # of Python's allocator. One object kept in every 30th tick of the long run exceeds it.
MOST_GAINED_BYTES = 16 * 2**20  # resident, which also covers surfaces and arrays; malloc alone moves it by several MB


class Monkey:
    """Presses keys and buttons, pushes sticks and moves the pointer, at random."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.release_at = {}
        self.time = 0

    def play(self, game, barred=()):
        chance = self.random
        self.time += 1
        for key in [key for key, time in self.release_at.items() if time <= self.time]:
            del self.release_at[key]
            game.feed(InputEvent("key", key, 0.0))
        if chance.random() < 0.15 and (key := self.choose_key(game.top.world.resource(Input), barred)):
            game.feed(InputEvent("key", key, chance.random() if key in PAD_AXES else 1.0))
            self.release_at[key] = self.time + chance.choice([1, 2, 10, 30, 90])
        if chance.random() < 0.05:  # beyond the picture too, as on the bars round it or in a drag
            game.feed(InputEvent("pointer", "", chance.uniform(-200, 1000), chance.uniform(-200, 800)))
        if isinstance(game.top.scene, Options) and chance.random() < 0.02:  # or most of the time is spent there
            game.feed(InputEvent("key", "escape", 1.0))
            self.release_at["escape"] = self.time + 1
        if chance.random() < 0.001:
            game.release_keys()

    def choose_key(self, controls, barred):
        bindings = controls.bindings
        key = self.random.choice(self.random.choice([*bindings.values(), ALL_KEYS]) or ALL_KEYS)
        actions = {action for action, keys in bindings.items() if key in keys}
        if actions.isdisjoint(barred) and (actions.isdisjoint(DISRUPTIVE) or self.random.random() < 0.02):
            return key
        return None


class Scales:
    """Memory is flat if the last weighings do not all lie above the first, by more than the allowance."""

    def __init__(self):
        self.blocks, self.bytes = [], []

    def weigh(self, game):
        game.frames.forget_files()  # the pictures have a limit of their own, which takes hours to reach
        game.draw()
        gc.collect()
        statm = Path("/proc/self/statm")  # Linux only; elsewhere the blocks alone are judged
        self.bytes.append(int(statm.read_text().split()[1]) * mmap.PAGESIZE if statm.exists() else 0)
        self.blocks.append(sys.getallocatedblocks())

    def require_flat(self):
        assert len(self.blocks) == WEIGHINGS
        blocks, resident = (min(series[-3:]) - max(series[:3]) for series in (self.blocks, self.bytes))
        assert blocks <= MOST_GAINED_BLOCKS, f"memory grows: {self.blocks} blocks"
        assert resident <= MOST_GAINED_BYTES, f"memory grows: {self.bytes} bytes"
        return f"blocks {self.blocks}, resident MB {[round(size / 2**20, 1) for size in self.bytes]}"


@pytest.fixture(autouse=True)
def quick_collections():
    """Keep the collector from walking all that pytest and earlier tests have made, at each weighing."""
    gc.freeze()
    yield
    gc.unfreeze()


def pen_of(layer):
    """Where the centres of a scene's bodies belong."""
    if isinstance(layer.scene, Platformer):  # open above, and a fall is noticed a tile below
        level = layer.world.resource(Run).bounds
        return Box(level.left, level.top - 1000, level.width, level.height + 1100)
    if isinstance(layer.scene, Breakout):  # open below, as far as the pit
        return Box(FIELD.left, FIELD.top, FIELD.width, FIELD.height + 120)
    if isinstance(layer.scene, Slingshot):  # open above, and what leaves at a side goes
        return Box(FIELD.left - 60, FIELD.top - 1000, FIELD.width + 120, 1000 + GROUND - FIELD.top)
    return FIELD


def count_penned_bodies(layer):
    world, pen, bodies = layer.world, pen_of(layer), 0
    for entity, (x, y), velocity, collider in world.query(Position, Velocity, Collider):
        body = f"entity {entity}, at ({x}, {y}) in tick {world.tick},"
        assert all(map(math.isfinite, (x, y, *velocity))), f"{body} has escaped the numbers"
        if collider.mask:  # the platformer's hero has none while it drops out of the picture
            assert pen.left <= x <= pen.right and pen.top <= y <= pen.bottom, f"{body} has escaped"
            assert not (world.has(entity, Character) and is_buried(world, x, y)), f"{body} has escaped into the ground"
            bodies += 1
    return bodies


def is_buried(world, x, y):
    """Whether a point of the platformer lies in a tile that cannot be jumped through."""
    layers = [world.try_get(each, TileLayer) for each in entities_at(world, (x, y), mask=Layer.GROUND, sensors=False)]
    tiles = [layer[int(x // TILE), int(y // TILE)] for layer in layers if layer is not None]
    return any(tile is not None and not tile.one_way for tile in tiles)


def soak(scene, ticks, seed=0):
    """In the first half the input may leave or restart the demo. In the second one world stays, so that leaks add up.

    Ticks under the pause screen do not count. The autoplayer joins in now and then, to reach the later parts.
    """
    monkey, scales, figures = Monkey(seed), Scales(), Counter()
    weigh_at = {ticks - number * (ticks // 2 // WEIGHINGS) for number in range(WEIGHINGS)}
    game = Game(scene, seed)
    try:
        while figures["ticks"] < ticks:
            settled, layer = figures["ticks"] >= ticks // 2, game.top
            monkey.play(game, ("restart", "again") if settled and isinstance(scene, Platformer) else ())
            let_autoplay(game, monkey.time % 10_000 >= 8000)
            game.tick()
            if monkey.random.random() < 0.01:
                game.draw(monkey.random.random(), 1 / 60)
                figures["frames"] += 1
            if not layer.scene.overlay:
                figures["ticks"] += 1
                if figures["ticks"] % 5 == 0:
                    figures["bodies checked"] += count_penned_bodies(game.stack[0])
                if figures["ticks"] in weigh_at:
                    clear_the_sandbox(game)
                    scales.weigh(game)
            figures["oldest world"] = max(figures["oldest world"], game.stack[0].world.tick)
            if not game.running:
                figures["quits"] += 1
                game.running = True
                if not settled:
                    game.close()
                    game = Game(scene, seed + figures["quits"])
        return f"{dict(figures)}, {game.report()['status']}, {scales.require_flat()}"
    finally:
        game.close()


def clear_the_sandbox(game):
    """The bodies that the player has added are no leak."""
    if game.running and isinstance(game.top.scene, Sandbox):
        for pressure in 0.0, 1.0, 0.0:
            game.feed(InputEvent("key", "c", pressure))
            game.tick()


def let_autoplay(game, wanted):
    if game.autoplay and not wanted:
        for controls in (layer.world.resource(Input) for layer in game.stack):
            for action in controls.bindings:
                controls.release(action)
    game.autoplay = wanted


def change_scenes(scenes, changes, seed=0):
    """Push, replace and pop at random, up to four deep over the menu, with a tick or more of input in each scene."""
    monkey, scales, worlds, done = Monkey(seed), Scales(), weakref.WeakSet(), 0
    chance = monkey.random
    with closing(Game(Menu(), seed)) as game:
        other_contexts = len(esper.list_worlds()) - 1

        def tick(change=None):
            former = game.top
            if change is not None:
                former.world.emit(change)
            game.tick()
            game.running = True
            worlds.add(game.top.world)
            assert len(esper.list_worlds()) <= other_contexts + len(game.stack), "an esper context was left behind"
            return game.top is not former

        for weighing in range(1, WEIGHINGS + 1):
            while done < changes * weighing // WEIGHINGS:
                scene, depth = chance.choice(scenes), len(game.stack)
                choices = [PushScene(scene)] * (depth < 5) + [ReplaceScene(scene), PopScene()] * (depth > 1)
                done += tick(chance.choice(choices))
                if len(game.stack) > 1:
                    monkey.play(game)
                    done += tick()
                if chance.random() < 0.05:
                    game.draw()
            game.release_keys()
            while len(game.stack) > 1:
                done += tick(PopScene())
            scales.weigh(game)
            assert set(worlds) <= {game.top.world}, "a world outlives its scene"
    return f"{done} changes, {scales.require_flat()}"


@pytest.mark.parametrize("ticks", [320, pytest.param(200_000, marks=pytest.mark.long)])
@pytest.mark.parametrize("name", SCENES)
def test_a_demo_stands_random_input(name, ticks):
    with suppress(AssertionError):  # a rehearsal: what is imported and cached on first use is no leak
        soak(SCENES[name], 320)
    print(soak(SCENES[name], ticks))


@pytest.mark.parametrize("changes", [40, pytest.param(10_000, marks=pytest.mark.long)])
def test_scenes_come_and_go_and_leave_nothing(changes):
    scenes = [*SCENES.values(), Pause()]
    for scene in scenes:  # what a scene imports and works out on first use is no leak
        with closing(Game(scene)) as game:
            game.tick()
            game.draw()
    with suppress(AssertionError):
        change_scenes(scenes, 40)
    print(change_scenes(scenes, changes))


@dataclass
class Faulty(Scene):
    fault: object

    def setup(self, world):
        world.spawn(Position(400, 300), Velocity(), Collider.circle(5))
        world.add_system(lambda world, dt: self.fault(world))


def test_the_soak_notices_an_escape():
    def drift(world):
        world.get(1, Position).x += 10

    with pytest.raises(AssertionError, match=r"entity 1, .* has escaped"):
        soak(Faulty(drift), 320)


def test_the_soak_notices_a_hero_in_the_ground(play):
    game = play(Platformer())
    game.step(60)
    x, y = game.status["x"], game.status["y"]
    assert is_buried(game.world, x, y + TILE) and not is_buried(game.world, x, y)


def test_the_soak_notices_objects_that_pile_up():
    kept = []
    with pytest.raises(AssertionError, match=r"memory grows: .* blocks"):
        soak(Faulty(lambda world: kept.extend(object() for _ in range(50))), 320)


@pytest.mark.skipif(sys.platform != "linux", reason="resident memory is read from /proc")
def test_the_soak_notices_buffers_that_pile_up():
    kept = []

    def keep_a_buffer(world):
        if world.tick > 200:
            kept.append(mmap.mmap(-1, 2**19))  # fresh pages, where malloc might reuse some that an earlier test freed
            kept[-1].write(bytes(2**19))

    with pytest.raises(AssertionError, match=r"memory grows: .* bytes"):
        soak(Faulty(keep_a_buffer), 320)


def test_the_soak_notices_a_world_that_is_kept():
    with pytest.raises(AssertionError, match="a world outlives its scene"):
        change_scenes([Faulty([].append)], 40)
